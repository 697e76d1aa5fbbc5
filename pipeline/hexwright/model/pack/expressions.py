"""The parts of the pack that give expressions as trees, and a table's bands as numbers."""

from typing import Any, Literal

from hexwright.model.base import PackModel

# A whole number, or a numerator and a denominator.
PackExact = int | tuple[int, int]

PackOperation = Literal[
    "constant", "this", "it", "input", "track", "game", "field", "unit",
    "and", "or", "not", "if", "=", "!=", "<", "<=", ">", ">=", "one of", "+", "-", "*", "/", "call",
    "where", "sum", "min of", "max of", "union", "without",
    "region", "region by turn", "hex of", "hexes of", "home", "home with boxes", "within", "in",
    "term", "lookup", "payment", "income", "remainder",
]  # fmt: skip
PackFieldSource = Literal[
    "built-in", "units", "setups", "hexes", "places", "state", "factor", "mark", "status", "since", "word"
]


class PackExpression(PackModel):
    """A node of an expression's tree. docs/pack.md says what each `op` does with its other keys."""

    op: PackOperation
    type: str
    """none, truth, number, date, word, nation, side, unit, hex, place, region, or `list of` one of those."""
    args: tuple["PackExpression", ...] = ()
    name: str | None = None
    """Of a field, a function, a term, a table, an input, a track or a region; or the id of a unit."""
    value: Any = None
    """Of a constant. A number is whole, or [numerator, denominator]. A hex is [map, id], a region is a list
    of hexes, a place is its name, and a date is its first and last moments."""
    source: PackFieldSource | None = None
    """Where a field's value is found."""
    shared: tuple[int, ...] = ()
    """Places in the pack's `expressions`: a term's meaning, or the payments that make up an income."""


class PackSpan(PackModel):
    """Some of the values of a table's input: one word, or all within the ends that are given.

    A date is written as YYYY-MM-DD.
    """

    word: str | None = None
    at_least: PackExact | str | None = None
    above: PackExact | str | None = None
    at_most: PackExact | str | None = None
    under: PackExact | str | None = None


class PackBandRow(PackModel):
    """One result of a table, with the inputs that give it."""

    bands: tuple[tuple[PackSpan, ...], ...] | None
    """For each input, the spans of which one must hold it. Null for `otherwise`."""
    result: PackExpression
