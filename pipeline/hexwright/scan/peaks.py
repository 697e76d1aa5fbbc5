"""From the peaks of an autocorrelation to the steps between hexes.

An autocorrelation tells how like itself a picture is at each shift, so it has a peak wherever the picture
repeats. It is indexed by y and then x, and its middle is no shift. A shift is an x and a y.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexwright.board.lattice import REGULAR
from hexwright.scan.arrays import Array, list_grid_points, locate_summit

# In pixels of the view. Anything that repeats more closely is a texture.
SHORTEST_STEP = 9
# Both are a little more than the manual promises.
_MOST_TILT = math.radians(6)
_MOST_STRETCH = 1.35
# How far from half way along the first step the second may end, as a share of the first.
_MOST_SKEW = 0.04

# In standard deviations: how high a peak must be to start a guess, and to sharpen one.
_PEAK_HEIGHT, _FAR_PEAK_HEIGHT = 2.5, 3
# These bound the time that is spent on a picture with a great many peaks.
_MOST_PEAKS, _MOST_FIRST_STEPS, _MOST_TRIANGLES, _MOST_GUESSES = 1500, 60, 60, 6
# The two shortest triangles that have this share of the best one's strength are always tried.
_FAIR_STRENGTH = 0.3
# Steps are a multiple of shorter ones, if the peaks between have this share of their strength.
_LESSER_STRENGTH = 0.75
# In pixels. Two guesses that differ by no more than this are one.
_SAME_GUESS = 0.3

# How many hexes away a peak is looked for. Each finding makes the steps exact enough for the next.
_DISTANCES = (1, 2, 3, 5, 8, 13, 21, 34, 55)
_DIRECTIONS = np.array([(1, 0), (0, 1), (-1, 1)])
# How far from its expected place such a peak may be, as a share of a step.
_SEARCH_REACH = 0.06
# Beyond this share of the way to the edge, too little of the picture overlaps itself.
_FARTHEST_SHIFT = 0.8


class _Triangle(NamedTuple):
    """Two peaks that may be the steps between hexes."""

    strength: float  # of the weakest of the two and their difference
    length: float  # of the first step
    steps: Array


def choose_steps(correlation: Array) -> list[Array]:
    """A few guesses at the steps between hexes: the shortest that are fairly strong, then the strongest."""
    triangles = sorted(_find_triangles(correlation), key=lambda triangle: -triangle.strength)
    if not triangles:
        return []

    # Every multiple of a repeat is as good a peak, and the squares of a chart have many.
    fair = max(_FAIR_STRENGTH * triangles[0].strength, 0)
    strong = [triangle for triangle in triangles if triangle.strength > fair]
    shortest = sorted(strong, key=lambda triangle: triangle.length)[:2]
    guesses = [_sharpen(correlation, triangle.steps) for triangle in shortest]

    for triangle in triangles[:_MOST_TRIANGLES]:
        if len(guesses) == _MOST_GUESSES or triangle.strength <= 0:
            break
        is_taken = any(triangle is taken for taken in shortest)
        if is_taken or _is_multiple(correlation, triangle):
            continue
        steps = _sharpen(correlation, triangle.steps)
        if all(np.abs(steps - guess).max() > _SAME_GUESS for guess in guesses):
            guesses.append(steps)
    return guesses


def _get_size(correlation: Array) -> Array:
    """The width and height, in the order of a shift's x and y."""
    height, width = correlation.shape
    return np.array([width, height])


def _find_peaks(correlation: Array) -> Array:
    """The shifts at local maxima, the strongest first. A short shift counts as somewhat stronger."""
    inner = correlation[1:-1, 1:-1]
    height, width = inner.shape
    is_peak = inner > _PEAK_HEIGHT * correlation.std()
    for top, left in itertools.product(range(3), repeat=2):
        is_peak &= inner >= correlation[top : top + height, left : left + width]

    places = np.fliplr(np.argwhere(is_peak)) + 1
    shifts = places - _get_size(correlation) // 2
    lengths = np.hypot(*shifts.T)
    merits = inner[is_peak] / (lengths + 30) ** 0.3
    order = np.argsort(-merits, kind="stable")
    long_enough = order[lengths[order] >= SHORTEST_STEP]
    return np.asarray(shifts[long_enough][:_MOST_PEAKS])


def _find_triangles(correlation: Array) -> Iterator[_Triangle]:
    """Pairs of peaks that make a nearly regular triangle, whose first side runs across or down."""
    shifts = _find_peaks(correlation)
    size = _get_size(correlation)
    x, y = shifts.T
    for along, aside in ((x, y), (y, x)):
        upright = shifts[np.abs(aside) <= along * math.tan(_MOST_TILT) + 1]
        for first in upright[:_MOST_FIRST_STEPS]:
            for second in _find_second_steps(first, shifts)[:2]:
                sides = np.array([first, second, second - first])
                columns, rows = ((sides + size // 2) % size).T
                weakest = float(correlation[rows, columns].min())
                yield _Triangle(weakest, math.hypot(*first), np.array([first, second], float))


def _find_second_steps(first: Array, shifts: Array) -> Array:
    """The shifts that lead about 60 degrees round from `first`, and about as far."""
    x, y = first
    length = math.hypot(x, y)
    # In a regular grid, `ahead` is a half and `stretch` is 1.
    ahead = shifts @ first / length**2
    stretch = shifts @ np.array([y, -x]) / length**2 / REGULAR
    is_half_way = np.abs(ahead - 0.5) < _MOST_SKEW + 1 / length
    return np.asarray(shifts[is_half_way & (stretch > 1 / _MOST_STRETCH) & (stretch < _MOST_STRETCH)])


def _is_multiple(correlation: Array, triangle: _Triangle) -> bool:
    """Whether the triangle's steps span several repeats of something smaller.

    They do if there are peaks at each half, third, fifth or seventh of the way to some other hex.
    """
    middle = _get_size(correlation) // 2
    leeway = list_grid_points(slice(-1, 2), slice(-1, 2))
    for parts in (2, 3, 5, 7):
        directions = [(0, 1)] + [(1, second) for second in range(parts)]
        for direction in directions:
            fractions = np.outer(range(1, parts), direction) / parts
            nearest_alike = (fractions + 0.5) % 1 - 0.5
            shifts = np.rint(nearest_alike @ triangle.steps).astype(int)
            columns, rows = ((shifts[:, None] + leeway + middle) % (2 * middle)).T
            heights = correlation[rows, columns].max(axis=0)
            if heights.min() > _LESSER_STRENGTH * triangle.strength:
                return True
    return False


def _sharpen(correlation: Array, steps: Array) -> Array:
    """The steps made more exact, by fitting them to distant peaks.

    An error of a pixel in a peak that is ten hexes away is only a tenth of a pixel in the step.
    """
    middle = _get_size(correlation) // 2
    reach = max(2, round(math.hypot(*steps[0]) * _SEARCH_REACH))
    least_height = _FAR_PEAK_HEIGHT * correlation[::3, ::3].std()
    # The guess itself counts for a little, so that there is an answer even if no peak is found.
    counts, shifts = list(np.eye(2) / 4), list(steps / 4)
    for distance in _DISTANCES:
        for count in distance * _DIRECTIONS:
            expected = count @ steps
            if (np.abs(expected) + reach + 2 > middle * _FARTHEST_SHIFT).any():
                continue
            x, y = np.rint(expected).astype(int) + middle
            window = correlation[y - reach : y + reach + 1, x - reach : x + reach + 1]
            if window.max() > least_height:
                row, column = locate_summit(window)
                counts.append(count)
                shifts.append(np.array([column + x, row + y]) - reach - middle)
        steps, *_ = np.linalg.lstsq(np.array(counts), np.array(shifts), rcond=None)
    return steps
