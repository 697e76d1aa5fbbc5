"""Tables into rows of a model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Generic, NamedTuple

from hexwright.model.table_spec import TableSpec
from hexwright.read.folder import Folder
from hexwright.read.tables.delimited import read_delimited
from hexwright.read.tables.rows import AnyRow, rows_of
from hexwright.read.tables.sheet import Sheet


class Table(NamedTuple, Generic[AnyRow]):
    rows: list[AnyRow]
    whole: bool  # False if a file could not be read, so that what seems to be lacking may be in it


def read_sheet(folder: Folder, spec: TableSpec) -> Sheet | None:
    name = folder.locate(spec.file, spec.at("file"))
    if name is None:
        return None

    def reader(path: Path) -> Sheet:
        return read_delimited(path, name, folder.findings, spec.encoding)

    return folder.read(name, reader)


def read_table(folder: Folder, specs: Iterable[TableSpec], model: type[AnyRow]) -> Table[AnyRow]:
    """The rows of all the files, in order. Each mistake is reported to the folder."""
    rows: list[AnyRow] = []
    whole = True
    for spec in specs:
        sheet = read_sheet(folder, spec)
        found = None if sheet is None else rows_of(sheet, model, folder.findings)
        whole = whole and found is not None
        rows += found or []
    return Table(rows, whole)
