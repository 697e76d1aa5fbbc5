"""A table as cells of text, whatever file it came from."""

from dataclasses import dataclass

from hexwright.findings import Source


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    rows: list[list[str]]  # none is empty, and cells are stripped
    lines: list[int]  # where each row starts in the file

    def at(self, row: int, column: int | None = None) -> Source:
        return Source(self.file, self.lines[row])
