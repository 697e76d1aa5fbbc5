"""One column of a map's table of hexes or spaces, changed for some of them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import GameTable, TableRow
from hexwright.editor.tools.ground.common import read_labels
from hexwright.editor.tools.ground.ranges import spell_ranges
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.maps import TERRAIN_BAR, GameMap
from hexwright.model.rows import HexRow, SpaceRow


def set_column(draft: Draft, map: GameMap, column: str, values: Mapping[str, str]) -> None:
    """Give these hexes or spaces these values. An empty one clears the cell."""
    if not values:
        return
    if map.has_hexes:
        _set_for_hexes(draft, map, column, values)
        return
    for label, value in values.items():
        require_space_row(draft, map, label)[column] = value


def open_spaces(draft: Draft, map: GameMap) -> GameTable:
    return draft.open_table(("maps", map.name, "spaces"), SpaceRow)


def require_space_row(draft: Draft, map: GameMap, label: str) -> TableRow:
    at = map.at(label)
    if row := open_spaces(draft, map).find_row(at.file, at.line):
        return row
    raise CannotEditError(f"{label} stands in no table of spaces")


def _set_for_hexes(draft: Draft, map: GameMap, column: str, values: Mapping[str, str]) -> None:
    table = draft.open_table(("maps", map.name, "hexes"), HexRow)
    labels_by_row = {row: read_labels(draft.game, row["hex"], map) for row in table.rows}
    _join_second_rows([row for row, labels in labels_by_row.items() if not values.keys().isdisjoint(labels)])
    labels_by_row = {row: labels_by_row[row] for row in table.rows}
    rows_by_label: dict[str, list[TableRow]] = defaultdict(list)
    for row, labels in labels_by_row.items():
        for label in labels:
            rows_by_label[label].append(row)
    has_column = any(column in source.plan.fields for source in table.sources)

    changes: dict[TableRow, dict[str, str]] = defaultdict(dict)
    for label in map.board.in_order(values):
        rows = rows_by_label[label]
        # One table may give a hex its terrain and another its nation, but no two may give the same.
        holders = [row for row in rows if row[column]]
        holders = holders or [row for row in rows if column in row.cells or not has_column][:1]
        for row in holders:
            changes[row][label] = values[label] if row is holders[0] else ""
        if values[label] and not holders:
            # Once it has a row, a hex no longer has the map's `unlisted` terrain.
            kept = {"terrain": map.terrain[label]} if not rows and label in map.terrain else {}
            table.add({"hex": label, **kept, column: values[label]})
    for row, changed in changes.items():
        _change_row(
            map, row, column, {label: changed.get(label, row[column]) for label in labels_by_row[row]}
        )


def _join_second_rows(rows: list[TableRow]) -> None:
    """Put a hex's terrains into one row. A row for each is read only while they stand together."""
    for _, (first, *others) in groupby(rows, lambda row: (row.file, row["hex"])):
        for row in others:
            rest = {name: value for name, value in row.cells.items() if value and name != "terrain"}
            if first["terrain"] and row["terrain"] and rest.items() <= first.cells.items():
                first["terrain"] += TERRAIN_BAR + row["terrain"]
                row.remove()


def _change_row(map: GameMap, row: TableRow, column: str, values: Mapping[str, str]) -> None:
    """Give each hex of a row its value. A range whose hexes then differ is split."""
    groups: dict[str, list[str]] = defaultdict(list)
    spellings = {fold(row[column]): row[column]}
    for label, value in values.items():
        groups[spellings.get(fold(value), value)].append(label)
    # A row that says nothing is dropped, unless being listed is what keeps a hex on the map.
    if "" in groups and not map.drops_unlisted and row.count_filled() <= 1 + bool(row[column]):
        del groups[""]
    if [len(labels) for labels in groups.values()] == [len(values)]:
        (row[column],) = groups
        return
    for value, labels in groups.items():
        for text in spell_ranges(map, labels):
            row.add_copy({"hex": text} if value == row[column] else {"hex": text, column: value})
    row.remove()
