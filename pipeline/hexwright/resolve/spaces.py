"""A map's table of spaces into a board. A map with none is a board without a grid."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.board.spaces import Space, Spaces
from hexwright.findings import Finding, FindingError
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import PIXELS, SPACE_CORNERS, SPACES
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap, Link, Place
from hexwright.model.rows import SpaceRow
from hexwright.resolve.space_checks import gap_between_areas, isolated_space
from hexwright.resolve.space_rows import label_rows, list_aliases, place_spaces
from hexwright.resolve.tables import read_table
from hexwright.resolve.validate import missing_value

# Beyond the outermost space or box of a drawn map, in pixels. A point needs room for its disc and its name.
_MARGIN, _MARGIN_OF_POINTS = 20, 80
# Below that, for the title and the legend. A mat has only a title, which may stand above its boxes instead.
_FOOTER, _TITLE_ROOM = 70, 42
_EMPTY_BOARD = (800, 600)
# More gaps or lone spaces than this are not a slip each: the borders are thick, or the links unfinished.
_MOST_BY_SLIPS = 5


class ListedSpaces(NamedTuple):
    board: Spaces
    rows: Mapping[str, SpaceRow]  # by label
    size: tuple[int, int]  # of the map, in pixels
    almost_touching: Sequence[tuple[str, str]] = ()


def resolve_spaces(sources: SourceFiles, name: str, spec: MapSpec, picture: Picture | None) -> ListedSpaces:
    """The spaces of a map's tables. Raises FindingError if they are over a limit."""
    diagnostics = sources.diagnostics
    reported_before = len(diagnostics.findings)
    table = read_table(sources, spec.spaces, SpaceRow, key=("maps", name, "spaces"))
    if spec.spaces and not table.rows:
        diagnostics.leave_out("maps", name, "spaces")
        if not any(finding.severity == "error" for finding in diagnostics.findings[reported_before:]):
            diagnostics.report(
                missing_value("the table of {map} lists no space", spec.at("spaces"), map=name)
            )
    SPACES.enforce(len(table.rows), spec.at("spaces"))
    SPACE_CORNERS.enforce(sum(len(row.polygon) for row in table.rows), spec.at("spaces"))
    rows = label_rows(sources, table.rows)
    placed = place_spaces(diagnostics, name, rows)
    if len(placed) < len(table.rows):
        diagnostics.leave_out("maps", name, "outlines")
    size = (picture.width, picture.height) if picture else spec.size or _measure_spaces(placed.values())
    if picture is None:
        PIXELS.enforce(math.prod(size), spec.at("size" if spec.size else "spaces"))
    if not rows:
        return ListedSpaces(Spaces(), rows, size)
    from hexwright.resolve.space_layout import SpaceLayout, choose_tolerance

    layout = SpaceLayout(diagnostics, name, placed, rows, spec.tolerance or choose_tolerance(placed))
    layout.check_bounds(size)
    layout.check_points()
    pairs = layout.pair_areas()
    # A space whose position is unknown is kept all the same, since other tables name it.
    spaces = {}
    for label, row in rows.items():
        spaces[label] = placed.get(label) or Space(
            label, _guess_center(row), aliases=list_aliases(label, row)
        )
    board = Spaces(spaces, pairs.touching, tolerance=layout.tolerance)
    return ListedSpaces(board, rows, size, pairs.almost_touching)


def _guess_center(row: SpaceRow) -> Point:
    """Roughly where a space with a mistake in its position lies, so that the report shows it there."""
    if row.x is not None and row.y is not None:
        return float(row.x), float(row.y)
    return next(iter(row.polygon or row.rect), (0, 0))


def _measure_spaces(spaces: Iterable[Space]) -> tuple[int, int]:
    far_corners: list[Point] = []
    for space in spaces:
        margin = _MARGIN if space.is_area else _MARGIN_OF_POINTS
        far_corners += [(x + margin, y + margin + _FOOTER) for x, y in space.outline or [space.center]]
    return _measure(far_corners) if far_corners else _EMPTY_BOARD


def _measure(far_corners: Sequence[Point]) -> tuple[int, int]:
    xs, ys = zip(*far_corners, strict=True)
    return max(1, math.ceil(max(xs))), max(1, math.ceil(max(ys)))


def fit_printed_areas(
    diagnostics: Diagnostics, map: GameMap, spec: MapSpec, places: Iterable[Place]
) -> GameMap:
    """The map, large enough for the boxes and tracks that are printed on it."""
    printed = [place.printed for place in places if place.printed and place.printed.map == map.name]
    if not printed or not spec.grows_to_fit:
        return map
    far_corners: list[Point] = [] if map.is_gridless else [map.size]
    footer = 0 if map.has_hexes else _FOOTER
    if map.is_gridless:
        footer = 0 if all(y >= _TITLE_ROOM for area in printed for _, y in area.outline) else _TITLE_ROOM
    for area in printed:
        *_, right, bottom = area.bounds
        far_corners.append((right + _MARGIN, bottom + _MARGIN + footer))
    size = _measure(far_corners)
    try:
        PIXELS.enforce(math.prod(size), spec.at())
    except FindingError as error:
        diagnostics.report(error.finding)
        return map
    return replace(map, size=size)


def find_unjoined_spaces(
    map: GameMap, almost_touching: Sequence[tuple[str, str]], links: Iterable[Link]
) -> Iterator[Finding]:
    """A finding for each space that leads nowhere, and for areas that just fail to be neighbours."""
    neighbors = map.board.neighbors
    gaps = [(a, b) for a, b in almost_touching if b not in neighbors[a]]
    yield from _describe_gaps(map, gaps)
    explained = {label for gap in gaps for label in gap}
    for link in links:
        explained.update(end.label for end in (link.a, link.b) if end.map == map.name)
    isolated = [label for label in map.board if not neighbors[label] and label not in explained]
    if len(isolated) == len(neighbors) == 1:
        return
    if len(isolated) <= max(_MOST_BY_SLIPS, len(neighbors) / 2) and len(isolated) < len(neighbors):
        for label in isolated:
            hexes = [Location(map.name, label)]
            hint = "add it to the map's `links`"
            yield isolated_space(
                "{space} has no neighbour", map.at(label), hint=hint, hexes=hexes, space=label
            )
    elif len(isolated) < len(neighbors):
        yield isolated_space(
            "{count} spaces of {map} have no neighbour, from {first} on",
            map.at(isolated[0]),
            hint="the table of `links` may be unfinished",
            hexes=[Location(map.name, label) for label in isolated],
            key=map.name,
            count=len(isolated),
            map=map.name,
            first=isolated[0],
        )
    elif isolated:
        yield isolated_space(
            "no space of {map} has a neighbour",
            map.origin.at("spaces"),
            hint="distances and paths need a table of `links`, or polygons that share edges",
            severity="note",
            map=map.name,
        )


def _describe_gaps(map: GameMap, gaps: Sequence[tuple[str, str]]) -> Iterator[Finding]:
    hint = "move their corners together, or link them"
    if len(gaps) > _MOST_BY_SLIPS:
        hint = f"so do {len(gaps) - 1} more pairs; raise the map's `tolerance` if they are meant to touch"
        gaps = gaps[:1]
    for a, b in gaps:
        yield gap_between_areas(
            "{a} and {b} run side by side, but more than {tolerance:g} pixels apart",
            map.at(b),
            hint=hint,
            related=[(map.at(a), f"{a} is here")],
            hexes=[Location(map.name, a), Location(map.name, b)],
            a=a,
            b=b,
            tolerance=round(map.spaces.tolerance, 1),
        )
