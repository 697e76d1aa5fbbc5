"""How game.yaml names a table."""

import codecs
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from hexwright.model.base import Spec
from hexwright.model.values import Many, Name, Prose, Whole, lower


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise ValueError("should be an encoding such as utf-8, cp1252 or cp1251") from None
    return codecs.lookup(name).name


def _header(value: Any) -> int | bool:
    text = str(lower(value))
    if text in ("true", "yes", "false", "no", "none"):
        return text in ("true", "yes")
    if not (text.isascii() and text.isdigit() and len(text) < 7 and int(text)):
        raise ValueError("should be the number of the header's row, or false")
    return int(text)


class FileSpec(Spec):
    """A file's path, or that with its encoding."""

    shorthand = "file"

    file: Name
    """Relative to the YAML file that names it."""
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None
    """Needed only if it is neither Unicode nor Windows-1252."""


class ColumnSpec(Spec):
    """Where a column's values come from: a heading, a list of headings to join, or one of these keys."""

    shorthand = "from"

    from_: Many[Name] = Field(default=(), alias="from")
    """One column or several: a heading, `ID (2)` for the second of that name, or `column C`."""
    join: Annotated[Prose, Field(max_length=20)] | None = None
    """What stands between joined cells. By default `-` in factors, `|` in lists, and otherwise a space."""
    value: Prose | None = None
    """The same value for every row."""
    values: dict[Prose, Prose] = {}
    """What to read in place of certain values."""
    column: Name | None = None
    """With `row`, the columns that hold the two halves of a hex's label."""
    row: Name | None = None
    first: Annotated[Whole, Field(ge=0, le=1)] | None = None
    """0 or 1, if `column` and `row` count from that at the top left instead of being as printed."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.column is None) != (self.row is None) or (self.first is not None and not self.row):
            raise ValueError("needs `column` and `row` together")
        if bool(self.from_) + (self.value is not None) + bool(self.column) > 1:
            raise ValueError("can have only one of `from`, `value`, and `column` with `row`")
        return self

    def sources(self, key: str) -> tuple[str, ...]:
        """The headings that it reads, given the key that it stands under."""
        if self.column and self.row:
            return self.column, self.row
        return () if self.value is not None else self.from_ or (key,)


class TableSpec(FileSpec):
    """A table's path, or that with how to read it."""

    sheet: Name | None = None
    """Which sheet of a workbook, if it has several."""
    header: Annotated[
        int | bool, PlainValidator(_header), WithJsonSchema({"type": ["integer", "boolean"]})
    ] = True
    """The number of the row that holds the headings, or false if none does. By default it is looked for."""
    columns: dict[Name, ColumnSpec] = {}
    """For each of Hexwright's columns, or a property, where the table has it."""
    properties: Many[Name] = ()
    """Headings that are meant as properties, though they are or resemble columns that Hexwright knows."""
    make_ids: Many[Name] = ()
    """The columns to make ids from, for rows that have none."""

    def is_damaged(self) -> bool:
        return getattr(self.origin, "damaged", False)


class HexTableSpec(TableSpec):
    """A table of hexes, a matrix of them or a Tiled map."""

    matrix: Annotated[Literal["terrain", "nation", "place"], BeforeValidator(lower)] | None = None
    """What the cells hold, if the table is laid out as the map is, with a cell for each hex."""
