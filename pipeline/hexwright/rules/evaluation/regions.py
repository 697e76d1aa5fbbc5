"""Runners for regions, and for whether something is in one. Questions about the map go to MapQueries.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hexwright.board.location import Location, Locations
from hexwright.model.game import Game
from hexwright.model.maps import split_terrain
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import UNPLACED_UNIT, Runner, TurnState
from hexwright.rules.values import GamePiece, NamedHex, locate

_NOWHERE: Locations = frozenset()
# No map is wider, so a greater radius would find nothing more.
_LONGEST_RADIUS = 10_000
# How the work on regions counts against that of looking at one item. Joining sets is quick; searching is not.
_JOINED_HEXES_PER_STEP = 20
_STEPS_PER_SEARCHED_HEX = 10
# Round more centres than this, as round a nation, it is quicker to list the hexes than to measure to each.
_MOST_MEASURED_CENTERS = 500


def make_named_region(name: str) -> Runner:
    return lambda state, this, it: state.territories.regions[name]


def make_hexes_by_turn(eras: Mapping[int, Locations]) -> Runner:
    """A runner for the hexes that apply on the turn. `eras` has them by the turn from which they do."""

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        return eras[max((start for start in eras if start <= state.turn), default=1)]

    return run


def make_location(thing: Runner) -> Runner:
    return lambda state, this, it: locate(thing(state, this, it))


def make_settled_hex(unit: Runner) -> Runner:
    """A runner for a unit's hex, to ask what is there. A unit yet to be placed makes it undecidable."""

    def run(state: TurnState, this: Any, it: Any) -> Location | None:
        piece: GamePiece | None = unit(state, this, it)
        if piece is None:
            return None
        if piece.is_unplaced:
            raise Undecidable(UNPLACED_UNIT)
        return piece.hex

    return run


def make_hexes_of(things: Runner, is_list: bool) -> Runner:
    """A runner for the locations of one thing, or of a list. A unit yet to be placed makes it undecidable."""

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        value = things(state, this, it)
        hexes: set[Location] = set()
        for thing in value.require_certain() if is_list else [value]:
            if isinstance(thing, NamedHex):
                hexes.update(thing.hexes)
            elif location := locate(thing):
                hexes.add(location)
            elif isinstance(thing, GamePiece) and thing.is_unplaced:
                raise Undecidable(UNPLACED_UNIT)
        return frozenset(hexes)

    return run


def make_home_territory(nations: Runner, is_list: bool, with_boxes: bool, game: Game) -> Runner:
    """A runner for the home hexes of a nation or a list of nations; `with_boxes`, their boxes too."""
    find_home_with_boxes = functools.cache(game.home_with_boxes)

    def find_home(state: TurnState, nation: str) -> Locations:
        return find_home_with_boxes(nation) if with_boxes else state.territories.home[nation]

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        value = nations(state, this, it)
        if is_list:
            return _NOWHERE.union(*[find_home(state, nation) for nation in value.require_certain()])
        return _NOWHERE if value is None else find_home(state, value)

    return run


def make_joined_regions(op: str, parts: Sequence[Runner]) -> Runner:
    join = frozenset.union if op == "+" else frozenset.difference

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        regions = [part(state, this, it) or _NOWHERE for part in parts]
        state.position.spend(sum(map(len, regions)) // _JOINED_HEXES_PER_STEP)
        return join(*regions)

    return run


def make_surroundings(region: Runner, radius: Runner) -> Runner:
    """A runner for the hexes within `radius` of a region. A radius of none or below zero gives no hexes."""

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        reach = radius(state, this, it)
        if reach is None or reach < 0:
            return _NOWHERE
        centers = region(state, this, it) or _NOWHERE
        hexes = state.position.map_queries.within(centers, min(int(reach), _LONGEST_RADIUS))
        state.position.spend(len(hexes) * _STEPS_PER_SEARCHED_HEX)
        return hexes

    return run


def make_zone_of_control(units: Runner, barriers: Runner | None = None) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> Locations:
        features = split_terrain(barriers(state, this, it)) if barriers else ()
        return state.position.map_queries.zone_of_control(units(state, this, it) or _NOWHERE, features)

    return run


def make_distance(first: Runner, second: Runner) -> Runner:
    """A runner for the least distance between two regions. It gives none if nothing joins them."""

    def run(state: TurnState, this: Any, it: Any) -> int | None:
        these, those = first(state, this, it) or _NOWHERE, second(state, this, it) or _NOWHERE
        state.position.spend(min(len(these), len(those)))
        return state.position.map_queries.measure_gap(these, those)

    return run


def make_hexside(ends: Sequence[Runner], name_features: Callable[[Location, Location], str | None]) -> Runner:
    """A runner for the features between the hexes of two things."""

    def run(state: TurnState, this: Any, it: Any) -> str | None:
        things = [end(state, this, it) for end in ends]
        if any(isinstance(thing, GamePiece) and thing.is_unplaced for thing in things):
            raise Undecidable(UNPLACED_UNIT)
        a, b = map(locate, things)
        return name_features(a, b) if a and b else None

    return run


def make_in_region(thing: Runner, region: Runner) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> bool:
        value, hexes = thing(state, this, it), region(state, this, it)
        if not hexes:
            return False
        if location := locate(value):
            return location in hexes
        if isinstance(value, GamePiece) and value.is_unplaced:
            return _is_area_inside(value, hexes)
        return False

    return run


def make_is_near(thing: Runner, region: Runner, radius: Runner, is_in_surroundings: Runner) -> Runner:
    """A runner for `thing within radius of region` that measures, where the other would list the hexes."""

    def run(state: TurnState, this: Any, it: Any) -> Any:
        location, reach = locate(thing(state, this, it)), radius(state, this, it)
        if reach is None or reach < 0:
            return False
        centers = region(state, this, it) or _NOWHERE
        if location is None or len(centers) > _MOST_MEASURED_CENTERS:
            return is_in_surroundings(state, this, it)
        state.position.spend(1)
        gap = state.position.map_queries.measure_gap(frozenset([location]), centers)
        return gap is not None and gap <= reach

    return run


def _is_area_inside(piece: GamePiece, hexes: Locations) -> bool:
    """Whether a unit whose hex the players choose is sure to be in `hexes`.

    Raises Undecidable unless the area in which it sets up lies wholly inside them, or wholly outside.
    """
    area = piece.placement.area
    if area and area.locations <= hexes:
        return True
    if area and area.locations.isdisjoint(hexes):
        return False
    raise Undecidable(UNPLACED_UNIT)
