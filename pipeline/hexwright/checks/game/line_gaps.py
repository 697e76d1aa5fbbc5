"""Rivers and railways that stop short. A river runs from corner to corner, a railway from hex to hex."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.board.walks import shortest, ways
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Hexside

# A hex by its label, or a corner by the three hexes that meet there. On the rim there are two, and
# "" tells the ends apart where a hexside has the rim at both.
Node = frozenset[str]

_RIVERS = re.compile(r"river|stream|creek|canal", re.IGNORECASE)
_IN_PLACE_OF_RIVER = re.compile(r"\b(ford|bridge|ferry|dam|lake|sea|reservoir|water)", re.IGNORECASE)
# How many hexsides a named line may lack and still be taken for one line.
_WIDEST = 3


class _Lines(NamedTuple):
    """The rivers of one map, or its railways."""

    noun: str
    sides: list[Hexside]
    ends: Callable[[Hexside], list[Node]]
    beyond: Callable[[Node], Iterable[Node]]  # where a line could go on to
    may_stop: Callable[[Node], bool]
    must_join: Callable[[Node], bool]  # whether an end here should meet any line beside it


class _Gap(NamedTuple):
    first: Hexside  # at a loose end
    second: Hexside
    way: list[Node]
    facing: bool  # whether the second is at a loose end too


@check("line-gap", "warning", Input.MAP, on=Game)
def line_gap(game: Game, found: Check) -> Iterator[Finding]:
    """A river or a railway stops, and starts again just beyond.

    A row of the hexsides table is lacking or mistyped, so units would cross the river for nothing, or trains
    not get through. It is a warning where both parts have one name, or follow each other in the table.
    Otherwise it may be two sources or two branch lines, and is a note, as is a railway that ends in open
    country beside another.
    """
    for map in game.maps.values():
        rank = {side: number for number, side in enumerate(map.hexsides)}
        for lines in (_rivers(game, map), _railways(game, map)):
            for first, second, way, facing in _gaps(lines):
                lacking = [sorted(a & b if len(a) > 1 else a | b) for a, b in pairwise(way)]
                sure = facing and (first.name or abs(rank[first] - rank[second]) <= len(lacking))
                where = ", ".join("/".join(pair) for pair in lacking)
                yield found(
                    f"the {first.name or first.feature} has a gap at {where}",
                    first.at,
                    hint=f"if it is one {lines.noun}, add {'that hexside' if len(lacking) == 1 else 'those'}",
                    related=[(second.at, "it goes on here")],
                    severity=None if sure else "note",
                    hexes=dict.fromkeys((map.name, label) for pair in lacking for label in pair),
                )


def _gaps(lines: _Lines) -> Iterator[_Gap]:
    joined: dict[Node, dict[Node, Hexside]] = defaultdict(dict)
    for side in lines.sides:
        a, b = lines.ends(side)
        joined[a][b] = joined[b][a] = side
    loose = {node: side for node, sides in joined.items() if len(sides) == 1 for side in sides.values()}
    for start in list(loose):
        if (first := loose.pop(start, None)) is None:
            continue
        near = {way[-1]: way for way in ways([start], lines.beyond, _WIDEST if first.name else 1)}
        facing = [
            (end, loose[end])
            for end in near
            if end in loose and loose[end].name == first.name and not all(map(lines.may_stop, (start, end)))
        ]
        if lines.must_join(start):
            beside = (end for end in lines.beyond(start) if len(joined.get(end, ())) > 1)
            facing += [(end, next(iter(joined[end].values()))) for end in beside]
        for end, second in facing:
            # The two ends of a short line, or of a fork, are near each other too.
            if not shortest([start], {end}, joined.__getitem__, 4 * len(near[end])):
                yield _Gap(first, second, near[end], loose.pop(end, None) is not None)
                break


def _rivers(game: Game, map: GameMap) -> _Lines:
    around = map.grid.around
    kinds = {n for n, f in game.features.items() if not f.link and _RIVERS.search(f.style or n)}
    fords = {frozenset(side[:2]) for side in map.hexsides if _IN_PLACE_OF_RIVER.search(side.feature)}

    def corners(a: str, b: str) -> list[Node]:
        inner = [frozenset((a, b, third)) for third in around(a) if third in around(b)]
        return [*inner, frozenset((a, b)), frozenset((a, b, ""))][:2]

    def beyond(corner: Node) -> Iterator[Node]:
        for a, b in combinations(sorted(corner), 2) if not at_water(corner) else ():
            if frozenset((a, b)) not in fords:
                yield from (other for other in corners(a, b) if other != corner and not at_water(other))

    def at_water(corner: Node) -> bool:
        return len(corner - {""}) < 3 or any(game.is_water(Location(map.name, label)) for label in corner)

    sides = [side for side in map.hexsides if side.feature in kinds]
    return _Lines("river", sides, lambda side: corners(side.a, side.b), beyond, at_water, lambda _: False)


def _railways(game: Game, map: GameMap) -> _Lines:
    barred = {frozenset(side[:2]) for side in map.hexsides if _stops_trains(game, side.feature)}
    linked = {hex.label for link in game.links for hex in (link.a, link.b) if hex.map == map.name}

    def beyond(node: Node) -> Iterator[Node]:
        (here,) = node
        for there in map.grid.around(here):
            if frozenset((here, there)) not in barred and not game.is_water(Location(map.name, there)):
                yield frozenset([there])

    def terminus(node: Node) -> bool:
        (label,) = node
        return label in linked or Location(map.name, label) in game.places_at

    def nowhere(node: Node) -> bool:
        return not terminus(node) and len(list(beyond(node))) == 6

    sides = [side for side in map.hexsides if game.features[side.feature].rail]
    return _Lines("railway", sides, lambda s: [frozenset([s.a]), frozenset([s.b])], beyond, terminus, nowhere)


def _stops_trains(game: Game, name: str) -> bool:
    """A line may well stop at a ferry, or at a hexside that nothing can cross."""
    feature = game.features[name]
    return "ferry" in name.lower() if feature.link else feature.move.get("default") is None
