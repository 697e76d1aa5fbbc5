"""A plan carried out: the text of each field and each property, a column at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from hexwright.board.positions import spell_position
from hexwright.findings import Finding
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.words import fold_value
from hexwright.model.table_spec import ColumnSpec
from hexwright.resolve.tables.damage import SheetColumn, find_spoilt_in_field, find_spoilt_in_property
from hexwright.resolve.tables.plan import ColumnPlan
from hexwright.resolve.tables.shown import read_field_cells, read_property_cells

# A cell for each row, which is None where it has been reported as spoilt.
ColumnTexts = Sequence[str | None]

# A number or nothing. Three digits after the comma may be thousands, unless 0 stands before it.
_DECIMAL_COMMA = re.compile(r"[-+]?\d+(,\d{1,2}|,\d{4,})?|0,\d+|")
_WHOLE_WITH_POINT = re.compile(r"^(?P<whole>\d+)\.0$")
_FACTOR_FIELDS = ("factors", "reduced")
_LIST_FIELDS = ("steps", "aliases", "image", "place")
_LONGEST_MADE_ID = 200


class ColumnReader:
    """Gives the texts that a plan takes from some rows of a sheet, and reports the cells that are spoilt."""

    def __init__(self, sheet: TableSheet, rows: list[int], plan: ColumnPlan, findings: list[Finding]) -> None:
        self._sheet = sheet
        self._rows = rows
        self._plan = plan
        self._findings = findings
        self._cells_by_column = list(zip_longest(*(sheet.rows[row] for row in rows), fillvalue=""))
        self._blanks = [""] * len(rows)

    def read_fields(self) -> dict[str, ColumnTexts]:
        """The texts of each field, with the ids that are to be made. Spoilt cells are reported."""
        fields = {}
        for field, columns in self._plan.fields.items():
            cells = [read_field_cells(self._get_column(column), field) for column in columns]
            texts = self._combine(field, cells, self._plan.recipes.get(field))
            spoilt: list[tuple[int, Finding]] = []
            for column in columns:
                spoilt += find_spoilt_in_field(self._get_column(column), field)
            fields[field] = self._leave_out(texts, spoilt)
        if self._plan.id_parts:
            fields["id"] = self._make_ids(fields)
        return fields

    def read_properties(self) -> dict[str, ColumnTexts]:
        """The texts of each property. Spoilt cells are reported."""
        properties = {}
        for name, columns in self._plan.properties.items():
            cells = [
                read_property_cells(self._get_column(column), name, self._findings) for column in columns
            ]
            texts = self._combine(name, cells, self._plan.get_property_recipe(name))
            # Spreadsheets part cells with semicolons where the comma is the decimal mark.
            if self._sheet.separator == ";":
                texts = _change_decimal_commas(texts)
            spoilt: list[tuple[int, Finding]] = []
            for column in columns:
                spoilt += find_spoilt_in_property(self._get_column(column), name)
            properties[name] = self._leave_out(texts, spoilt)
        return properties

    def _get_column(self, index: int) -> SheetColumn:
        cells = self._cells_by_column[index] if index < len(self._cells_by_column) else self._blanks
        return SheetColumn(self._sheet, index, self._rows, cells)

    def _combine(self, name: str, columns: list[Sequence[str]], recipe: ColumnSpec | None) -> Sequence[str]:
        """One text for each row, from its cells in these columns."""
        if recipe is None:
            return _take_first_filled(columns)
        if recipe.value is not None:
            return [recipe.value] * len(self._rows)
        return _translate(_follow_recipe(name, columns, recipe), recipe.values)

    def _leave_out(self, texts: Sequence[str], spoilt: list[tuple[int, Finding]]) -> ColumnTexts:
        """The texts with None for each cell that is surely spoilt, once all the findings are reported."""
        if not spoilt:
            return texts
        kept: list[str | None] = list(texts)
        for place, finding in spoilt:
            self._findings.append(finding)
            if finding.severity == "error":
                kept[place] = None
        return kept

    def _make_ids(self, fields: Mapping[str, ColumnTexts]) -> list[str]:
        """Each row's own id, or else one made from that row alone. The second that is alike ends in _2."""
        parts = [self._get_id_part(part, fields) for part in self._plan.id_parts]
        given_ids = fields.get("id", self._blanks)
        uses = Counter(filter(None, given_ids))
        ids = []
        for given_id, *cells in zip(given_ids, *parts, strict=True):
            stem = _spell_id(cells)
            if given_id or not stem:
                ids.append(given_id or "")
                continue
            uses[stem] += 1
            ids.append(stem if uses[stem] == 1 else f"{stem}_{uses[stem]}")
        return ids

    def _get_id_part(self, part: str | int, fields: Mapping[str, ColumnTexts]) -> ColumnTexts:
        return fields[part] if isinstance(part, str) else self._get_column(part).cells


def _spell_id(cells: Iterable[str | None]) -> str:
    """The words and numbers of some cells, in lower case and with hyphens between."""
    words = re.findall(r"[^\W_]+", " ".join(map(fold_value, filter(None, cells))))
    return "-".join(words)[:_LONGEST_MADE_ID]


def _take_first_filled(columns: list[Sequence[str]]) -> Sequence[str]:
    if len(columns) == 1:
        return columns[0]
    return [next(filter(None, cells), "") for cells in zip(*columns, strict=True)]


def _follow_recipe(name: str, columns: list[Sequence[str]], recipe: ColumnSpec) -> Sequence[str]:
    """One text for each row: a hex from its column and row, several cells joined, or the only cell."""
    if recipe.column:
        return [_join_halves(column, row, recipe.first) for column, row in zip(*columns, strict=True)]
    if len(columns) > 1:
        return [_join_cells(name, cells, recipe.join) for cells in zip(*columns, strict=True)]
    return columns[0]


def _join_halves(column: str, row: str, first: int | None) -> str:
    if not column and not row:
        return ""
    return spell_position(column, row, first)


def _join_cells(name: str, cells: Sequence[str], joiner: str | None) -> str:
    """A row's cells as one text, with 4.0 as 4. With no `joiner`, the field's name decides it."""
    parts = [_WHOLE_WITH_POINT.sub(r"\g<whole>", cell) for cell in cells]
    if joiner is None:
        joiner = _choose_joiner(name)
    # A blank factor keeps its place, so that the next is not taken for it.
    if name in _FACTOR_FIELDS and any(parts):
        return joiner.join(parts)
    return joiner.join(filter(None, parts))


def _choose_joiner(name: str) -> str:
    if name in _FACTOR_FIELDS:
        return "-"
    if name in _LIST_FIELDS:
        return "|"
    return " "


def _translate(texts: Sequence[str], translations: Mapping[str, str]) -> Sequence[str]:
    """The texts as `values` in game.yaml says to read them. One that it lacks stays as it is."""
    if not translations:
        return texts
    by_key = {fold_value(written): meant for written, meant in translations.items()}
    by_text = {text: by_key.get(fold_value(text), text) for text in set(texts)}
    return [by_text[text] for text in texts]


def _change_decimal_commas(texts: Sequence[str]) -> Sequence[str]:
    """The texts with 1,5 as 1.5, if all of them are numbers. Any other column stays as it is."""
    if not all(map(_DECIMAL_COMMA.fullmatch, set(texts))):
        return texts
    return [text.replace(",", ".") for text in texts]
