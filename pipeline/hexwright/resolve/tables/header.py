"""Finding a table's header."""

import re
import unicodedata
from collections.abc import Collection

from hexwright.formats.tables.sheet import TableSheet, count_filled
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec

# `ID (2)` is the second column that is headed ID.
NUMBERED_HEADING = re.compile(r"(?P<heading>.+) \((?P<number>[1-9][0-9]{0,2})\)", re.DOTALL)
# Headings for the halves of a hex's label, each with the half that it means.
HALF_LABEL_HEADINGS = {"column": "column", "col": "column", "row": "row"}

# No title is this deep, no header this wide, and no heading this long. They bound the work on a strange file.
_ROWS_SEARCHED, _COLUMNS_SEARCHED, _LONGEST_HEADING = 60, 2000, 200


def fold_heading(heading: str) -> str:
    """A heading without what does not matter: letter case, kinds of space, a mark at its end."""
    plain = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).casefold()
    return re.sub(r"[-\s_]+", "_", plain.strip("#*:. \t\n") or plain.strip())


def list_expected_headings(model: type[Row], spec: TableSpec) -> set[str]:
    """The keys of the headings that the model knows, or that game.yaml names."""
    expected = {*model.list_columns(), *model.synonyms, *map(fold_heading, spec.properties)}
    if "hex" in model.list_columns():
        expected.update(HALF_LABEL_HEADINGS)
    for column, recipe in spec.columns.items():
        for heading in recipe.list_headings(column):
            numbered = NUMBERED_HEADING.fullmatch(heading)
            expected.add(fold_heading(numbered["heading"] if numbered else heading))
    return expected


def find_header(sheet: TableSheet, expected: Collection[str]) -> int:
    """The first of the rows with the most expected headings. If none has any, the first that is no title."""
    top_rows = sheet.rows[:_ROWS_SEARCHED]
    scores = [len(set(map(fold_heading, row[:_COLUMNS_SEARCHED])).intersection(expected)) for row in top_rows]
    if max(scores):
        return scores.index(max(scores))
    for i, row in enumerate(top_rows):
        if count_filled(row) > 1:
            return i
    return 0
