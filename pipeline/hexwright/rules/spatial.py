"""Regions as values, and whether something is in one."""

from typing import Any

from hexwright.board.location import Location, Locations
from hexwright.rules.syntax import Mistake
from hexwright.rules.values import HEX, REGION, TRUTH, Unknown
from hexwright.rules.world import UNPLACED, Code, Env, Piece, made_of, remembered

LOCATED = ("unit", "hex", "place")
_FARTHEST = 10_000


def is_spatial(code: Code) -> bool:
    return (code.type.item or code.type).kind in (*LOCATED, "region", "nation")


def as_region(code: Code, text: str) -> Code:
    """A nation is its Home Territory, and a list is the hexes of all that it holds."""
    if code.type.kind == "region":
        return code
    if not is_spatial(code):
        raise Mistake(f"'{text}' is {code.type}, where a region, a place or a hex is wanted")
    many = code.type.item is not None

    def run(env: Env, it: Any) -> Locations:
        value = code.run(env, it)
        if not many and isinstance(value, str):
            return env.world.territories.home[value]
        found: set[Location] = set()
        for item in value.certain() if many else [value]:
            if isinstance(item, str):
                found |= env.world.territories.home[item]
            elif isinstance(item, Piece) and item.unplaced:
                raise Unknown(UNPLACED)
            elif hex := hex_of(item):
                found.add(hex)
        return frozenset(found)

    of_nations = (code.type.item or code.type).kind == "nation"
    return remembered(made_of(REGION, run, code, needs=("regions",) * of_nations))


def hex_of(thing: Any) -> Location | None:
    if isinstance(thing, Piece) and thing.placement.box:
        return Location("", thing.placement.box)
    return thing if thing is None or isinstance(thing, Location) else thing.hex


def location(thing: Code) -> Code:
    return made_of(HEX, lambda env, it: hex_of(thing.run(env, it)), thing)


def combined(op: str, *parts: Code) -> Code:
    """The hexes in any of them, or with "-" those of the first that are in no other."""
    combine = frozenset.union if op == "+" else frozenset.difference

    def run(env: Env, it: Any) -> Locations:
        regions = [part.run(env, it) or frozenset() for part in parts]
        env.world.position.spend(sum(map(len, regions)) // 20)
        return combine(*regions)

    return remembered(made_of(REGION, run, *parts))


def around(region: Code, radius: Code) -> Code:
    def run(env: Env, it: Any) -> Locations:
        reach = radius.run(env, it)
        if reach is None or reach < 0:
            return frozenset()
        hexes = region.run(env, it) or frozenset()
        position = env.world.position
        return position.paid_for(position.ground.within(hexes, min(int(reach), _FARTHEST)))

    return remembered(made_of(REGION, run, region, radius))


def inside(thing: Code, region: Code) -> Code:
    """A unit that may set up anywhere in an area is inside if all the area is, and outside if none is."""
    subject, hexes = thing.run, region.run

    def run(env: Env, it: Any) -> bool:
        value, wanted = subject(env, it), hexes(env, it) or frozenset()
        if hex := hex_of(value):
            return hex in wanted
        if not isinstance(value, Piece) or not value.unplaced or not wanted:
            return False
        area = value.placement.area
        if area and area.locations <= wanted:
            return True
        if area and area.locations.isdisjoint(wanted):
            return False
        raise Unknown(UNPLACED)

    return made_of(TRUTH, run, thing, region)
