"""Lines into unbroken runs of hexes, for railways and roads."""

import itertools
from collections import defaultdict
from collections.abc import Set

import shapely

from hexwright.board.grid import Grid
from hexwright.board.walks import shortest
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.geo.frame import Frame
from hexwright.geo.geojson import Feature, described


@check("link-over-water", "note", Input.SCAN)
def link_over_water() -> None:
    """A railway or a road crosses hexes that are water, and no way round is near.

    It is kept, as a bridge or a ferry. If it follows a spit or an isthmus too narrow for this scale, make
    those hexes land in the table.
    """


def links(
    frame: Frame, features: list[Feature], towns: Set[str], water: Set[str], findings: list[Finding]
) -> list[tuple[str, str]]:
    grid, runs = frame.grid, []
    for feature in features:
        for line in frame.project(feature.geometry, 1):
            # Steps this short cannot skip a hex without landing beside the last.
            points = shapely.get_coordinates(shapely.segmentize(line, 0.1)).tolist()
            labels = [label for label, _ in itertools.groupby(grid.label_at(x, y) for x, y in points)]
            runs += [(feature, [h for h in run if h]) for on, run in itertools.groupby(labels, bool) if on]
    stops = towns | {run[end] for _, run in runs for end in (0, -1)}
    joined: dict[str, set[str]] = defaultdict(set)
    found = []
    for feature, run in runs:
        run = _straightened(grid, _on_land(grid, run, water), stops)
        if wet := [label for label in run if label in water]:
            findings.append(link_over_water(f"{described(feature)} crosses water at {wet[0]}", feature.at))
        for a, b in itertools.pairwise(run):
            # The third side of a triangle is only two lines leaving a junction close together.
            if b not in joined[a] and not joined[a] & joined[b]:
                joined[a].add(b)
                joined[b].add(a)
                found.append((a, b))
    return found


def _on_land(grid: Grid, run: list[str], water: Set[str]) -> list[str]:
    """A line along the coast is moved inland."""

    def dry(label: str) -> list[str]:
        return [other for other in grid.neighbors[label] if other not in water]

    for end in (0, -1):
        if run[end] in water and (ashore := dry(run[end])):
            run = [ashore[0], *run] if end == 0 else [*run, ashore[0]]
    stations = [index for index, label in enumerate(run) if label not in water]
    if not stations:
        return run
    moved = run[: stations[0] + 1]
    for a, b in itertools.pairwise(stations):
        moved += (shortest([run[a]], {run[b]}, dry, b - a + 2) or run[a : b + 1])[1:]
    return moved + run[stations[-1] + 1 :]


def _straightened(grid: Grid, run: list[str], stops: Set[str]) -> list[str]:
    """Without the hexes whose corners it only clips."""
    kept: list[str] = []
    for label in run:
        while len(kept) > 1 and kept[-1] not in stops and grid.distance(kept[-2], label) <= 1:
            kept.pop()
        if label not in kept[-1:]:
            kept.append(label)
    return kept
