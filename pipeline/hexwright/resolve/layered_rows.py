"""Patches to the rows of unit and set-up tables. The rows that a patch names become a tree, and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from hexwright.findings import Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.tree import Entries, Node, Text, entries, items, list_items, text
from hexwright.formats.words import fold
from hexwright.model.base import ORIGIN
from hexwright.model.base_module import PROPERTY
from hexwright.model.layer_spec import PatchSpec
from hexwright.model.rows import Row, SetupRow
from hexwright.resolve.tables.build import AnyRow
from hexwright.resolve.validate import describe_invalid, invalid_value


class _PropertyHeading(str):
    """The key of a cell that is a property, and stays one though it is named like a column."""

    name: str


def list_patched_ids(patches: Iterable[PatchSpec], top_key: str) -> set[str]:
    """The ids, folded, that the patches mention under `units` or under `setup`."""
    ids = []
    for patch in patches:
        match patch.path:
            case (key, id, *_) if key == top_key:
                ids.append(id)
            case (key,) if key == top_key:
                ids += [*(patch.old or ()), *(patch.new or ())]
    return set(map(fold, ids))


def get_rows_under(tree: Entries, top_key: str) -> Entries:
    """The rows of `units` or of `setup`, by id. None are left if a patch has put something else there."""
    rows = tree.get(top_key)
    return rows if isinstance(rows, Entries) else entries((), tree.source)


def row_tree(row: Row) -> Entries:
    """The cells that a row was given, by column, each as a table would hold it."""
    cells = {}
    for name, field in type(row).model_fields.items():
        if name in row.model_fields_set and name not in ("origin", "properties"):
            cells[field.alias or name] = _spell_cell(getattr(row, name))
    tree = entries(((column, text(cell, row.at(column))) for column, cell in cells.items()), row.at())
    columns = set(map(fold, cells))
    for name, cell in row.properties.items():
        heading = _PropertyHeading(PROPERTY + name if fold(name) in columns else name)
        heading.name = name
        tree[heading] = text(cell, row.at(name))
    return tree


def _spell_cell(value: object) -> str:
    if isinstance(value, tuple):
        return "|".join(value)
    # Only a count can be given as None.
    return "unlimited" if value is None else str(value)


def read_row_tree(diagnostics: Diagnostics, model: type[AnyRow], node: Node, **given: str) -> AnyRow | None:
    """The row that a tree stands for, or None once its mistake is reported. `given` has any further cells."""
    if not isinstance(node, Entries) or not all(isinstance(cell, Text) for cell in node.values()):
        diagnostics.report(
            invalid_value("a row should be a mapping of the form `column: value`", node.source)
        )
        return None
    try:
        return model.model_validate({**given, **_assign_cells(model, node), ORIGIN: node})
    except ValidationError as failure:
        for error in failure.errors(include_url=False):
            column, *_ = map(str, error["loc"])
            diagnostics.report(describe_invalid(error, column, node.at(column)))
        return None


def _assign_cells(model: type[Row], cells: Entries) -> dict[str, Any]:
    """The cells that hold something, by column. Those of no known column become properties, as in a table."""
    columns = model.list_columns()
    known, properties = {}, {}
    for heading, cell in cells.items():
        if not cell:
            continue
        spelling = "_".join(heading.lower().split())
        column = model.synonyms.get(spelling, spelling)
        if isinstance(heading, _PropertyHeading):
            properties[heading.name] = str(cell)
        elif column in columns:
            known[column] = str(cell)
        else:
            properties[heading] = str(cell)
    return {**known, "properties": properties}


def make_setup_tree(rows_by_unit: Mapping[str, Sequence[SetupRow]], at: Source) -> Entries:
    """Each unit's row under its id, or a list of its rows if it has several."""
    tree = entries((), at)
    for id, rows in rows_by_unit.items():
        first, *others = map(row_tree, rows)
        tree[id] = items([first, *others], first.source) if others else first
    return tree


def read_setup_tree(
    diagnostics: Diagnostics, model: type[SetupRow], unit: str, node: Node
) -> Iterator[SetupRow]:
    """The rows that a unit has in a set-up's tree. A lone value stands for a row's `hex`."""
    for cells in list_items(node):
        if isinstance(cells, Text):
            cells = entries([("hex", cells)], cells.source)
        if row := read_row_tree(diagnostics, model, cells, unit=unit):
            yield row
