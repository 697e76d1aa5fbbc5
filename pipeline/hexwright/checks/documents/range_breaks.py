"""The gaps and overlaps in a series of ranges.

A "run" is ranges in a row that rise or fall together. Two of them "meet" if they have no gap or overlap."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import isinf
from typing import NamedTuple

from hexwright.checks.documents.value_ranges import ValueRange

# Ranges that miss each other by more than this, and by more than half the width of one, are of two runs.
_LARGEST_SLIP = 2
# Words that name a scale vouch for this many breaks, even where no two ranges meet.
_MOST_BREAKS_ON_SCALE = 2
# Two dice that are read as tens and units give 11 to 66, and 21 follows 16.
_TENS_AND_UNITS = frozenset(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class RangeBreak(NamedTuple):
    """Two neighbours in a run, and the values that neither has, or that both have."""

    lower: ValueRange
    upper: ValueRange
    values: list[int]
    is_gap: bool
    is_sure: bool = True


def split_into_runs(ranges: Iterable[ValueRange | None]) -> Iterator[list[ValueRange]]:
    """The runs that are more than single numbers, each with its lowest range first. None ends a run."""
    run: list[ValueRange] = []
    for found in (*ranges, None):
        if found and run and _goes_on(run, found):
            run.append(found)
            continue
        if len(run) > 1 and not all(each.is_single for each in run):
            yield sorted(run)
        run = [found] if found else []


def _goes_on(run: list[ValueRange], found: ValueRange) -> bool:
    """Whether a range is the next of a run: in the same direction, and not far from the last."""
    last = run[-1]
    if len(run) > 1 and (run[0] < last) != (last < found):
        return False
    lower, upper = sorted((last, found))
    is_nested = lower.low == upper.low or upper.high <= lower.high
    # A single value may be the very end of the range beside it.
    touches = lower.high == upper.low and lower.is_single != upper.is_single
    if is_nested and not touches:
        return False
    fault = _find_break(lower, upper, _are_tens_and_units([lower, upper]))
    width = min(lower.high - lower.low, upper.high - upper.low)
    return fault is None or len(fault.values) <= max(_LARGEST_SLIP, 0 if isinf(width) else width / 2)


def _are_tens_and_units(run: list[ValueRange]) -> bool:
    """Whether they may be rolls of two dice. A tenth of them may be misprinted."""
    ends = [end for each in run for end in (each.low, each.high)]
    return sum(end not in _TENS_AND_UNITS for end in ends) <= len(ends) // 10


def _find_break(lower: ValueRange, upper: ValueRange, is_tens_and_units: bool) -> RangeBreak | None:
    is_gap = lower.high < upper.low
    values = (
        range(int(lower.high) + 1, int(upper.low)) if is_gap else range(int(upper.low), int(lower.high) + 1)
    )
    if is_tens_and_units and {lower.high, upper.low} <= _TENS_AND_UNITS:
        rolls = [value for value in values if value in _TENS_AND_UNITS]
        return RangeBreak(lower, upper, rolls, is_gap) if rolls else None
    return RangeBreak(lower, upper, list(values), is_gap) if values else None


def find_breaks(run: list[ValueRange], is_scaled: bool) -> Iterator[RangeBreak]:
    """The breaks in a run that seems meant to have none: most of its ranges meet, or it is scaled.

    `is_scaled` is whether the words around it say that it divides up a roll, the turns or the like."""
    is_tens_and_units = _are_tens_and_units(run)
    faults = [fault for pair in pairwise(run) if (fault := _find_break(*pair, is_tens_and_units))]
    meetings = len(run) - 1 - len(faults)
    for fault in faults:
        # Columns such as 1, 2, 4 and 6-8 give the least that it takes.
        if fault.lower.is_single and fault.upper.is_single and len(faults) > 1:
            continue
        most_faults = max(meetings, _MOST_BREAKS_ON_SCALE if is_scaled else 0)
        if meetings >= 2 * len(faults) or (len(fault.values) == 1 and len(faults) <= most_faults):
            yield fault
        elif is_scaled and meetings:
            yield fault._replace(is_sure=False)
