"""The piece of a source that a finding points at."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.findings import Finding, FindingError, Related, Source
from hexwright.formats.tables import WORKBOOK_SUFFIXES
from hexwright.formats.text import read_bytes, read_text
from hexwright.limits import FILE_BYTES
from hexwright.model.check_result import CheckResult

_TABLES = (".csv", ".tsv")
# Modules and saves are never quoted: they hold players' passwords, and pieces that one side may not see.
_TEXTS = (*_TABLES, ".yaml", ".yml", ".txt", ".json")
_LONGEST_LINE = 300
_QUOTATION = r'"(?P<quoted>[^"]+)"'
_SECTION_NUMBER = r"\b(?P<number>[A-Z]?\d+(?:\.\d+)+)"
_TERM = re.compile(f"{_QUOTATION}|{_SECTION_NUMBER}")
# So that 4.1 is not found in 14.1 or in 4.1.2.
_START_OF_TERM, _END_OF_TERM = r"(?<![\w.])", r"(?!\w|\.\d)"


class ExcerptLine(NamedTuple):
    number: int | None
    text: str
    meant: bool  # False for the lines around


class Excerpt(NamedTuple):
    prose: bool  # from a rule document, and so with no line numbers
    lines: list[ExcerptLine]


class ExcerptReader:
    """Reads each file once. A file that cannot be read has no excerpts: a finding says so already."""

    def __init__(self, subject: CheckResult) -> None:
        self._root = subject.root
        self._documents = {document.file: document for document in subject.documents}
        self._encodings = subject.game.encodings if subject.game else {}
        self._lines: dict[tuple[str, str], dict[int, str]] = {}

    def quote(self, place: Finding | Related, context: int) -> Excerpt | None:
        """The line of `place` with `context` lines on either side, or None if it cannot be quoted.

        With any context, a table's header comes too.
        """
        if document := self._documents.get(place.file):
            text = document.excerpt(place.line, place.where)
            if not text:
                return None
            return Excerpt(prose=True, lines=[ExcerptLine(None, text, meant=True)])

        suffix = PurePosixPath(place.file).suffix.lower()
        is_table = suffix in (*WORKBOOK_SUFFIXES, *_TABLES)
        sheet = ""
        if is_table and place.where:
            sheet, _, _cell = place.where.rpartition("!")
        if not place.line or not (sheet or suffix in _TEXTS):
            return None
        if (place.file, sheet) not in self._lines:
            self._lines[place.file, sheet] = self._read(place.file, sheet)
        lines = self._lines[place.file, sheet]
        return _select_lines(lines, place.line, context, with_header=is_table and context > 0)

    def _read(self, file: str, sheet: str) -> dict[int, str]:
        """The lines by number, or the rows of a workbook's sheet."""
        path = self._root / file
        try:
            if not path.is_file():
                return {}
            if not sheet:
                text = read_text(path, file, [], self._encodings.get(path.name.casefold()))
                return dict(enumerate(text.removesuffix("\n").split("\n"), 1))
            from hexwright.formats.tables.workbook import read_workbook

            table = read_workbook(read_bytes(path, file, FILE_BYTES), file, sheet, Source(file))
        except (OSError, ValueError, FindingError):
            return {}
        return {line: " | ".join(row) for line, row in zip(table.lines, table.rows, strict=True)}


def split_at_terms(text: str, message: str) -> list[str]:
    """The text in parts, of which every second is a section number or a quotation that the message names."""
    terms = set()
    for match in _TERM.finditer(message):
        if term := (match["quoted"] or match["number"]).rstrip(" …"):
            terms.add(term)
    if not terms:
        return [text]
    longest_first = sorted(terms, key=lambda term: (-len(term), term))
    any_term = "|".join(map(re.escape, longest_first))
    return re.split(f"{_START_OF_TERM}({any_term}){_END_OF_TERM}", text)


def _select_lines(lines: dict[int, str], meant: int, context: int, with_header: bool) -> Excerpt | None:
    if meant not in lines:
        return None
    numbers = lines.keys() & range(meant - context, meant + context + 1)
    if with_header:
        numbers.add(next(iter(lines)))
    selected = [ExcerptLine(number, _shorten(lines[number]), number == meant) for number in sorted(numbers)]
    return Excerpt(prose=False, lines=selected)


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]} …"
