"""What counters and blocks have in common: a name, a size mark, a symbol and factors, top to bottom."""

from typing import NamedTuple

from PIL import Image

from hexwright.art.canvas import Area, fill, tint
from hexwright.art.colors import RGB, WHITE, ink
from hexwright.art.lettering import Setting, fit, label, write
from hexwright.art.symbols import echelon, symbol
from hexwright.art.vocabulary import FIGURES, size_mark, type_parts


class FaceLayout(NamedTuple):
    name: Setting
    name_area: Area
    size_area: Area
    frame: Area
    factors: Setting
    factors_area: Area


def lay_out(area: Area, name: str, type: str, size: str, factors: str) -> FaceLayout:
    """Share out `area`. The symbol gives up room to a long name, and takes what other rows leave."""
    unit, (type, size) = area.height, (type.strip(), size.strip())
    least = 5 if unit < 48 else 6 if unit < 100 else 7
    gap = max(1, round(unit * 0.055))
    mark = max(4, round(unit * 0.09)) if size else 0
    if size and not echelon(size_mark(size) or "?", mark):
        mark = max(mark, least)
    tall = round(unit * (0.225 if type else 0.32 if name else 0.45))
    numbers = fit(factors, area.width, tall, tall, least=least)
    if len(numbers.lines) > 1 or "…" in "".join(numbers.lines):
        numbers = fit(factors, area.width, max(tall, 2 * least + 2), tall, least=least)
    low = max(numbers.height, tall) if numbers.lines else 0
    room = unit - (low + gap if low else 0) - (mark + 1 if mark else 0)
    if type:
        row = max(least, round(unit * (0.135 if low else 0.17)))
        title = fit(name, area.width, row, row, least=max(least, round(row * 0.75)))
        if "…" in "".join(title.lines):
            spare = room - gap - max(8, round(unit * 0.26))
            title = fit(name, area.width, max(row, spare), row * 0.85, least=least)
        high = max(title.height, row) if title.lines else 0
    else:
        high = room - (gap if mark else 0) if name.strip() else 0
        title = fit(name, area.width, high, unit * 0.19, least=least)
    top = area.y + (high + gap if high else 0)
    room -= top - area.y
    height = max(0, min(room, round(unit * 0.5))) if type else 0
    widest = round(area.width * 0.76)
    width = min(round(height * 1.55), widest) if type_parts(type) else widest
    width += (area.width - width) % 2
    if type:
        top += (room - height) // 2
    alone = not (type or high or mark)
    return FaceLayout(
        title,
        Area(area.x, area.y, area.width, high),
        Area(area.x, top, area.width, mark),
        Area(area.x + (area.width - width) // 2, top + (mark + 1 if mark else 0), width, height),
        numbers,
        area if alone else Area(area.x, area.y + unit - low, area.width, low),
    )


def draw_unit(image: Image.Image, layout: FaceLayout, type: str, size: str, ground: RGB, field: RGB) -> None:
    """All but the factors. `field` is the colour inside the frame."""
    write(image, layout.name, layout.name_area, ink(ground))
    if (area := layout.size_area).height:
        mark = size_mark(size)
        if mask := echelon(mark or "?", area.height):
            image.paste(ink(ground), (area.x + (area.width - mask.width) // 2, area.y), mask)
        else:
            label(image, mark or size, area, ink(ground), area.height, least=5)
    if layout.frame.height > 3:
        _draw_symbol(image, layout.frame, type, ground, field)


def field_color(ground: RGB) -> RGB:
    return tint(ground, 0.84 if ink(ground) == WHITE else 0.7)


def _draw_symbol(image: Image.Image, frame: Area, type: str, ground: RGB, field: RGB) -> None:
    parts = type_parts(type)
    stroke = max(1.1, frame.height / 15)
    if parts & FIGURES:
        width = round(frame.height * 1.5)
        mask = symbol(parts, width, frame.height, stroke)
        image.paste(ink(ground), (frame.x + (frame.width - width) // 2, frame.y), mask)
        return
    border = max(1, round(frame.height / 17))
    inside = frame.inset(border, border)
    fill(image, frame, ink(field))
    fill(image, inside, field)
    if parts:
        image.paste(ink(field), inside[:2], symbol(parts, inside.width, inside.height, stroke))
    else:
        label(image, type, inside.inset(border, border), ink(field), inside.height * 0.5, least=5)
