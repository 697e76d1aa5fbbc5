"""What counters and blocks have in common: a name, a size mark, a symbol and factors, top to bottom.

The size mark is such as XX for a division, the symbol shows the unit's type in a frame, and the factors are
its printed figures, such as 4-3.
"""

from typing import NamedTuple

from PIL import Image

from hexwright.art.canvas import Rect, fill
from hexwright.art.colors import RGB, choose_ink
from hexwright.art.lettering import TINY_CAP, FittedText, fit, write, write_label
from hexwright.art.symbols import draw_size_mark, draw_symbol
from hexwright.art.vocabulary import FIGURES, parse_size, parse_type

# As shares of the face's height.
_ROW_GAP = 0.055
_SIZE_MARK = 0.09
_FACTORS_UNDER_SYMBOL = 0.225
_FACTORS_UNDER_NAME = 0.32
_FACTORS_ALONE = 0.45
_NAME_WITH_FACTORS = 0.135
_NAME_WITHOUT_FACTORS = 0.17
_NAME_WITHOUT_SYMBOL = 0.19
_LOWEST_FRAME = 0.26
_TALLEST_FRAME = 0.5
# As a share of its width.
_WIDEST_FRAME = 0.76

# Width over height.
_FRAME_SHAPE = 1.55
_SILHOUETTE_SHAPE = 1.5
# In a frame of fewer pixels, nothing would show.
_LOWEST_DRAWN_FRAME = 4


class FaceLayout(NamedTuple):
    name: FittedText
    name_area: Rect
    size_area: Rect
    frame: Rect
    factors: FittedText
    factors_area: Rect


class _FaceRow(NamedTuple):
    """Text, and the height that it is given, which is 0 if the face has no such row."""

    text: FittedText
    height: int


def lay_out(area: Rect, name: str, type: str, size: str, factors: str) -> FaceLayout:
    """Where each row of a face goes. The symbol gives up room to a long name, and takes what others leave."""
    type, size = type.strip(), size.strip()
    gap = max(1, round(area.height * _ROW_GAP))
    mark_height = _measure_size_mark(area, size)
    mark_room = _add_gap(mark_height, 1)
    factors_row = _fit_factors(area, factors, has_symbol=bool(type), has_name=bool(name))

    room = area.height - _add_gap(factors_row.height, gap) - mark_room
    if type:
        name_row = _fit_name_over_symbol(area, name, room - gap, has_factors=factors_row.height > 0)
    else:
        name_row = _fit_name_without_symbol(area, name, room - gap if size else room)
    name_room = _add_gap(name_row.height, gap)
    room -= name_room

    top = area.y + name_room
    frame_height = 0
    if type:
        frame_height = max(0, min(room, round(area.height * _TALLEST_FRAME)))
        top += (room - frame_height) // 2

    factors_area = area
    if type or size or name_row.height:
        # At the foot of the face. Factors that are alone on it have all of it.
        factors_area = area._replace(y=area.y + area.height - factors_row.height, height=factors_row.height)
    return FaceLayout(
        name=name_row.text,
        name_area=area._replace(height=name_row.height),
        size_area=area._replace(y=top, height=mark_height),
        frame=_place_frame(area, type, top + mark_room, frame_height),
        factors=factors_row.text,
        factors_area=factors_area,
    )


def draw_unit(image: Image.Image, layout: FaceLayout, type: str, size: str, ground: RGB, field: RGB) -> None:
    """Draw all but the factors. `field` is the colour inside the frame."""
    ink = choose_ink(ground)
    write(image, layout.name, layout.name_area, ink)
    if layout.size_area.height:
        _draw_size(image, layout.size_area, size, ink)
    if layout.frame.height >= _LOWEST_DRAWN_FRAME:
        _draw_type(image, layout.frame, type, ink, field)


def _add_gap(row_height: int, gap: int) -> int:
    """The room that a row takes. One that is absent needs no gap."""
    return row_height + gap if row_height else 0


def _choose_least_cap(area: Rect) -> int:
    """The smallest letters for a face of this size. A large one is mostly seen zoomed out."""
    if area.height < 48:
        return 5
    if area.height < 100:
        return 6
    return 7


def _measure_size_mark(area: Rect, size: str) -> int:
    """The height of the size mark's row, or 0 if the unit has no size."""
    if not size:
        return 0
    height = max(4, round(area.height * _SIZE_MARK))
    mark = parse_size(size)
    if mark and draw_size_mark(mark, height):
        return height
    # It will be written in letters.
    return max(height, _choose_least_cap(area))


def _fit_factors(area: Rect, factors: str, has_symbol: bool, has_name: bool) -> _FaceRow:
    """The factors as large as the rest of the face allows: on one line, or on two if one is too short."""
    if has_symbol:
        share = _FACTORS_UNDER_SYMBOL
    elif has_name:
        share = _FACTORS_UNDER_NAME
    else:
        share = _FACTORS_ALONE
    cap, least = round(area.height * share), _choose_least_cap(area)
    text = fit(factors, area.width, cap, cap, least=least)
    if len(text.lines) > 1 or text.is_cut:
        two_small_lines = 2 * least + 2
        text = fit(factors, area.width, max(cap, two_small_lines), cap, least=least)
    return _FaceRow(text, max(text.height, cap) if text.lines else 0)


def _fit_name_over_symbol(area: Rect, name: str, room: int, has_factors: bool) -> _FaceRow:
    """The name in one row if it fits when shrunk a little, or else in all that the symbol can spare."""
    least = _choose_least_cap(area)
    share = _NAME_WITH_FACTORS if has_factors else _NAME_WITHOUT_FACTORS
    row = max(least, round(area.height * share))
    text = fit(name, area.width, row, cap=row, least=max(least, round(row * 0.75)))
    if text.is_cut:
        spare = room - max(8, round(area.height * _LOWEST_FRAME))
        text = fit(name, area.width, max(row, spare), cap=row * 0.85, least=least)
    return _FaceRow(text, max(text.height, row) if text.lines else 0)


def _fit_name_without_symbol(area: Rect, name: str, room: int) -> _FaceRow:
    height = room if name.strip() else 0
    cap = area.height * _NAME_WITHOUT_SYMBOL
    return _FaceRow(fit(name, area.width, height, cap, least=_choose_least_cap(area)), height)


def _place_frame(area: Rect, type: str, top: int, height: int) -> Rect:
    """The frame, in the middle of the face. It is as wide as can be where the type must be written out."""
    width = round(area.width * _WIDEST_FRAME)
    if parse_type(type):
        width = min(round(height * _FRAME_SHAPE), width)
    # So that both margins are the same.
    width += (area.width - width) % 2
    return Rect(area.x + (area.width - width) // 2, top, width, height)


def _draw_size(image: Image.Image, area: Rect, size: str, ink: RGB) -> None:
    mark = parse_size(size)
    if mark and (mask := draw_size_mark(mark, area.height)):
        image.paste(ink, (area.x + (area.width - mask.width) // 2, area.y), mask)
    else:
        write_label(image, mark or size, area, ink, cap=area.height, least=TINY_CAP)


def _draw_type(image: Image.Image, frame: Rect, type: str, ink: RGB, field: RGB) -> None:
    """Draw a silhouette, a symbol in a frame, or else the type's own name in a frame."""
    parts = parse_type(type)
    stroke = max(1.1, frame.height / 15)
    if parts & FIGURES:
        width = round(frame.height * _SILHOUETTE_SHAPE)
        mask = draw_symbol(parts, width, frame.height, stroke)
        image.paste(ink, (frame.x + (frame.width - width) // 2, frame.y), mask)
        return
    border = max(1, round(frame.height / 17))
    inside, field_ink = frame.inset(border), choose_ink(field)
    fill(image, frame, field_ink)
    fill(image, inside, field)
    if parts:
        image.paste(field_ink, inside.corner, draw_symbol(parts, inside.width, inside.height, stroke))
    else:
        write_label(image, type, inside.inset(border), field_ink, cap=inside.height * 0.5, least=TINY_CAP)
