"""How game.yaml names a table."""

import codecs
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from hexwright.findings import Source
from hexwright.formats.tree import Entries
from hexwright.model.base import Spec
from hexwright.model.values import Many, Name, Prose, Whole, lower


def _parse_encoding(name: str) -> str:
    """Python's own name for an encoding."""
    try:
        # This also refuses codecs such as base64, which do not give text.
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise ValueError("should be an encoding such as utf-8, cp1252 or cp1251") from None
    return codecs.lookup(name).name


def _parse_header(value: Any) -> int | bool:
    """The number of the header's row, True to look for it, or False if there is none."""
    text = str(lower(value))
    if text in ("true", "yes"):
        return True
    if text in ("false", "no", "none"):
        return False
    if not re.fullmatch("[0-9]{1,6}", text) or int(text) == 0:
        raise ValueError("should be the number of the header's row, or false")
    return int(text)


class FileSpec(Spec):
    """A file's path, or that with its encoding."""

    shorthand = "file"

    file: Name
    """Relative to the YAML file that names it."""
    encoding: Annotated[str, AfterValidator(_parse_encoding)] | None = None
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
    def _require_one_way(self) -> Self:
        if (self.column is None) != (self.row is None) or (self.first is not None and not self.row):
            raise ValueError("needs `column` and `row` together")
        ways = [bool(self.from_), self.value is not None, bool(self.column)]
        if ways.count(True) > 1:
            raise ValueError("can have only one of `from`, `value`, and `column` with `row`")
        return self

    def list_headings(self, key: str) -> tuple[str, ...]:
        """The headings that it reads, given the key that it stands under."""
        if self.column and self.row:
            return self.column, self.row
        if self.value is not None:
            return ()
        return self.from_ or (key,)

    def locate_heading(self, index: int) -> Source:
        """Where one of the headings that it reads is named."""
        at = self.at("from", index)
        if self.column and self.row:
            half = ("column", "row")[index]
            return at._replace(span=self.at(half).span)
        return at


class TableSpec(FileSpec):
    """A table's path, or that with how to read it."""

    sheet: Name | None = None
    """Which sheet of a workbook, if it has several."""
    header: Annotated[
        int | bool, PlainValidator(_parse_header), WithJsonSchema({"type": ["integer", "boolean"]})
    ] = True
    """The number of the row that holds the headings, or false if none does. By default it is looked for."""
    columns: dict[Name, ColumnSpec] = {}
    """For each of Hexwright's columns, or a property, where the table has it."""
    properties: Many[Name] = ()
    """Headings that are meant as properties, though they are or resemble columns that Hexwright knows."""
    only: dict[Name, Many[Prose]] = {}
    """Headings, each with a value or several. Only the rows that have one of them there are read."""
    skip: dict[Name, Many[Prose]] = {}
    """The same, for the rows to leave out."""
    make_ids: Many[Name] = ()
    """The columns to make ids from, for rows that have none."""

    def is_damaged(self) -> bool:
        """Whether a mistake has been cut out of it, so that it no longer says how to read the table."""
        return isinstance(self.origin, Entries) and self.origin.damaged

    def at_key(self, *path: str | int) -> Source:
        """Where a value was written, with the span of its key."""
        if isinstance(self.origin, Entries):
            return self.origin.at_key(*path)
        return self.at(*path)._replace(span=None)


class HexTableSpec(TableSpec):
    """A table of hexes, a matrix of them or a Tiled map."""

    matrix: Annotated[Literal["terrain", "nation", "place"], BeforeValidator(lower)] | None = None
    """What the cells hold, if the table is laid out as the map is, with a cell for each hex."""
