"""A map's labels in VASSAL's terms: its own numbering where that gives every label, else named regions."""

from dataclasses import dataclass
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import Axis
from hexwright.export.module.draft import add
from hexwright.vassal.grids import HexGrid, Point
from hexwright.vassal.lattices import rounded

BOARD = "map.boardPicker.board."


class _Lattice(NamedTuple):
    attributes: dict[str, str]
    # VASSAL shifts its odd lines, so where ours are the even ones its first line lies off the map.
    first_line: int


@dataclass(frozen=True)
class EngineGrid:
    grid: Grid
    size: Point
    lattice: _Lattice
    engine: HexGrid
    numbered: bool

    @classmethod
    def of(cls, grid: Grid, size: Point) -> "EngineGrid":
        lattice = _lattice(grid)
        numbered = all(_reproduces(grid, sheet, lattice, size) for sheet in grid.sheets)
        return cls(grid, size, lattice, HexGrid.from_attributes(lattice.attributes, None, size), numbered)

    @property
    def per_sheet(self) -> bool:
        """Whether each zone needs a grid of its own."""
        return self.numbered and self.grid.sheets[0].name != ""

    def point(self, label: str) -> Point:
        """Exactly where a piece snaps to, since pieces stack only on the very same pixel."""
        x, y = self.grid.center(label)
        return self.engine.snap((round(x), round(y))) if self.numbered else (round(x), round(y))

    def add_to_board(self, parent: Element) -> None:
        if self.per_sheet:
            add(parent, BOARD + "HexGrid", **self.lattice.attributes)
        elif self.numbered:
            self.add_numbered(parent, self.grid.sheets[0], self.size)
        else:
            regions = add(parent, BOARD + "RegionGrid", snapto=True, visible=False)
            for label in self.grid.cells:
                x, y = self.point(label)
                add(regions, BOARD + "Region", name=label, originx=x, originy=y)

    def add_numbered(self, parent: Element, sheet: Sheet, size: Point) -> None:
        """`size` is that of the board or zone, from whose far edge VASSAL counts backwards."""
        hexes = add(parent, BOARD + "HexGrid", **self.lattice.attributes)
        add(hexes, BOARD + "mapgrid.HexGridNumbering", **_numbering(self.grid, sheet, self.lattice, size))


def _lattice(grid: Grid) -> _Lattice:
    layout = grid.layout
    first_line = 1 - layout.lattice.shifted
    across, along = layout.lattice.turn(layout.x, layout.y)
    # The engine cuts off the fractions of centres, which the rounding here leans against.
    attributes = {
        "x0": str(round(across - first_line * layout.dx + 0.25)),
        "y0": str(round(along + 0.25)),
        "dx": repr(round(float(layout.dx), 6)),
        "dy": repr(round(float(layout.dy), 6)),
        "sideways": str(layout.lattice.pointy).lower(),
    }
    flags = {"snapTo": "true", "edgesLegal": "false", "cornersLegal": "false", "visible": "false"}
    return _Lattice(attributes | flags, first_line)


def _numbering(grid: Grid, sheet: Sheet, lattice: _Lattice, size: Point) -> dict[str, str]:
    layout, numbering = grid.layout, sheet.numbering
    turn = layout.lattice.turn
    lines, places = turn(numbering.columns, numbering.rows)
    first_line, first_place = turn(*sheet.offset)
    # The divisors look crossed, but they are the engine's.
    last_line, last_place = turn(rounded(size[0] / layout.dy), rounded(size[1] / layout.dx))
    return {
        "first": "H" if numbering.row_first == layout.lattice.pointy else "V",
        "sep": numbering.separator,
        "stagger": "false",
        "hDescend": str(numbering.columns.step < 0).lower(),
        "vDescend": str(numbering.rows.step < 0).lower(),
        **_axis("h", lines, first_line + lattice.first_line, last_line),
        **_axis("v", places, first_place, last_place),
        "locationFormat": "$gridLocation$",
        "visible": "false",
    }


def _axis(prefix: str, axis: Axis, raw_first: int, raw_last: int) -> dict[str, str]:
    number = axis.first - (1 if axis.letters else 0)
    counted = raw_first if axis.step > 0 else raw_last - raw_first
    return {
        f"{prefix}Type": "A" if axis.letters else "N",
        f"{prefix}Leading": str(axis.digits - 1),
        f"{prefix}Off": str(number - counted),
    }


def _reproduces(grid: Grid, sheet: Sheet, lattice: _Lattice, size: Point) -> bool:
    """Columns and rows are named apart, so the top row and the first column speak for every hex."""
    engine = HexGrid.from_attributes(lattice.attributes, _numbering(grid, sheet, lattice, size), size)
    (left, top), (right, bottom) = sheet.corners()
    cells = [(column, top) for column in range(left, right + 1)] + [(left, r) for r in range(top, bottom + 1)]
    for cell in cells:
        x, y = grid.layout.center(cell)
        if sheet.name + (engine.location_name(engine.snap((round(x), round(y)))) or "") != sheet.label(cell):
            return False
    return True
