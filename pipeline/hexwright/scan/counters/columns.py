"""Where the columns of counters lie. Given a transposed sheet, the same finds the rows.

A cut should cross no print, and is likelier where a line, a change of colour or a cut mark shows it.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hexwright.scan.arrays import Array
from hexwright.scan.counters.edges import SheetEdges, keep_long_lines

# All of these are shares of a counter.
_LINE = 0.85  # an edge of this length is no part of a symbol
_CUT_MARK = 0.12  # the shortest that is printed in a margin
_QUIET_RIM = 0.12  # print seldom comes nearer to a cut
_OVERHANG = 0.06  # how far a counter may be cropped by the picture's edge
_MOST_BLEED = 0.25
_MOST_NUDGE = 0.15
# A full column of clean print gains about 1, and more for lines along its cuts. A line on one side only
# may be the end of the bleed, and must not pay for a gutter.
_ONE_LINE_GAIN, _BOTH_LINES_GAIN, _GUTTER_COST = 0.1, 0.4, 0.17
# Print under a cut counts this many times as much against it as print between cuts counts for it.
_CROSSING_COST = 1.5
# So that a run does not go on over bare paper.
_COLUMN_COST = 0.02
_MOST_COLUMNS = 100


class CounterRun(NamedTuple):
    """Columns that follow each other with no gutter."""

    start: float
    counters: int
    pitch: float

    @property
    def cuts(self) -> Array:
        return self.start + np.arange(self.counters + 1) * self.pitch


class SheetProfile(NamedTuple):
    """For each x of the picture, how much there is of print, and of upright lines, from 0 to about 1."""

    printed: Array
    lines: Array


def find_print(edges: SheetEdges, width: float, height: float) -> tuple[Array, Array]:
    """The upright and the level edges that are too short to be the sides of counters of this size."""
    lines = _widen(keep_long_lines(edges.upright, _LINE * height))
    lines |= _widen(keep_long_lines(edges.level.T, _LINE * width)).T
    return edges.upright & ~lines, edges.level & ~lines


def make_profile(edges: SheetEdges, level_print: Array, height: float) -> SheetProfile:
    # Only level edges are crossed by an upright cut, and a cut mark has none.
    printed = level_print.sum(axis=0).astype(float)
    if printed.any():
        printed /= np.quantile(printed[printed > 0], 0.75)
    lines = _smooth(keep_long_lines(edges.upright, _LINE * height).sum(axis=0), 2)
    return SheetProfile(printed, np.sqrt(lines / max(lines.max(), 1)))


def find_runs(profile: SheetProfile, pitch: float) -> list[CounterRun]:
    """The runs of columns that together take in the most print and cross the least."""
    overhang = round(_OVERHANG * pitch)
    gains = _rate_starts(SheetProfile(*(np.pad(values, overhang) for values in profile)), pitch)
    steps = np.rint(np.arange(_MOST_COLUMNS + 1) * pitch).astype(int)
    # From the right: the most that can be gained from each x on, and how many columns begin there for that.
    best = np.zeros(len(gains) + round(pitch) + 2)
    counts = np.zeros(len(gains), int)
    for x in reversed(range(len(gains))):
        starts = x + steps[:-1][x + steps[:-1] < len(gains)]
        totals = np.cumsum(gains[starts]) + best[x + steps[1 : len(starts) + 1]] - _GUTTER_COST
        best[x] = max(best[x + 1], totals.max())
        if totals.max() > best[x + 1]:
            counts[x] = totals.argmax() + 1
    runs, x = [], 0
    while x < len(gains):
        if counts[x]:
            runs.append(CounterRun(x - overhang, int(counts[x]), pitch))
        x += max(1, steps[counts[x]])
    return runs


def list_starts(runs: list[CounterRun]) -> list[float]:
    return [float(cut) for run in runs for cut in run.cuts[:-1]]


def shorten_runs(runs: list[CounterRun], is_used: Array) -> list[CounterRun]:
    """The runs without the unused columns at their ends. `is_used` tells for each column of all of them."""
    shortened = []
    ends = np.cumsum([run.counters for run in runs])
    for run, end in zip(runs, ends, strict=True):
        used = np.flatnonzero(is_used[end - run.counters : end])
        if len(used):
            first, last = int(used.min()), int(used.max())
            shortened.append(CounterRun(float(run.cuts[first]), last - first + 1, run.pitch))
    return shortened


def find_cut_marks(edges: SheetEdges, rows: list[CounterRun], pitch: float) -> Array:
    """For each x, from 0 to 1, how plainly it is marked above, below or between the rows of counters."""
    outside = edges.upright.copy()
    for run in rows:
        outside[max(0, round(run.start)) : round(run.cuts[-1])] = False
    marks = _smooth(keep_long_lines(outside, _CUT_MARK * pitch).sum(axis=0), 2)
    return np.asarray(marks / max(marks.max(), _CUT_MARK * pitch))


def nudge_run(run: CounterRun, profile: SheetProfile, marks: Array) -> CounterRun:
    """The run moved onto the lines and marks within it, or else to the middle of its bleed or its print."""
    gains = _rate_starts(profile._replace(lines=np.zeros_like(marks)), run.pitch)
    bleeds = np.arange(-_MOST_NUDGE * run.pitch, _MOST_BLEED * run.pitch, 0.5)
    # The picture's own edges bound a block, too.
    bounds = profile.lines.copy()
    bounds[[0, -1]] = 1

    def rate(moved: CounterRun) -> float:
        first, *inner, last = moved.cuts
        both_ends = np.minimum(_sample(bounds, first - bleeds), _sample(bounds, last + bleeds))
        shown = _sample(profile.lines + marks, np.array(inner)).sum()
        clean = np.interp(moved.cuts[:-1], np.arange(len(gains)), gains).sum()
        return float(shown + both_ends.max() * max(1, run.counters / 3) + clean)

    reach = round(_MOST_NUDGE * run.pitch)
    shifts = sorted(np.arange(-reach, reach + 0.5, 0.5), key=abs)
    return max((run._replace(start=run.start + float(shift)) for shift in shifts), key=rate)


def _rate_starts(profile: SheetProfile, pitch: float) -> Array:
    """What a column gains by starting at each x at which it fits."""
    size = int(pitch)
    if size >= len(profile.printed):
        return np.zeros(1)
    to_cut = np.minimum(np.arange(size + 1), np.arange(size, -1, -1)) / size
    near_cut = np.clip(1 - to_cut / _QUIET_RIM, 0, 1)
    # The slope of the inner weights centres print that leaves a wide rim.
    inner = np.sqrt(to_cut)
    within = np.correlate(profile.printed, inner / inner.sum())
    crossed = np.correlate(profile.printed, near_cut / near_cut.sum())
    left, right = profile.lines[:-size], profile.lines[size:]
    on_lines = _ONE_LINE_GAIN * (left + right) + _BOTH_LINES_GAIN * np.minimum(left, right)
    # By the root of the most nearby, so that a sparse column counts for much, but half a column does not.
    nearby = sliding_window_view(np.pad(within, size // 2), size // 2 * 2 + 1).max(axis=1)
    amount = within / np.sqrt(nearby + 1e-9)
    cleanness = 1 - _CROSSING_COST * crossed / np.maximum(within + crossed, 1e-9)
    return np.asarray(amount * (cleanness + on_lines) - _COLUMN_COST)


def _sample(values: Array, places: Array) -> Array:
    return np.asarray(np.interp(places, np.arange(len(values)), values, left=0, right=0))


def _smooth(values: Array, radius: int) -> Array:
    """So that the two edges of a thin line are one peak."""
    weights = radius + 1 - np.abs(np.arange(-radius, radius + 1))
    return np.convolve(np.pad(values, radius), weights / weights.sum(), "valid")


def _widen(lines: Array) -> Array:
    """Upright lines with the ragged pixels beside them."""
    return np.asarray(lines | np.roll(lines, 1, axis=1) | np.roll(lines, -1, axis=1))
