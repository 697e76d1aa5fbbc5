"""Sheets of counters or of cards, with their backs and their cutting marks.

Pieces of one size touch, so that one straight cut serves two rows.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, product
from typing import NamedTuple

from hexwright.art.colors import RGB, choose_ink, mix
from hexwright.art.render import render_all
from hexwright.export.paper.cutouts import Cutout
from hexwright.export.paper.pages import Paper, PrintPage
from hexwright.export.paper.pen import PagePen, PaperBox
from hexwright.export.paper.sides import PrintedSide, find_rim_color
from hexwright.files import find_cache_folder

# In millimetres. The colour goes on so far beyond a cut, and a mark points at the cut from further out.
_BLEED, _MARK_START, _MARK_END = 1.5, 2, 5
_CORNER_TICK = 0.7
_PANEL_GAP = 2 * _MARK_END + 2
# Three poker cards are a little wider and taller than the room that other content has.
_EXTRA_ROOM = 2.5


class _Artwork(NamedTuple):
    png: bytes
    rim: RGB


@dataclass
class _Panel:
    """Rows of pieces of one size."""

    first_cell: PaperBox
    columns: int
    rows: list[Sequence[Cutout]] = field(default_factory=list)

    @property
    def box(self) -> PaperBox:
        left, top, width, height = self.first_cell
        return PaperBox(left, top, self.columns * width, len(self.rows) * height)

    def list_cells(self, is_back: bool) -> Iterator[tuple[PaperBox, Cutout]]:
        """Each piece with its place. A panel lies in the middle of its page, so a back is only mirrored."""
        left, top, width, height = self.first_cell
        for row, cutouts in enumerate(self.rows):
            for index, cutout in enumerate(cutouts):
                column = self.columns - 1 - index if is_back else index
                yield PaperBox(left + column * width, top + row * height, width, height), cutout


def lay_out_cutouts(cutouts: Sequence[Cutout], paper: Paper) -> list[PrintPage]:
    """The sheets. If any piece has a back, each is followed by its back."""
    sides = list(dict.fromkeys(side for cutout in cutouts for side in (cutout.front, cutout.back) if side))
    pngs = render_all(sides, find_cache_folder())
    art = {side: _Artwork(png, find_rim_color(png)) for side, png in zip(sides, pngs, strict=True)}
    has_backs = any(cutout.back for cutout in cutouts)
    advice = "Print on both sides, turning on the long edge. " if has_backs else ""

    pages = []
    for number, panels in enumerate(_fill_sheets(cutouts, paper.room.grow(_EXTRA_ROOM)), 1):
        draw_front = partial(_draw_sheet, panels, art, False)
        pages.append(PrintPage(paper, draw_front, f"sheet {number}", f"{advice}Cut from mark to mark."))
        if has_backs:
            draw_back = partial(_draw_sheet, panels, art, True)
            pages.append(PrintPage(paper, draw_back, f"back of sheet {number}", is_back=True))
    return pages


def _fill_sheets(cutouts: Sequence[Cutout], room: PaperBox) -> list[list[_Panel]]:
    by_size = defaultdict(list)
    for cutout in cutouts:
        by_size[cutout.size].append(cutout)

    sheets: list[list[_Panel]] = []
    for (width, height), alike in by_size.items():
        if width > room.width or height > room.height:
            _, _, width, height = room.fit(width, height)
        columns = max(1, int(room.width / width))
        left = room.left + (room.width - columns * width) / 2
        panel = None
        for row in _break_into_rows(alike, columns):
            if panel is None or panel.box.bottom + height > room.bottom:
                top = sheets[-1][-1].box.bottom + _PANEL_GAP if sheets else room.bottom
                if top + height > room.bottom:
                    sheets.append([])
                    top = room.top
                panel = _Panel(PaperBox(left, top, width, height), columns)
                sheets[-1].append(panel)
            panel.rows.append(row)
    return sheets


def _break_into_rows(cutouts: Sequence[Cutout], columns: int) -> Iterator[Sequence[Cutout]]:
    for _, members in groupby(cutouts, lambda cutout: cutout.group):
        group = list(members)
        for start in range(0, len(group), columns):
            yield group[start : start + columns]


def _draw_sheet(
    panels: Sequence[_Panel], art: Mapping[PrintedSide, _Artwork], is_back: bool, pen: PagePen
) -> None:
    for panel in panels:
        cells = []
        for box, cutout in panel.list_cells(is_back):
            side = cutout.back if is_back else cutout.front
            # A piece with no back has the bare colour of its front there.
            cells.append((box, side, art[side or cutout.front].rim))
        for box, _, rim in cells:
            pen.fill(box.grow(_BLEED), rim)
        for box, side, rim in cells:
            pen.fill(box, rim)
            if side:
                pen.paste(art[side].png, box)
        if not is_back:
            for box, _, rim in cells:
                _tick_corners(pen, box, mix(rim, choose_ink(rim), 0.5))
        _mark_cuts(pen, panel)


def _tick_corners(pen: PagePen, box: PaperBox, color: RGB) -> None:
    """Show where to cut a strip, once it has lost the marks at the sheet's edge."""
    for x, y in product((box.left, box.right), (box.top, box.bottom)):
        pen.rule(x - _CORNER_TICK, y, x + _CORNER_TICK, y, color)
        pen.rule(x, y - _CORNER_TICK, x, y + _CORNER_TICK, color)


def _mark_cuts(pen: PagePen, panel: _Panel) -> None:
    inner, outer, cell = panel.box.grow(_MARK_START), panel.box.grow(_MARK_END), panel.first_cell
    for column in range(panel.columns + 1):
        x = cell.left + column * cell.width
        pen.rule(x, outer.top, x, inner.top)
        pen.rule(x, inner.bottom, x, outer.bottom)
    for row in range(len(panel.rows) + 1):
        y = cell.top + row * cell.height
        pen.rule(outer.left, y, inner.left, y)
        pen.rule(inner.right, y, outer.right, y)
