"""A counter sheet, straightened and reduced to the places where its colour changes."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from hexwright.scan.arrays import Array
from hexwright.scan.pictures import put_on_white

# In pixels. At this size a counter is still some 50 across, and a printer's dots have run together.
_WORKING_SIDE = 1700
# Of 255, in any one band. A scan's noise stays below the first, and its paper within the second.
_LEAST_EDGE, _PAPER_TOLERANCE = 14, 16
# In degrees. A sheet that is laid on a scanner by hand is no further out.
_MOST_TILT, _TILT_STEP = 2.0, 0.05
# A tilt is believed if it makes the rows and columns this much sharper than they are upright.
_CLEARLY_SHARPER = 1.03
_EDGES_SAMPLED = 60_000


@dataclass(frozen=True)
class SheetEdges:
    """Each array is true or false for each pixel of the working picture."""

    upright: Array  # the colour changes from left to right
    level: Array  # it changes from top to bottom
    inked: Array  # it is not that of the paper
    scale: float  # how many of the sheet's pixels one of these is across
    tilt: float  # in degrees clockwise, by which the sheet was found turned

    def transpose(self) -> "SheetEdges":
        """With rows for columns, so that what finds columns finds rows."""
        return SheetEdges(self.level.T, self.upright.T, self.inked.T, self.scale, self.tilt)

    def to_sheet(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the working picture is on the sheet."""
        height, width = self.inked.shape
        x, y = x - width / 2, y - height / 2
        sine, cosine = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        x, y = x * cosine - y * sine, x * sine + y * cosine
        return (x + width / 2) * self.scale, (y + height / 2) * self.scale


def find_edges(sheet: Image.Image) -> SheetEdges:
    scale = max(1, max(sheet.size) / _WORKING_SIDE)
    size = max(1, round(sheet.width / scale)), max(1, round(sheet.height / scale))
    picture = put_on_white(sheet.resize(size, Image.Resampling.BOX)).filter(ImageFilter.GaussianBlur(0.6))
    paper = _find_paper(picture)
    upright, level = _mark_changes(picture)
    if tilt := _measure_tilt(upright, level):
        picture = picture.rotate(tilt, Image.Resampling.BICUBIC, fillcolor=paper)
        upright, level = _mark_changes(picture)
    inked = _differ(np.asarray(picture, np.int16), np.array(paper, np.int16)) > _PAPER_TOLERANCE
    return SheetEdges(upright, level, inked, scale, tilt)


def keep_long_lines(upright: Array, length: float) -> Array:
    """Those of the upright edges that run on for at least this many pixels."""
    span = max(2, round(length))
    if span > len(upright):
        return np.zeros_like(upright)
    totals = np.cumsum(np.pad(upright, ((1, 0), (0, 0))), axis=0, dtype=np.int16)
    begins_line = totals[span:] - totals[:-span] == span
    begun = np.cumsum(np.pad(begins_line, ((span, span - 1), (0, 0))), axis=0, dtype=np.int16)
    return np.asarray(begun[span:] > begun[:-span])


def _find_paper(picture: Image.Image) -> tuple[int, ...]:
    """The usual colour of the picture's rim."""
    pixels = np.asarray(picture)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return tuple(int(level) for level in np.median(rim, axis=0))


def _mark_changes(picture: Image.Image) -> tuple[Array, Array]:
    """The upright and the level edges. Each lies on the left, or the top, of its pixel."""
    pixels = np.asarray(picture, np.int16)
    upright = _differ(pixels[:, 1:], pixels[:, :-1]) > _LEAST_EDGE
    level = _differ(pixels[1:], pixels[:-1]) > _LEAST_EDGE
    return np.pad(upright, ((0, 0), (1, 0))), np.pad(level, ((1, 0), (0, 0)))


def _differ(one: Array, other: Array) -> Array:
    red, green, blue = np.moveaxis(np.abs(one - other), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _measure_tilt(upright: Array, level: Array) -> float:
    """The turn, in degrees clockwise, at which the edges fall into the fewest rows and columns."""
    steps = round(_MOST_TILT / _TILT_STEP)
    tilts = np.arange(-steps, steps + 1) * _TILT_STEP
    sharpness = _rate_sharpness(upright, tilts) + _rate_sharpness(level.T, -tilts)
    if sharpness.max() <= _CLEARLY_SHARPER * sharpness[steps]:
        return 0.0
    return float(tilts[sharpness.argmax()])


def _rate_sharpness(upright: Array, tilts: Array) -> Array:
    ys, xs = np.nonzero(upright)
    stride = 1 + len(xs) // _EDGES_SAMPLED
    ys, xs = ys[::stride], xs[::stride]
    ratings = []
    for slope in np.tan(np.radians(tilts)):
        columns = np.rint(xs + ys * slope + len(upright)).astype(int)
        ratings.append(np.square(np.bincount(columns)).sum())
    return np.array(ratings, float)
