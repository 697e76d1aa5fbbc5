"""Set-up lists as rulebooks print them, into the rows that a set-up table would have.

A file is cut into lines (`lines`). The `reader` follows their headings and places, and `items` takes apart
the units after each place. Both ask `phrases` and `brackets` for the form of the words. Once all is read,
`unit_matcher` picks the units that each item means. What names a place is for board/places.py to say.
"""

from collections.abc import Iterable, Mapping

from hexwright.findings import FindingError
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.setup_lists.lines import split_lines
from hexwright.resolve.setup_lists.reader import ListEntry, ListReader
from hexwright.resolve.setup_lists.unit_matcher import UnitMatcher
from hexwright.resolve.tables.build import build_rows


def read_setup_lists(
    diagnostics: Diagnostics,
    texts: Iterable[tuple[str, str]],
    table_rows: Iterable[SetupRow],
    units: Mapping[str, Unit],
    unit_names: DefinedNames,
    finder: PlaceFinder,
) -> list[SetupRow]:
    """The rows of one scenario's lists, given each file's name and text.

    The units that the scenario's tables place, in `table_rows`, are not picked again.
    """
    matcher = UnitMatcher(diagnostics, units, unit_names)
    for row in table_rows:
        matcher.count_as_placed(row.unit, row.count)
    entries: list[ListEntry] = []
    for file, content in texts:
        try:
            lines = split_lines(content, file)
        except FindingError as error:
            diagnostics.report(error.finding)
        else:
            entries += ListReader(diagnostics, matcher, finder.parser).read(lines)
    return _make_rows(diagnostics, entries, matcher)


def _make_rows(diagnostics: Diagnostics, entries: list[ListEntry], matcher: UnitMatcher) -> list[SetupRow]:
    """A row for each unit that is picked for an entry, with the cells that a table would give it."""
    picks_by_entry = matcher.pick_all([entry.wanted for entry in entries])
    columns: dict[str, list[str | None]] = {"unit": [], "hex": [], "turn": [], "state": [], "count": []}
    origins = []
    for entry, picks in zip(entries, picks_by_entry, strict=True):
        for pick in picks:
            columns["unit"].append(pick.unit)
            columns["hex"].append(entry.place.text if entry.place else "")
            columns["turn"].append(entry.turn.text if entry.turn else "")
            columns["state"].append(pick.state)
            columns["count"].append(str(pick.number))
            origins.append(entry)
    return build_rows(SetupRow, columns, {}, origins, diagnostics.findings)
