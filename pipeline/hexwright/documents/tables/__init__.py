"""A document's tables and lists, by the headings and captions above them.

A file's format may mark a table (`marked`), or else its words line up (`aligned`). `finder` joins the parts
of each and reads its header, and `titles` says what it may be called.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hexwright.documents.formats import read_lines
from hexwright.documents.formats.typed_layout import lay_out_typed
from hexwright.documents.lines import FileLines, LineLayout, TextLine
from hexwright.documents.page_headers import split_off_page_headers
from hexwright.documents.tables.finder import PrintedTable, find_tables
from hexwright.documents.tables.titles import PrintedTitle, fold_title, parse_title
from hexwright.documents.tables.wrapping import unwrap_lines
from hexwright.findings import Finding

# A longer line is a paragraph, and no row of a table.
_LONGEST_TYPED_ROW = 400
# A caption stands within this many lines above its table.
_CAPTION_REACH = 4
# Such a heading follows a table, and says nothing of the next.
_AFTERWORDS = ("note", "notes", "key", "modifiers")
_UNTITLED = "Table"

ListHeadingTest = Callable[[str], bool]


class NamedTable(NamedTuple):
    name: str  # which no other table of the document has
    title: PrintedTitle | None  # that it is named for
    nearest_title: PrintedTitle | None  # since the table before it
    table: PrintedTable


class PrintedBook:
    """A document as a source of tables."""

    def __init__(self, file: str, content: FileLines) -> None:
        self.file = file
        self._lines, _ = split_off_page_headers(content.lines)
        self._layouts = [_find_layout(line, content.typed) for line in self._lines]
        tables = list(find_tables(self._lines, self._layouts, content.typed, file))
        self._in_tables = {place for table in tables for place in range(table.start, table.end)}
        self.titles = sorted(self._find_titles(tables), key=lambda title: title.place)
        self._title_places = [title.place for title in self.titles]
        self.tables = self._name_tables(tables)
        self._tables_by_name = {fold_title(table.name): table for table in self.tables}
        self._table_starts = [table.start for table in tables]

    def find_titles(self, name: str) -> list[PrintedTitle]:
        """The headings and captions that may be called so."""
        return self._titles_by_spelling.get(fold_title(name), [])

    def find_table(self, name: str) -> NamedTable | None:
        return self._tables_by_name.get(fold_title(name))

    @cached_property
    def _titles_by_spelling(self) -> dict[str, list[PrintedTitle]]:
        titles = defaultdict(list)
        for title in self.titles:
            for spelling in title.list_spellings():
                titles[spelling].append(title)
        return titles

    def list_section_titles(self) -> list[PrintedTitle]:
        """The titles that surely open a section, and the short lines that say they head a list."""
        return [title for title in self.titles if title.name and (title.is_sure or title.names_list)]

    def list_tables_under(self, title: PrintedTitle, is_list_heading: ListHeadingTest) -> list[NamedTable]:
        """The tables of a title's section, or else the one beside it that is named for it."""
        start, end = title.place, self._find_end(title, is_list_heading)
        first = bisect_left(self._table_starts, start)
        inside = self.tables[first : bisect_left(self._table_starts, end)]
        return inside or [
            table for table in self.tables[max(0, first - 1) : first + 1] if table.title is title
        ]

    def list_lines_under(self, title: PrintedTitle, is_list_heading: ListHeadingTest) -> list[TextLine]:
        """The lines of a title's section that are in no table, each with the lines that it runs on into."""
        section = range(title.place + 1, self._find_end(title, is_list_heading))
        places = [place for place in section if place not in self._in_tables and self._lines[place].text]
        return unwrap_lines(self._lines, self._layouts, places, is_list_heading)

    def list_lines_of(self, table: PrintedTable) -> list[TextLine]:
        return self._lines[table.start : table.end]

    def _find_end(self, title: PrintedTitle, is_list_heading: ListHeadingTest) -> int:
        """Where a title's section ends. A list's own headings, such as `Turn 2`, do not end it."""
        for index in range(bisect_left(self._title_places, title.place + 1), len(self.titles)):
            later = self.titles[index]
            if not title.is_ended_by(later):
                continue
            if later.is_sure:
                return later.place
            stands_apart = later.line.gap or later.line.is_styled or later.line.text.isupper()
            if stands_apart and later.place > title.place + 1 and not is_list_heading(later.name):
                return later.place
        return len(self._lines)

    def _find_titles(self, tables: list[PrintedTable]) -> Iterator[PrintedTitle]:
        for place, line in enumerate(self._lines):
            if place not in self._in_tables and (title := parse_title(line, place)):
                yield title
        for table in tables:
            if table.caption and (title := parse_title(table.caption, table.start)):
                yield title

    def _name_tables(self, tables: list[PrintedTable]) -> list[NamedTable]:
        named: list[NamedTable] = []
        section = None
        start = 0
        for table in tables:
            above = self.titles[
                bisect_left(self._title_places, start) : bisect_left(self._title_places, table.start + 1)
            ]
            if named and above and above[0] is named[-1].title:
                above = above[1:]
            for title in above:
                if title.is_sure and (title.name or section is None or section.is_ended_by(title)):
                    section = title
            nearest = above[-1] if above else None
            if section and nearest and fold_title(section.name) in _AFTERWORDS:
                section = nearest
            own = self._find_caption(table, above, section) or section or nearest
            name = (own.short_name or own.number) if own else _UNTITLED
            named.append(NamedTable(name, own, nearest, table))
            start = table.end
        return list(_number_namesakes(named))

    def _find_caption(
        self, table: PrintedTable, above: list[PrintedTitle], section: PrintedTitle | None
    ) -> PrintedTitle | None:
        """The caption close above a table, or else the numbered one right under it."""
        for title in reversed(above):
            if title.place < table.start - _CAPTION_REACH:
                break
            if title.names_table or title.line.table:
                return title
            if title is section:
                break
        after = bisect_left(self._title_places, table.end)
        for title in self.titles[after : after + 1]:
            is_under = title.place == table.end and title.place + 1 not in self._in_tables
            if is_under and title.is_numbered_caption and not title.is_sure:
                return title
        return None


def read_book(path: Path, name: str, findings: list[Finding], encoding: str | None = None) -> PrintedBook:
    """The document in a file. Lesser faults go to `findings`; an unreadable file raises FindingError."""
    return PrintedBook(name, read_lines(path, name, findings, encoding))


def _find_layout(line: TextLine, typed: tuple[str, ...]) -> LineLayout | None:
    if line.layout or line.cells or not typed or line.line is None:
        return line.layout
    as_typed = typed[line.line - 1]
    # What is struck out, or is markup, is no longer in the line's text.
    has_markup = "~~" in as_typed or "</" in as_typed or (as_typed.startswith("#") and line.heading)
    if len(as_typed) > _LONGEST_TYPED_ROW or has_markup:
        return None
    return lay_out_typed(as_typed, line.line)


def _number_namesakes(tables: list[NamedTable]) -> Iterator[NamedTable]:
    totals = Counter(fold_title(table.name) for table in tables)
    seen: Counter[str] = Counter()
    for table in tables:
        key = fold_title(table.name)
        seen[key] += 1
        yield table._replace(name=f"{table.name} ({seen[key]})") if totals[key] > 1 else table
