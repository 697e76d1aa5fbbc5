"""Rivers and railways that stop short. A river runs from corner to corner, a railway from hex to hex.

A stretch is the part of a line that one row of the hexsides table gives. A loose end is a joint that only one
stretch reaches.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.board.network import Feature
from hexwright.board.walks import shortest, ways
from hexwright.checks.game.ground import SIDES_OF_A_HEX, list_linked_labels
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Hexside

# Where the stretches of a line meet: a hex by its label, or a corner by the three hexes that share it.
Joint = frozenset[str]
# A corner on the rim has only two hexes. Where both ends of a hexside are so, this tells them apart.
_BEYOND_THE_RIM = ""
_HEXES_AT_A_CORNER = 3

_RIVERS = re.compile(r"river|stream|creek|canal", re.IGNORECASE)
_IN_PLACE_OF_RIVER = re.compile(r"\b(ford|bridge|ferry|dam|lake|sea|reservoir|water)", re.IGNORECASE)
# How many hexsides a line may lack and still be taken for one line. A name is good evidence that it is.
_WIDEST_NAMED_GAP = 3
_WIDEST_UNNAMED_GAP = 1
# The ends of a short line, or of a fork, are near each other too. They are joined already, by a way that is
# at most this many times as long as the way across.
_LONGEST_DETOUR = 4


@check("line-gap", "warning", Input.MAP, on=Game)
def line_gap(game: Game, found: Check) -> Iterator[Finding]:
    """A river or a railway stops, and starts again just beyond.

    A row of the hexsides table is lacking or mistyped, so units would cross the river for nothing, or trains
    not get through. It is a warning where both parts have one name, or follow each other in the table.
    Otherwise it may be two sources or two branch lines, and is a note, as is a railway that ends in open
    country beside another.

    Example:
        == game.yaml
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
            hexsides: hexsides.csv
        == hexsides.csv
        from,to,feature
        0301,0401,river
        0302,0401,river
      + 0302,0402,river
        0303,0402,river
        0303,0403,river
    """
    for map in game.hex_maps.values():
        row_numbers = {side: number for number, side in enumerate(map.hexsides)}
        for lines in (_Rivers(game, map), _Railways(game, map)):
            for gap in _GapFinder(lines).find_gaps():
                rows_apart = abs(row_numbers[gap.before] - row_numbers[gap.after])
                # A line is mostly typed in order, so rows that are close together are likely one line.
                is_one_line = bool(gap.before.name) or rows_apart <= len(gap.lacking)
                yield _describe_gap(found, gap, map, lines.noun, is_sure=gap.has_two_ends and is_one_line)


class _LineGap(NamedTuple):
    before: Hexside  # the stretch at which a line stops
    after: Hexside  # the one with which it goes on
    lacking: list[list[str]]  # the two labels of each hexside between them
    has_two_ends: bool  # false if it stops beside the middle of another line


def _describe_gap(found: Check, gap: _LineGap, map: GameMap, noun: str, is_sure: bool) -> Finding:
    hexes = []
    for labels in gap.lacking:
        hexes += [Location(map.name, label) for label in labels]
    to_add = "that hexside" if len(gap.lacking) == 1 else "those"
    return found(
        "the {name} has a gap at {hexsides}",
        gap.before.at,
        hint=f"if it is one {noun}, add {to_add}",
        related=[(gap.after.at, "it goes on here")],
        severity=None if is_sure else "note",
        hexes=dict.fromkeys(hexes),
        name=gap.before.name or gap.before.feature,
        hexsides=["/".join(labels) for labels in gap.lacking],
    )


class _LinesOfOneKind(ABC):
    """The rivers of one map, or its railways."""

    noun: str
    stretches: list[Hexside]

    @abstractmethod
    def find_ends(self, stretch: Hexside) -> list[Joint]:
        """The two joints that a stretch runs between."""

    @abstractmethod
    def name_hexside(self, start: Joint, end: Joint) -> list[str]:
        """The two labels of the hexside that would join these."""

    @abstractmethod
    def list_onward(self, joint: Joint) -> list[Joint]:
        """The joints that a line could go on to."""

    @abstractmethod
    def may_stop_at(self, joint: Joint) -> bool:
        """Whether this is a natural place for a line to end."""

    def must_join_at(self, joint: Joint) -> bool:
        """Whether a line that ends here should meet any line that passes beside it."""
        return False


class _Rivers(_LinesOfOneKind):
    noun = "river"

    def __init__(self, game: Game, map: GameMap) -> None:
        self._game = game
        self._map = map
        rivers = {name for name, feature in game.features.items() if _is_river(feature)}
        self.stretches = [side for side in map.hexsides if side.feature in rivers]
        self._fords = {_pair_labels(side) for side in map.hexsides if _IN_PLACE_OF_RIVER.search(side.feature)}

    def find_ends(self, stretch: Hexside) -> list[Joint]:
        return self._find_corners(stretch.a, stretch.b)

    def name_hexside(self, start: Joint, end: Joint) -> list[str]:
        return sorted(start & end)

    def list_onward(self, joint: Joint) -> list[Joint]:
        """The inland corners one hexside away, except past a ford or the like, which stands for the river."""
        if self.may_stop_at(joint):
            return []
        corners = []
        for a, b in combinations(sorted(joint), 2):
            if frozenset((a, b)) not in self._fords:
                corners += self._find_corners(a, b)
        return [corner for corner in corners if corner != joint and not self.may_stop_at(corner)]

    def may_stop_at(self, joint: Joint) -> bool:
        """Whether a corner is on the rim of the map, or on a shore."""
        if len(joint - {_BEYOND_THE_RIM}) < _HEXES_AT_A_CORNER:
            return True
        return any(self._game.is_water(Location(self._map.name, label)) for label in joint)

    def _find_corners(self, a: str, b: str) -> list[Joint]:
        """The corners at the two ends of the hexside between `a` and `b`."""
        around_b = self._map.grid.around(b)
        inland = [frozenset((a, b, third)) for third in self._map.grid.around(a) if third in around_b]
        on_the_rim = [frozenset((a, b)), frozenset((a, b, _BEYOND_THE_RIM))]
        # An end that has no third hex is on the rim.
        return (inland + on_the_rim)[:2]


class _Railways(_LinesOfOneKind):
    noun = "railway"

    def __init__(self, game: Game, map: GameMap) -> None:
        self._game = game
        self._map = map
        self.stretches = [side for side in map.hexsides if game.features[side.feature].rail]
        self._barriers = {
            _pair_labels(side) for side in map.hexsides if _stops_trains(game.features[side.feature])
        }
        self._linked = list_linked_labels(game, map)

    def find_ends(self, stretch: Hexside) -> list[Joint]:
        return [frozenset([stretch.a]), frozenset([stretch.b])]

    def name_hexside(self, start: Joint, end: Joint) -> list[str]:
        return sorted(start | end)

    def list_onward(self, joint: Joint) -> list[Joint]:
        """The neighbouring hexes that are land, and are not across a ferry or an impassable hexside."""
        (here,) = joint
        onward = []
        for there in self._map.board.around(here):
            is_barred = frozenset((here, there)) in self._barriers
            if not is_barred and not self._game.is_water(Location(self._map.name, there)):
                onward.append(frozenset([there]))
        return onward

    def may_stop_at(self, joint: Joint) -> bool:
        """Whether a hex holds a place, or the end of a link."""
        (label,) = joint
        return label in self._linked or Location(self._map.name, label) in self._game.places_at

    def must_join_at(self, joint: Joint) -> bool:
        """Whether a hex is in open country, with nothing to stop at and nothing in the way."""
        return not self.may_stop_at(joint) and len(self.list_onward(joint)) == SIDES_OF_A_HEX


def _pair_labels(side: Hexside) -> frozenset[str]:
    return frozenset((side.a, side.b))


def _is_river(feature: Feature) -> bool:
    # A link, such as a road, crosses its hexside. A river runs along it.
    return not feature.link and bool(_RIVERS.search(feature.style or feature.name))


def _stops_trains(feature: Feature) -> bool:
    """Whether it is a ferry, or a hexside that nothing can cross."""
    if feature.link:
        return "ferry" in feature.name.lower()
    return feature.move.get("default") is None


class _GapFinder:
    """Looks round each loose end of some lines for where it ought to go on."""

    def __init__(self, lines: _LinesOfOneKind) -> None:
        self._lines = lines
        # The stretches at each joint, by the joint at their other end.
        self._stretches: dict[Joint, dict[Joint, Hexside]] = defaultdict(dict)
        for stretch in lines.stretches:
            start, end = lines.find_ends(stretch)
            self._stretches[start][end] = self._stretches[end][start] = stretch
        self._loose_ends: dict[Joint, Hexside] = {}
        for joint, stretches in self._stretches.items():
            if len(stretches) == 1:
                (self._loose_ends[joint],) = stretches.values()

    def find_gaps(self) -> Iterator[_LineGap]:
        """Each gap, once, though it has two ends. This uses up the loose ends, so call it only once."""
        for start in list(self._loose_ends):
            stretch = self._loose_ends.pop(start, None)
            if stretch and (gap := self._find_gap_at(start, stretch)):
                yield gap

    def _find_gap_at(self, start: Joint, before: Hexside) -> _LineGap | None:
        """The gap beyond the loose end `start`, or None. Its far end is struck from the loose ends."""
        widest = _WIDEST_NAMED_GAP if before.name else _WIDEST_UNNAMED_GAP
        ways_across = {way[-1]: way for way in ways([start], self._lines.list_onward, widest)}
        facing = [(end, self._loose_ends[end]) for end in ways_across if self._is_facing(start, before, end)]
        for end, after in facing + self._list_lines_to_join(start):
            way = ways_across[end]
            if shortest([start], {end}, self._stretches.__getitem__, _LONGEST_DETOUR * len(way)):
                continue  # The line already joins the two, by a short way round.
            lacking = [self._lines.name_hexside(a, b) for a, b in pairwise(way)]
            has_two_ends = self._loose_ends.pop(end, None) is not None
            return _LineGap(before, after, lacking, has_two_ends)
        return None

    def _is_facing(self, start: Joint, before: Hexside, end: Joint) -> bool:
        """Whether a line of the same name stops at `end`, and one of the two has no reason to stop."""
        if end not in self._loose_ends or self._loose_ends[end].name != before.name:
            return False
        return not (self._lines.may_stop_at(start) and self._lines.may_stop_at(end))

    def _list_lines_to_join(self, start: Joint) -> list[tuple[Joint, Hexside]]:
        """A joint and a stretch of each line that passes by `start`, if an end there should meet it."""
        if not self._lines.must_join_at(start):
            return []
        passing = []
        for joint in self._lines.list_onward(start):
            stretches = list(self._stretches.get(joint, {}).values())
            if len(stretches) > 1:
                passing.append((joint, stretches[0]))
        return passing
