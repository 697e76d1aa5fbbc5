"""`terrain:` or `features:` may name a table, which is read as if its rows were written out in game.yaml."""

import re
from collections import defaultdict
from typing import NamedTuple

from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, Text, entries, text
from hexwright.formats.yaml import duplicate_id
from hexwright.model.effect_spec import parse_step, parse_strength_change
from hexwright.model.rows import FeatureRow, TerrainRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.strays import unread_column
from hexwright.resolve.validate import validate

# The heading of the cost to one class of unit: `move armor`, `move_armor` or `move (armor)`.
_CLASS_COST = re.compile(r"move[-_.: (]+(?P<unit_class>[^()]+)\)?", re.IGNORECASE)
_EFFECT = re.compile(r"(?:combat[-_.: (]+)?(?P<key>attack|defen[cs]e|shift|roll)\)?", re.IGNORECASE)

_GroundRow = TerrainRow | FeatureRow


class _OwnColumns(NamedTuple):
    effects: dict[str, str]  # the key under `combat`, by heading
    properties: list[str]


def expand_ground_tables(sources: SourceFiles, tree: Entries) -> None:
    """If `terrain` or `features` names a table, put a mapping of its rows in its place."""
    _expand(sources, tree, "features", FeatureRow)
    _expand(sources, tree, "terrain", TerrainRow)


def _expand(sources: SourceFiles, tree: Entries, key: str, model: type[_GroundRow]) -> None:
    written = _find_table_mapping(tree.get(key))
    if written is None:
        return
    diagnostics = sources.diagnostics
    tree[key] = kinds = entries((), written.source)
    of_file = entries([pair for pair in written.items() if pair[0].lower() != "cite"], written.source)
    spec = validate(TableSpec, of_file, diagnostics.findings, set())
    if spec is None:
        diagnostics.leave_out(key)
        return
    features = tree.get("features")
    feature_names = list(features) if isinstance(features, Entries) else []
    rows = read_table(sources, [spec], model, key=(key,), features=feature_names).rows
    own_columns = _sort_own_columns(diagnostics, rows, spec)
    for row in _drop_repeats(diagnostics, rows):
        kinds[row.name] = kind = _write_out(row, own_columns)
        kind.update(("cite", cite) for name, cite in written.items() if name not in of_file)


def _find_table_mapping(written: Node | None) -> Entries | None:
    """The mapping that names a table, or None if the terrains are written out."""
    if isinstance(written, Text) and written:
        return entries([("file", written)], written.source)
    if isinstance(written, Entries) and isinstance(written.get("file"), Text):
        return written
    return None


def _drop_repeats(diagnostics: Diagnostics, rows: list[_GroundRow]) -> list[_GroundRow]:
    """The first row of each name, once the others are reported."""
    first_rows: dict[str, _GroundRow] = {}
    for row in rows:
        first = first_rows.setdefault(row.name.casefold(), row)
        if first is row:
            continue
        at, hint = row.at("name"), "remove one, or waive this to keep the first"
        related = [(first.at("name"), "it is first defined here")]
        if isinstance(row, TerrainRow):
            found = duplicate_id(
                "terrain '{terrain}' is defined twice", at, hint=hint, related=related, terrain=row.name
            )
        else:
            found = duplicate_id(
                "feature '{feature}' is defined twice", at, hint=hint, related=related, feature=row.name
            )
        diagnostics.report(found)
    return list(first_rows.values())


def _sort_own_columns(diagnostics: Diagnostics, rows: list[_GroundRow], spec: TableSpec) -> _OwnColumns:
    """What each column that the model lacks is for. One that means nothing is reported at its first cell."""
    rows_by_heading: dict[str, list[_GroundRow]] = defaultdict(list)
    for row in rows:
        for heading in row.properties:
            rows_by_heading[heading].append(row)
    listed, mapped = set(map(fold_heading, spec.properties)), set(map(fold_heading, spec.columns))
    own = _OwnColumns({}, [])
    for heading, filled in rows_by_heading.items():
        effect = _EFFECT.fullmatch(heading)
        if _CLASS_COST.fullmatch(heading):
            continue
        if fold_heading(heading) in listed:
            own.properties.append(heading)
        elif effect:
            key = effect["key"].lower().replace("defence", "defense")
            if _are_effects(diagnostics, filled, heading, key):
                own.effects[heading] = key
        elif fold_heading(heading) in mapped:
            own.properties.append(heading)
        else:
            hint = "map it under `columns`, as to move or passable, or list it under `properties`"
            _report_unread(diagnostics, filled[0], heading, hint)
    return own


def _are_effects(diagnostics: Diagnostics, rows: list[_GroundRow], heading: str, key: str) -> bool:
    """Whether all of a column's cells are combat effects. If not, it is reported as unread."""
    parse = parse_step if key in ("shift", "roll") else parse_strength_change
    for row in rows:
        try:
            parse(row.properties[heading])
        except ValueError as error:
            hint = f"as a combat effect, '{row.properties[heading]}' {error}; or list it under `properties`"
            _report_unread(diagnostics, row, heading, hint)
            return False
    return True


def _report_unread(diagnostics: Diagnostics, row: _GroundRow, heading: str, hint: str) -> None:
    at = row.at(heading)
    if isinstance(row, TerrainRow):
        found = unread_column(
            "the column '{heading}' means nothing for a terrain", at, hint=hint, heading=heading
        )
    else:
        found = unread_column(
            "the column '{heading}' means nothing for a feature", at, hint=hint, heading=heading
        )
    diagnostics.report(found)


def _write_out(row: _GroundRow, own: _OwnColumns) -> Entries:
    """A terrain or a feature as game.yaml would have it."""
    kind = entries((), row.at())
    for key in row.list_columns():
        if key != "name" and (cell := getattr(row, key)):
            kind[key] = text(cell, row.at(key))
    kind["move"] = _write_out_costs(row)
    cells = {heading: text(cell, row.at(heading)) for heading, cell in row.properties.items()}
    if effects := [(key, cells[heading]) for heading, key in own.effects.items() if heading in cells]:
        kind["combat"] = entries(effects, row.at())
    if properties := [(heading, cells[heading]) for heading in own.properties if heading in cells]:
        kind["properties"] = entries(properties, row.at())
    return kind


def _write_out_costs(row: _GroundRow) -> Node:
    """The `move` as game.yaml would have it: a lone cost, or a mapping of the cost to each class."""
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
