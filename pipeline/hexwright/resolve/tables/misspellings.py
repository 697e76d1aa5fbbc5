"""Headings that are read as properties, but were likely meant as columns that Hexwright knows."""

import re
from collections.abc import Callable, Iterator

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import offer_respelling
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.plan import ColumnPlan


@check("misspelt-column", "error", Input.FILE)
def misspelt_column() -> None:
    """A heading is one slip from, or another word for, a column that Hexwright knows and the table lacks.

    Read as it stands it would be a mere property, and the column that was meant would be empty. Mend the
    heading, map it under `columns`, or list it under `properties` if it is meant.

    Example:
        == setup.csv
      - unit,hex,trun
      + unit,hex,turn
        guards,0202,
        rifles,0203,2
    """


# Headings that are real, though one slip away from a known one.
_REAL_WORDS = re.compile(
    "side|site|tape|game|fame|same|tank|bank|wind|king|mind|find|kin|cap|gap|max|mat|form|burn|turns|stats"
    "|stage|slate|estate|plane|peace|palace|county|mount|court|test|next|mode|cove|unity|notion|ration"
    "|glass|clash|stops|mage|pid|grid|guid|legion|vocation|bow|bot|weight"
)
# Nearly every word that is shorter is one slip from another.
_SHORTEST_WORD = 3
# Up to this length, one changed letter is as likely to make another word as a mistake.
_LONGEST_DOUBTFUL_WORD = 4


def mend_misspelt_headings(
    plan: ColumnPlan, spec: TableSpec, model: type[Row], locate_heading: Callable[[int], Source]
) -> list[Finding]:
    """A finding for each property that is one slip from a field.

    Where the table must have that field, the plan is changed to read it so, so that nothing else seems wrong.
    """
    findings = []
    declared = set(map(fold_heading, spec.properties))
    for heading, columns in list(plan.properties.items()):
        key = fold_heading(heading)
        meant = _find_field_one_slip_away(key, model, plan)
        if meant is None or key in declared:
            continue
        is_required = meant in model.list_required_columns()
        is_doubtful = not is_required and _may_be_another_word(key, meant)
        recipe = plan.get_property_recipe(heading)
        at = spec.at_key("columns", heading) if recipe else locate_heading(columns[0])
        # A key with nothing after it also names the file's heading, which would then not be found.
        can_respell = recipe is None or heading not in recipe.list_headings(heading)
        findings.append(
            misspelt_column(
                "the column '{heading}' looks like '{column}'",
                at,
                hint=f"mend it, or add `properties: [{heading}]` where game.yaml names this table",
                fix=offer_respelling(at, meant) if can_respell and not is_doubtful else None,
                severity="warning" if is_doubtful else "error",
                heading=heading,
                column=meant,
            )
        )
        if is_required:
            plan.fields[meant] = plan.properties.pop(heading)
            if recipe:
                plan.recipes[meant] = plan.recipes.pop(heading)
    return findings


def find_akin_headings(
    plan: ColumnPlan, spec: TableSpec, model: type[Row], locate_heading: Callable[[int], Source]
) -> Iterator[Finding]:
    """A warning for each property that is a usual word for a field that the table lacks.

    With `arrival` as a mere property, every reinforcement would start on the map.
    """
    declared = set(map(fold_heading, spec.properties))
    for field, pattern in model.akin.items():
        if field in plan.fields:
            continue
        for heading, columns in plan.properties.items():
            key = fold_heading(heading)
            if re.fullmatch(pattern, key) and key not in declared and heading not in plan.recipes:
                yield misspelt_column(
                    "the column '{heading}' is read as a property, but may mean '{column}'",
                    locate_heading(columns[0]),
                    hint=f"add `columns: {{{field}: {heading}}}`, or else `properties: [{heading}]`",
                    severity="warning",
                    heading=heading,
                    column=field,
                )


def _find_field_one_slip_away(key: str, model: type[Row], plan: ColumnPlan) -> str | None:
    """The field that the plan lacks, and whose name or synonym `key` misspells."""
    fields_by_word = {field: field for field in model.list_columns()} | model.synonyms
    lacking = {word: field for word, field in fields_by_word.items() if field not in plan.fields}
    if key in lacking:
        return None
    for word, field in lacking.items():
        if may_misspell(key, word):
            return field
    return None


def may_misspell(key: str, word: str) -> bool:
    """Whether a heading is one slip from a column's name, and is no word of its own."""
    if min(len(key), len(word)) < _SHORTEST_WORD or not is_one_slip(key, word):
        return False
    # A number at the end, as in `step1`, is no slip.
    return not (_REAL_WORDS.fullmatch(key) or key[-1].isdigit())


def is_one_slip(typed: str, word: str) -> bool:
    """Whether one letter is added, dropped or changed, or two have changed places.

    Every table with a property comes here, so this spares them the import of rapidfuzz.
    """
    while typed and word and typed[0] == word[0]:
        typed, word = typed[1:], word[1:]
    added = typed[1:] == word
    dropped = typed == word[1:]
    changed = typed[1:] == word[1:]
    swapped = typed[:2] == word[:2][::-1] and typed[2:] == word[2:]
    return added or dropped or changed or swapped


def _may_be_another_word(key: str, field: str) -> bool:
    """Whether a short heading has one letter changed from a field's name, and so may be meant as it is."""
    has_same_letters = sorted(key) == sorted(field)
    return len(key) == len(field) <= _LONGEST_DOUBTFUL_WORD and not has_same_letters
