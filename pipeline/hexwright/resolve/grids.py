"""A map's `grid`, or its `sheets`, into labelled hexes at pixels."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from hexwright.board.grid import Grid
from hexwright.board.lattice import REGULAR, Layout
from hexwright.findings import Finding, FindingError
from hexwright.formats.picture import Picture
from hexwright.limits import HEXES, PIXELS
from hexwright.model.map_spec import GridSpec, MapSpec
from hexwright.model.maps import Scan
from hexwright.resolve.anchors import anchor_sheets
from hexwright.resolve.sheets import find_shared_lattice, invalid_grid, join_sheets, read_numbering

# Drawn hexes shrink from the largest size towards the smallest, to keep a map near this many pixels.
_LARGEST_HEX, _SMALLEST_HEX = 104, 60
_COMFORTABLE_PIXELS = 48e6
# From the centre of the outermost line of hexes to the edge of a drawn map, in hexes.
_MARGIN_ACROSS_LINES = 1.08


class Geometry(NamedTuple):
    grid: Grid
    size: tuple[int, int]  # of the map's image
    scans: tuple[Scan, ...]


def resolve_grid(spec: MapSpec, pictures: Mapping[str, Picture], findings: list[Finding]) -> Geometry:
    """The map's hexes on its image. `pictures` is by sheet, or under "" for the whole map.

    Raises FindingError if there is no grid.
    """
    if (spec.grid is None) == (not spec.sheets):
        hint = None if spec.grid else "a map of areas or points needs `spaces` instead"
        raise FindingError(invalid_grid("a map needs either `grid` or `sheets`", spec.at(), hint=hint))
    grid_specs = {"": spec.grid} if spec.grid else {name: sheet.grid for name, sheet in spec.sheets.items()}
    grid = _label_hexes(spec, grid_specs)

    if picture := pictures.get(""):
        layout = anchor_sheets(grid, grid.sheets, grid_specs, picture, findings)
        scan = Scan(picture, layout, spec.image or "", "")
        return Geometry(replace(grid, layout=layout), (picture.width, picture.height), (scan,))
    scans = _anchor_each_scan(spec, grid, pictures, findings) if pictures else ()
    if scans:
        layout, size = _lay_out_scans(scans)
    else:
        if any(grid_spec.anchors for grid_spec in grid_specs.values()):
            layout = anchor_sheets(grid, grid.sheets, grid_specs, picture=None, findings=findings)
        else:
            layout = _lay_out_for_drawing(grid, spec.hex_size)
        size = _size_with_margin(grid, layout)
    PIXELS.enforce(math.prod(size), spec.at("hex_size"))
    return Geometry(replace(grid, layout=layout), size, scans)


def _label_hexes(spec: MapSpec, grid_specs: Mapping[str, GridSpec]) -> Grid:
    """The grid, not yet at any pixels."""
    numberings = {name: read_numbering(grid_spec) for name, grid_spec in grid_specs.items()}
    sheets = join_sheets(numberings, spec.sheets)
    HEXES.enforce(
        sum(numbering.columns.count * numbering.rows.count for numbering in numberings.values()), spec.at()
    )
    in_lattice_units = Layout(find_shared_lattice(sheets, grid_specs), 0, 0, dx=3, dy=2)
    try:
        return Grid.of(in_lattice_units, sheets)
    except ValueError as error:
        raise FindingError(invalid_grid("{reason}", spec.at("grid"), reason=str(error))) from None


def _anchor_each_scan(
    spec: MapSpec, grid: Grid, pictures: Mapping[str, Picture], findings: list[Finding]
) -> tuple[Scan, ...]:
    """Each sheet's image with the grid laid on it. Raises FindingError if a sheet has no image."""
    for name, sheet_spec in spec.sheets.items():
        if name not in pictures:
            raise FindingError(
                invalid_grid("sheet {sheet} has no `image`, though others have", sheet_spec.at(), sheet=name)
            )
    scans = []
    for sheet in grid.sheets:
        sheet_spec, picture = spec.sheets[sheet.name], pictures[sheet.name]
        layout = anchor_sheets(grid, [sheet], {sheet.name: sheet_spec.grid}, picture, findings)
        scans.append(Scan(picture, layout, sheet_spec.image or "", sheet.name))
    return tuple(scans)


def _lay_out_scans(scans: tuple[Scan, ...]) -> tuple[Layout, tuple[int, int]]:
    """The layout and the size of one image that holds every sheet's, at the scale of the first."""
    first = scans[0].layout
    xs, ys = [], []
    for scan in scans:
        for corner in ((0, 0), (scan.picture.width, scan.picture.height)):
            x, y = first.pixel(scan.layout.lattice_point(corner))
            xs.append(round(x))
            ys.append(round(y))
    left, top = min(xs), min(ys)
    return replace(first, x=first.x - left, y=first.y - top), (max(xs) - left, max(ys) - top)


def _lay_out_for_drawing(grid: Grid, hex_size: int | None) -> Layout:
    """Where the hexes lie on a map that is to be drawn. With no `hex_size`, a large map gets smaller ones."""
    if hex_size is None:
        comfortable = math.sqrt(_COMFORTABLE_PIXELS / REGULAR / len(grid.cells))
        hex_size = int(min(_LARGEST_HEX, max(_SMALLEST_HEX, comfortable)))
    # Whole, even spacings put every centre on a pixel, so that VASSAL's rounding cannot differ from ours.
    dy = hex_size // 2 * 2
    lattice = grid.layout.lattice
    x, y = lattice.turn(round(dy * _MARGIN_ACROSS_LINES), dy)
    return Layout(lattice, x, y, dx=round(dy * REGULAR), dy=dy)


def _size_with_margin(grid: Grid, layout: Layout) -> tuple[int, int]:
    """The width and height of an image that holds every hex, with a margin at the right and the bottom."""
    centers = [layout.lattice.center(cell) for cell in grid.labels]
    right, bottom = layout.pixel((max(x for x, _ in centers), max(y for _, y in centers)))
    right_margin, bottom_margin = layout.lattice.turn(layout.dy * _MARGIN_ACROSS_LINES, layout.dy)
    return max(1, round(right + right_margin)), max(1, round(bottom + bottom_margin))
