"""The headings of a combat table's columns and rows, read as numbers. A mistake raises RuleError."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.combat_spec import ColumnBasis, CombatTableSpec
from hexwright.model.play import Dice
from hexwright.rules.combat.tables import CombatColumn, CombatRow, ResultsTable
from hexwright.rules.domains import HAIR, InputDomain, Interval, remove_hair
from hexwright.rules.entries import LookupTable
from hexwright.rules.errors import ExpressionError, RuleError, errors_at
from hexwright.rules.tables import BandRow, BandTable
from hexwright.rules.value_types import NONE, NUMBER

# Two dice that are read as the digits of 11 to 66. They are one die, whose sides are those rolls.
TENS_AND_UNITS = Dice("d66", 1, 36)

_ANY_NUMBER = InputDomain("", NUMBER, None)
_FIGURE = r"[0-9]*[.,]?[0-9]+|[0-9]*½"
_OTHER_RATIO = re.compile(rf"(?P<attack>{_FIGURE}) ?(?:-|–|/|to) ?(?P<defense>{_FIGURE})", re.IGNORECASE)
_HINTS = {
    "odds": "write odds like 1:2, 3-1 or 150%",
    "difference": "write differences like -1, 0, +2 or 4 to 5",
    "attack": "write strengths like 1, 2 to 4 or 20+",
}


class _ReadHeading(NamedTuple):
    text: str
    span: Interval
    at: Source


def read_results_table(
    name: str, spec: CombatTableSpec, dice: str
) -> tuple[ResultsTable, tuple[LookupTable, ...]]:
    """The table in order, and its two axes as tables to be proved."""
    texts = spec.headings
    with errors_at(spec.at("columns")):
        by = spec.by or _infer_basis(texts)
    headings = [_read_column(text, by, spec.at("columns", place)) for place, text in enumerate(texts)]
    is_reversed = headings[0].span > headings[-1].span
    step = -1 if is_reversed else 1
    headings = headings[::step]
    _require_order(headings)

    rolls, rows = [], []
    for key, results in spec.rows.items():
        roll = _read_roll(key, spec.at("rows", key))
        if dice == TENS_AND_UNITS.name:
            roll = _count_off(roll)
        if len(results) != len(headings):
            error = ExpressionError(
                "this row has {count} results, where {wanted} should be",
                count=len(results),
                wanted=len(headings),
            )
            raise RuleError(error, roll.at)
        rolls.append(roll)
        rows.append(CombatRow(key, *_close_ends(roll.span), results[::step], roll.at))
    rows.sort(key=lambda row: (row.least, row.most))
    table = ResultsTable(by, tuple(map(_make_column, headings)), tuple(rows))
    axes = _make_axis(name, spec, "roll", rolls, is_whole=True), _make_column_axis(name, spec, by, headings)
    return table, axes


def _infer_basis(headings: Sequence[str]) -> ColumnBasis:
    """What the headings stand for. Raises ExpressionError if they may be odds or not."""
    if any(":" in heading or "%" in heading for heading in headings):
        return "odds"
    if any(re.search(r"(?<![0-9 ])[-+−–] ?[0-9]|^0$|[<>≤≥] ?[-+−–0]", heading) for heading in headings):
        return "difference"
    # Bands of strength look like odds too, but none of those ends in 1.
    ratios = list(map(_OTHER_RATIO.search, headings))
    if all(ratios) and any(ratio and ratio["defense"] == "1" for ratio in ratios):
        return "odds"
    raise ExpressionError(
        "the headings do not show what chooses the column",
        hint="give the table `by: odds`, `by: difference` or `by: attack`",
    )


def _read_column(text: str, by: ColumnBasis, at: Source) -> _ReadHeading:
    plain = text
    if by == "odds" and "%" in text:
        plain = text.replace("%", "").strip()
    elif by == "odds" and ":" not in text:
        plain = _OTHER_RATIO.sub(r"\g<attack>:\g<defense>", text)
    span = _read_span(plain)
    if span is None or (by != "odds" and ":" in text):
        error = ExpressionError("'{text}' is not a column's heading", hint=_HINTS[by], text=text)
        raise RuleError(error, at)
    if by == "odds" and "%" in text:
        span = Interval(*(end if math.isinf(end) else Fraction(end) / 100 for end in span))
    return _ReadHeading(text, span, at)


def _read_roll(text: str, at: Source) -> _ReadHeading:
    span = _read_span(text)
    if span is None or ":" in text or all(map(math.isinf, span)) or not _holds_whole_number(span):
        hint = "write it like 3, 2-3, 6+ or 0 or less"
        raise RuleError(ExpressionError("'{text}' is not a roll", hint=hint, text=text), at)
    return _ReadHeading(text, span, at)


def _count_off(roll: _ReadHeading) -> _ReadHeading:
    """A roll of two dice that are read as digits, by its place among the 36: 16 is 6, and 21 is 7."""
    ends = []
    for end in roll.span:
        if not math.isinf(end) and not re.fullmatch("[1-6]{2}", str(end)):
            hint = "write it like 11, 13-24 or 61 or more"
            raise RuleError(ExpressionError("'{text}' is not a roll", hint=hint, text=roll.text), roll.at)
        ends.append(end if math.isinf(end) else Fraction(6 * (end // 10 - 1) + end % 10))
    return roll._replace(span=Interval(*ends))


def _read_span(text: str) -> Interval | None:
    """The numbers from a heading's least to its most, or None if it names none. 2,3 is two numbers."""
    listed = text if ":" in text else re.sub(r"(?<=[0-9]) ?[,/] ?(?=[-+−]?[0-9])", " or ", text)
    try:
        band = _ANY_NUMBER.read_band(re.sub(r"^–", "-", listed))
    except ExpressionError:
        return None
    span = Interval(min(part.low for part in band), max(part.high for part in band))
    is_broken = len(band) > 1 and sum(high - low + 1 for low, high in band) < span.high - span.low + 1
    return None if is_broken or all(map(math.isinf, span)) else span


def _holds_whole_number(span: Interval) -> bool:
    least, most = _close_ends(span)
    return least <= most


def _close_ends(span: Interval) -> tuple[int, int]:
    """The least and the most whole number. An open end is taken to be the other end."""
    least = math.floor(span.high) if math.isinf(span.low) else math.ceil(span.low)
    most = least if math.isinf(span.high) else math.floor(span.high)
    return least, most


def _require_order(headings: Sequence[_ReadHeading]) -> None:
    for before, after in pairwise(headings):
        if after.span.low < before.span.low:
            error = ExpressionError(
                "the column {after} stands after {before}, but is lower", after=after.text, before=before.text
            )
            raise RuleError(error, after.at)


def _make_column(heading: _ReadHeading) -> CombatColumn:
    low, high = heading.span
    least, is_left_out = remove_hair(high if math.isinf(low) else low)
    return CombatColumn(heading.text, Fraction(least), is_left_out and not math.isinf(low), heading.at)


def _make_column_axis(
    name: str, spec: CombatTableSpec, by: ColumnBasis, headings: Sequence[_ReadHeading]
) -> LookupTable:
    """The columns as bands. Odds, and a single number, run up to the next column."""
    stretched = []
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        low, high = heading.span
        reach = math.inf if following is None else following.span.low - HAIR
        runs_on = by == "odds" or low == high or following is None
        stretched.append(heading._replace(span=Interval(low, max(high, reach) if runs_on else high)))
    first, *others = stretched
    if by == "odds":
        first = first._replace(span=Interval(-math.inf, first.span.high))
    return _make_axis(name, spec, by, [first, *others], is_whole=by != "odds")


def _make_axis(
    name: str, spec: CombatTableSpec, input: str, headings: Sequence[_ReadHeading], is_whole: bool
) -> LookupTable:
    """A table that gives the heading for each value from the first heading's to the last's."""
    extent = None
    if is_whole:
        ends = [end for heading in headings for end in _close_ends(heading.span)]
        extent = Interval(min(ends), max(ends))
    rows = []
    for place, heading in enumerate(headings):
        is_repeat = any(heading.text == earlier.text for earlier in headings[:place])
        result = f"{heading.text} again" if is_repeat else heading.text
        rows.append(BandRow(heading.text, ((heading.span,),), result, heading.at))
    bands = BandTable(name, (InputDomain(input, NUMBER, extent),), tuple(rows), assumed=None)
    return LookupTable(name, spec.cite, spec.text, spec, bands, NONE, {}, {}, (), {})
