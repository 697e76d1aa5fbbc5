"""The names that mean one thing wherever they stand: nations, places, dates, tracks and fields."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from hexwright.model.game import Game
from hexwright.model.rules_spec import RulesSpec, StatusSpec
from hexwright.rules.binding.combat_fields import BATTLE_FIELDS
from hexwright.rules.binding.game_fields import FieldsByName, GameFields
from hexwright.rules.binding.place_names import PlaceNames
from hexwright.rules.fields import StatusField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.tree import Constant, Expression, GameValue, GivenNumber
from hexwright.rules.value_types import (
    DATE,
    NUMBER,
    REGION,
    TRUTH,
    TRUTH_WORDS,
    ValueType,
    make_word_type,
)
from hexwright.rules.values import read_period
from hexwright.rules.word_fields import make_word_fields


class BudgetValue(NamedTuple):
    """A budget's total, or what is left of it."""

    budget: str
    is_remainder: bool


class Namespace:
    """The names of a game, and of its rules as some layers leave them. Mappings are by folded name."""

    def __init__(self, game: Game, fields: GameFields, places: PlaceNames, spec: RulesSpec) -> None:
        self.game = game
        self.fields = fields
        self.spec = spec
        self.places = places
        self.terms = {fold_identifier(name): name for name in spec.terms}
        self.tables = {fold_identifier(name): name for name in spec.tables}

    @cached_property
    def variables(self) -> Mapping[str, Expression]:
        """The trees of the game's fields, such as `turn`, of yes and no, and of the tracks and choices."""
        variables: dict[str, Expression] = {}
        for name, field in self.fields.of_game.items():
            if not field.gives_way:
                variables[name] = GameValue(field.type, field)
        for field in BATTLE_FIELDS if self.spec.combat else ():
            variables[field.name] = GameValue(field.type, field)
        for word, truth in TRUTH_WORDS.items():
            variables[word] = Constant(TRUTH, truth)
        for name in self.given_names:
            variables[fold_identifier(name)] = GivenNumber(NUMBER, name)
        return variables

    @property
    def given_names(self) -> list[str]:
        """The tracks, and the choices of all budgets."""
        names = [track.name for track in self.game.tracks]
        for budget in self.spec.budgets.values():
            names += budget.choices
        return names

    @cached_property
    def budget_values(self) -> Mapping[str, BudgetValue]:
        values = {}
        for name, budget in self.spec.budgets.items():
            values[fold_identifier(name)] = BudgetValue(name, is_remainder=False)
            if budget.remainder:
                values[fold_identifier(budget.remainder)] = BudgetValue(name, is_remainder=True)
        return values

    def list_all(self) -> list[str]:
        """The names to choose from in suggesting what a misspelt one was meant to be."""
        game = self.game
        variables = [*self.variables, *self.fields.of_game, *self.budget_values]
        names = [*self.spec.terms, *variables, *game.nations, *game.sides, *game.regions, *game.places]
        for board in game.boards.values():
            names += board.list_names()
        return names

    def list_fields(self, owner: ValueType | None) -> FieldsByName:
        """What a value of this type has."""
        match owner:
            case ValueType(kind="unit"):
                return self.fields.of_unit
            case ValueType(kind="hex"):
                return self.fields.of_hex
            case ValueType(kind="place"):
                return self.fields.of_place
            case ValueType(kind="nation"):
                return self._nation_fields
            case ValueType(kind="word", label=label):
                return self._level_fields.get(label) or self.fields.of_words.get(label, {})
        return {}

    def find_proper_name(self, word: str, expected: ValueType | None) -> Expression | None:
        """The nation, side, place, region, hex or date that a word names, or None.

        Raises ExpressionError if it is ambiguous.
        """
        region = self.places.find_region(word)
        # A region may share its name with any of the others.
        if region and expected == REGION:
            return region
        for type in (self.fields.nation_type, self.fields.side_type):
            if name := type.find_word(word):
                return Constant(type, name)
        if place := self.places.find_place(word) or region:
            return place
        if hexes := self.places.find_hexes(word, may_be_several=expected == REGION):
            return hexes
        # Digits alone are a year only where a date is wanted, which BindingScope sees to.
        if not word.isdigit() and (period := read_period(word)):
            return Constant(DATE, period)
        return None

    @cached_property
    def _nation_fields(self) -> FieldsByName:
        """A nation's built-in fields, and two for each status: `stance` and `stance since`."""
        fields = dict(self.fields.of_nation)
        for status, spec in self.spec.statuses.items():
            name = fold_identifier(status)
            level_type = make_word_type(spec.levels, describe_level(status))
            fields[name] = StatusField("nation", name, level_type, status, "level")
            fields[f"{name} since"] = StatusField("nation", f"{name} since", NUMBER, status, "since")
        return fields

    @cached_property
    def _level_fields(self) -> Mapping[str, FieldsByName]:
        """What the levels of each status give, by the label of their type."""
        return {describe_level(name): _make_level_fields(spec) for name, spec in self.spec.statuses.items()}


def describe_level(status: str) -> str:
    """What messages call a level of this status. It is also the label that identifies the levels' type."""
    return f"level of {status}"


def _make_level_fields(status: StatusSpec) -> FieldsByName:
    """A field for each name under the levels' `gives`, with the type that fits all of its values."""
    return make_word_fields({level: spec.gives for level, spec in status.levels.items()})
