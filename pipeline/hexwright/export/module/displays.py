"""Boards of labelled boxes, for pieces that are not on a hex map."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.art.display import LABEL_HEIGHT, TITLE_HEIGHT, Box, Display
from hexwright.export.module.draft import Draft, add, slug
from hexwright.export.module.grids import BOARD
from hexwright.export.module.windows import add_board, add_stack_viewer, add_window, add_zoom
from hexwright.export.module.zones import add_zone, rectangle
from hexwright.vassal.grids import Point
from hexwright.vassal.text import plain

_GAP = 14
_NARROWEST_BOX, _NARROWEST_BOARD = 170, 900


class Wanted(NamedTuple):
    """A box with room for so many columns and rows of pieces."""

    label: str
    color: str
    columns: int
    rows: int


class Tray(NamedTuple):
    """A box, laid out."""

    box: Box
    wanted: Wanted
    pitch: Point

    @property
    def center(self) -> Point:
        return self.box.x + self.box.width // 2, self.box.y + (self.box.height + LABEL_HEIGHT) // 2

    def spot(self, index: int) -> Point:
        """Where the next piece goes. In a full box, pieces stack."""
        row, column = divmod(index % (self.wanted.columns * self.wanted.rows), self.wanted.columns)
        x, y = self.center
        return (
            x + (2 * column - self.wanted.columns + 1) * self.pitch[0] // 2,
            y + (2 * row - self.wanted.rows + 1) * self.pitch[1] // 2,
        )


def room_for(label: str, color: str, pieces: int) -> Wanted:
    columns = min(pieces, max(8, math.isqrt(pieces)))
    return Wanted(label, color, columns, math.ceil(pieces / columns))


def piece_size(draft: Draft) -> Point:
    side = max(
        [draft.counter, *(min(max(draft.size_of(u)), 2 * draft.counter) for u in draft.game.units.values())]
    )
    return side, side


def add_display_window(draft: Draft, name: str, icon: str, zoom: str = "1.0") -> tuple[Element, Element]:
    window, picker = add_window(draft, name, icon)
    add_stack_viewer(window)
    add_zoom(draft, window, zoom)
    return window, picker


def add_display(
    draft: Draft,
    picker: Element,
    map: str,
    board: str,
    wanted: Sequence[Wanted],
    piece: Point,
    zone_names: Mapping[str, str] | None = None,
) -> list[Tray]:
    """A board whose boxes flow in rows. Each is a zone, named by its label unless `zone_names` says."""
    pitch = (piece[0] + 10, piece[1] + 10)
    sizes = [
        (max(_NARROWEST_BOX, w.columns * pitch[0] + _GAP), w.rows * pitch[1] + LABEL_HEIGHT + _GAP)
        for w in wanted
    ]
    width = max(
        _NARROWEST_BOARD,
        int(math.sqrt(sum(w * h for w, h in sizes)) * 1.3),
        *(w + 2 * _GAP for w, _ in sizes),
    )
    trays = []
    x, y, bottom = _GAP, TITLE_HEIGHT, TITLE_HEIGHT
    for box, size in zip(wanted, sizes, strict=True):
        if x + size[0] + _GAP > width:
            x, y = _GAP, bottom + _GAP
        trays.append(Tray(Box(x, y, *size, box.label, box.color), box, pitch))
        x, bottom = x + size[0] + _GAP, max(bottom, y + size[1])
    title = map if board == map else f"{map}: {board}"
    display = Display(width, max(bottom + _GAP, 260), title, tuple(tray.box for tray in trays))
    zoned = add(
        add_board(picker, map, board, image=draft.draw(f"board-{slug(title)}", display)), BOARD + "ZonedGrid"
    )
    names = zone_names or {box.label: plain(box.label) for box in wanted}
    for tray in trays:
        x, y, across, down, label, _ = tray.box
        add_zone(
            zoned,
            names[label],
            rectangle(x, y + LABEL_HEIGHT, across, down - LABEL_HEIGHT),
        )
    add_zone(zoned, f"{map} table", rectangle(0, 0, display.width, display.height))
    return trays
