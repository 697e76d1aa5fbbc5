"""One repeat of a picture, averaged over many, and how much it looks like a hex.

A cell is sampled along the two steps between hexes. They are 60 degrees apart, so turning a hex is exact.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from hexwright.scan.repeats import Array, summit

SAMPLES = 36
_MARGIN = 6

# An outline must stand out from chance and from all else that repeats: doubly so, unless it is symmetrical.
_OVER_CHANCE = 2
_OVER_ALL = 0.7
_SYMMETRY = 0.45

Offset = tuple[int, int]
# Ink shows the faintest lines. Edges also show lines that differ only in hue, and hexes with no lines.
Mark = Literal["ink", "edge"]


def _turns(u: int, v: int) -> list[Offset]:
    return [(u, v), (-v, u + v), (-u - v, u), (-u, -v), (v, -u - v), (u + v, -u)]


# From a hex's centre. One side runs from the corner (12, 12) to (-12, 24), and the rest are its turns.
_CORNERS = _turns(12, 12)
_SIDES = list(zip(*(_turns(12 - 2 * t, 12 + t) for t in range(1, 12)), strict=True))
_BESIDE = list(zip(*(_turns(12 - 2 * t, 12 + t + d) for t in range(2, 11) for d in (-4, 4)), strict=True))
# A straight line through a corner would cross one of these, but no hexside does.
_INSIDE_CORNERS = [turn for u, v in ((9, 9), (7, 12), (12, 7), (8, 11), (11, 8)) for turn in _turns(u, v)]


class Likeness(NamedTuple):
    strength: float  # of the hex's outline in the average cell
    certainty: float  # that, over what chance would give
    centre: Array  # in steps from the cell's origin
    mark: Mark
    sign: int  # -1 for light ink on a dark ground
    corners_only: bool


def cells(image: Image.Image, origins: Array, steps: Array, mark: Mark) -> Array:
    """How strongly marked each sample is, by origin and along each step. `image` is grey for "ink"."""
    size, (down, across) = SAMPLES + 2 * _MARGIN, steps / SAMPLES
    patches = [
        np.atleast_3d(
            np.asarray(
                image.transform(
                    (size, size),
                    Image.Transform.AFFINE,
                    (across[0], down[0], x, across[1], down[1], y),
                    Image.Resampling.BILINEAR,
                )
            )
        )
        for x, y in origins - (down + across) * (_MARGIN + 0.5)
    ]
    colours = np.moveaxis(np.stack(patches), 3, 0).astype(np.float32, order="C")
    near = _smooth(colours, 1)
    detail = _smooth(_smooth(near, 1), 2) - (colours + near) / 2
    if mark == "edge":
        slope = sum((np.roll(near, way, (2, 3)) - near) ** 2 for way in _turns(1, 0))
        detail = np.sqrt((detail**2 + slope / 4).mean(axis=0, keepdims=True))
    marks = detail[0, :, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    # Bold print counts for little more than faint, and a busy cell for no more than a plain one.
    usual = np.median(np.abs(marks[:, ::3, ::3]), axis=(1, 2), keepdims=True)
    marks = marks / (np.abs(marks) / 2 + 1.5 * usual + 0.7)
    return np.asarray(marks - marks.mean(axis=(1, 2), keepdims=True))


def likenesses(marks: Array, mark: Mark) -> Iterator[Likeness]:
    """The ways in which the average of `marks` is a hex."""
    # What two halves of the cells have in common is the pattern, and the rest is chance.
    one, other = marks[::2].mean(axis=0), marks[1::2].mean(axis=0)
    if repeats_within(one, other, 0.8):
        return
    cell = (one + other) / 2
    chance, spread = (one - other).std() / 2 + 1e-3, cell.std() + 1e-3
    for sign in (1, -1) if mark == "ink" else (1,):
        for corners_only, fit in ((False, _sides(sign * cell)), (True, _corners(sign * cell) / 2)):
            strength, centre = float(fit.max()), np.array(np.unravel_index(fit.argmax(), fit.shape))
            if corners_only and strength > 0:
                # A dot in each hex passes for a corner, but the arms of true corners lie along the sides.
                along = np.where(fit >= 0.4 * strength, fit + _along_sides(sign * cell), -np.inf)
                centre = np.array(np.unravel_index(along.argmax(), fit.shape))
            symmetry = _symmetry(one, other, centre)
            if strength > max(_OVER_CHANCE * chance, _OVER_ALL * spread * (1 if symmetry > _SYMMETRY else 2)):
                yield Likeness(strength, strength / chance, centre / SAMPLES, mark, sign, corners_only)


def centre_shift(cell: Array, corners_only: bool) -> Array:
    """How far the hex in a cell is from its middle, in steps, if that is not far."""
    near = slice(SAMPLES // 2 - 3, SAMPLES // 2 + 4)
    return np.asarray((summit(correlate(cell, _outline(corners_only))[near, near]) - 3) / SAMPLES)


def plainness(marks: Array, corners_only: bool) -> Array:
    """How plainly a hex is printed in the middle of each cell, going by its faintest part."""

    def mean(offsets: Sequence[Offset]) -> Array:
        u, v = np.array(offsets).T + SAMPLES // 2
        return np.asarray(marks[:, u % SAMPLES, v % SAMPLES].mean(axis=1))

    # A cell holds two of its hex's own corners, and half of the sides that meet at each.
    if corners_only:
        return np.asarray(np.minimum(mean([(12, 12)]), mean([(-12, -12)])) - mean(_INSIDE_CORNERS))
    parts = []
    for sign, order in itertools.product((1, -1), repeat=2):
        lines = {
            aside: mean([(sign * (12 - 2 * t), sign * (12 + t + aside))[::order] for t in range(5)])  # type: ignore[misc]
            for aside in (-4, -1, 0, 1)
        }
        parts.append(np.max([lines[-1], lines[0], lines[1]], axis=0) - np.maximum(lines[-4], 0) / 2)
    return np.asarray(np.min(parts, axis=0))


def _smooth(values: Array, reach: int) -> Array:
    """Alike in all six directions."""
    for way in ((reach, 0), (0, -reach), (-reach, reach)):
        values = values + np.roll(values, way, (-2, -1))
    return values / 8


def _at(cell: Array, offsets: Sequence[Offset]) -> Array:
    """The cell's value at each offset from every possible centre."""
    return np.stack([np.roll(cell, (-u, -v), (0, 1)) for u, v in offsets])


def _sides(cell: Array) -> Array:
    """A hex is only as plain as its faintest half side."""
    halves = [
        _at(cell, side[start : start + 6]).mean(axis=0)
        - _at(cell, beside[start * 8 // 5 :][:10]).mean(axis=0)
        for side, beside in zip(_SIDES[:3], _BESIDE[:3], strict=True)
        for start in (0, 5)
    ]
    return np.asarray(np.min(halves, axis=0))


def _corners(cell: Array) -> Array:
    return np.asarray(_at(cell, _CORNERS[:2]).min(axis=0) - _at(cell, _INSIDE_CORNERS).max(axis=0))


def _along_sides(cell: Array) -> Array:
    """Marks that leave the corners along the sides, less those that leave them towards the centre."""
    arms = [offset for side in _SIDES for offset in side[:2] + side[-2:]]
    return np.asarray(_at(cell, arms).mean(axis=0) - _at(cell, _turns(11, 11) + _turns(10, 10)).mean(axis=0))


def _symmetry(one: Array, other: Array, centre: Array) -> float:
    """How much of the pattern along the outline is the same when turned. That of brickwork is not."""
    rim = [(12 - 2 * t, 12 + t + d) for t in range(12) for d in range(-3, 4)]
    u, v = ((np.array([_turns(*offset) for offset in rim]) + centre) % SAMPLES).T
    first, second = one[u, v] - one[u, v].mean(), other[u, v] - other[u, v].mean()
    return float((first.mean(axis=0) * second.mean(axis=0)).mean() / max((first * second).mean(), 1e-9))


def repeats_within(one: Array, other: Array, share: float) -> bool:
    """Whether the cell holds several repeats of something smaller, such as squares or lesser hexes."""
    alike = correlate(one - one.mean(), other - other.mean())
    shift = np.abs(np.fft.fftfreq(SAMPLES))
    return bool(alike[np.maximum.outer(shift, shift) > 0.15].max() > share * alike[0, 0])


def correlate(cells: Array, pattern: Array) -> Array:
    """How well `pattern` matches each cell, at every shift."""
    return np.fft.irfft2(np.fft.rfft2(cells) * np.fft.rfft2(pattern).conj())


@functools.cache
def _outline(corners_only: bool) -> Array:
    outline = np.zeros((SAMPLES, SAMPLES))
    for u, v in _CORNERS + ([] if corners_only else [offset for side in _SIDES for offset in side]):
        outline[u, v] = 1
    outline = _smooth(_smooth(outline, 1), 1)
    return np.asarray(outline - outline.mean())
