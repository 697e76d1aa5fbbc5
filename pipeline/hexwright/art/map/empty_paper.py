"""Finding room on a map for its title and its legend."""

from collections.abc import Sequence

import numpy as np

from hexwright.art.map.crowding import Bounds


class EmptyPaper:
    """The parts of a map that nothing has taken, on a grid of squares `step` wide."""

    def __init__(self, size: tuple[int, int], step: float, taken_bounds: Sequence[Bounds]) -> None:
        self._step = step
        width, height = size
        last_column, last_row = int(width / step), int(height / step)
        taken = np.zeros((last_row + 1, last_column + 1), dtype=np.int32)
        squares = (np.array(taken_bounds).reshape(-1, 4) // step).astype(int).clip(min=0)
        for left, top, right, bottom in squares.tolist():
            taken[top : bottom + 1, left : right + 1] = 1
        # The map's rim is taken too.
        taken[[0, last_row], :] = 1
        taken[:, [0, last_column]] = 1
        # A summed-area table: how many squares are taken above and to the left of each corner.
        self._sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    def find_widest_around(self, width: float, height: float) -> Bounds | None:
        """An empty box with room to spare for this size, grown as far as it can be. None if there is none."""
        widest = None
        while box := self._find(width + self._step, height + self._step):
            widest = box
            left, top, right, bottom = box
            width, height = right - left, bottom - top
        return widest

    def _find(self, width: float, height: float) -> Bounds | None:
        """The most central of the empty boxes of this size, or None if there is none."""
        step, sums = self._step, self._sums
        columns, rows = int(width / step) + 1, int(height / step) + 1
        taken_within = (
            sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
        )
        corners = np.argwhere(taken_within == 0)
        if not len(corners):
            return None
        from_middle = np.abs(corners - corners.mean(axis=0)).sum(axis=1)
        row, column = corners[from_middle.argmin()].tolist()
        return column * step, row * step, (column + columns) * step, (row + rows) * step


def narrow_band(band: Bounds, taken: Sequence[Bounds], gap: float) -> Bounds:
    """The longest stretch of a level band that keeps `gap` away from all that is taken in it."""
    left, top, right, bottom = band
    stretches = []
    for other_left, other_top, other_right, other_bottom in sorted(taken):
        if other_top < bottom and other_bottom > top:
            stretches.append((left, min(other_left - gap, right)))
            left = max(left, other_right + gap)
    left, right = max([*stretches, (left, right)], key=lambda stretch: stretch[1] - stretch[0])
    return left, top, max(left, right), bottom
