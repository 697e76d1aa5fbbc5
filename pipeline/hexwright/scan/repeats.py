"""Guesses at how a picture repeats, from its autocorrelation. Whether it repeats as hexes is judged later.

A guess is the two steps from a hex to its neighbours, as rows of x and y: first along a line of hexes, then
to the next line.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFilter

from hexwright.scan.arrays import Array, box_blur
from hexwright.scan.peaks import SHORTEST_STEP, choose_steps

# A picture is reduced to about this many pixels for the first look, since the transforms are slow.
_WORKING_AREA = 1_600_000
# A finer view takes in only the middle, and is at most this many pixels a side.
_WIDEST_VIEW = 2048
# How many times finer each view is than the last.
_ZOOM = 2.5
# A view must be this many steps wide for anything to be seen to repeat.
_FEWEST_REPEATS = 4
# The corners are a last resort, so only their best guesses are worth trying.
_GUESSES_PER_CORNER = 3

# In pixels of the view: print that is finer than the first is detail, and is compared with all that lies
# within the second.
_DETAIL_RADIUS, _SURROUNDINGS_RADIUS = 2.5, 12
_DARKNESS_OF_RGB = np.array([0.3, 0.5, 0.2], np.float32)
# In levels of grey. It keeps the grain of blank paper from being raised to the strength of print.
_PAPER_GRAIN = 1.5

# The view is padded by a quarter, so that one edge does not pass for a repeat of the other.
_PADDING = 1.25
# A frequency is a peak of the spectrum if it has this many times the power of those within this radius.
_PEAK_POWER, _LEVEL_RADIUS = 4, 16
# A squared frequency, past which peaks fade out. The finest ones come from JPEG and halftone screens.
_FADE_FREQUENCY = 0.08


def guess_steps(image: Image.Image) -> Iterator[list[Array]]:
    """Rounds of guesses: from a coarse view, then from finer ones, then from each corner.

    A view is a part of the picture, reduced. Each round is worked out only when it is asked for.
    """
    reduction = _choose_reduction(image.width * image.height)
    while True:
        yield from _guess_from_view(_crop_middle(image, _WIDEST_VIEW * reduction), reduction)
        if reduction == 1:
            break
        reduction = max(1, round(reduction / _ZOOM))

    # A large chart can drown a faint grid, but is seldom in every corner.
    width, height = image.width * 3 // 5, image.height * 3 // 5
    for left, top in itertools.product((0, image.width - width), (0, image.height - height)):
        corner = image.crop((left, top, left + width, top + height))
        by_darkness = next(_guess_from_view(corner, _choose_reduction(width * height)), None)
        if by_darkness is not None:
            yield by_darkness[:_GUESSES_PER_CORNER]


def _choose_reduction(area: int) -> int:
    """The whole factor by which to shrink each side, to bring this many pixels near the working area."""
    return max(1, round(math.sqrt(area / _WORKING_AREA)))


def _crop_middle(image: Image.Image, longest_side: int) -> Image.Image:
    left = max(0, (image.width - longest_side) // 2)
    top = max(0, (image.height - longest_side) // 2)
    if left == top == 0:
        return image
    return image.crop((left, top, image.width - left, image.height - top))


def _guess_from_view(part: Image.Image, reduction: int) -> Iterator[list[Array]]:
    """A round of guesses for each kind of detail, in pixels of the unreduced picture."""
    if min(part.size) < _FEWEST_REPEATS * SHORTEST_STEP * reduction:
        return
    for detail in _extract_detail(part.reduce(reduction)):
        yield [steps * reduction for steps in choose_steps(_autocorrelate(detail))]


def _extract_detail(view: Image.Image) -> Iterator[Array]:
    """Fine detail, with faint and bold made alike: by its darkness, then by its strength in any colour."""
    detail = np.asarray(view, np.float32) - np.asarray(view.filter(ImageFilter.GaussianBlur(_DETAIL_RADIUS)))
    yield _even_out(detail @ _DARKNESS_OF_RGB)
    yield _even_out(np.abs(detail) @ np.ones(3, np.float32))


def _even_out(detail: Array) -> Array:
    """The detail, scaled by how busy its surroundings are, so that faint print counts nearly as bold."""
    strength = np.abs(detail)
    return np.asarray(detail / (box_blur(strength, _SURROUNDINGS_RADIUS) + strength / 2 + _PAPER_GRAIN))


def _autocorrelate(detail: Array) -> Array:
    """How like itself the detail is at each shift. The middle of the result is no shift."""
    height, width = detail.shape
    padded = (_round_up_for_fft(height * _PADDING), _round_up_for_fft(width * _PADDING))
    window = np.sqrt(np.outer(_taper(height), _taper(width)))
    spectrum = np.fft.rfft2(((detail - detail.mean()) * window).astype(np.float32), padded)
    peaks = _keep_peaks(np.abs(spectrum) ** 2, *padded)
    return np.fft.fftshift(np.fft.irfft2(peaks.astype(np.float32), padded))


def _keep_peaks(power: Array, height: int, width: int) -> Array:
    """How far each frequency stands out from those around it, which leaves only what repeats."""
    power += power.mean() * 1e-3 + 1e-9  # nothing may be 0, whose logarithm is infinite
    level = np.exp(box_blur(np.log(power), _LEVEL_RADIUS))
    peaks = np.sqrt(np.maximum(power / level - _PEAK_POWER, 0))
    background = box_blur(peaks, min(height, width) // 16)
    down, across = np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width)
    return np.asarray((peaks - background) * np.exp(-(down**2 + across**2) / _FADE_FREQUENCY))


def _taper(length: int) -> Array:
    """A Hann window, without the zero at each end."""
    return np.hanning(length + 2)[1:-1]


def _round_up_for_fft(least: float) -> int:
    """The next length that is a power of two times a small odd number, since those transform quickly."""
    lengths = []
    for odd in (1, 3, 5, 9, 15):
        doublings = max(1, math.ceil(math.log2(least / odd)))
        lengths.append(odd << doublings)
    return min(lengths)
