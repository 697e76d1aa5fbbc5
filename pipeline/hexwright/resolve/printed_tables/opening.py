"""A document's table as a sheet, for each kind of table that game.yaml takes."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from hexwright.documents.tables.rows import PrintedRow
from hexwright.documents.tables.sheets import make_sheet
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.footnotes import drop_marks, drop_raised_marks
from hexwright.formats.tables.sheet import TableSheet, count_filled
from hexwright.model.rows import FeatureRow, Row, SetupRow, TerrainRow, UnitRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.printed_tables.mapping import GROUP_COLUMN, PrintedMapping, tidy_rows
from hexwright.resolve.printed_tables.sections import PrintedSection, refuse_empty, refuse_several
from hexwright.resolve.printed_tables.setups import is_setup_group, map_setup
from hexwright.resolve.printed_tables.terrain import map_features, map_terrain
from hexwright.resolve.printed_tables.units import map_units, tabulate_unit_list
from hexwright.resolve.tables.build import AnyRow
from hexwright.resolve.tables.remarks import skipped_row
from hexwright.resolve.tables.rows import Table, read_rows


@check("unread-footnote", "note", Input.FILE)
def unread_footnote() -> None:
    """A table in a rule document has footnotes, which are left out.

    The cell `1/2 (c)` is read as 1/2. If its note makes an exception, write that as a rule or a modifier.

    Example:
        == rules.md
        # Terrain Chart
        | Terrain | MP cost |
        |---|---|
        | Clear | 1 |
      - | Forest | 2 (a) |
      + | Forest | 2 |
        == game.yaml
        terrain: {file: rules.md, sheet: Terrain Chart}
    """


_HOW_TO_MAP = "say what it means under that column's `values` in `columns`, or `skip` its row"
_MOST_FOOTNOTES_QUOTED = 5
# A line of a list that is a table of two columns, as in "Forest: 2 MP" and "1-3 = clear".
_LABELLED_VALUE = re.compile(r"(?P<label>[^:=]{1,40}?)(?::| =| [–—]) (?P<value>.{1,80}?)\.?")
_DOTTED_RANGE = re.compile(r"(?<=[0-9]) ?(?:\.{2,3}|…) ?(?=[-+]?[0-9])")


def take_sheet(section: PrintedSection, model: type[Row] | None, at: Source) -> TableSheet:
    """The section's table, or else its list as one. Raises FindingError unless there is just one."""
    if len(section.tables) == 1:
        return section.tables[0]
    if section.tables:
        # The others have captions of their own.
        if section.table_names[0] == section.name:
            return section.tables[0]
        places = [sheet.at(0) for sheet in section.tables]
        raise refuse_several(section.file, section.name, section.table_names, at, places)
    sheet = tabulate_unit_list(section) if model is UnitRow else _tabulate_labels(section, model)
    if sheet is None:
        raise refuse_empty(section, at)
    return sheet


def _tabulate_labels(section: PrintedSection, model: type[Row] | None) -> TableSheet | None:
    rows = []
    for line in section.lines:
        if pair := _LABELLED_VALUE.fullmatch(line.text):
            rows.append(PrintedRow([pair["label"], pair["value"]], line))
    if len(rows) < 2:
        return None
    header = ["name", "move"] if model in (TerrainRow, FeatureRow) else ["key", "value"]
    return make_sheet(section.file, section.name, [PrintedRow(header, rows[0].line), *rows])


def read_printed_rows(
    sheet: TableSheet,
    spec: TableSpec,
    model: type[AnyRow],
    findings: list[Finding],
    units: Mapping[int, str] | None,
    features: Collection[str],
) -> Table[AnyRow]:
    """The rows, as `read_rows` gives them. A bad cell's finding says how to map it."""
    sheet, spec = map_printed_table(sheet, spec, model, findings, features)
    own: list[Finding] = []
    table = read_rows(sheet, spec, model, own, units)
    for finding in own:
        lacks_hint = finding.check == "invalid-value" and finding.file == sheet.file and not finding.hint
        findings.append(finding.model_copy(update={"hint": _HOW_TO_MAP}) if lacks_hint else finding)
    return table


def map_printed_table(
    sheet: TableSheet,
    spec: TableSpec,
    model: type[Row],
    findings: list[Finding],
    features: Collection[str] = (),
) -> tuple[TableSheet, TableSpec]:
    """The table tidied, and the spec by which to read it, once each cell that is not understood is reported.

    `features` are the rows of a terrain chart that are no terrains."""
    is_setup = issubclass(model, SetupRow)
    tidied = tidy_rows(sheet, is_setup_group) if is_setup else tidy_rows(sheet)
    mapping = PrintedMapping(tidied, spec, model, findings)
    if is_setup:
        map_setup(mapping)
    elif model is TerrainRow:
        map_terrain(mapping, features)
    elif model is FeatureRow:
        map_features(mapping)
    elif model is UnitRow:
        map_units(mapping)
    if not any(GROUP_COLUMN in recipe.from_ for recipe in spec.columns.values()):
        findings += _describe_group_headings(sheet, tidied)
    findings += _describe_footnotes(sheet, with_typed=model is not UnitRow)
    return mapping.sheet, mapping.spec


def tidy_grid(sheet: TableSheet, findings: list[Finding]) -> TableSheet:
    """A table with headings along its top and down its side, without what is only for the eye."""
    findings += _describe_footnotes(sheet, with_typed=False)
    is_wide = sheet.width > 2
    sheet = sheet.select_rows(i for i, row in enumerate(sheet.rows) if not is_wide or count_filled(row) > 1)
    rows = [list(map(drop_raised_marks, row)) for row in sheet.rows]
    # A word such as "Roll" may stand beside all the rows, in a column of its own.
    labels = {row[0] for row in rows[1:]} - {""}
    if is_wide and len(rows) > 2 and len(labels) == 1 and not any(map(str.isdigit, min(labels))):
        rows = [[min(labels), *rows[0][2:]], *(row[1:] for row in rows[1:])]
    for place, row in enumerate(rows):
        for column in range(1 if place else len(row)):
            row[column] = _DOTTED_RANGE.sub(" to ", drop_marks(row[column]))
    return replace(sheet, rows=rows)


def _describe_group_headings(sheet: TableSheet, tidied: TableSheet) -> Iterator[Finding]:
    """A finding for each row that was taken for a heading. One that heads nothing is likelier to be a row."""
    kept = set(tidied.lines)
    for row, (text, *_) in enumerate(sheet.rows):
        if text and sheet.lines[row] not in kept and not is_setup_group(text):
            yield skipped_row(
                "'{text}' is taken for the heading of the rows below it",
                sheet.at(row),
                hint=f"`columns` can read it as the column `{GROUP_COLUMN}`",
                severity="warning" if sheet.lines[row] > max(kept) else None,
                text=text,
            )


def _describe_footnotes(sheet: TableSheet, with_typed: bool) -> list[Finding]:
    drop = drop_marks if with_typed else drop_raised_marks
    marked = [
        (row, cell) for row, cells in enumerate(sheet.rows) for cell in cells if len(drop(cell)) < len(cell)
    ]
    if not marked:
        return []
    first_row, _ = marked[0]
    quoted = list(dict.fromkeys(f"'{cell}'" for _, cell in marked))[:_MOST_FOOTNOTES_QUOTED]
    return [
        unread_footnote(
            "the footnotes to cells such as {cells:and} are left out", sheet.at(first_row), cells=quoted
        )
    ]
