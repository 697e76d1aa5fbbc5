"""The fields that a word has: what a status's level gives, and the properties of terrain and features."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hexwright.model.maps import split_terrain
from hexwright.rules.fields import LevelField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import NUMBER, TRUTH, infer_column_type, read_cell


def make_word_fields(cells_by_word: Mapping[str, Mapping[str, str]]) -> dict[str, LevelField]:
    """A field for each name that any word has a cell under, with the type that fits all of those cells."""
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for word, own_cells in cells_by_word.items():
        for name, cell in own_cells.items():
            columns[fold_identifier(name)][word] = cell
    fields = {}
    for name, cells in columns.items():
        type = infer_column_type(cells.values(), name)
        by_word = {word: read_cell(type, cells.get(word)) for word in cells_by_word}
        fields[name] = LevelField("level", name, type, by_word)
    return fields


def read_word_field(field: LevelField, word: str) -> Any:
    """A word's value. A mix has the sum of its parts' numbers, any yes among them, or their first word."""
    if word in field.by_level:
        return field.by_level[word]
    values = [field.by_level.get(part) for part in split_terrain(word)]
    given = [value for value in values if value is not None]
    if not given:
        return None
    if field.type == TRUTH:
        return any(given)
    return sum(given) if field.type == NUMBER else given[0]
