"""Displays: boards of labelled boxes, for pieces that are not on a hex map."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexwright.art.display import LABEL_HEIGHT, TITLE_HEIGHT, Display, DisplayBox
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, add
from hexwright.export.module.names import slugify
from hexwright.export.module.stack_viewer import add_stack_viewer
from hexwright.export.module.windows import AddedWindow, add_board, add_window, add_zoom
from hexwright.export.module.zones import add_zone, outline_rectangle
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.text import guard_text

# In pixels. The least sizes leave room for a label and for a title.
_BOX_GAP, _PIECE_GAP = 14, 10
_NARROWEST_BOX, _NARROWEST_BOARD, _LOWEST_BOARD = 170, 900, 260
# A large board is this much wider than a square of the same area, as screens are.
_WIDENING = 1.3
# A box grows in one row up to this many pieces, and then towards a square.
_PIECES_IN_ROW = 8


class BoxRequest(NamedTuple):
    """A box with room for so many columns and rows of pieces."""

    label: str
    color: str
    columns: int
    rows: int

    @classmethod
    def for_count(cls, label: str, color: str, pieces: int) -> "BoxRequest":
        """A request for a box that holds so many pieces."""
        columns = min(pieces, max(_PIECES_IN_ROW, math.isqrt(pieces)))
        return cls(label, color, columns, math.ceil(pieces / columns))


class Tray(NamedTuple):
    """A box with its place on the board, and its spots for pieces, whose centres are `pitch` apart."""

    box: DisplayBox
    columns: int
    rows: int
    pitch: PixelPoint

    @property
    def center(self) -> PixelPoint:
        return self.box.x + self.box.width // 2, self.box.y + (self.box.height + LABEL_HEIGHT) // 2

    def find_spot(self, index: int) -> PixelPoint:
        """Where the piece of this number goes. In a full box, pieces stack."""
        row, column = divmod(index % (self.columns * self.rows), self.columns)
        (x, y), (across, down) = self.center, self.pitch
        return x + (2 * column - self.columns + 1) * across // 2, y + (2 * row - self.rows + 1) * down // 2


def measure_pieces(builder: ModuleBuilder) -> PixelPoint:
    """The room to leave for each unit: that of the largest, up to twice the size of a counter."""
    longest = builder.counter_size
    for unit in builder.game.units.values():
        longest = max(longest, *builder.measure_unit(unit))
    side = min(longest, 2 * builder.counter_size)
    return side, side


def add_display_window(builder: ModuleBuilder, title: str, icon: str, zoom: str = "1.0") -> AddedWindow:
    window = add_window(builder, title, icon)
    add_stack_viewer(builder, window)
    add_zoom(builder, window, zoom)
    return window


def add_display(
    builder: ModuleBuilder,
    window: AddedWindow,
    board: str,
    requests: Sequence[BoxRequest],
    piece_size: PixelPoint,
    zone_names: Mapping[str, str] | None = None,
) -> list[Tray]:
    """Add a board of boxes, and give a tray for each request, in order.

    Each box is a zone, by which VASSAL names a piece's location. `zone_names` gives the zones' names by
    label; without it they are the labels.
    """
    trays, (width, height) = lay_out_trays(requests, piece_size)
    title = board if board == window.title else f"{window.title}: {board}"
    display = Display(width, height, title, tuple(tray.box for tray in trays))
    image = builder.draw(f"board-{slugify(title)}", display)
    zoned = add(add_board(window, board, image=image), BOARD + "ZonedGrid")
    for box in display.boxes:
        name = zone_names[box.label] if zone_names else guard_text(box.label)
        below_label = outline_rectangle(box.x, box.y + LABEL_HEIGHT, box.width, box.height - LABEL_HEIGHT)
        add_zone(zoned, name, below_label)
    add_zone(zoned, f"{window.title} table", outline_rectangle(0, 0, width, height))
    return trays


def lay_out_trays(requests: Sequence[BoxRequest], piece_size: PixelPoint) -> tuple[list[Tray], PixelPoint]:
    """The boxes flowed into rows, and the size of the board."""
    piece_width, piece_height = piece_size
    pitch = (piece_width + _PIECE_GAP, piece_height + _PIECE_GAP)
    sizes = [_measure_box(request, pitch) for request in requests]
    area = sum(width * height for width, height in sizes)
    widest = max((width for width, _ in sizes), default=0)
    board_width = max(_NARROWEST_BOARD, int(math.sqrt(area) * _WIDENING), widest + 2 * _BOX_GAP)

    trays = []
    x, y, bottom = _BOX_GAP, TITLE_HEIGHT, TITLE_HEIGHT
    for request, (width, height) in zip(requests, sizes, strict=True):
        if x + width + _BOX_GAP > board_width:
            x, y = _BOX_GAP, bottom + _BOX_GAP
        box = DisplayBox(x, y, width, height, request.label, request.color)
        trays.append(Tray(box, request.columns, request.rows, pitch))
        x += width + _BOX_GAP
        bottom = max(bottom, y + height)
    return trays, (board_width, max(bottom + _BOX_GAP, _LOWEST_BOARD))


def _measure_box(request: BoxRequest, pitch: PixelPoint) -> PixelPoint:
    across, down = pitch
    width = max(_NARROWEST_BOX, request.columns * across + _BOX_GAP)
    return width, request.rows * down + LABEL_HEIGHT + _BOX_GAP
