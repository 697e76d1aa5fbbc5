"""`combat` in game.yaml. A table that is in a file has been written out by the time that this is read."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hexwright.model.cited import Cited, ExpressionText, OrFile, ScalarText
from hexwright.model.effect_spec import DefenseSpelling
from hexwright.model.play_spec import DiceNotation
from hexwright.model.values import Many, Name, Prose, lower

ColumnBasis = Literal["odds", "difference", "attack"]
Rounding = Literal["down", "up", "nearest"]
BattleRole = Literal["battle", "attacker", "defender"]

# The name of the table under the key `table`.
_ONLY_TABLE = "Combat results"
# A letter before each heading, as in p1:2, keeps a spreadsheet from taking it for a time.
_GUARD_LETTER = re.compile(r"[A-Za-z_](?=[-+]?[0-9])")


class CombatTableSpec(Cited):
    """A combat results table."""

    columns: Annotated[tuple[ScalarText, ...], Field(min_length=1, max_length=100)]
    """Odds such as 1:2 and 3:1, or differences such as -1 and +2."""
    rows: Annotated[dict[ScalarText, Many[ScalarText]], Field(min_length=1, max_length=200)]
    """A roll or a band of rolls, and then a result for each column."""
    by: Annotated[ColumnBasis, BeforeValidator(lower)] | None = None
    """What chooses the column. By default, what the headings suggest."""
    when: ExpressionText | None = None
    """The battles that it is for. Of several tables, the first that fits is used."""

    @property
    def headings(self) -> tuple[str, ...]:
        """The columns as players read them."""
        if all(map(_GUARD_LETTER.match, self.columns)):
            return tuple(heading[1:] for heading in self.columns)
        return self.columns


class ModifierSpec(Cited, DefenseSpelling):
    """Something that changes a battle, besides terrain and features."""

    for_: Annotated[BattleRole, BeforeValidator(lower)] = Field(default="battle", alias="for")
    """Whether it is tried once, with the defenders' hex for `this`, or on each unit of one side."""
    when: ExpressionText | None = None
    attack: ExpressionText | None = None
    """Such as x2 or +1. An expression may follow the sign."""
    defense: ExpressionText | None = None
    shift: ExpressionText | None = None
    """How many columns the battle moves. Below 0 helps the defender."""
    roll: ExpressionText | None = None
    """What is added to the dice."""

    @model_validator(mode="after")
    def _require_effect(self) -> Self:
        if not (self.attack or self.defense or self.shift or self.roll):
            raise ValueError("needs `attack`, `defense`, `shift` or `roll`")
        if self.for_ == "attacker" and (self.defense or self.shift or self.roll):
            raise ValueError("is for each attacker, so it can have only `attack`")
        if self.for_ == "defender" and (self.attack or self.shift or self.roll):
            raise ValueError("is for each defender, so it can have only `defense`")
        return self


class HitsSpec(Cited):
    """The rolls with which a unit's die hits."""

    shorthand = "at_least"

    at_least: ExpressionText | None = None
    at_most: ExpressionText | None = None

    @model_validator(mode="after")
    def _require_one(self) -> Self:
        if bool(self.at_least) == bool(self.at_most):
            raise ValueError("needs either `at_least` or `at_most`")
        return self


class CombatSpec(Cited, DefenseSpelling):
    """How a battle is fought."""

    table: Annotated[CombatTableSpec, OrFile()] | None = None
    """The combat results table, or its file."""
    tables: dict[Name, Annotated[CombatTableSpec, OrFile()]] = {}
    """Several tables by name, each with its `when`."""
    hits: HitsSpec | None = None
    """Instead of a table: each unit rolls a die for each point of its strength, and hits with these rolls."""
    dice: DiceNotation = "1d6"
    results: dict[ScalarText, Prose] = {}
    """What each result means."""
    attack: ExpressionText | None = None
    """A unit's strength in attack. By default its `attack`, `combat` or `strength`, or its first factor."""
    defense: ExpressionText | None = None
    """A unit's strength in defence. By default its `defense`, or else as for `attack`."""
    modifiers: dict[Name, ModifierSpec] = {}
    round: Annotated[Rounding, BeforeValidator(lower)] | None = None
    """How each side's total is rounded. By default it is not."""

    @property
    def all_tables(self) -> dict[str, CombatTableSpec]:
        """By name, in the order in which they are tried."""
        return self.tables | ({_ONLY_TABLE: self.table} if self.table else {})

    def list_cited(self) -> list[Cited]:
        parts = [self, self.table, self.hits, *self.tables.values(), *self.modifiers.values()]
        return [part for part in parts if part]
