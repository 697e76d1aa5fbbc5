"""Laying a grid on an image by its `anchors`."""

import math
from collections.abc import Mapping, Sequence

from hexwright.board.grid import Grid, Sheet
from hexwright.board.lattice import REGULAR, Layout, Point, fit_layout
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.picture import Picture
from hexwright.model.map_spec import GridSpec
from hexwright.resolve.sheets import invalid_grid

# Hexes fewer pixels apart than this come from anchors that are swapped or mistyped.
_LEAST_SPACING = 4
# Printed hexes are seldom further from regular than this. The wrong orientation gives 0.75 or 1.33.
_LEAST_STRETCH, _MOST_STRETCH = 0.88, 1.14
# These are in hexes. A click misses a centre by less, and a half hex at the rim has its centre on the edge.
_MOST_MISS = 1 / 8
_MOST_OVERHANG = 0.6


@check("doubtful-grid", "warning", Input.MAP)
def doubtful_grid() -> None:
    """A map's anchors put its hexes where printed hexes are unlikely to be.

    The hexes come out squashed, off the image, or away from one of the anchors. The usual cause is a wrong
    `orientation`, `shifted`, `order` or `letters`, and the result would be labels that are off by one.

    Example:
        == game.yaml
        maps:
          Main:
            image: map.png
            hexes: hexes.csv
            grid:
              top_left: 0101
              bottom_right: 0604
              orientation: flat
              shifted: even
      -       anchors: {0101: [60, 60], 0604: [493, 290]}
      +       anchors: {0101: [60, 60], 0604: [493, 410]}
        == map.png (a picture of 560 by 470 pixels)
    """


def anchor_sheets(
    grid: Grid,
    sheets: Sequence[Sheet],
    specs: Mapping[str, GridSpec],
    picture: Picture | None,
    findings: list[Finding],
) -> Layout:
    """The layout that best fits the anchors of these sheets. Raises FindingError if there is none."""
    first_sheet, *_ = sheets
    at = specs[first_sheet.name].at("anchors")
    anchors: dict[str, Point] = {}
    for sheet in sheets:
        anchors.update(_read_anchors(grid, sheet, specs[sheet.name]))
    if len(anchors) < 2:
        hint = "`hexwright map fit` finds them"
        raise FindingError(invalid_grid("an image needs `anchors` for at least two hexes", at, hint=hint))
    layout = fit_layout(grid.layout.lattice, [(grid.cells[label], pixel) for label, pixel in anchors.items()])
    if min(layout.dx, layout.dy) < _LEAST_SPACING:
        raise FindingError(
            invalid_grid("these anchors turn the map over or squash it flat; x runs right, and y down", at)
        )
    doubt = _find_stretch(layout, at) or _find_miss(grid, layout, anchors, at)
    if doubt is None and picture:
        doubt = _find_overhang(sheets, layout, picture, at)
    if doubt:
        findings.append(doubt)
    return layout


def _read_anchors(grid: Grid, sheet: Sheet, spec: GridSpec) -> dict[str, Point]:
    """The pixel of each anchor, by label. An anchor may leave out its sheet's name."""
    anchors = {}
    for text, pixel in spec.anchors.items():
        match grid.find(sheet.name + text) or grid.find(text):
            case [label]:
                anchors[label] = pixel
            case _:
                at = spec.at("anchors", text)
                raise FindingError(
                    invalid_grid("the anchor '{text}' is not a hex of this grid", at, text=text)
                )
    return anchors


def _find_stretch(layout: Layout, at: Source) -> Finding | None:
    stretch = layout.dx / layout.dy / REGULAR
    if _LEAST_STRETCH < stretch < _MOST_STRETCH:
        return None
    return doubtful_grid("these anchors stretch the hexes by {stretch:.0%}", at, stretch=abs(stretch - 1))


def _find_miss(grid: Grid, layout: Layout, anchors: Mapping[str, Point], at: Source) -> Finding | None:
    misses = [(math.dist(layout.center(grid.cells[label]), pixel), label) for label, pixel in anchors.items()]
    pixels, label = max(misses)
    if pixels <= layout.dy * _MOST_MISS:
        return None
    return doubtful_grid(
        "no even grid fits these anchors: {hex} is {pixels:.0f} pixels off",
        at,
        hint="check `shifted`, and that the scan is straight",
        hex=label,
        pixels=pixels,
    )


def _find_overhang(sheets: Sequence[Sheet], layout: Layout, picture: Picture, at: Source) -> Finding | None:
    slack = layout.dy * _MOST_OVERHANG
    for sheet in sheets:
        for corner in sheet.corners():
            x, y = layout.center(corner)
            if not (-slack < x < picture.width + slack and -slack < y < picture.height + slack):
                return doubtful_grid("{hex} lies outside the image", at, hex=sheet.label(corner))
    return None
