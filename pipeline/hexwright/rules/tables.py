"""The rows of a lookup table: which of them apply to some inputs, and to each case that there can be.

A band is the values of one input to which a row applies, such as "4 to 6".
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hexwright.findings import Source
from hexwright.rules.domains import InputBand, InputDomain, Interval, is_in_band
from hexwright.rules.errors import Undecidable
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.values import show_value

# How far a proof may go, so that it takes seconds at most. Each case is tried against every row.
MOST_CASES = 100_000
_MOST_CASES_TIMES_ROWS = 100 * MOST_CASES


class BandRow(NamedTuple):
    """A band for each input, and the result where all of them hold."""

    label: str
    bands: tuple[InputBand, ...] | None  # None for `otherwise`
    result: str  # as it is written
    at: Source


class TableCase(NamedTuple):
    """An interval of each input, over which the same rows apply."""

    intervals: tuple[Interval, ...]
    rows: tuple[int, ...]


class TableUse(NamedTuple):
    """One time that a table was looked up."""

    table: str
    inputs: tuple[Any, ...]
    rows: tuple[int, ...]  # those that applied


class BandTable(NamedTuple):
    """The inputs and the rows of a table. Rows are known by their places in `rows`."""

    name: str
    inputs: tuple[InputDomain, ...]
    rows: tuple[BandRow, ...]
    assumed: str | None  # the result where no row applies

    def find_rows(self, values: Sequence[Any]) -> tuple[int, ...]:
        """The rows that apply to a value of each input."""
        ordinals = list(map(InputDomain.find_ordinal, self.inputs, values))
        return () if None in ordinals else self._find_rows_at(ordinals)

    def choose_result(self, rows: Sequence[int]) -> str | None:
        """The result of the last of these rows. With no row, the assumed one, or else None."""
        return self.rows[max(rows)].result if rows else self.assumed

    def find_clashes(self, rows: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each pair of these rows whose results differ. Rows that overlap and agree do no harm."""
        for earlier, later in itertools.combinations(rows, 2):
            if fold_identifier(self.rows[earlier].result) != fold_identifier(self.rows[later].result):
                yield earlier, later

    def list_cases(self) -> list[TableCase]:
        """Each combination of the inputs' intervals, with its rows. Raises Undecidable if there are too many.

        Neighbouring intervals of the last input are joined if they have the same rows, so that a gap in
        the table is reported once.
        """
        *leading_axes, last_axis = self._cut_inputs()
        cases = []
        for leading in itertools.product(*leading_axes):
            cases += self._list_cases_along(last_axis, leading)
        return cases

    def _list_cases_along(self, last_axis: list[Interval], leading: tuple[Interval, ...]) -> list[TableCase]:
        """The cases in which all inputs but the last lie in the intervals `leading`."""
        cases: list[TableCase] = []
        for interval in last_axis:
            # No band ends within an interval, so its lowest value stands for all of it.
            rows = self._find_rows_at([part.low for part in (*leading, interval)])
            low = interval.low
            if cases and cases[-1].rows == rows:
                neighbor = cases.pop()
                low = neighbor.intervals[-1].low
            cases.append(TableCase((*leading, Interval(low, interval.high)), rows))
        return cases

    def describe_values(self, values: Sequence[Any]) -> str:
        """The inputs with these values, for a message: guest = Medium, roll = 3."""
        return self._describe(map(show_value, values))

    def describe_case(self, case: TableCase) -> str:
        return self._describe(map(InputDomain.show_interval, self.inputs, case.intervals))

    def _describe(self, texts: Iterable[str]) -> str:
        return ", ".join(f"{input.name} = {text}" for input, text in zip(self.inputs, texts, strict=True))

    def _find_rows_at(self, ordinals: Sequence[Any]) -> tuple[int, ...]:
        """The rows whose bands hold these ordinals, or else the `otherwise` rows."""
        applying, fallbacks = [], []
        for i, row in enumerate(self.rows):
            if row.bands is None:
                fallbacks.append(i)
            elif all(map(is_in_band, ordinals, row.bands)):
                applying.append(i)
        return tuple(applying or fallbacks)

    def _cut_inputs(self) -> list[list[Interval]]:
        """For each input, its values split wherever a band ends. Raises Undecidable for too many cases."""
        axes = []
        for i, input in enumerate(self.inputs):
            axes.append(input.cut_at([row.bands[i] for row in self.rows if row.bands]))
        count = math.prod(map(len, axes))
        if count > MOST_CASES or count * len(self.rows) > _MOST_CASES_TIMES_ROWS:
            raise Undecidable(
                f"{self.name} has {count:,} cases in {len(self.rows):,} rows, which is too many"
            )
        return axes
