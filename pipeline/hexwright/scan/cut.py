"""Cutting a sheet of counters into one image for each."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image, ImageDraw

from hexwright.findings import CallError
from hexwright.scan.pictures import Fonts, on_white

_SMALLEST = 8


class Run(NamedTuple):
    """The counters across a sheet, or down it. A gutter follows every `group` of them."""

    counters: int
    before: int = 0
    after: int = 0
    gutter: int = 0
    group: int = 1

    def spans(self, length: int, mirrored: bool = False) -> list[tuple[int, int]]:
        """Where each counter starts and ends. All are the same size, and rounding does not add up."""
        room = length - self.before - self.after - (self.counters - 1) // self.group * self.gutter
        size = room / self.counters
        if size < _SMALLEST:
            raise CallError(
                f"{self.counters} counters do not fit in {length} pixels with these margins and gutters"
            )
        starts = [i * size + i // self.group * self.gutter for i in range(self.counters)]
        if mirrored:
            starts = [starts[-1] - start for start in starts]
        whole = math.floor(size)
        return [(at, at + whole) for at in (self.before + round(s + (size - whole) / 2) for s in starts)]


def cut(sheet: Image.Image, across: Run, down: Run, mirrored: bool = False) -> dict[str, Image.Image]:
    """By row and column, as in r01-c02. With `mirrored`, columns are counted from the right."""
    columns, rows = across.spans(sheet.width, mirrored), down.spans(sheet.height)
    return {
        f"r{row:02}-c{column:02}": sheet.crop((left, top, right, bottom))
        for row, (top, bottom) in enumerate(rows, 1)
        for column, (left, right) in enumerate(columns, 1)
    }


def contact_sheet(
    fronts: Mapping[str, Image.Image], backs: Mapping[str, Image.Image], columns: int, fonts: Fonts
) -> Image.Image:
    """Each front with its back beside it, spaced out so that a bad cut shows."""
    first = next(iter(fronts.values()))
    width, height = (max(1, round(side * 72 / max(first.size))) for side in first.size)
    pitch = (max(60, (width + 2) * (2 if backs else 1)) + 12, height + 26)
    sheet = Image.new("RGB", (columns * pitch[0] + 12, len(fronts) // columns * pitch[1] + 8), "#444")
    for place, name in enumerate(fronts):
        x, y = 12 + place % columns * pitch[0], 8 + place // columns * pitch[1]
        for side, faces in enumerate(filter(None, (fronts, backs))):
            face = on_white(faces[name]).resize((width, height), Image.Resampling.LANCZOS)
            sheet.paste(face, (x + side * (width + 2), y))
        ImageDraw.Draw(sheet).text((x, y + height + 2), name, "white", fonts(13, False))
    return sheet
