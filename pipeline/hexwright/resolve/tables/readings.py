"""The record of how a sheet was read."""

from collections.abc import Mapping

from hexwright.formats.tables.reading import ReadColumn
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.values import ColumnTexts


def record_columns(
    texts: Mapping[str, ColumnTexts], planned: Mapping[str, list[int]], spec: TableSpec
) -> dict[str, ReadColumn]:
    """The fields, or the properties, each with its texts and the sheet's columns that it came from."""
    stated = set(map(fold_heading, (*spec.properties, *spec.columns)))
    return {
        name: ReadColumn(name, planned.get(name, ()), cells, is_stated=fold_heading(name) in stated)
        for name, cells in texts.items()
    }
