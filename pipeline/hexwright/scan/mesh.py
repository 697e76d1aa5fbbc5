"""A grid that may be tilted, and the cells of a scan that lie under it."""

import functools
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.scan.arrays import Array, list_grid_points
from hexwright.scan.cells import SAMPLES, MarkKind, sample_cells
from hexwright.scan.hex_likeness import HexStyle

# A scan is reduced until it has about this many pixels to a sample, or thin lines would fall between them.
_PIXELS_PER_SAMPLE = 1.2


class Mesh(NamedTuple):
    """A grid that may be tilted. A hex is known by its counts: how many of each step lead to it."""

    origin: Array  # the pixel from which steps are counted
    steps: Array  # rows of x and y: along a line of hexes, and to the next line

    @property
    def spacing(self) -> float:
        along_line, _ = self.steps
        return math.hypot(*along_line)

    def to_pixels(self, counts: Array) -> Array:
        return np.asarray(self.origin + counts @ self.steps)

    def list_hexes(self, size: tuple[int, int], most: int | None = None) -> Array:
        """The counts of the hexes whose centres are on a picture, or of `most` of them.

        They are shuffled, the same way each time, so that any slice is spread over the whole picture.
        """
        width, height = size
        corners = np.array([(0, 0), (width, 0), (0, height), (width, height)])
        corner_counts = (corners - self.origin) @ np.linalg.inv(self.steps)
        lowest = np.floor(corner_counts.min(axis=0)).astype(int)
        highest = np.ceil(corner_counts.max(axis=0)).astype(int)
        counts = list_grid_points(*map(slice, lowest, highest + 1))
        counts = counts[self._is_within(counts, size)]
        return counts[np.random.default_rng(0).permutation(len(counts))[:most]]

    def list_whole_cells(self, size: tuple[int, int], most: int) -> Array:
        """The counts of up to `most` cells that lie wholly on a picture, whose edge would pass for print."""
        # More are drawn than are wanted, since those at the edge are then dropped.
        counts = self.list_hexes(size, 3 * most)
        for corner in ((0, 1), (1, 0), (1, 1)):
            counts = counts[self._is_within(counts + corner, size)]
        return counts[:most]

    def _is_within(self, counts: Array, size: tuple[int, int]) -> Array:
        pixels = self.to_pixels(counts)
        return np.asarray(((pixels >= 0) & (pixels < size)).all(axis=1))


class ScanSampler:
    """Samples one picture under any mesh, and keeps the reductions that it makes of it."""

    def __init__(self, image: Image.Image) -> None:
        self.size = image.size
        self._reducers = {
            "edge": functools.cache(image.reduce),
            "ink": functools.cache(image.convert("L").reduce),
        }

    def sample_cells(self, mesh: Mesh, counts: Array, kind: MarkKind) -> Array:
        """The cell that starts at each of `counts`."""
        reduction = max(1, round(mesh.spacing / SAMPLES / _PIXELS_PER_SAMPLE))
        image = self._reducers[kind](reduction)
        return sample_cells(image, mesh.to_pixels(counts) / reduction, mesh.steps / reduction, kind)

    def sample_hexes(self, mesh: Mesh, counts: Array, style: HexStyle) -> Array:
        """A cell centred on each hex, in which its outline is positive."""
        return style.sign * self.sample_cells(mesh, counts - 0.5, style.kind)
