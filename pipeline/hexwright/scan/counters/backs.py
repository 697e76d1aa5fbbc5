"""Where the backs of a sheet's counters are on its other side."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.scan.counters import FoundCounter, find_counters

# Centres that are nearer than this share of a counter are one counter's.
_SAME_PLACE = 0.2
# How many of the backs are each tried as the back of every front.
_BACKS_TRIED = 3


class FoundBacks(NamedTuple):
    counters: list[FoundCounter]  # with the rows and columns of their fronts
    strays: int  # how many more are printed, behind no front


def find_backs(
    fronts: list[FoundCounter], front_width: int, sheet: Image.Image, mirrored: bool = True
) -> FoundBacks:
    """The backs that are not blank. The sheet may lie elsewhere on its picture, and be at another scale."""
    backs = find_counters(sheet)
    if not backs:
        return FoundBacks([], 0)
    # Places are in counters, as complex numbers.
    expected = _locate_centres(fronts)
    if mirrored:
        expected = front_width / _measure_width(fronts) - expected.conj()
    found = _locate_centres(backs)

    def count_matches(shift: complex) -> int:
        return int((np.abs(found[:, None] - expected - shift).min(axis=1) < _SAME_PLACE).sum())

    tried = found[:: max(1, len(found) // _BACKS_TRIED)]
    shifts = sorted((tried[:, None] - expected).ravel(), key=abs)
    # Where several shifts fit as well, as with few backs, the least is taken.
    distances = np.abs(expected[:, None] + max(shifts, key=count_matches) - found)
    paired = []
    for front, to_backs in zip(fronts, distances, strict=True):
        if to_backs.min() < 2 * _SAME_PLACE:
            paired.append(backs[to_backs.argmin()]._replace(row=front.row, column=front.column))
    return FoundBacks(paired, len(backs) - len(paired))


def _measure_width(counters: list[FoundCounter]) -> int:
    left, _, right, _ = counters[0].box
    return right - left


def _locate_centres(counters: list[FoundCounter]) -> np.ndarray:
    left, top, right, bottom = np.array([counter.box for counter in counters]).T
    return np.asarray((left + right + 1j * (top + bottom)) / 2 / _measure_width(counters))
