"""A scan's grid: found on the print, and numbered from a few hexes that the user names."""

import functools
import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from hexwright.board.grid import Grid
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.editor.actions import Request, edit, query
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.keys import KeyValue
from hexwright.editor.tools.start.trimming import describe_cells, find_map, set_missing
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.findings import CallError, Finding, FindingError, Source
from hexwright.formats.editing import CannotEditError
from hexwright.formats.images import read_pixels
from hexwright.formats.picture import Picture
from hexwright.model.map_spec import GridSpec, MapSpec
from hexwright.model.maps import GameMap
from hexwright.model.values import Name, Pixel
from hexwright.resolve.grids import resolve_grid
from hexwright.scan.naming import NamedGrid, name_grid

_MOST_NAMED = 40


class ScanGridRequest(Request):
    map: str
    # Printed labels, each with a pixel in its hex.
    named: dict[Name, tuple[Pixel, Pixel]] = Field(default={}, max_length=_MOST_NAMED)


class CornerGridRequest(Request):
    map: str
    orientation: Literal["flat", "pointy"]
    shifted: Literal["odd", "even"]
    # The labels of the top left and the bottom right hex, each with its very centre.
    corners: tuple[tuple[Name, tuple[Pixel, Pixel]], tuple[Name, tuple[Pixel, Pixel]]]


class _PrintedGrid(NamedTuple):
    layout: Layout
    cells: list[Cell]  # all that touch the picture
    printed: set[Cell]  # those that are plainly there
    doubts: list[Finding]


@query("fit-grid")
def describe_fit(workspace: Workspace, request: ScanGridRequest) -> ScriptData:
    """`lattice` is for a Board, or None if the picture shows no hexes. `printed` indexes the plain ones."""
    found = _find_grid(_require_scan(find_map(workspace.require_game(), request.map)))
    if found is None:
        return {"lattice": None, "printed": [], "doubts": []}
    return {
        "lattice": describe_cells(found.layout, dict.fromkeys(found.cells, "")),
        "printed": [index for index, cell in enumerate(found.cells) if cell in found.printed],
        "doubts": ["; ".join(filter(None, (doubt.message, doubt.hint))) for doubt in found.doubts],
    }


@query("labels-to-check")
def list_labels_to_check(workspace: Workspace, request: ScanGridRequest) -> list[str]:
    """The hexes whose labels would differ under another numbering that fits the named ones as well."""
    map = find_map(workspace.require_game(), request.map)
    named, found = _number_grid(map, request.named), _find_grid(_require_scan(map))
    labels = list(named.to_confirm)
    if named.guessed_padding and found and found.printed:
        # That is a corner of the grid, where the map may have a chart.
        corner = named.grid.center(named.guessed_padding)
        centers = [found.layout.center(cell) for cell in found.printed]
        nearest = min(centers, key=lambda center: math.dist(center, corner))
        labels.append(named.grid.label_at(*nearest) or named.guessed_padding)
    return list(dict.fromkeys(labels))


@edit("label-grid")
def label_grid(draft: Draft, request: ScanGridRequest) -> str:
    map = find_map(draft.game, request.map)
    _set_grid(draft, map, _anchor_both_parities(_number_grid(map, request.named)))
    return "Label the grid"


@edit("lay-grid")
def lay_grid(draft: Draft, request: CornerGridRequest) -> str:
    (top_left, _), (bottom_right, _) = request.corners
    keys = request.model_dump(include={"orientation", "shifted"})
    keys |= {"top_left": top_left, "bottom_right": bottom_right, "anchors": dict(request.corners)}
    _set_grid(draft, find_map(draft.game, request.map), GridSpec.model_validate(keys))
    return "Lay the grid"


def _require_scan(map: GameMap) -> Picture:
    if map.picture is None or not (map.is_gridless or (map.has_hexes and len(map.grid.sheets) == 1)):
        raise CannotEditError(f"{map.name} is not one scan of hexes")
    return map.picture


@functools.lru_cache(maxsize=2)
def _find_grid(picture: Picture) -> _PrintedGrid | None:
    from hexwright.scan.fit import fit_grid
    from hexwright.scan.pictures import put_on_white

    at = Source("the scan")
    image = put_on_white(read_pixels(picture.data, at))
    try:
        fit = fit_grid(image, at)
    except FindingError:
        return None
    return _PrintedGrid(fit.layout, fit.list_cells(image.size), fit.find_printed(), fit.list_findings(at))


def _number_grid(map: GameMap, named: Mapping[str, Point]) -> NamedGrid:
    picture = _require_scan(map)
    found = _find_grid(picture)
    if found is None or not named:
        raise CannotEditError("there is no grid to label")
    if not all(-1 < x / picture.width < 2 and -1 < y / picture.height < 2 for x, y in named.values()):
        raise CannotEditError("a named hex lies far outside the picture")
    try:
        return name_grid(found.layout, found.printed, named)
    except CallError:
        raise CannotEditError(_explain_misfit(found.layout, named)) from None


def _explain_misfit(layout: Layout, named: Mapping[str, Point]) -> str:
    """Two hexes come with how far apart they lie, which shows the label that is wrong."""
    message = f"no numbering puts {' and '.join(named)} in those hexes"
    if len(named) == 2:
        (column, row), (other_column, other_row) = (layout.cell_at(*point) for point in named.values())
        across, down = abs(other_column - column), abs(other_row - row)
        message += f", which are about {across} columns and {down} rows apart"
    return f"{message}; check each label"


def _anchor_both_parities(named: NamedGrid) -> GridSpec:
    """The grid with anchors in both odd and even lines, without which `check` may doubt `shifted`."""
    spec, grid = named.spec, named.grid

    def find_parity(label: str) -> int:
        column, row = grid.cells[label]
        return (row if spec.orientation == "pointy" else column) % 2

    anchored = set(map(find_parity, spec.anchors))
    for label in grid:
        if find_parity(label) not in anchored:
            return spec.model_copy(update={"anchors": {**spec.anchors, label: grid.center(label)}})
    return spec


def _set_grid(draft: Draft, map: GameMap, spec: GridSpec) -> None:
    grid = _resolve_on_scan(spec, _require_scan(map))
    keys: dict[str, KeyValue] = spec.model_dump(exclude_defaults=True)
    keys["anchors"] = {label: [round(x, 1), round(y, 1)] for label, (x, y) in spec.anchors.items()}
    draft.set_key(("maps", map.name, "grid"), keys)
    if draft.get_key(("maps", map.name, "missing")) and map.has_hexes and (whole := map.grid.whole):
        # What was trimmed is the same part of the picture, whatever it is now called.
        labels = {grid.label_at(*whole.center(label)) for label in whole if label not in map.grid}
        set_missing(draft, map.name, grid, set(filter(None, labels)))


def _resolve_on_scan(spec: GridSpec, picture: Picture) -> Grid:
    """The grid as the game would read it. Raises CannotEditError if that would fail."""
    findings: list[Finding] = []
    try:
        geometry = resolve_grid(MapSpec.model_construct(grid=spec), {"": picture}, findings)
    except FindingError as error:
        raise CannotEditError(error.finding.message) from None
    for finding in findings:
        if finding.severity == "error":
            raise CannotEditError(finding.message)
    return geometry.grid
