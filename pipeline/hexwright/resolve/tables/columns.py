"""Matching a sheet's columns to a row's fields: as game.yaml maps them, or else by their headings."""

import re
from itertools import chain

from hexwright.findings import Finding, Source, Subkind
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.formats.tables.sheet import TableSheet, parse_column, spell_column
from hexwright.model.rows import Row
from hexwright.model.table_spec import ColumnSpec, TableSpec
from hexwright.resolve.tables.header import HALF_LABEL_HEADINGS, NUMBERED_HEADING, fold_heading
from hexwright.resolve.tables.misspellings import find_akin_headings, mend_misspelt_headings
from hexwright.resolve.tables.plan import ColumnPlan, RowFilter
from hexwright.resolve.validate import missing_value


@check("ambiguous-column", "error", Input.FILE, waivable=False)
def ambiguous_column() -> None:
    """A column that is needed has the same heading as another.

    Hexwright does not pick one. Say which is meant under `columns`, as `ID (1)` or `ID (2)`.

    Example:
        == forts.csv
        id,factors,factors
        keep,0-6,0-3
        == game.yaml
        units:
          - units.csv
          - file: forts.csv
      +     columns: {factors: factors (1), reduced: factors (2)}
    """


@check("repeated-column", "note", Input.FILE)
def repeated_column() -> None:
    """A column that becomes a property has the same heading as an earlier one.

    Both are kept, the second as `Heading (2)`. Give it a better name under `columns` if you wish.

    Example:
        == game.yaml
        units: [units.csv, forts.csv]
        == forts.csv
      - id,morale,morale
      + id,morale,shaken morale
        keep,5,3
    """


# `column C` or `column 3`. In a table with no header the word may be left out.
_COLUMN_BY_PLACE = re.compile(
    r"(?P<word>column )?(?:(?P<letters>[A-Z]{1,3})|(?P<number>[1-9][0-9]{0,4}))", re.IGNORECASE
)
_MOST_RELATED = 10


class ColumnPlanner:
    """Makes the plan for one sheet, and reports what is wrong with its headings or its mapping."""

    def __init__(
        self,
        sheet: TableSheet,
        header: int | None,
        spec: TableSpec,
        model: type[Row],
        findings: list[Finding],
    ) -> None:
        self._sheet = sheet
        self._header = header
        self._spec = spec
        self._model = model
        self._findings = findings
        self._headings = [] if header is None else [" ".join(cell.split()) for cell in sheet.rows[header]]
        # A key is a heading as `fold_heading` spells it. Several columns may have the same.
        self._columns_by_key: dict[str, list[int]] = {}
        for column, heading in enumerate(self._headings):
            if heading:
                self._columns_by_key.setdefault(fold_heading(heading), []).append(column)
        self._fields = model.list_columns()
        self._declared_properties = set(map(fold_heading, spec.properties))
        self._plan = ColumnPlan()
        self._is_usable = True

    def make_plan(self, shared: bool) -> ColumnPlan | None:
        """The plan, or None once it is reported that the table cannot be read by one.

        `shared` is for a set-up that is a table of units too, whose other columns are the units'.
        """
        self._take_mapped_columns()
        free = self._list_free_columns()
        self._take_fields_by_heading(free)
        self._take_halves_of_label(free)
        if not shared:
            self._take_properties(free)
        self._findings += mend_misspelt_headings(self._plan, self._spec, self._model, self._locate_heading)
        self._findings += find_akin_headings(self._plan, self._spec, self._model, self._locate_heading)
        self._take_stand_ins()
        self._take_id_parts()
        self._take_filters()
        if self._is_usable:
            self._require_fields(shared)
        return self._plan if self._is_usable else None

    def make_stated_plan(self) -> ColumnPlan:
        """Only what game.yaml says of the columns and the rows, as far as it fits the sheet."""
        self._take_mapped_columns()
        self._take_filters()
        return self._plan

    def _take_mapped_columns(self) -> None:
        """Plan what `columns` in game.yaml maps: as a field of that name, or else as a property."""
        for name, recipe in self._spec.columns.items():
            columns = []
            for i, heading in enumerate(recipe.list_headings(name)):
                column = self._find_column(heading, recipe.locate_heading(i))
                if column is not None:
                    columns.append(column)
            field = self._find_field(fold_heading(name))
            if field:
                self._plan.fields[field] = columns
            else:
                self._plan.properties[name] = columns
            self._plan.recipes[field or name] = recipe

    def _list_free_columns(self) -> dict[str, list[int]]:
        """The columns that no mapping takes, by their headings' keys. Each later step removes its own."""
        taken = self._plan.used_columns
        free = {}
        for key, columns in self._columns_by_key.items():
            if untaken := [column for column in columns if column not in taken]:
                free[key] = untaken
        return free

    def _take_fields_by_heading(self, free: dict[str, list[int]]) -> None:
        """Plan each field that heads a free column, and remove that column from `free`."""
        # A field's own name comes before another word for it.
        for key in sorted(free, key=lambda key: key not in self._fields):
            field = self._find_field(key)
            if field is None or key in self._declared_properties:
                continue
            if field not in self._plan.fields:
                first, *repeats = free.pop(key)
                self._plan.fields[field] = [first]
                for repeat in repeats:
                    self._refuse_repeat(field, first, repeat)
            elif field == "hex" and field not in self._plan.recipes:
                # A set-up may have `hex` for some rows and `box` for others.
                self._plan.fields[field] += free[key]

    def _take_halves_of_label(self, free: dict[str, list[int]]) -> None:
        """Read the hex from the columns `column` and `row`, if it has no column of its own."""
        if "hex" not in self._fields or "hex" in self._plan.fields:
            return
        keys_by_half = {}
        for key in free:
            if key in HALF_LABEL_HEADINGS and key not in self._declared_properties:
                keys_by_half[HALF_LABEL_HEADINGS[key]] = key
        if keys_by_half.keys() == {"column", "row"}:
            self._plan.fields["hex"] = [min(free.pop(keys_by_half[half])) for half in ("column", "row")]
            self._plan.recipes["hex"] = ColumnSpec.model_construct(column="column", row="row")

    def _take_properties(self, free: dict[str, list[int]]) -> None:
        """Plan each column that is still free as a property. A repeated heading is numbered, with a note."""
        for column in sorted(chain.from_iterable(free.values())):
            heading = name = self._headings[column]
            number = self._columns_by_key[fold_heading(heading)].index(column) + 1
            if number > 1:
                name = f"{heading} ({number})"
                self._findings.append(
                    repeated_column(
                        "'{heading}' heads another column too, so this one is kept as '{name}'",
                        self._locate_heading(column),
                        heading=heading,
                        name=name,
                    )
                )
            self._plan.properties.setdefault(name, [column])

    def _take_id_parts(self) -> None:
        """Plan the fields or columns that `make_ids` names."""
        for i, name in enumerate(self._spec.make_ids):
            if fold_heading(name) in self._plan.fields:
                self._plan.id_parts.append(fold_heading(name))
            elif (column := self._find_column(name, self._spec.at("make_ids", i))) is not None:
                self._plan.id_parts.append(column)

    def _take_stand_ins(self) -> None:
        fields, recipes = self._plan.fields, self._plan.recipes
        for field, other in self._model.stand_ins.items():
            if field not in fields and other in fields:
                fields[field] = fields[other]
                if other in recipes:
                    recipes[field] = recipes[other]

    def _take_filters(self) -> None:
        for key, filters in (("only", self._spec.only), ("skip", self._spec.skip)):
            for heading, values in filters.items():
                column = self._find_column(heading, self._spec.at_key(key, heading))
                if column is not None:
                    at = self._spec.at(key, heading)
                    self._plan.filters.append(RowFilter(column, values, keeps=key == "only", at=at))

    def _require_fields(self, shared: bool) -> None:
        """Report each field that a row must have and that nothing gives. The plan is then unusable."""
        given = set(self._plan.fields)
        if shared:
            given.add("unit")
        if self._spec.make_ids:
            given.add("id")
        for field in self._model.list_required_columns():
            if field not in given:
                at, hint = self._locate_heading(), self._advise_mapping(field)
                self._fail(
                    missing_value(
                        "the table has no column '{column}'",
                        at,
                        hint=hint,
                        subkind=Subkind.NO_COLUMN,
                        column=field,
                    )
                )

    def _advise_mapping(self, field: str) -> str:
        if self._header is None:
            return f"say which it is, as `columns: {{{field}: A}}`"
        or_made = ", or `make_ids: [name]`" if field == "id" else ""
        if not self._plan.fields:
            return f"if it has no header, add `header: false`; then map `columns: {{{field}: ...}}`{or_made}"
        return f"if it has another name, add `columns: {{{field}: that name}}`{or_made}"

    def _find_field(self, key: str) -> str | None:
        return key if key in self._fields else self._model.synonyms.get(key)

    def _find_column(self, written: str, at: Source) -> int | None:
        """The column that is named by its heading, as `ID (2)`, or as `column C`. None once reported."""
        alike = self._columns_by_key.get(fold_heading(written), [])
        exact = [column for column in alike if self._headings[column] == written]
        match exact or alike:
            case [only]:
                return only
            case [_, *_]:
                self._refuse_ambiguous(written, alike, at)
                return None
        column = self._find_numbered_column(written)
        if column is None:
            column = self._find_column_by_place(written)
        if column is None:
            self._refuse_unknown(written, at)
        return column

    def _find_numbered_column(self, written: str) -> int | None:
        """The column that `ID (2)` names, or None if the text is not of that form or there is no such one."""
        numbered = NUMBERED_HEADING.fullmatch(written)
        if numbered is None:
            return None
        alike = self._columns_by_key.get(fold_heading(numbered["heading"]), [])
        number = int(numbered["number"])
        return alike[number - 1] if number <= len(alike) else None

    def _find_column_by_place(self, written: str) -> int | None:
        """The column that `column C` or `column 3` names, or None if it names none of the sheet's."""
        place = _COLUMN_BY_PLACE.fullmatch(written)
        if place is None or (self._header is not None and not place["word"]):
            return None
        column = parse_column(place["letters"]) if place["letters"] else int(place["number"]) - 1
        return column if column < self._sheet.width else None

    def _refuse_repeat(self, field: str, first: int, repeat: int) -> None:
        self._fail(
            ambiguous_column(
                "columns {letters:and} are both '{column}'",
                self._locate_heading(repeat),
                hint=f"remove one, or map `{field}: {self._headings[repeat]} (1)` under `columns`",
                letters=[spell_column(first), spell_column(repeat)],
                column=field,
            )
        )

    def _refuse_ambiguous(self, written: str, columns: list[int], at: Source) -> None:
        related = [
            (self._locate_heading(column), f"column {spell_column(column)}")
            for column in columns[:_MOST_RELATED]
        ]
        self._fail(
            ambiguous_column(
                "{count} columns are headed '{heading}'",
                at,
                hint=f"write '{written} (1)' for the first, or '{written} (2)' for the second",
                related=related,
                count=len(columns),
                heading=written,
            )
        )

    def _refuse_unknown(self, written: str, at: Source) -> None:
        headings = list(filter(None, self._headings))
        self._fail(
            missing_value(
                "{file} has no column '{heading}'",
                at,
                hint=did_you_mean(written, headings) if headings else "name it as A, B or 1, 2",
                fix=offer_respelling(at, nearest(written, headings)),
                file=self._sheet.file,
                heading=written,
            )
        )

    def _locate_heading(self, column: int | None = None) -> Source:
        return self._sheet.at(self._header or 0, column)

    def _fail(self, finding: Finding) -> None:
        self._findings.append(finding)
        self._is_usable = False
