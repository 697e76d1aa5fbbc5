"""A pack, back from its file, and back into a Game for map queries to ask.

A pack is the JSON export of a game, for other programs to read.
"""

import datetime
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path

from pydantic import ValidationError

from hexwright.board.location import Location, Locations
from hexwright.board.network import Costs, Feature
from hexwright.board.places import Area
from hexwright.findings import CallError, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.text import read_text
from hexwright.limits import FILE_BYTES
from hexwright.model.base import FixedOrigin
from hexwright.model.calendar import Calendar
from hexwright.model.combat_effects import NO_EFFECT, CombatEffect, FeatureEffects, StrengthChange
from hexwright.model.game import Game, Track
from hexwright.model.maps import (
    GameMap,
    Link,
    Nation,
    Place,
    Region,
    Terrain,
    Territories,
    gather_home_territories,
)
from hexwright.model.pack import (
    Pack,
    PackArea,
    PackAreaChange,
    PackDeck,
    PackNation,
    PackPlacement,
    PackScenario,
    PackTerrain,
)
from hexwright.model.pack.boards import PackBoardArea, PackBoardLink
from hexwright.model.pack.combat import PackEffect
from hexwright.model.pack.places import PackCosts, PackLink, PackPlace
from hexwright.model.piece_types import BUILT_IN_TYPES
from hexwright.model.pieces import Card, Deck, Unit
from hexwright.model.scenarios import MapPoint, Placement, Scenario, Where
from hexwright.resolve.pack.boards import board_from_pack
from hexwright.resolve.pack.maps import map_from_pack
from hexwright.resolve.pack.pieces import unpack_exact, unpack_state, unpack_type, unpack_unit

_AT = Source("pack")
_ORIGIN = FixedOrigin(_AT)
# JSON has only 0.333..., and three steps of a third must make one.
_FINEST_COST = 10**6


def read_pack(path: Path) -> Pack:
    """The pack in a file. Raises FindingError if it is none."""
    name = path.as_posix()
    try:
        return Pack.model_validate_json(read_text(path, name, [], limit=FILE_BYTES))
    except ValidationError as failure:
        first_error, *_ = failure.errors()
        at = Source(name, None, ".".join(map(str, first_error["loc"])) or None)
        finding = malformed_file("this is not a pack of format 1: {reason}", at, reason=first_error["msg"])
        raise FindingError(finding) from None


def game_from_pack(pack: Pack) -> Game:
    """As much of the game as map queries and rules ask about, without the rules themselves."""
    try:
        return _unpack_game(pack)
    except KeyError as lacking:
        raise CallError(f"this pack uses {lacking}, but does not list it") from None
    except ZeroDivisionError:
        raise CallError("this pack has a fraction whose denominator is 0") from None


def _unpack_game(pack: Pack) -> Game:
    features = {}
    for feature in pack.features:
        is_link, costs = feature.kind == "link", _unpack_costs(feature.move)
        features[feature.name] = Feature(feature.name, is_link, costs, feature.zoc, feature.rail)
    maps = {map.name: map_from_pack(map, features, _ORIGIN) for map in pack.maps}
    places, links = list(pack.places), list(pack.links)
    for board in pack.boards:
        maps[board.name] = board_from_pack(board, features, _ORIGIN)
        places += board.places
        links += board.links
    types = BUILT_IN_TYPES | {packed.name: unpack_type(packed, _ORIGIN) for packed in pack.piece_types}
    units = {unit.id: unpack_unit(unit, types, _ORIGIN) for unit in pack.units}
    return Game(
        id=pack.id,
        name=pack.name,
        version=pack.version,
        description=pack.description,
        folder=Path(),
        origin=_ORIGIN,
        sides=pack.sides,
        nations={nation.name: _unpack_nation(nation) for nation in pack.nations},
        calendar=_unpack_calendar(pack),
        terrain={kind.name: _unpack_terrain(kind) for kind in pack.terrain},
        features=features,
        feature_effects={
            kind.name: FeatureEffects(_unpack_effect(kind.combat), kind.properties) for kind in pack.features
        },
        factor_names=pack.factors,
        piece_types=types,
        decks=tuple(map(_unpack_deck, pack.decks)),
        tracks=tuple(Track(one.name, one.start, one.min, one.max, _ORIGIN) for one in pack.tracks),
        stacking=pack.stacking,
        maps=maps,
        places={place.name: _unpack_place(place) for place in places},
        links=tuple(map(_unpack_link, links)),
        regions={
            region.name: Region(region.name, region.first_turn, region.last_turn) for region in pack.regions
        },
        eras=_unpack_eras(pack, maps),
        units=units,
        scenarios=tuple(_unpack_scenario(scenario, units) for scenario in pack.scenarios),
    )


def _unpack_costs(costs: PackCosts) -> Costs:
    exact: dict[str, Fraction | None] = {}
    for unit_class, cost in costs.items():
        exact[unit_class] = None if cost is None else Fraction(cost).limit_denominator(_FINEST_COST)
    return exact


def _unpack_calendar(pack: Pack) -> Calendar:
    start = None
    for first in pack.turns[:1]:
        if first.date:
            start = datetime.datetime.fromisoformat(f"{first.date} {first.time or '00:00'}")
    return Calendar(
        turns=pack.last_turn if "last_turn" in pack.model_fields_set else len(pack.turns),
        phases=pack.phases,
        names=tuple(turn.name for turn in pack.turns if turn.name),
        start=start,
        length=pack.turn_length,
    )


def _unpack_nation(nation: PackNation) -> Nation:
    return Nation(
        nation.name, nation.side, nation.color, nation.ceded, nation.claims, _ORIGIN, nation.eliminated_to
    )


def _unpack_terrain(kind: PackTerrain) -> Terrain:
    added = None if kind.adds is None else _unpack_costs(kind.adds)
    return Terrain(
        kind.name,
        _unpack_costs(kind.move),
        kind.water,
        _AT,
        added=added,
        parts=kind.parts,
        combat=_unpack_effect(kind.combat),
        properties=kind.properties,
    )


def _unpack_place(place: PackPlace) -> Place:
    location = Location(place.map or "", place.hex or place.name)
    further = tuple(Location(location.map, label) for label in place.further_hexes)
    return Place(
        place.name, location, place.rank, place.nation, place.aliases, place.properties, _AT, further
    )


def _unpack_link(link: PackLink) -> Link:
    a, b = (Location(end.map or "", end.id) for end in link.ends)
    feature = Feature(link.feature, link=True, move=_unpack_costs(link.move), rail=link.rail)
    if isinstance(link, PackBoardLink):
        feature = feature._replace(link=link.kind == "link", zoc=link.zoc)
    return Link(a, b, feature, _AT)


def _unpack_effect(effect: PackEffect | None) -> CombatEffect:
    if effect is None:
        return NO_EFFECT
    attack, defense = (
        StrengthChange(unpack_exact(change.times), unpack_exact(change.plus))
        for change in (effect.attack, effect.defense)
    )
    return CombatEffect(attack, defense, effect.shift, effect.roll)


def _unpack_deck(deck: PackDeck) -> Deck:
    cards = [Card(card.id, card.name, _ORIGIN, card.text, copies=card.count) for card in deck.cards]
    return Deck(deck.name, color="", back=None, cards=tuple(cards))


def _unpack_scenario(scenario: PackScenario, units: Mapping[str, Unit]) -> Scenario:
    areas = {}
    for name, hexes in scenario.areas.items():
        areas[name] = Area(name, _unpack_locations(hexes, scenario.board_areas.get(name, ()), ()))
    control: dict[Location, str] = {}
    for side, locations in scenario.control.items():
        control |= {Location(map or "", label): side for map, label in locations}
    return Scenario(
        scenario.name,
        _ORIGIN,
        scenario.start,
        scenario.sheets,
        tuple(unpack_placement(packed, units, areas) for packed in scenario.placements),
        tracks=scenario.tracks,
        statuses=scenario.statuses,
        options=scenario.options,
        end=scenario.end,
        control=control,
    )


def unpack_placement(
    packed: PackPlacement, units: Mapping[str, Unit], areas: Mapping[str, Area]
) -> Placement:
    """Raises KeyError for a unit or an area that is not among these."""
    map, label = packed.map or packed.board, packed.hex or packed.space
    where: Where = None
    if map and label:
        where = Location(map, label)
    elif packed.box:
        where = Location.off_map(packed.box)
    elif packed.area:
        where = areas[packed.area]
    elif map and packed.position:
        where = MapPoint(map, packed.position, hex=None)
    unit = units[packed.unit]
    return Placement(unit, _ORIGIN, where, packed.turn, unpack_state(packed, unit), packed.properties)


def _unpack_eras(pack: Pack, maps: Mapping[str, GameMap]) -> dict[int, Territories]:
    """The regions and territories, from each turn on which any of them changes."""
    home = gather_home_territories([nation.name for nation in pack.nations], maps.values())
    regions, rightful = {}, {}
    for region in pack.regions:
        at_first = _unpack_locations(region.areas, region.board_areas, region.off_map)
        regions[region.name] = _unpack_history(region.first_turn or 1, at_first, region.changes)
    for nation in pack.nations:
        at_first = _unpack_locations(nation.rightful_territory, nation.board_territory, nation.off_map)
        rightful[nation.name] = _unpack_history(1, at_first, nation.changes)

    turns = {1}.union(*regions.values(), *rightful.values())
    return {
        turn: Territories(_select_on_turn(turn, regions), home, _select_on_turn(turn, rightful))
        for turn in sorted(turns)
    }


def _unpack_locations(
    areas: Iterable[PackArea], board_areas: Iterable[PackBoardArea], off_map: Iterable[str]
) -> Locations:
    locations = set(map(Location.off_map, off_map))
    for area in areas:
        locations.update(Location(area.map, label) for label in area.hexes)
    for board_area in board_areas:
        locations.update(Location(board_area.board, label) for label in board_area.spaces)
    return frozenset(locations)


def _unpack_history(
    first_turn: int, at_first: Locations, changes: Iterable[PackAreaChange]
) -> dict[int, Locations]:
    """What a region or a territory holds, from each turn on which that changes."""
    history: dict[int, Locations] = {1: frozenset(), max(first_turn, 1): at_first}
    for change in changes:
        history[change.turn] = _unpack_locations(change.areas, change.board_areas, change.off_map)
    return history


def _select_on_turn(turn: int, histories: Mapping[str, Mapping[int, Locations]]) -> dict[str, Locations]:
    """What each region or territory holds on a turn."""
    current = {}
    for name, history in histories.items():
        current[name] = history[max((start for start in history if start <= turn), default=1)]
    return current
