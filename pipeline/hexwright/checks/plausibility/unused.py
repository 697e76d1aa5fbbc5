"""What game.yaml defines and nothing uses. Often the thing that should use it was misspelt or misread."""

from collections import Counter
from collections.abc import Iterator

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean, nearest, respell_whole_span
from hexwright.formats.tables.sheet import count_filled
from hexwright.formats.tree import Entries
from hexwright.model.game import Game
from hexwright.model.map_spec import FeatureSpec, TerrainSpec
from hexwright.model.maps import split_terrain
from hexwright.model.piece_types import BUILT_IN_TYPES
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.mentions import NameSearch
from hexwright.resolve.origins import get_game_spec


@check("unused-definition", "warning", Input.FILE)
def unused_definition() -> None:
    """Something is defined, and nothing has it or names it.

    It is a terrain, a feature, a nation, a piece type, a term, an empty deck or a place with no hex. The
    table that should use it may not be named in game.yaml. Remove the definition, or waive this if it is
    meant. It is only a note for what an included file or a table of terrain defines, which may be shared.

    Example:
        == game.yaml
        terrain:
          clear: {move: 1}
          forest: {move: 2}
      -   swamp: {move: 3}
        features: {}
    """


@check("unknown-class", "warning", Input.SETUP)
def unknown_class() -> None:
    """A movement cost is for a class that no unit has, or a unit's class is a slip from one with a cost.

    The unit then pays the `default` cost. A unit's class is its `class`, or else its `type`.

    Example:
        == game.yaml
        terrain:
          clear: {move: 1}
      -   forest: {move: {default: 2, cavlary: 3}}
      +   forest: {move: {default: 2, cavalry: 3}}
    """


def find_unused_definitions(game: Game, mentions: NameSearch) -> Iterator[Finding]:
    # A base module has pieces and maps of its own, which the tables need not list.
    if game.base:
        return
    spec = get_game_spec(game)
    for name in _list_unused_terrain(game):
        if not mentions.is_in_layers(name):
            yield _describe_unused("no map has the terrain '{name}'", spec.at_key("terrain", name), name)
    for name in _list_unused_features(game):
        if not mentions.is_in_layers(name):
            yield _describe_unused("no map has the feature '{name}'", spec.at_key("features", name), name)
    for name in _list_unused_nations(game):
        if not mentions.is_repeated(name):
            yield _describe_unused(
                "the nation '{name}' has no unit or land", spec.at_key("nations", name), name
            )
    for name in _list_unused_piece_types(game):
        if not mentions.is_in_layers(name):
            yield _describe_unused("no unit is of the kind '{name}'", spec.at_key("piece_types", name), name)
    for name in _list_uncited_terms(spec.terms):
        if not mentions.is_repeated(name):
            yield _describe_unused("nothing uses the term '{name}'", spec.at_key("terms", name), name)
    for deck in game.decks:
        if not deck.cards:
            yield _describe_unused(
                "the deck '{name}' has no cards", spec.at_key("decks", deck.name), deck.name
            )
    yield from _find_idle_places(game, mentions)


def _find_idle_places(game: Game, mentions: NameSearch) -> Iterator[Finding]:
    """A finding for each row of a table of places that has only a name, which nothing refers to."""
    bare: dict[str, Source] = {}
    for table in game.tables:
        if table.contents == "places" and table.sheet and table.has_field("hex"):
            for row, name in table.list_field_cells("name").items():
                if count_filled(table.sheet.rows[row]) == 1:
                    bare[name] = table.locate(row, table.fields["name"])
    if not bare:
        return
    used: set[str | None] = set()
    for link in game.links:
        used.update((link.a.label, link.b.label))
    for scenario in game.scenarios:
        used.update(placement.box for placement in scenario.placements)
    for name, at in bare.items():
        if name not in used and not mentions.is_anywhere(name):
            hint = "if it is a heading, begin it with #; if it is a box, list it under `boxes`"
            yield unused_definition(
                "the place '{name}' has no hex, and nothing uses it", at, hint=hint, name=name
            )


def _describe_unused(wording: str, at: Source, name: str) -> Finding:
    is_note = at.file != GAME_FILE
    hint = None if is_note else "remove it, or waive this if it is meant"
    return unused_definition(wording, at, hint=hint, severity="note" if is_note else None, name=name)


def _list_uncited_terms(terms: object) -> list[str]:
    """The terms without a `cite`. One that has it records a section of the rulebook, which is a use."""
    if not isinstance(terms, Entries):
        return []
    return [name for name, term in terms.items() if not (isinstance(term, Entries) and "cite" in term)]


def _list_unused_terrain(game: Game) -> list[str]:
    # With no hexes or spaces, terrain serves only as a chart.
    if not game.maps_with_locations:
        return []
    used: set[str] = set()
    for map in game.maps.values():
        for terrain in set(map.terrain.values()):
            used.update(split_terrain(terrain))
    return [name for name in game.terrain_kinds if name not in used]


def _list_unused_features(game: Game) -> list[str]:
    if not game.maps_with_locations:
        return []
    used = {link.feature.name for link in game.links}
    for map in game.maps.values():
        used.update(side.feature for side in map.hexsides)
    return [name for name in game.features if name not in used]


def _list_unused_nations(game: Game) -> list[str]:
    """The nations with no unit, land or place. If all are so, the tables have yet to give any."""
    used = {unit.nation for unit in game.units.values()} | {place.nation for place in game.places.values()}
    used.update(name for name, nation in game.nations.items() if nation.claims or nation.ceded)
    for map in game.maps.values():
        used.update(map.nation.values())
    unused = [name for name in game.nations if name not in used]
    if len(unused) == len(game.nations):
        return []
    # A side's only nation gives the game that side.
    nations_of_side = Counter(nation.side for nation in game.nations.values() if nation.side)
    return [name for name in unused if nations_of_side[game.nations[name].side or ""] != 1]


def _list_unused_piece_types(game: Game) -> list[str]:
    used = set(BUILT_IN_TYPES)
    for piece_type in {unit.piece_type for unit in game.units.values()}:
        used.update((piece_type.name, *piece_type.ancestors))
    return [name for name in game.piece_types if name not in used]


def find_unknown_classes(game: Game) -> Iterator[Finding]:
    yield from _find_costs_for_nobody(game)
    yield from _find_misspelt_classes(game)


def _find_costs_for_nobody(game: Game) -> Iterator[Finding]:
    """A finding for each class that has a cost and no unit, where it is first written."""
    spec = get_game_spec(game)
    held = sorted({unit.move_class for unit in game.units.values() if unit.move_class})
    seen = {"default", *held}
    grounds: list[TerrainSpec | FeatureSpec] = [*spec.terrain.values(), *spec.features.values()]
    for ground in grounds:
        for name in ground.move:
            if name in seen:
                continue
            seen.add(name)
            at = ground.at_key("move", name)
            meant = nearest(name, ["default", *held])
            # A map may be made before its units, or be shared with a game that has others.
            if meant or game.units:
                yield unknown_class(
                    "no unit has the class '{name}'",
                    at,
                    hint=did_you_mean(name, ["default", *held]),
                    fix=respell_whole_span(name, meant, at) if meant else None,
                    severity=None if meant or at.file == GAME_FILE else "note",
                    name=name,
                )


def _find_misspelt_classes(game: Game) -> Iterator[Finding]:
    """A finding for each class that has no cost, and is a slip from one that other units have."""
    first_units = {unit.move_class: unit for unit in reversed(list(game.units.values()))}
    costed = sorted(game.move_classes.intersection(first_units))
    for name, unit in first_units.items():
        if name is None or name in costed or not costed:
            continue
        meant = nearest(name, costed)
        # Short words such as `foot` and `fort` are near each other by chance.
        if meant and min(len(name), len(meant)) > len("foot"):
            at = unit.origin.at("class" if unit.unit_class else "type")
            yield unknown_class(
                "the class '{name}' has no movement costs, though '{meant}' has",
                at,
                fix=respell_whole_span(name, meant, at),
                name=name,
                meant=meant,
            )
