"""A map's labels in VASSAL's terms: its own numbering where that gives every label, else named regions.

A region is one named point. A line is a straight run of hexes: a column, or a row where hexes are pointy.
"""

from lxml.etree import _Element as Element

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import Axis
from hexwright.export.module.elements import BOARD, add
from hexwright.vassal.grids import HexGrid
from hexwright.vassal.java import PixelPoint, round_half_up

# The engine cuts off the fractions of centres, so this is added to the origin before it is rounded.
_LEAN = 0.25


class EngineGrid:
    """A grid as the engine has it, on a board of this size."""

    def __init__(self, grid: Grid, size: PixelPoint) -> None:
        self._grid = grid
        self._size = size
        # VASSAL shifts its odd lines, so where ours are the even ones its first line lies off the map.
        self._first_line = 1 - grid.layout.lattice.shifted
        self._lattice = self._describe_lattice()
        self._engine = HexGrid.from_attributes(self._lattice, None, size)
        # Whether VASSAL's own numbering gives every label.
        self.is_numbered = all(map(self._can_number, grid.sheets))
        # The labels of a named sheet begin with its name, so each zone then needs a grid of its own.
        self.is_per_sheet = self.is_numbered and any(sheet.name for sheet in grid.sheets)

    def locate(self, label: str) -> PixelPoint:
        """Exactly where a piece snaps to, since pieces stack only on the very same pixel."""
        x, y = self._grid.center(label)
        center = (round(x), round(y))
        return self._engine.snap(center) if self.is_numbered else center

    def add_to_board(self, parent: Element) -> None:
        """Add the board's grid: bare if each zone numbers its own, numbered, or a region for each hex."""
        if self.is_per_sheet:
            add(parent, BOARD + "HexGrid", **self._lattice)
        elif self.is_numbered:
            (sheet,) = self._grid.sheets
            self.add_numbered(parent, sheet, self._size)
        else:
            regions = add(parent, BOARD + "RegionGrid", snapto=True, visible=False)
            for label in self._grid.cells:
                x, y = self.locate(label)
                add(regions, BOARD + "Region", name=label, originx=x, originy=y)

    def add_numbered(self, parent: Element, sheet: Sheet, size: PixelPoint) -> None:
        """Add a grid with a sheet's labels. `size` is of the board or zone, from whose edge VASSAL counts."""
        hexes = add(parent, BOARD + "HexGrid", **self._lattice)
        add(hexes, BOARD + "mapgrid.HexGridNumbering", **self._describe_numbering(sheet, size))

    def _describe_lattice(self) -> dict[str, str]:
        """The attributes of VASSAL's HexGrid, which say where the hexes lie."""
        layout = self._grid.layout
        across, along = layout.lattice.turn(layout.x, layout.y)
        return {
            "x0": str(round(across - self._first_line * layout.dx + _LEAN)),
            "y0": str(round(along + _LEAN)),
            "dx": repr(round(float(layout.dx), 6)),
            "dy": repr(round(float(layout.dy), 6)),
            "sideways": str(layout.lattice.pointy).lower(),
            "snapTo": "true",
            "edgesLegal": "false",
            "cornersLegal": "false",
            "visible": "false",
        }

    def _describe_numbering(self, sheet: Sheet, size: PixelPoint) -> dict[str, str]:
        """The attributes of VASSAL's HexGridNumbering for a sheet, on a board or zone of this size."""
        layout, numbering = self._grid.layout, sheet.numbering
        # From (x, y) to (across the lines, along them).
        turn = layout.lattice.turn
        lines, places = turn(numbering.columns, numbering.rows)
        first_line, first_place = turn(*sheet.offset)
        width, height = size
        # The divisors look crossed, but they are the engine's.
        last_line, last_place = turn(round_half_up(width / layout.dy), round_half_up(height / layout.dx))
        return {
            "first": "H" if numbering.row_first == layout.lattice.pointy else "V",
            "sep": numbering.separator,
            "stagger": "false",
            "hDescend": str(numbering.columns.step < 0).lower(),
            "vDescend": str(numbering.rows.step < 0).lower(),
            **_describe_axis("h", lines, first_line + self._first_line, last_line),
            **_describe_axis("v", places, first_place, last_place),
            "locationFormat": "$gridLocation$",
            "visible": "false",
        }

    def _can_number(self, sheet: Sheet) -> bool:
        """Whether the engine's numbering gives every label of a sheet."""
        numbering = self._describe_numbering(sheet, self._size)
        engine = HexGrid.from_attributes(self._lattice, numbering, self._size)
        # Columns and rows are named apart, so the top row and the first column speak for every hex.
        (left, top), (right, bottom) = sheet.corners()
        top_row = [(column, top) for column in range(left, right + 1)]
        first_column = [(left, row) for row in range(top, bottom + 1)]
        for cell in top_row + first_column:
            x, y = self._grid.layout.center(cell)
            name = engine.location_name(engine.snap((round(x), round(y)))) or ""
            if sheet.name + name != sheet.label(cell):
                return False
        return True


def _describe_axis(prefix: str, axis: Axis, raw_first: int, raw_last: int) -> dict[str, str]:
    """The attributes for one axis. The engine counts the first line as `raw_first`, up to `raw_last`."""
    kind, first = "N", axis.first
    if axis.letters:
        # The engine counts letters from 0.
        kind, first = "A", axis.first - 1
    counted = raw_first if axis.step > 0 else raw_last - raw_first
    return {
        f"{prefix}Type": kind,
        f"{prefix}Leading": str(axis.digits - 1),
        f"{prefix}Off": str(first - counted),
    }
