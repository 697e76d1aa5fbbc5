"""Cutting a sheet of counters into one image for each."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from hexwright.findings import CallError
from hexwright.scan.counters import FoundCounter
from hexwright.scan.pictures import Fonts, encode_picture, put_on_white

# In pixels. Anything smaller comes of a mistake in the options.
_SMALLEST_COUNTER = 8
# Counters whose sides differ by more than this share look oblong.
_NEARLY_SQUARE = 0.05

# The proof, in pixels: a counter's longer side, the room for its name, and the gaps.
_PROOF_FACE, _NAME_WIDTH, _NAME_HEIGHT = 72, 60, 26
_FACE_GAP, _COUNTER_GAP, _PROOF_TOP = 2, 12, 8


class SheetMargins(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def mirror(self) -> "SheetMargins":
        return self._replace(left=self.right, right=self.left)


class CounterSpacing(NamedTuple):
    """The counters across a sheet, or down it. A gutter follows every `group` of them."""

    counters: int
    gutter: int = 0  # the gap between two groups, in pixels
    group: int = 1

    def divide(self, length: int, before: int, after: int, mirrored: bool = False) -> list[tuple[int, int]]:
        """Where each counter starts and ends, in `length` pixels with the margins `before` and `after`.

        All have one size, in whole pixels. With `mirrored`, the first counter is at the far end.
        """
        gutters = (self.counters - 1) // self.group
        exact_size = (length - before - after - gutters * self.gutter) / self.counters
        if exact_size < _SMALLEST_COUNTER:
            raise CallError(
                f"{self.counters} counters do not fit in {length} pixels with these margins and gutters"
            )
        exact_starts = [i * exact_size + i // self.group * self.gutter for i in range(self.counters)]
        if mirrored:
            last = max(exact_starts)
            exact_starts = [last - start for start in exact_starts]

        # Each is rounded by itself, so that the errors do not add up along the sheet.
        size = math.floor(exact_size)
        spans = []
        for exact_start in exact_starts:
            start = before + round(exact_start + (exact_size - size) / 2)
            spans.append((start, start + size))
        return spans


class CounterSheetLayout(NamedTuple):
    across: CounterSpacing
    down: CounterSpacing
    margins: SheetMargins
    mirrored: bool = False  # whether columns are counted from the right

    def turn_over(self, mirrored: bool, margins: SheetMargins | None) -> "CounterSheetLayout":
        """The layout of the sheet's other side. Its margins follow from these, unless they are given."""
        if margins is None:
            margins = self.margins.mirror() if mirrored else self.margins
        return self._replace(margins=margins, mirrored=mirrored)


@dataclass(frozen=True)
class CutCounters:
    """The faces of a sheet's counters, by row and column, as in r01-c02."""

    fronts: Mapping[str, Image.Image]
    backs: Mapping[str, Image.Image] = field(default_factory=dict)  # of those that have one

    def add_backs(self, backs: Mapping[str, Image.Image]) -> "CutCounters":
        """The counters with these backs, brought to the size of their fronts."""
        return replace(self, backs={name: face.resize(self.size) for name, face in backs.items()})

    @property
    def size(self) -> tuple[int, int]:
        return next(iter(self.fronts.values())).size

    @property
    def are_square(self) -> bool:
        width, height = self.size
        return abs(width / height - 1) <= _NEARLY_SQUARE

    def encode_files(self, folder: Path, stem: str, proof: Path, fonts: Fonts) -> dict[Path, bytes]:
        """By path, a PNG for each face, named after `stem`, and the proof: one picture of them all."""
        images = {}
        for name, face in self.fronts.items():
            images[folder / f"{stem}-{name}.png"] = face
        for name, face in self.backs.items():
            images[folder / f"{stem}-{name}-back.png"] = face
        images[proof] = self._draw_proof(fonts)
        return {path: encode_picture(image, path) for path, image in images.items()}

    def _draw_proof(self, fonts: Fonts) -> Image.Image:
        """Each front with its back beside it, spaced out so that a bad cut shows."""
        width, height = (max(1, round(side * _PROOF_FACE / max(self.size))) for side in self.size)
        sides = [self.fronts, self.backs] if self.backs else [self.fronts]
        column_width = max(_NAME_WIDTH, (width + _FACE_GAP) * len(sides)) + _COUNTER_GAP
        row_height = height + _NAME_HEIGHT
        places = {name: _read_place(name) for name in self.fronts}
        rows, columns = (max(numbers) + 1 for numbers in zip(*places.values(), strict=True))
        proof_size = (columns * column_width + _COUNTER_GAP, rows * row_height + _PROOF_TOP)
        proof = Image.new("RGB", proof_size, "#444")
        draw = ImageDraw.Draw(proof)
        for name, (row, column) in places.items():
            x, y = _COUNTER_GAP + column * column_width, _PROOF_TOP + row * row_height
            for side, faces in enumerate(sides):
                if name not in faces:
                    continue
                shown = put_on_white(faces[name]).resize((width, height), Image.Resampling.LANCZOS)
                proof.paste(shown, (x + side * (width + _FACE_GAP), y))
            draw.text((x, y + height + _FACE_GAP), name, "white", fonts(13, bold=False))
        return proof


def _read_place(name: str) -> tuple[int, int]:
    """The row and column, from 0, in a name such as r01-c02."""
    row, column = name.removeprefix("r").split("-c")
    return int(row) - 1, int(column) - 1


def crop_counters(sheet: Image.Image, counters: Iterable[FoundCounter]) -> dict[str, Image.Image]:
    """Each counter's face, by row and column, as in r01-c02."""
    return {counter.name: sheet.crop(counter.box) for counter in counters}


def drop_margins(sheet: Image.Image, margins: SheetMargins) -> Image.Image:
    """The part of the sheet within the margins. Raises CallError if they leave no room for a counter."""
    right, bottom = sheet.width - margins.right, sheet.height - margins.bottom
    if min(right - margins.left, bottom - margins.top) < _SMALLEST_COUNTER:
        raise CallError(f"these margins leave nothing of a sheet of {sheet.width} by {sheet.height} pixels")
    return sheet.crop((margins.left, margins.top, right, bottom))


def cut_sheet(sheet: Image.Image, layout: CounterSheetLayout) -> dict[str, Image.Image]:
    """Each counter's face, by row and column, as in r01-c02."""
    margins = layout.margins
    columns = layout.across.divide(sheet.width, margins.left, margins.right, layout.mirrored)
    rows = layout.down.divide(sheet.height, margins.top, margins.bottom)
    counters = []
    for row, (top, bottom) in enumerate(rows, 1):
        for column, (left, right) in enumerate(columns, 1):
            counters.append(FoundCounter(row, column, (left, top, right, bottom)))
    return crop_counters(sheet, counters)
