"""Which of a sheet's columns feed which of a row's fields: by their headings, or as game.yaml maps them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tables.sheet import Sheet, parse_column, spell_column
from hexwright.model.rows import Row
from hexwright.model.table_spec import ColumnSpec, TableSpec
from hexwright.resolve.tables.header import heading_key
from hexwright.resolve.validate import missing_value


@check("misspelt-column", "error", Input.FILE)
def misspelt_column() -> None:
    """A heading is one slip from, or another word for, a column that Hexwright knows and the table lacks.

    Read as it stands it would be a mere property, and the column that was meant would be empty. Mend the
    heading, map it under `columns`, or list it under `properties` if it is meant.
    """


@check("ambiguous-column", "error", Input.FILE, waivable=False)
def ambiguous_column() -> None:
    """A column that is needed has the same heading as another.

    Hexwright does not pick one. Say which is meant under `columns`, as `ID (1)` or `ID (2)`.
    """


@check("repeated-column", "note", Input.FILE)
def repeated_column() -> None:
    """A column that becomes a property has the same heading as an earlier one.

    Both are kept, the second as `Heading (2)`. Give it a better name under `columns` if you wish.
    """


# Headings that are real, though one slip away from a known one.
_WORDS = re.compile(
    "side|site|tape|game|fame|same|tank|bank|wind|king|mind|find|kin|cap|gap|max|mat|form|burn|turns|stats"
    "|stage|slate|estate|plane|peace|palace|county|mount|court|test|next|mode|cove|unity|notion|ration"
    "|glass|clash|stops|mage|pid|grid|guid|legion|vocation|bow|bot"
)
_POSITION = re.compile(r"(column )?(?:([A-Z]{1,3})|([1-9][0-9]{0,4}))", re.IGNORECASE)
_NTH = re.compile(r"(.+) \(([1-9][0-9]{0,2})\)", re.DOTALL)
_HALVES = {"column": "column", "col": "column", "row": "row"}


@dataclass
class Plan:
    """The sheet's columns for each field and each property, and how to combine them if that is said."""

    fields: dict[str, list[int]] = field(default_factory=dict)
    properties: dict[str, list[int]] = field(default_factory=dict)
    recipes: dict[str, ColumnSpec] = field(default_factory=dict)
    id_parts: list[str | int] = field(default_factory=list)  # fields or columns

    @property
    def used(self) -> set[int]:
        return {index for group in (*self.fields.values(), *self.properties.values()) for index in group}


def fields_of(model: type[Row]) -> list[str]:
    return [key for key in model.spellings() if key != "properties"]


def required_of(model: type[Row]) -> list[str]:
    return [info.alias or name for name, info in model.model_fields.items() if info.is_required()]


def expected_headings(model: type[Row], spec: TableSpec) -> set[str]:
    written = [text for key, recipe in spec.columns.items() for text in recipe.sources(key)]
    plain = (nth[1] if (nth := _NTH.fullmatch(text)) else text for text in written)
    halves = _HALVES if "hex" in fields_of(model) else ()
    return {*fields_of(model), *model.synonyms, *halves, *map(heading_key, [*plain, *spec.properties])}


class Planner:
    """`sound` turns false if the header is no use."""

    def __init__(
        self, sheet: Sheet, header: int | None, spec: TableSpec, model: type[Row], findings: list[Finding]
    ) -> None:
        self.sheet, self.header, self.spec, self.model, self.findings = sheet, header, spec, model, findings
        self.headings = [] if header is None else [" ".join(cell.split()) for cell in sheet.rows[header]]
        self.known = fields_of(model)
        self.positions: dict[str, list[int]] = {}
        for index, heading in enumerate(self.headings):
            if heading:
                self.positions.setdefault(heading_key(heading), []).append(index)
        self.plan = Plan()
        self.sound = True

    def make(self, shared: bool) -> Plan | None:
        """`shared` is for a set-up that is a table of units too, whose other columns are the units'."""
        plan = self.plan
        self._mapped()
        self._headed(shared)
        self._misspelt()
        self._akin()
        for i, text in enumerate(self.spec.make_ids):
            if heading_key(text) in plan.fields:
                plan.id_parts.append(heading_key(text))
            elif (index := self._find(text, self.spec.at("make_ids", i))) is not None:
                plan.id_parts.append(index)
        given = {*plan.fields, *(["unit"] if shared else []), *(["id"] if self.spec.make_ids else [])}
        if self.sound:
            for key in (key for key in required_of(self.model) if key not in given):
                self._fail(
                    missing_value(f"the table has no column '{key}'", self._at(), hint=self._advice(key))
                )
        return plan if self.sound else None

    def _at(self, column: int | None = None) -> Source:
        return self.sheet.at(self.header or 0, column)

    def _fail(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.sound = False

    def _field(self, key: str) -> str | None:
        return key if key in self.known else self.model.synonyms.get(key)

    def _mapped(self) -> None:
        for written, recipe in self.spec.columns.items():
            key = self._field(heading_key(written))
            found = [self._find(text, recipe.at("from", i)) for i, text in enumerate(recipe.sources(written))]
            (self.plan.fields if key else self.plan.properties)[key or written] = [
                index for index in found if index is not None
            ]
            self.plan.recipes[key or written] = recipe

    def _find(self, text: str, at: Source) -> int | None:
        """A column by its heading, as `ID (2)` if that is repeated, or by its place as `column C`."""
        found = self.positions.get(heading_key(text), [])
        exact = [index for index in found if self.headings[index] == text]
        if len(exact or found) == 1:
            return (exact or found)[0]
        if found:
            hint = f"write '{text} (1)' for the first, or '{text} (2)' for the second"
            related = [(self._at(index), f"column {spell_column(index)}") for index in found[:10]]
            self._fail(
                ambiguous_column(f"{len(found)} columns are headed '{text}'", at, hint=hint, related=related)
            )
            return None
        if (nth := _NTH.fullmatch(text)) and int(nth[2]) <= len(self.positions.get(heading_key(nth[1]), [])):
            return self.positions[heading_key(nth[1])][int(nth[2]) - 1]
        if (place := _POSITION.fullmatch(text)) and (place[1] or self.header is None):
            index = parse_column(place[2]) if place[2] else int(place[3]) - 1
            if index < max(map(len, self.sheet.rows)):
                return index
        advice = (
            did_you_mean(text, filter(None, self.headings)) if self.headings else "name it as A, B or 1, 2"
        )
        self._fail(missing_value(f"{self.sheet.file} has no column '{text}'", at, hint=advice))
        return None

    def _headed(self, shared: bool) -> None:
        """The columns that no mapping takes go by their headings."""
        plan = self.plan
        taken = plan.used
        meant = set(map(heading_key, self.spec.properties))
        free = {
            k: v for k, indices in self.positions.items() if (v := [i for i in indices if i not in taken])
        }
        # A column's own name comes before another word for it.
        for key in sorted(free, key=lambda key: key not in self.known):
            name = self._field(key)
            if name and name not in plan.fields and key not in meant:
                first, *others = free.pop(key)
                plan.fields[name] = [first]
                for index in others:
                    hint = f"remove one, or map `{name}: {self.headings[index]} (1)` under `columns`"
                    message = f"columns {spell_column(first)} and {spell_column(index)} are both '{name}'"
                    self._fail(ambiguous_column(message, self._at(index), hint=hint))
            elif name == "hex" and name not in plan.recipes and key not in meant:
                plan.fields[name] += free[key]
        halves = {_HALVES[key]: key for key in free if key in _HALVES and key not in meant}
        if len(halves) == 2 and "hex" in self.known and "hex" not in plan.fields:
            plan.fields["hex"] = [free.pop(halves[half])[0] for half in ("column", "row")]
            plan.recipes["hex"] = ColumnSpec.model_construct(column="column", row="row")
        for index in [] if shared else sorted(index for indices in free.values() for index in indices):
            heading = self.headings[index]
            if (nth := self.positions[heading_key(heading)].index(index) + 1) > 1:
                message = f"'{heading}' heads another column too, so this one is kept as '{heading} ({nth})'"
                self.findings.append(repeated_column(message, self._at(index)))
            plan.properties.setdefault(heading if nth == 1 else f"{heading} ({nth})", [index])

    def _misspelt(self) -> None:
        """After an error it goes on as if the heading were right, so that nothing else seems wrong by it."""
        plan, meant = self.plan, set(map(heading_key, self.spec.properties))
        for heading, indices in list(plan.properties.items()):
            key = heading_key(heading)
            lacking = {k: k for k in self.known} | self.model.synonyms
            close = _slip(key, {k: name for k, name in lacking.items() if name not in plan.fields})
            if close is None or key in meant:
                continue
            # Among short words, one changed letter is as likely to be another word.
            doubtful = len(key) == len(close) <= 4 and sorted(key) != sorted(close)
            doubtful = doubtful and close not in required_of(self.model)
            mapped = heading in plan.recipes
            self.findings.append(
                misspelt_column(
                    f"the column '{heading}' looks like '{close}'",
                    self.spec.at("columns", heading) if mapped else self._at(indices[0]),
                    hint=f"mend it, or add `properties: [{heading}]` where game.yaml names this table",
                    severity="warning" if doubtful else "error",
                )
            )
            if not doubtful and close in required_of(self.model):
                plan.fields[close] = plan.properties.pop(heading)
                if mapped:
                    plan.recipes[close] = plan.recipes.pop(heading)

    def _akin(self) -> None:
        """With `arrival` as a mere property, every reinforcement would start on the map."""
        plan, meant = self.plan, set(map(heading_key, self.spec.properties))
        for name, pattern in self.model.akin.items():
            for heading, indices in () if name in plan.fields else plan.properties.items():
                key = heading_key(heading)
                if re.fullmatch(pattern, key) and key not in meant and heading not in plan.recipes:
                    message = f"the column '{heading}' is read as a property, but may mean '{name}'"
                    hint = f"add `columns: {{{name}: {heading}}}`, or else `properties: [{heading}]`"
                    self.findings.append(
                        misspelt_column(message, self._at(indices[0]), hint=hint, severity="warning")
                    )

    def _advice(self, key: str) -> str:
        if self.header is None:
            return f"say which it is, as `columns: {{{key}: A}}`"
        made = ", or `make_ids: [name]`" if key == "id" else ""
        if not self.plan.fields:
            return f"if it has no header, add `header: false`; then map `columns: {{{key}: ...}}`{made}"
        return f"if it has another name, add `columns: {{{key}: that name}}`{made}"


def _slip(key: str, known: Mapping[str, str]) -> str | None:
    """The field that `key` is one slip away from."""
    if len(key) < 3 or _WORDS.fullmatch(key) or key[-1].isdigit() or key in known:
        return None
    near = [word for word in known if len(word) > 2 and abs(len(word) - len(key)) < 2]
    return next((known[word] for word in near if _one_slip(key, word)), None)


def _one_slip(a: str, b: str) -> bool:
    """One letter is added, dropped or changed, or two have changed places."""
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
