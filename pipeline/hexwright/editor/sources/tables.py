"""The rows of all the files under one key of game.yaml, found and changed by Hexwright's column names."""

from collections.abc import Callable, Mapping

from hexwright.editor.sources.table_source import ReadOnlyError, TableSource


class TableRow:
    """A row's cells as the game reads them, so a hex may be spelt `101` for 0101. A lacking cell is ""."""

    def __init__(self, source: TableSource, line: int, cells: dict[str, str]) -> None:
        self.file = source.file
        self.line = line
        self.cells = cells
        self.is_removed = False
        self._source = source

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def __setitem__(self, column: str, value: str) -> None:
        """Change a cell, and add its column if need be. Raises ReadOnlyError."""
        if value != self[column]:
            self._source.set_cell(self.line, column, value)
            self.cells[column] = value

    def fix_made_id(self) -> None:
        """Write the id into its cell, if game.yaml has ids made from other cells."""
        if self._source.plan.id_parts:
            self._source.set_cell(self.line, "id", self["id"])

    def move_to_end(self) -> None:
        self._source.add_row(self.cells)
        self.remove()

    def add_copy(self, changes: Mapping[str, str]) -> None:
        """Add a row just below, which differs only in these cells. It keeps even those that are not read."""
        self._source.copy_row(self.line, changes)

    def count_filled(self) -> int:
        """How many of its cells hold anything, be they read or not."""
        return self._source.require_writable().table.count_filled(self.line)

    def remove(self) -> None:
        self._source.require_writable().table.remove_row(self.line)
        self.is_removed = True


class GameTable:
    """`create` makes a further file with these headings, and names it in game.yaml."""

    def __init__(self, sources: list[TableSource], create: Callable[[list[str]], TableSource]) -> None:
        self.sources = sources
        self._create = create
        self._rows: list[TableRow] = []
        for source in sources:
            self._rows += [TableRow(source, line, cells) for line, cells in source.cells or ()]

    @property
    def rows(self) -> list[TableRow]:
        """The rows from before this edit that are still there. Raises ReadOnlyError if some are unknown."""
        for source in self.sources:
            if source.cells is None:
                raise ReadOnlyError(source.file, source.reason, source.key)
        return [row for row in self._rows if not row.is_removed]

    def find_row(self, file: str, line: int | None) -> TableRow | None:
        """The row that a part of the Game came from, by the place that its origin gives."""
        for source in self.sources:
            if source.file == file and source.cells is None:
                raise ReadOnlyError(source.file, source.reason, source.key)
        return next((row for row in self._rows if (row.file, row.line) == (file, line)), None)

    def add(self, cells: Mapping[str, str], beside: TableRow | None = None) -> None:
        """Add a row at the end of the file that suits it best, or of the one that holds `beside`."""
        fitting = [source for source in self.sources if source.csv and source.accepts(cells)]
        if not fitting:
            self._refuse_read_only()
            fitting = [self._create(list(cells))]
            self.sources += fitting

        def measure_fit(source: TableSource) -> tuple[bool, int]:
            is_beside = beside is not None and beside.file == source.file
            return is_beside, len(source.plan.fields.keys() & cells.keys())

        max(fitting, key=measure_fit).add_row(cells)

    def _refuse_read_only(self) -> None:
        """Raise ReadOnlyError if no file can be written. A new one would split the table without a word."""
        if self.sources and not any(source.csv for source in self.sources):
            self.sources[0].require_writable()
