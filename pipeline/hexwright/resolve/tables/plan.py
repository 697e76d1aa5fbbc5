"""Which of a sheet's columns feed which of a row's fields."""

from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.table_spec import ColumnSpec


class RowFilter(NamedTuple):
    """An entry under `only` or `skip` in game.yaml."""

    column: int
    values: tuple[str, ...]
    keeps: bool  # whether the rows that have one of the values are kept, or left out
    at: Source


@dataclass
class ColumnPlan:
    """The sheet's columns, from 0, for each field and each property. One that has none is a constant.

    A field is what the row's model knows. A property is a column of the maker's own. A recipe is an entry
    under `columns` in game.yaml.
    """

    fields: dict[str, list[int]] = field(default_factory=dict)
    properties: dict[str, list[int]] = field(default_factory=dict)
    recipes: dict[str, ColumnSpec] = field(default_factory=dict)  # how to combine them, where that is said
    id_parts: list[str | int] = field(default_factory=list)  # the fields or columns that ids are made from
    filters: list[RowFilter] = field(default_factory=list)

    @property
    def used_columns(self) -> set[int]:
        return set(chain(*self.fields.values(), *self.properties.values()))

    def get_property_recipe(self, name: str) -> ColumnSpec | None:
        """How a property is put together, if game.yaml says.

        Where a field is mapped from elsewhere, a column of its name is a property with no recipe.
        """
        return None if name in self.fields else self.recipes.get(name)

    def list_first_columns(self) -> dict[str, int]:
        """The column at which each field and each property is reported."""
        return {name: columns[0] for name, columns in (self.properties | self.fields).items() if columns}

    def list_reworked_names(self) -> frozenset[str]:
        """The fields and properties that are joined from several cells, or translated."""
        names = {name for name, recipe in self.recipes.items() if recipe.values}
        names.update(name for name, columns in (self.properties | self.fields).items() if len(columns) > 1)
        return frozenset(names)
