"""A region's `enclosed`: the hexes inside a chain of hexsides."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.walks import patches
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.maps import GameMap, Hexside, Link, split_terrain
from hexwright.model.region_spec import EnclosureSpec
from hexwright.resolve.hexsides import not_adjacent
from hexwright.resolve.names import unknown_feature
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.validate import invalid_value

# The labels on either side of a hexside.
LabelPair = tuple[str, str]


@check("open-enclosure", "error", Input.MAP)
def open_enclosure() -> None:
    """The hexsides round a region do not close.

    Both sides of the chain can be reached from the inside, so the region would spill over the whole map. A
    chain must form a loop, or run from one shore or edge of the map to another.

    Example:
        == game.yaml
        regions:
          Corner:
      -     enclosed: {around: 0101, hexsides: [0101/0201]}
      +     enclosed: {around: 0101, hexsides: [0101/0201, 0101/0102]}
    """


class _Flood(NamedTuple):
    """How far one can get from the inside without crossing the chain."""

    reached: set[str]
    leaks: list[LabelPair]  # the written hexsides of which both sides were reached
    is_closed: bool  # nothing leaks, and some open hex lies beyond the chain


def find_enclosed(
    diagnostics: Diagnostics,
    spec: EnclosureSpec,
    map: GameMap,
    links: Iterable[Link],
    inside: str,
    finder: PlaceFinder,
    water: Set[str],
) -> Locations:
    """The hexes that can be reached from the label `inside`. A chain that does not close is reported.

    `water` has the kinds of terrain that are water.
    """
    reported_before = len(diagnostics.findings)
    written = list(_read_written_hexsides(diagnostics, spec, map, finder))
    of_features = _find_hexsides_of_features(diagnostics, spec, map, _list_borders(map, links))
    fence = {frozenset(pair) for pair in (*written, *of_features)}
    flood = _flood(map, inside, fence, written, barred=set())
    if not flood.is_closed:
        # A chain that ends at a shore is closed by the water.
        flood = _flood(map, inside, fence, written, barred=water)
    # A hexside that could not be read leaves a gap, and has been reported already.
    is_whole = len(diagnostics.findings) == reported_before and not _lacks_links(diagnostics, map)
    if not flood.is_closed and is_whole:
        diagnostics.report(_describe_leaks(spec, map, flood.leaks))
    return frozenset(Location(map.name, label) for label in flood.reached)


def _lacks_links(diagnostics: Diagnostics, map: GameMap) -> bool:
    """Whether it is a map of spaces, some of whose links could not be read."""
    return not map.has_hexes and diagnostics.is_incomplete("maps", map.name, "links")


def _list_borders(map: GameMap, links: Iterable[Link]) -> list[Hexside]:
    """The features between neighbours. Among spaces, those of the links are so too."""
    borders = list(map.hexsides)
    if not map.has_hexes:
        for link in links:
            if link.a.map == link.b.map == map.name:
                borders.append(Hexside(link.a.label, link.b.label, link.feature.name, None, link.at))
    return borders


def _flood(
    map: GameMap, start: str, fence: Set[frozenset[str]], written: list[LabelPair], barred: Set[str]
) -> _Flood:
    """Spread from `start` up to the fence, and into no terrain that is `barred`."""

    def is_open(label: str) -> bool:
        return not set(split_terrain(map.terrain.get(label, ""))) <= barred

    def onward(here: str) -> Iterator[str]:
        for there in map.board.around(here):
            if frozenset((here, there)) not in fence and is_open(there):
                yield there

    reached = set(next(patches([start, *map.board], onward)))
    # A river may end inside the region, but a hexside that is written out is meant as its boundary.
    leaks = [pair for pair in written if reached.issuperset(pair)]
    beyond: set[str] = set()
    for pair in fence:
        if pair & reached:
            beyond |= pair - reached
    return _Flood(reached, leaks, is_closed=not leaks and any(is_open(label) for label in beyond))


def _describe_leaks(spec: EnclosureSpec, map: GameMap, leaks: list[LabelPair]) -> Finding:
    if not leaks and not map.has_hexes:
        hint = "there is a way round them, or nothing lies beyond"
        return open_enclosure("these borders enclose nothing", spec.at(), hint=hint)
    if not leaks:
        return open_enclosure("these hexsides enclose nothing", spec.at())
    (a, b), *_ = leaks
    return open_enclosure(
        "these {sides} enclose nothing: both sides of {a}/{b} are inside",
        spec.at(),
        formerly="these hexsides enclose nothing: both sides of {a}/{b} are inside",
        sides="hexsides" if map.has_hexes else "borders",
        hexes=[Location(map.name, label) for pair in leaks for label in pair],
        a=a,
        b=b,
    )


def _read_written_hexsides(
    diagnostics: Diagnostics, spec: EnclosureSpec, map: GameMap, finder: PlaceFinder
) -> Iterator[LabelPair]:
    """The hexsides that `hexsides` lists. One that is not of two touching hexes is reported and left out."""
    for index, text in enumerate(spec.hexsides):
        at = spec.at("hexsides", index)
        halves = _split_hexside(text)
        if halves is None and not map.has_hexes:
            diagnostics.report(
                invalid_value("the border '{text}' should be two spaces with a slash between", at, text=text)
            )
            continue
        if halves is None:
            diagnostics.report(
                invalid_value("the hexside '{text}' should be two hexes, as in 0601/0701", at, text=text)
            )
            continue
        a, b = (finder.location(half.strip(), at, map.name) for half in halves)
        if a is None or b is None:
            continue
        if a.is_on_map and b.label in map.board.around(a.label):
            yield a.label, b.label
        else:
            diagnostics.report(not_adjacent("{a} and {b} do not touch", at, a=a.label, b=b.label))


def _split_hexside(text: str) -> tuple[str, str] | None:
    """The two hexes of 0601/0701, or of 6/1/7/1 on a map whose labels hold a slash themselves."""
    match text.split("/"):
        case [a, b]:
            return a, b
        case [a_start, a_end, b_start, b_end]:
            return f"{a_start}/{a_end}", f"{b_start}/{b_end}"
    return None


def _find_hexsides_of_features(
    diagnostics: Diagnostics, spec: EnclosureSpec, map: GameMap, borders: list[Hexside]
) -> Iterator[LabelPair]:
    """The hexsides that have one of the features, by its kind or by its own name."""
    for index, text in enumerate(spec.features):
        sides = [side for side in borders if fold(text) in (fold(side.feature), fold(side.name or ""))]
        if not sides and not _lacks_links(diagnostics, map):
            known = dict.fromkeys(name for side in borders for name in (side.feature, side.name) if name)
            at, hint = spec.at("features", index), did_you_mean(text, known)
            diagnostics.report(
                unknown_feature(
                    "no {side} of this map has '{text}'",
                    at,
                    hint=hint,
                    formerly="no hexside of this map has '{text}'",
                    side="hexside" if map.has_hexes else "border or link",
                    text=text,
                )
            )
        for side in sides:
            yield side.a, side.b
