"""Lines into unbroken runs of hexes, for railways and roads."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

import shapely

from hexwright.board.grid import Grid
from hexwright.board.walks import shortest
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.geo.features import GeoFeature
from hexwright.geo.frame import GeoFrame
from hexwright.geo.shapes import Dimension


@check("link-over-water", "note", Input.SCAN)
def link_over_water() -> None:
    """A railway or a road crosses hexes that are water, and no way round is near.

    It is kept, as a bridge or a ferry. If it follows a spit or an isthmus too narrow for this scale, make
    those hexes land in the table.

    Example:
        $ hexwright map hexify --km 20 --land land.geojson --roads roads.geojson -o map
        == land.geojson
        {"type": "Polygon", "coordinates": [[[10, 49], [12, 49], [12, 51], [10, 51], [10, 49]]]}
        == roads.geojson
      - {"type": "LineString", "coordinates": [[10.5, 50], [13.5, 50]]}
      + {"type": "LineString", "coordinates": [[10.5, 50], [11.5, 50]]}
    """


# In hexes. Steps this short along a line cannot skip a hex without landing beside the last.
_STEP = 0.1
# How many hexes longer than the way across water a way round it may be.
_LONGEST_DETOUR = 2


def lay_links(
    frame: GeoFrame, features: list[GeoFeature], towns: Set[str], water: Set[str], diagnostics: Diagnostics
) -> list[tuple[str, str]]:
    """The pairs of neighbouring hexes that the lines join. A line that must cross water is reported."""
    traced = []
    # The hexes that straightening must keep: towns, and the ends of lines, where others may join.
    stops = set(towns)
    for feature in features:
        for run in _trace_runs(frame, feature):
            traced.append((feature, run))
            stops |= {run[0], run[-1]}

    runs = []
    for feature, rough in traced:
        run = _straighten(frame.grid, _move_inland(frame.grid, rough, water), stops)
        runs.append(run)
        if wet := [label for label in run if label in water]:
            diagnostics.report(
                link_over_water(
                    "{feature} crosses water at {hex}", feature.at, feature=feature.description, hex=wet[0]
                )
            )
    return _list_pairs(runs)


def _trace_runs(frame: GeoFrame, feature: GeoFeature) -> Iterator[list[str]]:
    """The hexes that a feature passes through, in a run for each stretch of it that is on the map."""
    for line in frame.project(feature.geometry, Dimension.LINES):
        run: list[str] = []
        for x, y in shapely.get_coordinates(shapely.segmentize(line, _STEP)).tolist():
            label = frame.grid.label_at(x, y)
            if label is None and run:
                yield run
                run = []
            elif label is not None and label not in run[-1:]:
                run.append(label)
        if run:
            yield run


def _move_inland(grid: Grid, run: list[str], water: Set[str]) -> list[str]:
    """The run with its ends ashore, and with a short way round in place of each stretch of water."""

    def list_dry_neighbours(label: str) -> list[str]:
        return [other for other in grid.neighbors[label] if other not in water]

    start, end = run[0], run[-1]
    if start in water:
        run = list_dry_neighbours(start)[:1] + run
    if end in water:
        run = run + list_dry_neighbours(end)[:1]

    dry_indexes = [i for i, label in enumerate(run) if label not in water]
    if not dry_indexes:
        return run
    moved = run[: min(dry_indexes) + 1]
    for here, there in itertools.pairwise(dry_indexes):
        by_land = shortest([run[here]], {run[there]}, list_dry_neighbours, there - here + _LONGEST_DETOUR)
        _, *onward = by_land or run[here : there + 1]
        moved += onward
    return moved + run[max(dry_indexes) + 1 :]


def _straighten(grid: Grid, run: list[str], stops: Set[str]) -> list[str]:
    """The run without the hexes whose corners it only clips. It keeps its `stops`."""
    kept: list[str] = []
    for label in run:
        while len(kept) > 1:
            before, last = kept[-2:]
            if last in stops or grid.distance(before, label) > 1:
                break
            kept.pop()
        if label not in kept[-1:]:
            kept.append(label)
    return kept


def _list_pairs(runs: Iterable[list[str]]) -> list[tuple[str, str]]:
    """Each step of the runs, once, but for a step that would close a triangle."""
    joined: dict[str, set[str]] = defaultdict(set)
    pairs = []
    for run in runs:
        for here, there in itertools.pairwise(run):
            # The third side of a triangle is only two lines leaving a junction close together.
            closes_triangle = bool(joined[here] & joined[there])
            if there not in joined[here] and not closes_triangle:
                joined[here].add(there)
                joined[there].add(here)
                pairs.append((here, there))
    return pairs
