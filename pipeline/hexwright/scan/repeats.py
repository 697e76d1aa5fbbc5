"""Guesses at how a picture repeats, from its autocorrelation. Whether it repeats as hexes is judged later."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Array = NDArray[Any]

# In pixels of the reduced picture.
_SHORTEST = 9
_WORKING_AREA = 1_600_000
_MOST_TILT = math.radians(6)
_MOST_STRETCH = 1.35


def repeats(image: Image.Image) -> Iterator[list[Array]]:
    """Guesses from a coarse view, then from finer ones, then from each quarter.

    A guess is two steps from a hex to its neighbours, as rows of x and y: along a line of hexes, and to the
    next line.
    """
    factor = _reduction(image.width * image.height)
    while True:
        yield from _guesses_in(_middle(image, 2048 * factor), factor, kinds=2)
        if factor == 1:
            break
        factor = max(1, round(factor / 2.5))
    # A large chart can drown a faint grid, but is seldom in every quarter.
    width, height = image.width * 3 // 5, image.height * 3 // 5
    for left, top in itertools.product((0, image.width - width), (0, image.height - height)):
        quarter = image.crop((left, top, left + width, top + height))
        yield from (guesses[:3] for guesses in _guesses_in(quarter, _reduction(width * height), kinds=1))


def _reduction(area: int) -> int:
    return max(1, round(math.sqrt(area / _WORKING_AREA)))


def _guesses_in(part: Image.Image, factor: int, kinds: int) -> Iterator[list[Array]]:
    if min(part.size) >= 4 * _SHORTEST * factor:
        for marks in itertools.islice(_marks(part.reduce(factor)), kinds):
            yield [steps * factor for steps in _guesses(_autocorrelation(marks))]


def blur(values: Array, radius: int) -> Array:
    """A box blur that wraps round."""
    for _ in range(2):
        sums = np.cumsum(np.pad(values, ((radius + 1, radius), (0, 0)), "wrap"), axis=0)
        values = (sums[2 * radius + 1 :] - sums[: -2 * radius - 1]).T / (2 * radius + 1)
    return values


def hairlines(image: Image.Image) -> Image.Image:
    """Only what is dark and a few pixels wide, on white. That leaves out most woods, roads and names."""
    grey = closed = np.asarray(image.convert("L"))
    for extreme in (np.maximum, np.minimum):
        for axis in (0, 0, 1, 1):
            closed = extreme(closed, extreme(np.roll(closed, 1, axis), np.roll(closed, -1, axis)))
    return Image.fromarray(255 - (closed - grey)).convert("RGB")


def _middle(image: Image.Image, most: int) -> Image.Image:
    left, top = max(0, (image.width - most) // 2), max(0, (image.height - most) // 2)
    return image.crop((left, top, image.width - left, image.height - top)) if left or top else image


def _marks(view: Image.Image) -> Iterator[Array]:
    """Fine detail, with faint and bold made alike: by its darkness, then by its strength in any colour."""
    detail = np.asarray(view, np.float32) - np.asarray(view.filter(ImageFilter.GaussianBlur(2.5)))
    for marks in (detail @ np.array([0.3, 0.5, 0.2], np.float32), np.abs(detail) @ np.ones(3, np.float32)):
        yield marks / (blur(np.abs(marks), 12) + np.abs(marks) / 2 + 1.5)


def _autocorrelation(marks: Array) -> Array:
    """Its middle is no shift. The spectrum is levelled first, so that only what repeats stands out."""
    height, width = marks.shape
    shape = (_fast_length(height * 1.25), _fast_length(width * 1.25))
    window = np.sqrt(np.outer(np.hanning(height + 2)[1:-1], np.hanning(width + 2)[1:-1]))
    spectrum = np.fft.rfft2(((marks - marks.mean()) * window).astype(np.float32), shape)
    power = np.abs(spectrum) ** 2
    power += power.mean() * 1e-3 + 1e-9
    level = np.exp(blur(np.log(power), 16))
    peaks = np.sqrt(np.maximum(power / level - 4, 0))
    rows, columns = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])
    peaks = (peaks - blur(peaks, min(shape) // 16)) * np.exp(-(rows**2 + columns**2) / 0.08)
    return np.fft.fftshift(np.fft.irfft2(peaks.astype(np.float32), shape))


def _fast_length(least: float) -> int:
    return min(odd << max(1, math.ceil(math.log2(least / odd))) for odd in (1, 3, 5, 9, 15))


def _guesses(likeness: Array) -> list[Array]:
    """Pairs of peaks that, with their difference, make a nearly regular triangle with an upright side."""
    shifts = _peaks(likeness)
    middle = np.array(likeness.shape[::-1]) // 2
    found = []
    for axis in (0, 1):
        along = shifts[np.abs(shifts[:, 1 - axis]) <= shifts[:, axis] * math.tan(_MOST_TILT) + 1]
        for first in along[:60]:
            length = math.hypot(*first)
            ahead = shifts @ first / length**2
            aside = shifts @ (first[::-1] * (1, -1)) / length**2 / (math.sqrt(3) / 2)
            fits = (np.abs(ahead - 0.5) < 0.04 + 1 / length) & (aside > 1 / _MOST_STRETCH)
            for second in shifts[fits & (aside < _MOST_STRETCH)][:2]:
                corners = (np.array([first, second, second - first]) + middle) % likeness.shape[::-1]
                weakest = likeness[corners[:, 1], corners[:, 0]].min()
                found.append((float(weakest), length, np.array([first, second], float)))
    found.sort(key=lambda guess: -guess[0])
    # Every multiple of a repeat is as good a peak, and the squares of a chart have many.
    shortest = sorted((g for g in found if g[0] > max(0.3 * found[0][0], 0)), key=lambda guess: guess[1])[:2]
    chosen = [_sharpened(likeness, steps) for *_, steps in shortest]
    for strength, _, steps in found[:60]:
        if len(chosen) == 6 or strength <= 0:
            break
        if not any(steps is short for *_, short in shortest) and not _is_multiple(likeness, steps, strength):
            sharp = _sharpened(likeness, steps)
            if all(np.abs(sharp - other).max() > 0.3 for other in chosen):
                chosen.append(sharp)
    return chosen


def _is_multiple(likeness: Array, steps: Array, strength: float) -> bool:
    middle = np.array(likeness.shape[::-1]) // 2
    around = np.mgrid[-1:2, -1:2].reshape(2, -1).T
    for parts in (2, 3, 5, 7):
        for way in [(0, 1), *((1, second) for second in range(parts))]:
            shares = (np.outer(range(1, parts), way) / parts + 0.5) % 1 - 0.5
            x, y = ((np.rint(shares @ steps).astype(int)[:, None] + around + middle) % (2 * middle)).T
            if likeness[y, x].max(axis=0).min() > 0.75 * strength:
                return True
    return False


def _peaks(likeness: Array) -> Array:
    """The shifts at local maxima, strongest first, with a lead for short ones."""
    inner = likeness[1:-1, 1:-1]
    highest = inner > 2.5 * likeness.std()
    for row in range(3):
        for column in range(3):
            highest &= inner >= likeness[row : row + inner.shape[0], column : column + inner.shape[1]]
    shifts = np.argwhere(highest)[:, ::-1] + 1 - np.array(likeness.shape[::-1]) // 2
    lengths = np.hypot(*shifts.T)
    order = np.argsort(-inner[highest] / (lengths + 30) ** 0.3, kind="stable")
    return np.asarray(shifts[order[lengths[order] >= _SHORTEST]][:1500])


def _sharpened(likeness: Array, steps: Array) -> Array:
    """A peak many hexes away tells the steps that many times more exactly."""
    middle = np.array(likeness.shape[::-1]) // 2
    counts, shifts = [np.eye(2)[0] / 4, np.eye(2)[1] / 4], [steps[0] / 4, steps[1] / 4]
    reach = max(2, round(math.hypot(*steps[0]) * 0.06))
    least = 3 * likeness[::3, ::3].std()
    for times in (1, 2, 3, 5, 8, 13, 21, 34, 55):
        for count in times * np.array([(1, 0), (0, 1), (-1, 1)]):
            x, y = np.rint(count @ steps).astype(int) + middle
            if (np.abs(count @ steps) + reach + 2 > middle * 0.8).any():
                continue
            near = likeness[y - reach : y + reach + 1, x - reach : x + reach + 1]
            if near.max() > least:
                counts.append(count)
                shifts.append(summit(near)[::-1] + np.array([x, y]) - reach - middle)
        steps = np.linalg.lstsq(np.array(counts), np.array(shifts), rcond=None)[0]
    return steps


def summit(values: Array) -> Array:
    """The row and column of the maximum, between samples. The edges wrap round."""
    row, column = np.unravel_index(values.argmax(), values.shape)
    place = []
    for line, index in ((values[:, column], row), (values[row], column)):
        before, top, after = line[index - 1], line[index], line[(index + 1) % len(line)]
        place.append(index + (after - before) / (2 * (2 * top - before - after) + 1e-12))
    return np.array(place)
