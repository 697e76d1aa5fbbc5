"""Patches to the rows of unit and set-up tables. The rows that a patch names become a tree, and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Items, Node, Text, entries, items, text
from hexwright.formats.words import fold
from hexwright.model.base import ORIGIN
from hexwright.model.layer_spec import PatchSpec
from hexwright.model.rows import Row, SetupRow
from hexwright.resolve.validate import invalid, invalid_value

AnyRow = TypeVar("AnyRow", bound=Row)


def named_by(patches: Iterable[PatchSpec], head: str) -> set[str]:
    """The ids under `head` that the patches mention, folded."""
    named: set[str] = set()
    for patch in (patch for patch in patches if patch.path[0] == head):
        keys = [key for side in (patch.old, patch.new) if isinstance(side, Entries) for key in side]
        named.update(map(fold, patch.path[1:2] or keys))
    return named


def row_tree(row: Row) -> Entries:
    cells: dict[str, Any] = {}
    for name, field in type(row).model_fields.items():
        if name in row.model_fields_set and name not in ("origin", "properties"):
            value = getattr(row, name)
            spelt = "|".join(value) if isinstance(value, tuple) else "unlimited" if value is None else value
            cells[field.alias or name] = spelt
    return entries(((k, text(str(v), row.at(k))) for k, v in (cells | row.properties).items()), row.at())


def tree_row(sources: SourceFiles, model: type[AnyRow], node: Node, **given: str) -> AnyRow | None:
    """Keys that are no column become properties, as in a table. None once a mistake is reported."""
    if not isinstance(node, Entries) or not all(isinstance(cell, Text) for cell in node.values()):
        sources.diagnostics.report(
            invalid_value("a row should be a mapping of the form `column: value`", node.source)
        )
        return None
    known = [key for key in model.spellings() if key != "properties"]
    values: dict[str, Any] = {**given, "properties": {}, ORIGIN: node}
    for heading, cell in node.items():
        key = "_".join(heading.lower().split())
        if cell and (key := model.synonyms.get(key, key)) in known:
            values[key] = str(cell)
        elif cell:
            values["properties"][heading] = str(cell)
    try:
        return model.model_validate(values)
    except ValidationError as failure:
        for error in failure.errors(include_url=False):
            sources.diagnostics.report(invalid(error, str(error["loc"][0]), node.at(str(error["loc"][0]))))
        return None


def setup_tree(rows: Mapping[str, Sequence[SetupRow]], around: Entries) -> Entries:
    """A unit that has several rows gets a list of them."""
    trees = ((id, [row_tree(row) for row in own]) for id, own in rows.items())
    return entries(((id, t[0] if len(t) == 1 else items(t, t[0].source)) for id, t in trees), around.source)


def setup_rows_of(sources: SourceFiles, unit: str, node: Node) -> Iterator[SetupRow]:
    """A lone value stands for the row's `hex`."""
    for written in node if isinstance(node, Items) else [node]:
        cells = entries([("hex", written)], written.source) if isinstance(written, Text) else written
        if row := tree_row(sources, SetupRow, cells, unit=unit):
            yield row
