"""Operations on arrays of samples. All of them treat an array as wrapping round at its edges."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def box_blur(values: Array, radius: int) -> Array:
    """Each value as the mean of the square around it."""
    width = 2 * radius + 1
    # Each pass blurs down the columns and then transposes, so the second blurs along the rows.
    for _ in range(2):
        sums = np.cumsum(np.pad(values, ((radius + 1, radius), (0, 0)), "wrap"), axis=0)
        values = (sums[width:] - sums[:-width]).T / width
    return values


def correlate(cells: Array, pattern: Array) -> Array:
    """How well `pattern` matches each cell, at every shift."""
    return np.fft.irfft2(np.fft.rfft2(cells) * np.fft.rfft2(pattern).conj())


def locate_maximum(values: Array) -> Array:
    """The row and column of the greatest value."""
    return np.array(np.unravel_index(values.argmax(), values.shape))


def locate_summit(values: Array) -> Array:
    """The row and column of the maximum, to a fraction of a sample."""
    row, column = locate_maximum(values)
    return np.array([_fit_parabola(values[:, column], row), _fit_parabola(values[row], column)])


def list_grid_points(rows: slice, columns: slice) -> Array:
    """Every pair of a number from `rows` and one from `columns`, a pair to a row."""
    return np.asarray(np.mgrid[rows, columns].reshape(2, -1).T)


def _fit_parabola(line: Array, index: int) -> Any:
    """Where the parabola through a sample and its two neighbours is highest."""
    before, top, after = line[index - 1], line[index], line[(index + 1) % len(line)]
    curvature = 2 * top - before - after
    return index + (after - before) / (2 * curvature + 1e-12)
