"""A worked example in game.yaml."""

from typing import Annotated, Any, Self

from pydantic import Field, WithJsonSchema, model_validator

from hexwright.model.cited import Cited, ExpressionText, ScalarText
from hexwright.model.effect_spec import DefenseSpelling
from hexwright.model.values import Many, Name


class ExampleBattleSpec(DefenseSpelling):
    """A battle, and any of the figures that `hexwright odds` should give for it."""

    from_: Annotated[Many[ScalarText], Field(alias="from", min_length=1)]
    """The attackers' hexes."""
    to: ScalarText
    """The defenders' hex."""
    attack: ScalarText | None = None
    defense: ScalarText | None = None
    column: ScalarText | None = None
    roll: ScalarText | None = None
    chances: dict[ScalarText, ScalarText] = {}
    """By result, or by number of hits. Each is a fraction or a percentage."""
    defender_chances: dict[ScalarText, ScalarText] = {}
    """By number of hits."""


class ExampleSpec(Cited):
    """A worked example, which is run as a test."""

    scenario: Name | None = None
    options: Many[Name] = ()
    setup: Annotated[Any, WithJsonSchema({"type": "object"})] = None
    """Its own pieces, in place of the scenario's: for each unit a hex, the cells of a row, or a list."""
    given: dict[Name, ScalarText] = {}
    """Values for `turn`, `phase`, tracks and a budget's choices."""
    this: Name | None = None
    """The id of the unit that `expect` speaks of, as a rule `for: unit` would."""
    expect: Many[ExpressionText] = ()
    battle: ExampleBattleSpec | None = None
    victory: ScalarText | None = None
    """The result, if the game ended as it stands."""

    @model_validator(mode="after")
    def _require_claim(self) -> Self:
        if not (self.battle or self.victory or "expect" in self.model_fields_set):
            raise ValueError("needs `expect`, `battle` or `victory`")
        return self
