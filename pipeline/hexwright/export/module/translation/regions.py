"""The translation of regions. One that moves with the pieces is never listed, but asked of a few hexes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.export.module.translation.choices import (
    UNKNOWN,
    Choice,
    combine,
    fix,
    list_members,
    write_is,
    write_test,
)
from hexwright.export.module.translation.code import (
    Untranslatable,
    all_of,
    any_of,
    is_positive,
    negate,
)
from hexwright.export.module.translation.counting import PieceList, Vicinity
from hexwright.export.module.translation.reading import group_by_sheets
from hexwright.export.module.translation.scope import EVERY_PAIR, PieceFrame, RunningPiece, Scope
from hexwright.export.module.translation.translating import ItemList, OnePiece, Translating, as_choice
from hexwright.export.module.translation.truths import EngineCondition, Truth, as_truth, conjoin
from hexwright.model.maps import split_terrain
from hexwright.model.scenarios import Scenario
from hexwright.rules import tree
from hexwright.rules.values import locate

_NOWHERE: Locations = frozenset()
# As in Python: no map is wider.
_LONGEST_RADIUS = 10_000
# What is left of a region is asked hex by hex, so only of a hex and those next to it.
_MOST_HEXES_ASKED = 7


class MovingRegion(NamedTuple):
    """A region that depends on where pieces stand."""

    meets: Callable[[Vicinity], str]  # gives code for whether it has any hex there
    doubt: str


def translate_region(work: Translating, node: tree.Expression, scope: Scope) -> Any:
    match node:
        case tree.HexesOf():
            return _translate_hexes_of(work, node, scope)
        case tree.HomeTerritory():
            nations = work.translate(node.nations, scope)
            if not isinstance(nations, ItemList):
                return work.look_up(node, [nations])
            return _unite_items(work, nations, lambda nation: work.look_up(node, [fix((nation,))]))
        case tree.Surroundings():
            return _translate_surroundings(work, node, scope)
        case tree.JoinedRegions():
            parts = work.translate_all(node.parts, scope)
            if any(isinstance(part, MovingRegion) for part in parts):
                return _join(work, node.op, [_set_moving(work, part) for part in parts])
            return work.look_up(node, [list_hexes(work, part) for part in parts])
        case tree.FunctionCall(function="zoc", arguments=[units, *barriers]):
            region, mixes = work.translate(units, scope), work.translate_all(barriers, scope)
            if not isinstance(region, MovingRegion):
                return work.look_up(node, [list_hexes(work, region), *mixes])
            features = split_terrain(mixes[0].values[0]) if mixes else ()
            return region._replace(meets=lambda near: region.meets(_find_controllers(work, near, features)))
    return work.look_up(node, [])


def list_hexes(work: Translating, value: Any) -> Any:
    """A Vicinity as a Choice. Any other value stays as it is."""
    return work.counter.list_hexes(value) if isinstance(value, Vicinity) else value


def locate_thing(work: Translating, thing: Any, scope: Scope) -> Choice:
    """The Location of a unit, a hex or a place."""
    if isinstance(thing, RunningPiece):
        if thing.frame is not scope.frame:
            raise Untranslatable(EVERY_PAIR)
        return work.reading.pieces.hex if thing.frame.is_on_map else work.reading.pieces.location
    return as_choice(thing).map(lambda value: value if value is UNKNOWN else locate(value))


def translate_in_region(work: Translating, node: tree.InRegion, scope: Scope) -> EngineCondition:
    thing = work.translate(node.thing, scope)
    if isinstance(thing, OnePiece):
        there = tree.InRegion(node.type, tree.ListItem(node.thing.type), node.region)
        found = thing.pieces.where(lambda frame: [work.translate(there, scope.enter(frame))])
        count = work.counter.count(found, scope).number
        return Truth.of(is_positive(count.top.code), count.doubt)
    location = locate_thing(work, thing, scope)
    region = list_hexes(work, work.translate(node.region, scope))
    if not isinstance(region, MovingRegion):
        return is_inside(work, location, region)
    doubt = any_of(region.doubt, write_is(location, UNKNOWN))
    return Truth.of(region.meets(Vicinity(as_region(location))), doubt)


def as_region(location: Choice) -> Choice:
    return location.map(lambda value: frozenset([value]) if isinstance(value, Location) else _NOWHERE)


def is_inside(work: Translating, location: Choice, region: Choice) -> Choice:
    """Whether a location is in a region."""
    return work.reading.recall((is_inside, location, region), lambda: _tabulate_inside(location, region))


def _tabulate_inside(location: Choice, region: Choice) -> Choice:
    if region.key in ("0", location.key):
        return combine(_is_in, location, region)
    # Hexes that are in the same of the possible regions are one case, which keeps the table small.
    holders: dict[Location, list[int]] = defaultdict(list)
    places = {hexes: place for place, hexes in enumerate(region.distinct) if hexes is not UNKNOWN}
    for hexes, place in places.items():
        for hex in hexes or ():
            holders[hex].append(place)
    group: Callable[[tuple[int, ...]], frozenset[int]] = cache(frozenset)
    holding = location.map(lambda hex: hex if hex is UNKNOWN else group(tuple(holders.get(hex, ()))))
    return combine(_is_in, region.map(lambda hexes: places.get(hexes, UNKNOWN)), holding)


def _is_in(member: Any, group: Any) -> Any:
    return UNKNOWN if member is UNKNOWN or group is UNKNOWN else member in (group or ())


def restrict(work: Translating, pieces: PieceList, vicinity: Vicinity, scope: Scope) -> PieceList:
    """Those of the pieces that are in a vicinity."""
    centers = (center for centers in vicinity.centers.distinct for center in centers or ())
    is_on_map = pieces.is_on_map or vicinity.radius is not None or all(center.is_on_map for center in centers)
    if pieces.vicinity is None and is_on_map and work.counter.can_visit(vicinity, scope):
        return pieces._replace(vicinity=vicinity)
    return _require_vicinity(work, pieces, vicinity)


def spell_out(work: Translating, pieces: PieceList) -> PieceList:
    """The same list, with where its pieces are among its conditions."""
    if pieces.vicinity is None:
        return pieces
    return _require_vicinity(work, pieces._replace(vicinity=None), pieces.vicinity)


def _require_vicinity(work: Translating, pieces: PieceList, vicinity: Vicinity) -> PieceList:
    def list_conditions(frame: PieceFrame) -> list[EngineCondition]:
        hexes = work.counter.list_hexes(vicinity._replace(centers=frame.receive(vicinity.centers)))
        return [is_inside(work, work.reading.pieces.location, hexes)]

    return pieces.where(list_conditions)


def _translate_hexes_of(work: Translating, node: tree.HexesOf, scope: Scope) -> Any:
    things = work.translate(node.things, scope)
    if isinstance(things, RunningPiece):
        return as_region(locate_thing(work, things, scope))
    if isinstance(things, ItemList):
        return _unite_items(work, things, lambda item: fix(_list_own_hexes(item)))
    if not isinstance(things, PieceList | OnePiece):
        return work.look_up(node, [things])
    pieces = things.pieces if isinstance(things, OnePiece) else things

    def meets(vicinity: Vicinity) -> str:
        count = work.counter.count(restrict(work, pieces, vicinity, scope), scope)
        return is_positive(count.known.top.code)

    return MovingRegion(meets, work.counter.find_doubt(pieces, scope))


def _list_own_hexes(thing: Any) -> Locations:
    return frozenset(filter(None, getattr(thing, "hexes", None) or [locate(thing)]))


def _unite_items(work: Translating, items: ItemList, find_hexes: Callable[[Any], Choice]) -> MovingRegion:
    """The hexes of those items that are in the list just now."""

    def meets(vicinity: Vicinity) -> str:
        tests = []
        for item, is_member in items.members.items():
            is_there = _overlap(work, vicinity, find_hexes(item))
            tests.append(as_truth(conjoin([is_there, is_member])).holds)
        return any_of(*tests)

    doubts = [as_truth(is_member).doubt for is_member in items.members.values()]
    return MovingRegion(meets, any_of(items.doubt, *doubts))


def _overlap(work: Translating, vicinity: Vicinity, region: Choice) -> Choice:
    """Whether a vicinity and a region share a hex. The region is widened, which comes to the same."""
    widened = work.counter.list_hexes(Vicinity(region, vicinity.radius))
    return combine(
        lambda centers, hexes: hexes is not UNKNOWN and not centers.isdisjoint(hexes or ()),
        vicinity.centers,
        widened,
    )


def _translate_surroundings(work: Translating, node: tree.Surroundings, scope: Scope) -> Any:
    region = list_hexes(work, work.translate(node.region, scope))
    radius = as_choice(work.translate(node.radius, scope))
    reaches = radius.map(lambda far: far if far is UNKNOWN else -1 if far is None or far < 0 else int(far))
    if not isinstance(region, MovingRegion):
        if reaches.is_fixed and reaches.values[0] in range(_LONGEST_RADIUS):
            return Vicinity(region, reaches.values[0])
        return work.look_up(node, [region, radius])

    def meets(vicinity: Vicinity) -> str:
        tests = []
        for reach in reaches.distinct:
            if reach is not UNKNOWN and reach >= 0:
                wider = Vicinity(work.counter.list_hexes(vicinity), min(reach, _LONGEST_RADIUS))
                tests.append(all_of(write_is(reaches, reach), region.meets(wider)))
        return any_of(*tests)

    is_unknown = write_is(reaches, UNKNOWN)
    return MovingRegion(meets, any_of(is_unknown, all_of(negate(write_is(reaches, -1)), region.doubt)))


def _find_controllers(work: Translating, vicinity: Vicinity, barriers: Sequence[str]) -> Vicinity:
    """The hexes from which a unit's zone of control reaches into a vicinity."""
    sources: dict[Scenario, dict[Location, list[Location]]] = {}
    scenario = group_by_sheets(work.scenario)
    for one in scenario.distinct:
        queries = work.reading.find_position(one).map_queries
        sources[one] = defaultdict(list)
        for source in work.reading.names.spots:
            for hex in queries.zone_of_control([source], barriers):
                sources[one][hex].append(source)

    def list_sources(one: Scenario, hexes: Locations) -> Locations:
        return frozenset(source for hex in hexes for source in sources[one].get(hex, ()))

    return Vicinity(combine(list_sources, scenario, work.counter.list_hexes(vicinity)))


def _set_moving(work: Translating, region: Any) -> MovingRegion:
    if isinstance(region, MovingRegion):
        return region
    hexes = list_hexes(work, region)
    doubt = write_is(hexes, UNKNOWN)
    return MovingRegion(lambda vicinity: write_test(_overlap(work, vicinity, hexes)), doubt)


def _join(work: Translating, op: str, parts: Sequence[MovingRegion]) -> MovingRegion:
    first, *others = parts

    def meets_any(vicinity: Vicinity) -> str:
        return any_of(*(part.meets(vicinity) for part in parts))

    def meets_rest(vicinity: Vicinity) -> str:
        hexes = list_members(work.counter.list_hexes(vicinity))
        if len(hexes) > _MOST_HEXES_ASKED:
            raise Untranslatable("it measures from one region less another, and one moves with the pieces")
        tests = []
        for hex in hexes:
            one = Vicinity(as_region(hex))
            tests.append(all_of(first.meets(one), *(negate(other.meets(one)) for other in others)))
        return any_of(*tests)

    return MovingRegion(meets_any if op == "+" else meets_rest, any_of(*(part.doubt for part in parts)))
