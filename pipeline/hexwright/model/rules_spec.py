"""A game's rules, as YAML writes them."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from hexwright.findings import Severity
from hexwright.model.base import Spec
from hexwright.model.cited import Cited, ExpressionText, OrFile, ScalarText
from hexwright.model.combat_spec import CombatSpec
from hexwright.model.example_spec import ExampleSpec
from hexwright.model.values import Many, Name, lower

SubjectKind = Literal["scenario", "unit", "arrival", "piece", "hex", "place", "nation", "side"]
_SUBJECTS = {"type": "string", "enum": [*get_args(SubjectKind), "space"]}


def _read_subject(value: Any) -> Any:
    """The rules treat a space as they do a hex."""
    return "hex" if lower(value) == "space" else lower(value)


class TermSpec(Cited):
    """A name for an expression."""

    shorthand = "means"

    means: ExpressionText


class RuleSpec(Cited):
    """Something that must hold in every scenario."""

    for_: Annotated[SubjectKind, BeforeValidator(_read_subject), WithJsonSchema(_SUBJECTS)] = Field(
        default="scenario", alias="for"
    )
    """What it is tried on, one at a time."""
    scenarios: Many[Name] = ()
    """Only in these scenarios."""
    when: ExpressionText | None = None
    """Only where this is true."""
    unless: ExpressionText | None = None
    """Not where this is true."""
    require: ExpressionText | None = None
    count: ExpressionText | None = None
    """A list, whose length `min`, `max` or `exactly` bounds."""
    min: ExpressionText | None = None
    max: ExpressionText | None = None
    exactly: ExpressionText | None = None
    severity: Annotated[Severity, BeforeValidator(lower)] = "error"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        bounded = bool(self.min or self.max or self.exactly)
        if bool(self.require) == bool(self.count) or bounded != bool(self.count):
            raise ValueError("needs either `require`, or `count` with `min`, `max` or `exactly`")
        return self

    @property
    def is_stacking(self) -> bool:
        return self.for_ == "hex" and self.max is not None


class LookupSpec(Cited):
    """A table that gives a result for its inputs."""

    by: Annotated[dict[Name, Many[ScalarText]], Field(min_length=1, max_length=12)]
    """Each input, with all that it can be: 2 to 12, June 1941 to May 1945, a list of words, or `number`."""
    columns: tuple[ScalarText, ...] = ()
    """Bands of the last input, if each row gives a list of results."""
    rows: Annotated[dict[ScalarText, Many[ScalarText]], Field(min_length=1)]
    """A band for each input, with commas between, and then the result. A formula begins with =."""
    assume: ScalarText | None = None
    """The result to go on with where no row applies. The gap is still reported."""


class LevelSpec(Cited):
    """One level of a status."""

    shorthand = "nations"

    nations: Many[Name] = ()
    """Those that start at this level."""
    gives: dict[Name, ScalarText] = {}
    """What the level permits or yields: numbers, words, yes or no."""


class ChangeSpec(Cited):
    """A trigger that moves a nation to another level, where it then stays."""

    nations: Many[Name] = ()
    """Only these."""
    from_: Many[Name] = Field(default=(), alias="from")
    """Only from these levels."""
    to: Name
    when: ExpressionText


class StatusSpec(Cited):
    """Something of which each nation has one level."""

    levels: Annotated[dict[Name, LevelSpec], Field(min_length=1)]
    default: Name | None = None
    """The level of the nations that no level lists."""
    changes: dict[Name, ChangeSpec] = {}


class IncomeSpec(Cited):
    """What a nation or a side gains each turn. A cost is a negative amount."""

    of: Name
    """The resource, such as PP."""
    to: Many[Name] = ()
    """Nations, or else sides. By default, every nation."""
    when: ExpressionText | None = None
    amount: ExpressionText


class WithdrawalSpec(Cited):
    """Units that leave the game."""

    turn: ScalarText
    """A turn or a date."""
    units: Many[Name]


class BudgetSpec(Cited):
    """Points to be spent in a series of choices."""

    choices: Annotated[dict[Name, ScalarText], Field(min_length=1, max_length=50)]
    """In order, each with its range: 6 to 9."""
    total: ExpressionText
    """It may depend on the choices."""
    require: dict[Name, ExpressionText] = {}
    """What a plan must meet, each with a name."""
    remainder: Name | None = None
    """A name for what is left."""


class PointsSpec(Cited):
    """Victory points for one thing, such as cities held."""

    shorthand = "amount"

    to: Many[Name] = ()
    """The sides that can gain them. By default, each."""
    when: ExpressionText | None = None
    amount: ExpressionText
    """The side is `this`."""


class VictorySpec(Cited):
    """How a game is won."""

    scenarios: Many[Name] = ()
    """The scenarios that it is for. By default, those that no other entry names."""
    points: dict[Name, PointsSpec] = {}
    score: ExpressionText | None = None
    """By default, the points of the only side that gets any, or the first side's less the second's."""
    levels: dict[ScalarText, ScalarText] = {}
    """Bands of the score, such as 10 to 19, each with its result."""
    outright: dict[Name, ExpressionText] = {}
    """Results that end the game at once, each with its condition."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.points or self.score or self.levels or self.outright):
            raise ValueError("needs `points`, a `score` or an `outright` result")
        return self


class RulesSpec(Spec):
    """The keys of game.yaml that hold rules."""

    terms: dict[Name, TermSpec] = {}
    """Names for expressions."""
    rules: dict[Name, RuleSpec] = {}
    tables: dict[Name, Annotated[LookupSpec, OrFile()]] = {}
    statuses: dict[Name, StatusSpec] = {}
    income: dict[Name, IncomeSpec] = {}
    withdrawals: dict[Name, WithdrawalSpec] = {}
    budgets: dict[Name, BudgetSpec] = {}
    examples: dict[Name, ExampleSpec] = {}
    combat: Annotated[CombatSpec | None, BeforeValidator(lambda written: written or None)] = None
    victory: dict[Name, VictorySpec] = {}
    """Victory conditions, each under a name."""

    def cited(self) -> list[Cited]:
        """All that may cite a section."""
        found = self.combat.list_cited() if self.combat else []
        for key in self.spellings():
            if isinstance(by_name := getattr(self, key), dict):
                found += by_name.values()
        for status in self.statuses.values():
            found += [*status.levels.values(), *status.changes.values()]
        for victory in self.victory.values():
            found += victory.points.values()
        return found
