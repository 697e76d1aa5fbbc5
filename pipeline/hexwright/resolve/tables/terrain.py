"""`terrain:` may name a table, which is read as if its rows had been written out in game.yaml."""

import re
from collections.abc import Iterator

from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, Text, entries, text
from hexwright.formats.yaml import duplicate_id
from hexwright.model.rows import TerrainRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.damage import unread_column
from hexwright.resolve.validate import validate

_CLASS_COST = re.compile(r"move[-_.: (]+([^()]+)\)?", re.IGNORECASE)


def expand_terrain(sources: SourceFiles, tree: Entries) -> None:
    written = tree.get("terrain")
    if isinstance(written, Text) and written:
        written = entries([("file", written)], written.source)
    if not isinstance(written, Entries) or not isinstance(written.get("file"), Text):
        return
    spec = validate(TableSpec, written, sources.diagnostics.findings, set())
    table = read_table(sources, [spec] if spec else [], TerrainRow)
    if spec is None or not table.whole:
        sources.diagnostics.leave_out(
            "terrain",
        )
    first: dict[str, TerrainRow] = {}
    for row in table.rows:
        if (other := first.setdefault(row.name.casefold(), row)) is not row:
            sources.diagnostics.report(
                duplicate_id(
                    f"terrain '{row.name}' is defined twice",
                    row.at("name"),
                    hint="remove one, or waive this to keep the first",
                    related=[(other.at("name"), "it is first defined here")],
                )
            )
    unread = {
        key: row for row in reversed(table.rows) for key in row.properties if not _CLASS_COST.fullmatch(key)
    }
    for key, row in unread.items():
        if spec and key not in spec.properties:
            hint = "map it under `columns`, as to move or passable, or list it under `properties`"
            sources.diagnostics.report(
                unread_column(f"the column '{key}' means nothing for a terrain", row.at(key), hint=hint)
            )
    tree["terrain"] = entries(((r.name, entries(_keys(r), r.at())) for r in first.values()), written.source)


def _keys(row: TerrainRow) -> Iterator[tuple[str, Node]]:
    cells = {"passable": row.passable, "water": row.water, "style": row.style, "color": row.color}
    yield from ((key, text(cell, row.at(key))) for key, cell in cells.items() if cell)
    costs = [("default", text(row.move, row.at("move")))] if row.move else []
    for heading, cell in row.properties.items():
        if found := _CLASS_COST.fullmatch(heading):
            costs.append((found[1], text(cell, row.at(heading))))
    yield "move", costs[0][1] if row.move and len(costs) == 1 else entries(costs, row.at("move"))
