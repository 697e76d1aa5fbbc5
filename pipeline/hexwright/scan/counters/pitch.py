"""How far it is from one counter to the next."""

from typing import NamedTuple

import numpy as np

from hexwright.scan.arrays import Array
from hexwright.scan.counters.edges import SheetEdges, keep_long_lines

# In pixels. What repeats more closely is lettering.
_LEAST_PITCH = 20
# How well a picture must match itself, where 1 is perfectly, for that to be more than chance.
_LEAST_REPEAT = 0.06
# A sheet also repeats at two counters and at a block, and those may match a little better than one does.
_NEARLY_BEST = 0.5
# Pitches that differ by less than this share are one, as a scanner may stretch a sheet.
_ALIKE = 0.03
# Edges that are longer than this share of the picture are rules, which repeat at any step along themselves.
_RULE = 0.25


class SheetRepeat(NamedTuple):
    step: float
    strength: float


def find_pitches(edges: SheetEdges) -> tuple[float, float] | None:
    """The steps across and down. A sheet of one row, or one column, has the same for both."""
    across, down = _list_repeats(edges), _list_repeats(edges.transpose())
    if not across and not down:
        return None
    if not across or not down:
        step = _choose_step(across or down)
        return step, step
    x, y = _choose_step(across), _choose_step(down)
    # Most counters are square, so a step that shows both ways needs less to speak for it.
    shared = [(one, other) for one in across for other in down if _are_alike(one.step, other.step)]
    if shared:
        best = max(one.strength + other.strength for one, other in shared)
        for one, other in shared:
            if one.strength + other.strength >= _NEARLY_BEST * best and one.step <= max(x, y) * (1 + _ALIKE):
                return one.step, other.step
    return x, y


def _are_alike(one: float, other: float) -> bool:
    return abs(one - other) <= _ALIKE * max(one, other)


def _choose_step(repeats: list[SheetRepeat]) -> float:
    best = max(repeat.strength for repeat in repeats)
    return next(repeat.step for repeat in repeats if repeat.strength >= _NEARLY_BEST * best)


def _list_repeats(edges: SheetEdges) -> list[SheetRepeat]:
    """The steps by which the picture matches itself when it is slid sideways, the shortest first."""
    width = edges.level.shape[1]
    level = edges.level & ~keep_long_lines(edges.level.T, _RULE * width).T
    likeness = _slide(edges.upright) + _slide(level)
    if likeness[0] < 1:
        return []
    likeness /= likeness[0]
    repeats = []
    for step in range(_LEAST_PITCH, width * 2 // 3):
        around = likeness[step - step // 5 : step + step // 5 + 1]
        strength = likeness[step] - np.median(around)
        if likeness[step] == around.max() and strength >= _LEAST_REPEAT:
            repeats.append(SheetRepeat(_refine(likeness, step), float(strength)))
    return repeats


def _slide(marks: Array) -> Array:
    """For each shift to the right, how many marks fall on marks."""
    width = marks.shape[1]
    spectrum = np.fft.rfft(marks[::2].astype(np.float32), 2 * width)
    return np.fft.irfft(np.square(np.abs(spectrum)).sum(axis=0))[:width]


def _refine(likeness: Array, rough: int) -> float:
    """The step to a fraction of a pixel, from the furthest of its multiples that still shows."""
    step = _locate_peak(likeness, rough)
    for count in range(2, int((len(likeness) - _LEAST_PITCH) / step)):
        expected = round(count * step)
        around = likeness[expected - rough // 5 : expected + rough // 5 + 1]
        peak = expected - rough // 5 + int(around.argmax())
        if abs(peak - expected) > 1 or peak + 1 >= len(likeness):
            break
        step = _locate_peak(likeness, peak) / count
    return step


def _locate_peak(likeness: Array, index: int) -> float:
    before, top, after = likeness[index - 1 : index + 2]
    return float(index + (after - before) / (2 * (2 * top - before - after) + 1e-9))
