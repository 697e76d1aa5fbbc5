"""Set-up lists as rulebooks print them, into the rows that a set-up table would have.

A file is cut into lines (`lines`). The `reader` follows their headings and places, and `items` takes apart
the units after each place. Both ask `phrases` and `brackets` for the form of the words. Once all is read,
`unit_matcher` picks the units that each item means. What names a place is for board/places.py to say.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from hexwright.findings import FindingError
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.setup_lists.lines import join_run_on_lines, split_lines
from hexwright.resolve.setup_lists.reader import ListEntry, ListReader
from hexwright.resolve.setup_lists.unit_matcher import UnitMatcher
from hexwright.resolve.tables.build import build_rows

if TYPE_CHECKING:
    from hexwright.documents.lines import TextLine


class ScenarioLists:
    """Gathers the lists of one scenario, so that none picks a unit that another has placed."""

    def __init__(
        self,
        diagnostics: Diagnostics,
        units: Mapping[str, Unit],
        unit_names: DefinedNames,
        finder: PlaceFinder,
    ) -> None:
        self._diagnostics = diagnostics
        self._unit_names = unit_names
        self._places = finder.parser
        self._matcher = UnitMatcher(diagnostics, units, unit_names)
        self._entries: list[ListEntry] = []

    def add_file(self, file: str, content: str) -> None:
        if file.lower().endswith(".md"):
            from hexwright.documents.formats.struck import blank_struck_markdown

            content = blank_struck_markdown(content, file, self._diagnostics.findings)
        try:
            lines = split_lines(content, file)
        except FindingError as error:
            self._diagnostics.report(error.finding)
        else:
            self._entries += self._make_reader().read(lines)

    def add_section(self, file: str, lines: "Sequence[TextLine]") -> int:
        """Read the list among a document's lines, and return how many items it has."""
        from hexwright.resolve.setup_lists.documents import ProseSifter

        sifted = ProseSifter(self._diagnostics, self._matcher, self._places).sift(file, lines)
        entries = self._make_reader().read(join_run_on_lines(sifted))
        self._entries += entries
        return len(entries)

    def add_printed_rows(self, rows: Iterable[SetupRow]) -> list[SetupRow]:
        """Read the rows of a document's table that list units, and return those that name just one."""
        from hexwright.resolve.setup_lists.table_rows import list_possible_owners, settle_arrival

        reader = self._make_reader()
        plain = []
        for row in rows:
            if len(self._unit_names.list_matches(row.unit)) == 1:
                plain.append(settle_arrival(row))
            else:
                owner = next(filter(self._matcher.is_owner, list_possible_owners(row)), None)
                self._entries += reader.read_row(settle_arrival(row), owner)
        return plain

    def is_heading(self, text: str) -> bool:
        """Whether a short line is a side, a nation or a unit, and so is no title that ends a list."""
        return self._matcher.is_owner(text) or self._matcher.is_name(text) or self._places.knows(text)

    def make_rows(self, table_rows: Iterable[SetupRow]) -> list[SetupRow]:
        """The rows of all the lists. The units that `table_rows` place are not picked again."""
        for row in table_rows:
            self._matcher.count_as_placed(row.unit, row.count)
        return _make_rows(self._diagnostics, self._entries, self._matcher)

    def _make_reader(self) -> ListReader:
        return ListReader(self._diagnostics, self._matcher, self._places)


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
