"""The fields that factors, the properties of terrain and features, and a battle give to expressions."""

from dataclasses import replace

from hexwright.model.game import Game
from hexwright.rules.fields import BuiltInField, Dependency, FactorField, LevelField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import (
    HEX,
    NUMBER,
    TRUTH,
    UNIT,
    make_list_type,
    make_word_type,
)
from hexwright.rules.word_fields import make_word_fields, read_word_field

_ON_BATTLE = (Dependency.SCENARIO, Dependency.BATTLE)
BATTLE_FIELDS = (
    BuiltInField("game", "attackers", make_list_type(UNIT), _ON_BATTLE),
    BuiltInField("game", "defenders", make_list_type(UNIT), _ON_BATTLE),
    BuiltInField("game", "attacking hexes", make_list_type(HEX), _ON_BATTLE),
    BuiltInField("game", "target", HEX, _ON_BATTLE),
    # Whether no three hexes in a row, of the six round the target, hold all the adjacent attackers.
    BuiltInField("game", "concentric", TRUTH, _ON_BATTLE),
)


def make_factor_fields(game: Game) -> dict[str, FactorField]:
    """Two fields for each factor: its number, as `attack`, and what is printed with it, as `attack mark`."""
    if not game.factor_names:
        return {}
    marks: set[str] = set()
    for unit in game.units.values():
        for face in unit.faces:
            marks.update(figure.mark for figure in face.figures if figure.mark)
    mark_type = make_word_type(sorted(marks), "mark", is_open=True)
    fields = {}
    for factor in game.factor_names:
        name = fold_identifier(factor)
        fields[name] = FactorField("unit", name, NUMBER, factor, "value")
        fields[f"{name} mark"] = FactorField("unit", f"{name} mark", mark_type, factor, "mark")
    return fields


def make_terrain_fields(game: Game) -> dict[str, LevelField]:
    """A field for each property of terrain, with its value for every kind and every mix."""
    fields = make_word_fields({name: kind.properties for name, kind in game.terrain_kinds.items()})
    with_mixes = {}
    for name, field in fields.items():
        with_mixes[name] = replace(
            field, by_level={word: read_word_field(field, word) for word in game.terrain}
        )
    return with_mixes


def make_feature_fields(game: Game) -> dict[str, LevelField]:
    return make_word_fields({name: effects.properties for name, effects in game.feature_effects.items()})
