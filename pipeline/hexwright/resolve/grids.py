"""A map's `grid`, or its `sheets`, into labelled hexes at pixels."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import LabelError, Numbering, generated_numbering, infer_numbering
from hexwright.board.lattice import REGULAR, Cell, Lattice, Layout, fit_layout
from hexwright.findings import Finding, FindingError
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.picture import Picture
from hexwright.limits import HEXES, PIXELS
from hexwright.model.map_spec import GridSpec, MapSpec, SheetSpec
from hexwright.model.maps import Scan
from hexwright.resolve.names import unknown_sheet


@check("invalid-grid", "error", Input.MAP, waivable=False)
def invalid_grid() -> None:
    """A map's grid cannot be worked out from what game.yaml says.

    The corner labels, the anchors or the way that sheets join are incomplete, or contradict each other.
    """


@check("doubtful-grid", "warning", Input.MAP)
def doubtful_grid() -> None:
    """A map's anchors put its hexes where printed hexes are unlikely to be.

    The hexes come out squashed, off the image, or away from one of the anchors. The usual cause is a wrong
    `orientation`, `shifted`, `order` or `letters`, and the result would be labels that are off by one.
    """


# Drawn hexes shrink from the first size towards the second to keep a map near this many pixels.
_HEX_SIZES, _COMFORTABLE_PIXELS = (104, 60), 48e6
_SLANTS = {None: 0, "down": 1, "right": 1, "up": -1, "left": -1}


class Geometry(NamedTuple):
    grid: Grid
    size: tuple[int, int]
    scans: tuple[Scan, ...]


def resolve_grid(spec: MapSpec, pictures: Mapping[str, Picture], findings: list[Finding]) -> Geometry:
    """`pictures` is by sheet, or under "" for the whole map. Raises FindingError if there is no grid."""
    if (spec.grid is None) == (not spec.sheets):
        raise FindingError(invalid_grid("a map needs either `grid` or `sheets`", spec.at()))
    grids = {"": spec.grid} if spec.grid else {name: sheet.grid for name, sheet in spec.sheets.items()}
    sheets = _join({name: numbering_of(grid) for name, grid in grids.items()}, spec.sheets)
    HEXES.enforce(sum(s.numbering.columns.count * s.numbering.rows.count for s in sheets), spec.at())
    lattice = _lattice(sheets, grids)
    try:
        grid = Grid.of(Layout(lattice, 0, 0, 3, 2), sheets)
    except ValueError as error:
        raise FindingError(invalid_grid(str(error), spec.at("grid"))) from None
    if "" in pictures:
        layout = _anchored(grid, sheets, grids, pictures[""], findings)
        size = (pictures[""].width, pictures[""].height)
        return Geometry(
            replace(grid, layout=layout), size, (Scan(pictures[""], layout, spec.image or "", ""),)
        )
    if pictures:
        if bare := [name for name in grids if name not in pictures]:
            message = f"sheet {bare[0]} has no `image`, though others have"
            raise FindingError(invalid_grid(message, spec.sheets[bare[0]].at()))
        scans = []
        for sheet in sheets:
            picture = pictures[sheet.name]
            on_scan = _anchored(grid, [sheet], grids, picture, findings)
            scans.append(Scan(picture, on_scan, spec.sheets[sheet.name].image or "", sheet.name))
        layout, size = _around_scans(scans)
    else:
        scans = []
        anchored = any(g.anchors for g in grids.values())
        layout = _anchored(grid, sheets, grids, None, findings) if anchored else _drawn(grid, spec.hex_size)
        size = _with_margin(grid, layout)
    PIXELS.enforce(size[0] * size[1], spec.at("hex_size"))
    return Geometry(replace(grid, layout=layout), size, tuple(scans))


def numbering_of(spec: GridSpec) -> Numbering:
    pointy, odd = spec.orientation == "pointy", spec.shifted == "odd"
    if spec.columns and spec.rows:
        numbering = generated_numbering(spec.columns, spec.rows, pointy, odd)
        return replace(numbering, row_first=spec.order == "row-column")
    try:
        return infer_numbering(
            spec.top_left or "",
            spec.bottom_right or "",
            pointy=pointy,
            odd_shifted=odd,
            row_first=spec.order == "row-column",
            slant=_SLANTS[spec.diagonal],
            letters=spec.letters,
            skipped_letters="".join(spec.skip_letters),
            last_digits=spec.last_digits,
        )
    except LabelError as error:
        raise FindingError(invalid_grid(str(error), spec.at("top_left"))) from None


def _join(numberings: Mapping[str, Numbering], specs: Mapping[str, SheetSpec]) -> list[Sheet]:
    offsets: dict[str, Cell] = {}
    for name in numberings:
        spec = specs.get(name)
        if spec is None or not (offsets or spec.right_of or spec.below):
            offsets[name] = (0, 0)
            continue
        other = spec.right_of or spec.below
        if other is None or (spec.right_of and spec.below):
            raise FindingError(invalid_grid(f"sheet {name} needs either `right_of` or `below`", spec.at()))
        if other not in offsets:
            at = spec.at("right_of" if spec.right_of else "below")
            message = f"there is no sheet '{other}' before this one"
            raise FindingError(unknown_sheet(message, at, hint=did_you_mean(other, offsets)))
        (column, row), size = offsets[other], numberings[other]
        _require_seam(name, spec, numberings[name], size)
        if spec.right_of:
            offsets[name] = (column + size.columns.count - spec.overlap, row + spec.offset)
        else:
            offsets[name] = (column + spec.offset, row + size.rows.count - spec.overlap)
    left, top = (min(offset[i] for offset in offsets.values()) for i in (0, 1))
    return [Sheet(name, numberings[name], (x - left, y - top)) for name, (x, y) in offsets.items()]


def _require_seam(name: str, spec: SheetSpec, own: Numbering, other: Numbering) -> None:
    sizes = [(numbering.columns.count, numbering.rows.count) for numbering in (own, other)]
    (depth, length), (other_depth, other_length) = (size if spec.right_of else size[::-1] for size in sizes)
    if spec.overlap > (most := min(depth, other_depth)):
        message = f"sheet {name} cannot share more than {most} {'columns' if spec.right_of else 'rows'}"
        raise FindingError(invalid_grid(message, spec.at("overlap")))
    if not -length <= spec.offset <= other_length:
        message = f"with this offset, sheet {name} does not touch {spec.right_of or spec.below}"
        raise FindingError(invalid_grid(message, spec.at("offset"), hint="it counts hexes, not pixels"))


def _lattice(sheets: list[Sheet], grids: Mapping[str, GridSpec]) -> Lattice:
    for sheet in sheets[1:]:
        if sheet.lattice_on_map() != sheets[0].lattice_on_map():
            message = f"the hexes of sheet {sheet.name} do not interlock with those of {sheets[0].name}"
            hint = "check `orientation` and `shifted`; sheets that share their edge hexes need `overlap: 1`"
            raise FindingError(invalid_grid(message, grids[sheet.name].at(), hint=hint))
    return sheets[0].lattice_on_map()


def _anchored(
    grid: Grid,
    sheets: list[Sheet],
    specs: Mapping[str, GridSpec],
    picture: Picture | None,
    findings: list[Finding],
) -> Layout:
    at = specs[sheets[0].name].at("anchors")
    anchors = {}
    for sheet in sheets:
        spec = specs[sheet.name]
        for text, pixel in spec.anchors.items():
            labels = grid.find(sheet.name + text) or grid.find(text)
            if len(labels) != 1:
                message = f"the anchor '{text}' is not a hex of this grid"
                raise FindingError(invalid_grid(message, spec.at("anchors", text)))
            anchors[labels[0]] = (grid.cells[labels[0]], pixel)
    if len(anchors) < 2:
        hint = "`hexwright map fit` finds them"
        raise FindingError(invalid_grid("an image needs `anchors` for at least two hexes", at, hint=hint))
    layout = fit_layout(grid.layout.lattice, list(anchors.values()))
    if min(layout.dx, layout.dy) < 4:
        message = "these anchors turn the map over or squash it flat; x runs right, and y down"
        raise FindingError(invalid_grid(message, at))
    miss, label = max((math.dist(layout.center(c), pixel), label) for label, (c, pixel) in anchors.items())
    stretch = layout.dx / layout.dy / REGULAR
    if not 0.88 < stretch < 1.14:
        findings.append(doubtful_grid(f"these anchors stretch the hexes by {abs(stretch - 1):.0%}", at))
    elif miss > layout.dy / 8:
        message = f"no even grid fits these anchors: {label} is {miss:.0f} pixels off"
        findings.append(doubtful_grid(message, at, hint="check `shifted`, and that the scan is straight"))
    elif picture and (off := _off_picture(sheets, layout, picture)):
        findings.append(doubtful_grid(f"{off} lies outside the image", at))
    return layout


def _off_picture(sheets: list[Sheet], layout: Layout, picture: Picture) -> str | None:
    slack = layout.dy * 0.6
    for sheet in sheets:
        for cell in sheet.corners():
            x, y = layout.center(cell)
            if not (-slack < x < picture.width + slack and -slack < y < picture.height + slack):
                return sheet.label(cell)
    return None


def _drawn(grid: Grid, hex_size: int | None) -> Layout:
    """Whole, even spacings put every centre on a pixel, so that VASSAL's rounding cannot differ from ours."""
    fitting = math.sqrt(_COMFORTABLE_PIXELS / REGULAR / len(grid.cells))
    dy = (hex_size or int(min(_HEX_SIZES[0], max(_HEX_SIZES[1], fitting)))) // 2 * 2
    lattice = grid.layout.lattice
    return Layout(lattice, *lattice.turn(round(dy * 1.08), dy), dx=round(dy * REGULAR), dy=dy)


def _with_margin(grid: Grid, layout: Layout) -> tuple[int, int]:
    right, bottom = (max(axis) for axis in zip(*map(layout.lattice.center, grid.labels), strict=True))
    x, y = layout.pixel((right, bottom))
    margin = layout.lattice.turn(layout.dy * 1.08, layout.dy)
    return max(1, round(x + margin[0])), max(1, round(y + margin[1]))


def _around_scans(scans: list[Scan]) -> tuple[Layout, tuple[int, int]]:
    """One image that holds every sheet's, at the scale of the first."""
    first = scans[0].layout
    xs, ys = [], []
    for picture, layout, *_ in scans:
        for x, y in ((0, 0), (picture.width, picture.height)):
            point = first.pixel(((x - layout.x) / layout.scale[0], (y - layout.y) / layout.scale[1]))
            xs.append(round(point[0]))
            ys.append(round(point[1]))
    return replace(first, x=first.x - min(xs), y=first.y - min(ys)), (max(xs) - min(xs), max(ys) - min(ys))
