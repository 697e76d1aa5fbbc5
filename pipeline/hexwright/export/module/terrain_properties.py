"""The maker's properties of terrain, as properties that a piece has while it stands in that terrain."""

from fractions import Fraction

from hexwright.model.combat_effects import NO_EFFECT
from hexwright.model.game import Game
from hexwright.model.in_play import RESERVED_PROPERTIES
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.values import show_value
from hexwright.rules.word_fields import make_word_fields, read_word_field
from hexwright.vassal.text import guard_text

# All that the terrain does, in words, for tooltips.
TERRAIN_EFFECTS = "TerrainEffects"


def describe_terrains(game: Game) -> dict[str, tuple[tuple[str, str], ...]]:
    """For each terrain and each mix that has any, its properties by their names in the module."""
    kinds = game.terrain_kinds
    if not any(kind.properties or kind.combat != NO_EFFECT for kind in kinds.values()):
        return {}
    fields = make_word_fields({name: kind.properties for name, kind in kinds.items()})
    spellings = {fold_identifier(name): name for kind in kinds.values() for name in kind.properties}
    taken = set(RESERVED_PROPERTIES).union(*(unit.properties for unit in game.units.values()))
    described = {}
    for terrain in game.terrain.values():
        properties, words = {}, [str(terrain.combat)]
        for key, field in fields.items():
            if (value := read_word_field(field, terrain.name)) is not None:
                name, text = spellings[key], _write_value(value)
                # A piece's own property would hide that of its zone.
                properties[guard_text(f"Terrain{name}" if name in taken else name)] = text
                words.append(f"{name} {text}")
        if any(words):
            properties[TERRAIN_EFFECTS] = f" ({', '.join(filter(None, words))})"
        described[terrain.name] = tuple(properties.items())
    return described


def list_terrain_properties(game: Game) -> list[str]:
    """The names of the properties that any terrain has."""
    return list({name: None for properties in describe_terrains(game).values() for name, _ in properties})


def _write_value(value: object) -> str:
    """A fraction as a decimal, which the engine can compare."""
    return f"{float(value):g}" if isinstance(value, Fraction) else show_value(value)
