"""The piece of a source that a finding points at."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.findings import Finding, FindingError, Related, Source
from hexwright.formats.text import read_bytes, read_text
from hexwright.limits import FILE_BYTES
from hexwright.model.check_result import CheckResult

_TABLES = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# Modules and saves are never quoted: they hold players' passwords, and pieces that one side may not see.
_TEXTS = (*_TABLES, ".yaml", ".yml", ".txt", ".json")
_WIDTH = 300
_TERMS = re.compile(r'"([^"]+)"|\b([A-Z]?\d+(?:\.\d+)+)')


class Line(NamedTuple):
    number: int | None
    text: str
    meant: bool  # False for the lines around


class Excerpt(NamedTuple):
    prose: bool
    lines: list[Line]


class Excerpts:
    """Reads each file once. A file that cannot be read has no excerpts: a finding says so already."""

    def __init__(self, subject: CheckResult) -> None:
        self._root = subject.root
        self._documents = {document.file: document for document in subject.documents}
        self._encodings = subject.game.encodings if subject.game else {}
        self._lines: dict[tuple[str, str], dict[int, str]] = {}

    def at(self, place: Finding | Related, context: int) -> Excerpt | None:
        """With `context` lines on either side, and then a table's header too."""
        if place.file in self._documents:
            text = self._documents[place.file].excerpt(place.line, place.where)
            return Excerpt(True, [Line(None, text, True)]) if text else None
        suffix = PurePosixPath(place.file).suffix.lower()
        sheet = (place.where or "").rpartition("!")[0] if suffix in (*_WORKBOOKS, *_TABLES) else ""
        if not place.line or not (sheet or suffix in _TEXTS):
            return None
        if (place.file, sheet) not in self._lines:
            self._lines[place.file, sheet] = self._read(place.file, sheet)
        lines = self._lines[place.file, sheet]
        if place.line not in lines:
            return None
        numbers = {n for n in range(place.line - context, place.line + context + 1) if n in lines}
        if context and (sheet or suffix in _TABLES):
            numbers.add(next(iter(lines)))
        return Excerpt(False, [Line(n, _cut(lines[n]), n == place.line) for n in sorted(numbers)])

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
    """Every second part is a section number or a quotation that the message names."""
    terms = {(quoted or number).rstrip(" …") for quoted, number in _TERMS.findall(message)} - {""}
    choices = "|".join(map(re.escape, sorted(terms, key=lambda term: (-len(term), term))))
    return re.split(rf"(?<![\w.])({choices})(?!\w|\.\d)", text) if terms else [text]


def _cut(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]} …"
