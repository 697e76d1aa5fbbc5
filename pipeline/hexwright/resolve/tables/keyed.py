"""What the keys and the values of a JSON object mean in each kind of table."""

from hexwright.formats.tables.records import KeyedHeadings
from hexwright.formats.words import fold
from hexwright.model.rows import Row, SetupRow
from hexwright.model.table_spec import TableSpec

# What is most often said of a hex, a placed unit or a place, and then of anything else.
_USUAL_VALUES = ("terrain", "hex", "name")


def choose_keyed_headings(model: type[Row] | None, spec: TableSpec) -> KeyedHeadings:
    """The key is the first column that a row must have. `columns` may take `key` and `value` instead."""
    if model is None:
        return KeyedHeadings("id", "value")
    mapped = {
        fold(heading) for name, recipe in spec.columns.items() for heading in recipe.list_headings(name)
    }
    has_row_per_item = issubclass(model, SetupRow)
    key = next(iter(model.list_required_columns()), "id")
    others = tuple(column for column in model.list_columns() if column != key)
    usual = next((column for column in _USUAL_VALUES if column in others), "value")
    if "value" in mapped:
        return KeyedHeadings(key, "value", (), has_row_per_item, "key" in mapped)
    return KeyedHeadings(key, usual, others, has_row_per_item, "key" in mapped)
