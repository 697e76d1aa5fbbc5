"""The entries of a rulebook, with their names bound and their expressions typed.

What is written in another form than it is used is kept as `written_…` too, for the pack.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.findings import Severity, Source
from hexwright.model.base import Origin
from hexwright.model.example_spec import ExampleBattleSpec
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.tables import BandTable
from hexwright.rules.tree import Expression, FunctionCall, Payment, TableLookup
from hexwright.rules.value_types import NUMBER, TRUTH, ValueType
from hexwright.rules.values import ExactNumber


class Formula(NamedTuple):
    """An expression as it is written, and its typed tree."""

    text: str
    tree: Expression


@dataclass(frozen=True, eq=False)
class RulebookEntry:
    name: str
    cite: tuple[str, ...]  # the sections that it comes from
    text: str | None  # what it says, in words
    origin: Origin


@dataclass(frozen=True, eq=False)
class Term(RulebookEntry):
    """A name for an expression. It has no one tree, since it is bound afresh for each kind of subject."""

    means: str


@dataclass(frozen=True, eq=False)
class Rule(RulebookEntry):
    """What must hold of each subject: either `require`, or a `count` within `min`, `max` or `exactly`."""

    subject_kind: str  # its `for`
    severity: Severity
    is_stacking: bool  # whether it limits what a hex holds, so that a breach is `overstacked`
    scenarios: tuple[str, ...] = ()  # those that it is kept to; empty for all
    when: Formula | None = None
    unless: Formula | None = None
    require: Formula | None = None
    count: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None
    exactly: Formula | None = None

    def applies_in(self, scenario: str) -> bool:
        return not self.scenarios or scenario in self.scenarios

    @cached_property
    def counts_any(self) -> Expression:
        """The tree that tells whether its `count` holds anything, which is quicker than to count it all."""
        assert self.count is not None
        return FunctionCall(TRUTH, "any", (self.count.tree,))

    @property
    def formulas(self) -> list[Formula]:
        possible = (self.when, self.unless, self.require, self.count, self.min, self.max, self.exactly)
        return [formula for formula in possible if formula]

    @cached_property
    def dependencies(self) -> set[Dependency]:
        dependencies: set[Dependency] = set()
        for formula in self.formulas:
            dependencies |= measure(formula.tree).dependencies
        return dependencies


@dataclass(frozen=True, eq=False)
class LookupTable(RulebookEntry):
    bands: BandTable
    type: ValueType  # of its results
    results: Mapping[str, Expression]  # by the text of each
    written_inputs: Mapping[str, tuple[str, ...]]
    written_columns: tuple[str, ...]
    written_rows: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class StatusLevel(RulebookEntry):
    """One value of a status, such as Neutral."""

    gives: Mapping[str, str]  # the values that go with it, by name, as they are written
    written_nations: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class StatusChange(RulebookEntry):
    """A trigger that moves a nation to another level."""

    nations: tuple[str, ...]
    from_levels: tuple[str, ...]  # empty for any
    to_level: str
    when: Formula
    written_nations: tuple[str, ...]
    written_from: tuple[str, ...]
    written_to: str

    def can_leave(self, level: str | None) -> bool:
        """Whether it can move a nation on from this level."""
        return level != self.to_level and (not self.from_levels or level in self.from_levels)


@dataclass(frozen=True, eq=False)
class Status(RulebookEntry):
    """A state that each nation is in, such as its stance, with the triggers that change it."""

    levels: tuple[StatusLevel, ...]
    starting_levels: Mapping[str, str]  # by nation
    changes: tuple[StatusChange, ...]
    has_all_changes: bool  # False if one has a mistake, and is left out
    written_default: str | None


@dataclass(frozen=True, eq=False)
class Income(RulebookEntry):
    resource: str
    payment: Payment
    written_to: tuple[str, ...]
    written_when: str | None
    written_amount: str


@dataclass(frozen=True, eq=False)
class Withdrawal(RulebookEntry):
    turn: int
    units: tuple[str, ...]  # their ids


class BudgetChoice(NamedTuple):
    name: str
    values: range
    written_values: str


@dataclass(frozen=True, eq=False)
class Budget(RulebookEntry):
    """A total that a player spends in a row of choices."""

    choices: tuple[BudgetChoice, ...]
    requirements: Mapping[str, Formula]
    total: Formula
    remainder: Expression  # the total less all the choices
    remainder_name: str | None  # what expressions call that, if it has a name


class StatedFigure(NamedTuple):
    """A number as a worked example gives it."""

    text: str
    at: Source
    value: Fraction
    leeway: Fraction  # for one that is rounded

    def allows(self, number: Fraction) -> bool:
        return abs(number - self.value) <= self.leeway


class ExampleBattle(NamedTuple):
    spec: ExampleBattleSpec
    sources: tuple[Location, ...]
    target: Location
    totals: Mapping[str, StatedFigure]  # by key
    chances: Mapping[tuple[str, str], StatedFigure]  # by key and result


@dataclass(frozen=True, eq=False)
class WorkedExample(RulebookEntry):
    turn: int | None  # None for the scenario's first
    given: Mapping[str, ExactNumber]  # tracks and choices, by folded name
    expectations: tuple[Formula, ...]
    phase: str | None = None
    subject: str | None = None  # the id of the unit that is `this`
    battle: ExampleBattle | None = None
    victory: "tuple[Victory, str] | None" = None  # the conditions, and the result that they should give


@dataclass(frozen=True, eq=False)
class VictoryPoints(RulebookEntry):
    payment: Payment  # to sides
    written_when: str | None
    written_amount: str


@dataclass(frozen=True, eq=False)
class Victory(RulebookEntry):
    """How a game is won."""

    scenarios: tuple[str, ...]  # empty for those that no other names
    points: tuple[VictoryPoints, ...]
    score: Formula | None
    levels: LookupTable | None  # by the score
    outright: Mapping[str, Formula]  # the results that end the game at once, with their conditions

    @cached_property
    def level(self) -> Expression | None:
        """The tree of the level that the score has reached. A fraction is rounded down."""
        if self.levels is None or self.score is None:
            return None
        whole_score = FunctionCall(NUMBER, "round down", (self.score.tree,))
        return TableLookup(self.levels.type, self.levels.bands, self.levels.results, (whole_score,))
