"""The many pieces in which data has a river, joined into as few lines as can be."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import shapely

from hexwright.geo.features import GeoFeature
from hexwright.geo.frame import GeoFrame
from hexwright.geo.shapes import Dimension, list_parts

# In hexes: how far apart two pieces of a named river may end, and still be one.
_LONGEST_BREAK = 1.5
# Natural Earth's `scalerank` falls as rivers grow. One of this rank or less is major.
_MAJOR_RANK = 5


class RiverLabel(NamedTuple):
    """What the hexsides table says of a river."""

    feature: str
    name: str | None


class RiverLine(NamedTuple):
    label: RiverLabel
    line: Any

    @property
    def ends(self) -> list[Any]:
        return _list_ends(self.line)


def join_rivers(frame: GeoFrame, features: list[GeoFeature]) -> list[RiverLine]:
    """The rivers as projected lines, each joined from its pieces.

    Major and long rivers come first, since a hexside that two would take goes to the first.
    """
    pieces: dict[RiverLabel, list[Any]] = defaultdict(list)
    for feature in features:
        label = RiverLabel(_choose_feature(feature), feature.name)
        pieces[label] += frame.project(feature.geometry, Dimension.LINES)

    rivers = []
    for label, river_pieces in pieces.items():
        lines = _merge(river_pieces)
        if label.name:  # Pieces without a name may be of different rivers.
            lines = _merge(lines + _bridge_breaks(lines))
        rivers += [RiverLine(label, line) for line in lines]
    return sorted(rivers, key=lambda river: (river.label.feature == "river", -river.line.length))


def _choose_feature(feature: GeoFeature) -> str:
    """What the hexsides table calls a river: its property `feature`, or else a river or a major river."""
    stated = feature.get_text("feature").lower()
    if stated and stated not in ("railway", "road"):  # Those are the names of links.
        return stated
    rank = feature.get_number("scalerank")
    if rank is not None and rank <= _MAJOR_RANK:
        return "major river"
    return "river"


def _list_ends(line: Any) -> list[Any]:
    return list(shapely.get_point(line, [0, -1]))


def _merge(lines: list[Any]) -> list[Any]:
    return list_parts(shapely.line_merge(shapely.MultiLineString(lines)), Dimension.LINES)


def _bridge_breaks(lines: list[Any]) -> list[Any]:
    """Lines across the breaks in one river, such as data has at a dam or a lake.

    Each loose end gets at most one, and the shortest breaks are bridged first.
    """
    if not lines:
        return []
    tree = shapely.STRtree(lines)
    loose_ends, line_of_end = [], []
    for i, line in enumerate(lines):
        for end in _list_ends(line):
            touches_only_its_line = len(tree.query(end, "intersects")) == 1
            if touches_only_its_line:
                loose_ends.append(end)
                line_of_end.append(i)

    # The arms of a delta end close together too, but are joined upstream.
    joined_to = _group_touching(lines, tree)
    ends = np.array(loose_ends, dtype=object)
    breaks = []
    for one, other in shapely.STRtree(ends).query(ends, "dwithin", _LONGEST_BREAK).T.tolist():
        if line_of_end[one] < line_of_end[other] and line_of_end[other] not in joined_to[line_of_end[one]]:
            breaks.append((ends[one].distance(ends[other]), one, other))

    bridges = []
    used: set[int] = set()
    for _, one, other in sorted(breaks):
        if one not in used and other not in used:
            used |= {one, other}
            bridges.append(shapely.LineString([ends[one], ends[other]]))
    return bridges


def _group_touching(lines: list[Any], tree: shapely.STRtree) -> dict[int, set[int]]:
    """For the index of each line, those of all the lines that it is joined to, however indirectly."""
    groups = {i: {i} for i in range(len(lines))}
    for one, other in tree.query(lines, "intersects").T.tolist():
        if groups[one] is not groups[other]:
            united = groups[one] | groups[other]
            groups |= dict.fromkeys(united, united)
    return groups
