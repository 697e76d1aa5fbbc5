"""A scenario's set-up files as rows."""

from collections.abc import Iterable, Mapping

from hexwright.model.game import Unit
from hexwright.model.rows import SetupRow
from hexwright.model.table_spec import TableSpec
from hexwright.read.folder import Folder
from hexwright.read.tables import read_table
from hexwright.resolve.atlas import Atlas
from hexwright.resolve.names import Names


def setup_rows(
    folder: Folder, specs: Iterable[TableSpec], units: Mapping[str, Unit], unit_names: Names, atlas: Atlas
) -> list[SetupRow]:
    return read_table(folder, specs, SetupRow).rows
