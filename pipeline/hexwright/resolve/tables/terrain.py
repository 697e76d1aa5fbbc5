"""`terrain:` may name a table, which is read as if its rows had been written out in game.yaml."""

import re
from collections.abc import Collection

from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, Text, entries, text
from hexwright.formats.yaml import duplicate_id
from hexwright.model.rows import TerrainRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.strays import unread_column
from hexwright.resolve.validate import validate

# The heading of the cost to one class of unit: `move armor`, `move_armor` or `move (armor)`.
_CLASS_COST = re.compile(r"move[-_.: (]+(?P<unit_class>[^()]+)\)?", re.IGNORECASE)


def expand_terrain(sources: SourceFiles, tree: Entries) -> None:
    """If `terrain` names a table, put a mapping of its rows in its place."""
    written = _find_table_mapping(tree.get("terrain"))
    if written is None:
        return
    diagnostics = sources.diagnostics
    tree["terrain"] = terrains = entries((), written.source)
    spec = validate(TableSpec, written, diagnostics.findings, set())
    if spec is None:
        diagnostics.leave_out("terrain")
        return
    rows = read_table(sources, [spec], TerrainRow, key=("terrain",)).rows
    for row in _drop_repeats(diagnostics, rows):
        terrains[row.name] = _write_out(row)
    _report_unread_columns(diagnostics, rows, spec.properties)


def _find_table_mapping(written: Node | None) -> Entries | None:
    """The mapping that names a table, or None if the terrains are written out."""
    if isinstance(written, Text) and written:
        return entries([("file", written)], written.source)
    if isinstance(written, Entries) and isinstance(written.get("file"), Text):
        return written
    return None


def _drop_repeats(diagnostics: Diagnostics, rows: list[TerrainRow]) -> list[TerrainRow]:
    """The first row of each name, once the others are reported."""
    first_rows: dict[str, TerrainRow] = {}
    for row in rows:
        first = first_rows.setdefault(row.name.casefold(), row)
        if first is not row:
            diagnostics.report(
                duplicate_id(
                    "terrain '{terrain}' is defined twice",
                    row.at("name"),
                    hint="remove one, or waive this to keep the first",
                    related=[(first.at("name"), "it is first defined here")],
                    terrain=row.name,
                )
            )
    return list(first_rows.values())


def _report_unread_columns(
    diagnostics: Diagnostics, rows: list[TerrainRow], declared: Collection[str]
) -> None:
    """Report each column that means nothing, at the first cell that holds something."""
    first_rows: dict[str, TerrainRow] = {}
    for row in reversed(rows):
        first_rows |= dict.fromkeys(row.properties, row)
    for heading, row in first_rows.items():
        if heading not in declared and not _CLASS_COST.fullmatch(heading):
            diagnostics.report(
                unread_column(
                    "the column '{heading}' means nothing for a terrain",
                    row.at(heading),
                    hint="map it under `columns`, as to move or passable, or list it under `properties`",
                    heading=heading,
                )
            )


def _write_out(row: TerrainRow) -> Entries:
    """A terrain as game.yaml would have it."""
    terrain = entries((), row.at())
    for key in ("adds", "passable", "water", "style", "color"):
        if cell := getattr(row, key):
            terrain[key] = text(cell, row.at(key))
    terrain["move"] = _write_out_costs(row)
    return terrain


def _write_out_costs(row: TerrainRow) -> Node:
    """A terrain's `move` as game.yaml would have it: a lone cost, or a mapping of the cost to each class."""
    class_costs = []
    for heading, cell in row.properties.items():
        if cost_heading := _CLASS_COST.fullmatch(heading):
            class_costs.append((cost_heading["unit_class"], text(cell, row.at(heading))))
    if not row.move:
        return entries(class_costs, row.at("move"))
    default = text(row.move, row.at("move"))
    if not class_costs:
        return default
    return entries([("default", default), *class_costs], row.at("move"))
