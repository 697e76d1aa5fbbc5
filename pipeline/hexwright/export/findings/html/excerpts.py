"""The piece of a source that a finding points at."""

from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.findings import Finding, FindingError, Related
from hexwright.model.subject import Subject
from hexwright.read.text import read_text

_TABLES = (".csv", ".tsv")
# Modules and saves are never quoted: they hold players' passwords, and pieces that one side may not see.
_TEXTS = (*_TABLES, ".yaml", ".yml", ".txt", ".json", ".geojson", ".tmx", ".tmj")
_WIDTH = 300


class Line(NamedTuple):
    number: int | None
    text: str
    meant: bool  # False for the lines around


class Excerpt(NamedTuple):
    prose: bool
    lines: list[Line]


class Excerpts:
    """Reads each file once. A file that cannot be read has no excerpts: a finding says so already."""

    def __init__(self, subject: Subject) -> None:
        self._root = subject.root
        self._documents = {document.file: document for document in subject.documents}
        self._lines: dict[str, list[str]] = {}

    def at(self, place: Finding | Related, context: int) -> Excerpt | None:
        """With `context` lines on either side, and then a table's header too."""
        if place.file in self._documents:
            text = self._documents[place.file].excerpt(place.line, place.where)
            return Excerpt(True, [Line(None, text, True)]) if text else None
        suffix = PurePosixPath(place.file).suffix.lower()
        lines = self._read(place.file) if place.line and suffix in _TEXTS else []
        if not place.line or place.line > len(lines):
            return None
        numbers = set(range(max(1, place.line - context), min(len(lines), place.line + context) + 1))
        if context and suffix in _TABLES:
            numbers.add(1)
        return Excerpt(False, [Line(n, _cut(lines[n - 1]), n == place.line) for n in sorted(numbers)])

    def _read(self, file: str) -> list[str]:
        if file not in self._lines:
            path = self._root / file
            try:
                text = read_text(path, file, []) if path.is_file() else ""
            except (OSError, ValueError, FindingError):
                text = ""
            self._lines[file] = text.removesuffix("\n").split("\n") if text else []
        return self._lines[file]


def _cut(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]} …"
