"""Each entry of game.yaml's rules into its entry of a rulebook."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import TypeVar

from hexwright.findings import Source
from hexwright.limits import TURNS
from hexwright.model import rules_spec as specs
from hexwright.model.example_spec import ExampleSpec
from hexwright.rules import entries
from hexwright.rules.binding.definitions import RuleDefinitions
from hexwright.rules.binding.example_battles import bind_example_battle
from hexwright.rules.binding.namespace import BudgetValue, describe_level
from hexwright.rules.binding.victory import bind_victory
from hexwright.rules.domains import read_domain
from hexwright.rules.errors import ExpressionError, RuleError, UnknownName, errors_at
from hexwright.rules.identifiers import find_defined_name, fold_identifier
from hexwright.rules.value_types import HEX, NUMBER, PLACE, TRUTH, UNIT, ValueType
from hexwright.rules.values import ExactNumber, read_number

Written = TypeVar("Written")
BoundEntry = TypeVar("BoundEntry")

# The type that each key of a rule must have. None is for any list.
_RULE_KEY_TYPES = {
    "when": TRUTH,
    "unless": TRUTH,
    "require": TRUTH,
    "min": NUMBER,
    "max": NUMBER,
    "exactly": NUMBER,
    "count": None,
}


class EntryBinder:
    """A method that binds one entry raises RuleError. `bind_each` hands those to `report`, and goes on."""

    def __init__(self, definitions: RuleDefinitions, report: Callable[[RuleError], None]) -> None:
        self._definitions = definitions
        self._report = report
        self._names = definitions.names
        self._game = definitions.names.game
        fields = definitions.names.fields
        # By a rule's `for`. An arrival and a piece are units.
        self._subject_types: dict[str, ValueType | None] = {
            "unit": UNIT,
            "hex": HEX,
            "place": PLACE,
            "nation": fields.nation_type,
            "side": fields.side_type,
            "scenario": None,
        }

    def bind_each(
        self, written: Mapping[str, Written], bind_one: Callable[[str, Written], BoundEntry | None]
    ) -> dict[str, BoundEntry]:
        """The entries that have no mistake, bound and by name. The mistakes of the others are reported."""
        bound = {}
        for name, spec in written.items():
            try:
                if entry := bind_one(name, spec):
                    bound[name] = entry
            except RuleError as error:
                self._report(error)
        return bound

    def bind_table(self, name: str, _spec: specs.LookupSpec) -> entries.LookupTable:
        return self._definitions.bind_table(name)

    def bind_rule(self, name: str, spec: specs.RuleSpec) -> entries.Rule | None:
        """The rule, or None if any of its expressions has a mistake. Each such mistake is reported."""
        subject = self._subject_types.get(spec.for_, UNIT)

        def bind_key(key: str, text: str) -> entries.Formula:
            return self._definitions.bind_formula(text, spec.at(key), subject, _RULE_KEY_TYPES[key])

        texts = {key: getattr(spec, key) for key in _RULE_KEY_TYPES if getattr(spec, key)}
        formulas = self.bind_each(texts, bind_key)
        if len(formulas) < len(texts):
            return None
        scenarios = self._find_scenarios(spec)
        return entries.Rule(
            name,
            spec.cite,
            spec.text,
            spec,
            spec.for_,
            spec.severity,
            spec.is_stacking,
            scenarios,
            **formulas,
        )

    def bind_victory(self, name: str, spec: specs.VictorySpec) -> entries.Victory:
        return bind_victory(name, spec, self._find_scenarios(spec), self._definitions)

    def bind_terms(self, written: Mapping[str, specs.TermSpec]) -> dict[str, entries.Term]:
        """All the terms. One that no entry bound so far has used is tried here, and its mistake reported."""
        used = set(self._definitions.used_terms)
        terms = {}
        for name, spec in written.items():
            terms[name] = entries.Term(name, spec.cite, spec.text, spec, spec.means)
            if name not in used and (error := self._find_term_error(name)):
                self._report(error)
        return terms

    def bind_status(self, name: str, spec: specs.StatusSpec) -> entries.Status:
        starting_levels = self._find_starting_levels(name, spec)
        changes = self.bind_each(
            spec.changes, lambda title, change: self._bind_change(title, change, name, spec)
        )
        return entries.Status(
            name,
            spec.cite,
            spec.text,
            spec,
            levels=list_levels(spec),
            starting_levels=starting_levels,
            changes=tuple(changes.values()),
            has_all_changes=len(changes) == len(spec.changes),
            written_default=spec.default,
        )

    def bind_income(self, name: str, spec: specs.IncomeSpec) -> entries.Income:
        payment = self._definitions.bind_payment(name)
        return entries.Income(
            name, spec.cite, spec.text, spec, spec.of, payment, spec.to, spec.when, spec.amount
        )

    def bind_budget(self, name: str, spec: specs.BudgetSpec) -> entries.Budget:
        choices = []
        for choice, text in spec.choices.items():
            with errors_at(spec.at("choices", choice)):
                choices.append(_read_choice(choice, text))
        requirements = {}
        for title, text in spec.require.items():
            requirements[title] = self._definitions.bind_formula(
                text, spec.at("require", title), this=None, wanted=TRUTH
            )
        return entries.Budget(
            name,
            spec.cite,
            spec.text,
            spec,
            choices=tuple(choices),
            requirements=requirements,
            total=self._definitions.bind_total(name),
            remainder=self._definitions.bind_budget_value(BudgetValue(name, is_remainder=True)),
            remainder_name=spec.remainder,
        )

    def bind_withdrawal(self, name: str, spec: specs.WithdrawalSpec) -> entries.Withdrawal:
        with errors_at(spec.at("turn")):
            turn = self._read_turn(spec.turn)
        # A version that a layer makes of a unit goes by the id of that unit.
        ids = [id for id, unit in self._game.units.items() if unit.version_of is None]
        units = [
            find_defined_name(text, ids, "unit", spec.at("units", i)) for i, text in enumerate(spec.units)
        ]
        return entries.Withdrawal(name, spec.cite, spec.text, spec, turn, tuple(units))

    def bind_example(
        self, name: str, spec: ExampleSpec, budgets: Iterable[entries.Budget], victory: entries.Victory | None
    ) -> entries.WorkedExample:
        """The example, with each given value checked against the range of its track or its choice."""
        ranges = {track.name: range(track.least, track.most + 1) for track in self._game.tracks}
        for budget in budgets:
            ranges.update((choice.name, choice.values) for choice in budget.choices)
        turn = phase = None
        given = {}
        for key, text in spec.given.items():
            at = spec.at("given", key)
            known = ["turn", *self._names.given_names]
            if "phase" not in map(fold_identifier, known):
                known.append("phase")
            variable = find_defined_name(key, known, "track or choice", without_span(at))
            with errors_at(at):
                if variable == "turn":
                    turn = self._read_turn(text)
                elif variable not in self._names.given_names:
                    phases = self._game.calendar.phases or self._game.sides
                    phase = find_defined_name(text, phases, "phase", at)
                else:
                    given[fold_identifier(variable)] = _read_given(variable, text, ranges.get(variable))
        points = tuple(entry.payment for entry in victory.points) if victory else ()
        subject = spec.this and find_defined_name(spec.this, self._game.units, "unit", spec.at("this"))
        this = UNIT if subject else None
        expectations = []
        for i, text in enumerate(spec.expect):
            at = spec.at("expect", i)
            expectations.append(self._definitions.bind_formula(text, at, this, TRUTH, points=points))
        return entries.WorkedExample(
            name,
            spec.cite,
            spec.text,
            spec,
            turn,
            given,
            tuple(expectations),
            phase,
            subject,
            battle=self._bind_example_battle(spec),
            victory=self._bind_example_victory(spec, victory),
        )

    def _bind_example_battle(self, spec: ExampleSpec) -> entries.ExampleBattle | None:
        if spec.battle is None:
            return None
        with errors_at(spec.at("battle")):
            if self._names.spec.combat is None:
                raise UnknownName("a battle needs the game's `combat`")
            if spec.scenario is None and spec.setup is None:
                raise ExpressionError(
                    "a battle needs units", hint="give the example a `scenario` or a `setup`"
                )
        return bind_example_battle(spec.battle, self._names.places)

    def _bind_example_victory(
        self, spec: ExampleSpec, victory: entries.Victory | None
    ) -> tuple[entries.Victory, str] | None:
        if spec.victory is None:
            return None
        at = spec.at("victory")
        if victory is None:
            raise RuleError(UnknownName("no entry under `victory` is for this example's scenario"), at)
        results = [*victory.outright, *(victory.levels.results if victory.levels else ())]
        return victory, find_defined_name(spec.victory, results, "result", at)

    def _find_scenarios(self, spec: specs.RuleSpec | specs.VictorySpec) -> tuple[str, ...]:
        known = [scenario.name for scenario in self._game.scenarios]
        names = []
        for i, text in enumerate(spec.scenarios):
            names.append(find_defined_name(text, known, "scenario", spec.at("scenarios", i)))
        return tuple(dict.fromkeys(names))

    def _find_term_error(self, name: str) -> RuleError | None:
        """None if a term makes sense for some type of `this` and `it`. Otherwise its first mistake."""
        first_error = None
        for item, this in product((None, UNIT, PLACE, HEX), self._subject_types.values()):
            try:
                self._definitions.bind_term(name, this, item)
            except RuleError as error:
                first_error = first_error or error
            else:
                return None
        return first_error

    def _find_starting_levels(self, status: str, spec: specs.StatusSpec) -> dict[str, str]:
        """Each nation's level at the start: the one that lists it, or else the status's default, if any."""
        nations = self._game.nations
        listed: dict[str, str] = {}
        for level, roster in spec.levels.items():
            for i, text in enumerate(roster.nations):
                at = roster.at("nations", i)
                nation = find_defined_name(text, nations, "nation", at)
                if listed.setdefault(nation, level) != level:
                    levels = (listed[nation], level)
                    error = ExpressionError(
                        "{nation} is listed as both {levels:and}", nation=nation, levels=levels
                    )
                    raise RuleError(error, at)
        if not spec.default:
            return listed
        default = find_defined_name(spec.default, spec.levels, describe_level(status), spec.at("default"))
        return dict.fromkeys(nations, default) | listed

    def _bind_change(
        self, name: str, spec: specs.ChangeSpec, status: str, status_spec: specs.StatusSpec
    ) -> entries.StatusChange:
        def find_level(text: str, key: str) -> str:
            return find_defined_name(text, status_spec.levels, describe_level(status), spec.at(key))

        all_nations = self._game.nations
        nations = [
            find_defined_name(text, all_nations, "nation", spec.at("nations")) for text in spec.nations
        ]
        return entries.StatusChange(
            name,
            spec.cite,
            spec.text,
            spec,
            nations=tuple(nations or all_nations),
            from_levels=tuple(find_level(text, "from") for text in spec.from_),
            when=self._definitions.bind_formula(
                spec.when, spec.at("when"), self._subject_types["nation"], TRUTH
            ),
            to_level=find_level(spec.to, "to"),
            written_nations=spec.nations,
            written_from=spec.from_,
            written_to=spec.to,
        )

    def _read_turn(self, text: str) -> int:
        """The number of the turn that a text names. Raises ExpressionError if the game has no such turn."""
        calendar = self._game.calendar
        try:
            turn = calendar.parse(text)
        except ValueError as error:
            raise ExpressionError("'{text}' {reason}", text=text, reason=str(error)) from None
        if not 1 <= turn <= (calendar.turns or TURNS.most):
            raise ExpressionError("'{text}' is not a turn of the game", text=text)
        return turn


def list_levels(status: specs.StatusSpec) -> tuple[entries.StatusLevel, ...]:
    levels = []
    for name, spec in status.levels.items():
        levels.append(entries.StatusLevel(name, spec.cite, spec.text, spec, spec.gives, spec.nations))
    return tuple(levels)


def without_span(at: Source) -> Source:
    """The place without its range of characters, so that a fix for a key does not rewrite the key's value."""
    return at._replace(span=None)


def _read_choice(name: str, text: str) -> entries.BudgetChoice:
    domain = read_domain(name, [text])
    if domain.type != NUMBER or domain.extent is None or any(map(math.isinf, domain.extent)):
        raise ExpressionError("{choice} needs a range of whole numbers, such as 6 to 9", choice=name)
    return entries.BudgetChoice(name, range(domain.extent.low, domain.extent.high + 1), text)


def _read_given(name: str, text: str, allowed: range | None) -> ExactNumber:
    """The number that an example gives to a track or a choice. Raises ExpressionError if not `allowed`."""
    number = read_number(text)
    if number is None:
        raise ExpressionError("{name} should be a number", name=name)
    if allowed and not allowed.start <= number <= allowed.stop - 1:
        raise ExpressionError(
            "{name} is given as {value}, but runs from {least} to {most}",
            name=name,
            value=text,
            least=allowed.start,
            most=allowed.stop - 1,
        )
    return number
