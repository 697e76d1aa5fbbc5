"""The rules as some layers leave them, bound and typed. What has a mistake is reported and left out."""

from collections.abc import Iterable, Iterator

from hexwright.board.nouns import adapt_wording
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.model.base import Origin
from hexwright.model.rules import PatchedRules
from hexwright.model.scenarios import Scenario
from hexwright.rules.binding.definitions import RuleDefinitions
from hexwright.rules.binding.entry_binder import EntryBinder, list_levels, without_span
from hexwright.rules.binding.namespace import Namespace, describe_level
from hexwright.rules.binding.signatures import FUNCTIONS
from hexwright.rules.combat.binding import CombatBinder
from hexwright.rules.entries import Victory, WorkedExample
from hexwright.rules.errors import ExpressionError, RuleError, UnknownName
from hexwright.rules.evaluation.state import StatusAndNation
from hexwright.rules.fields import gives_way
from hexwright.rules.identifiers import find_defined_name, fold_identifier
from hexwright.rules.value_types import HEX, TRUTH_WORDS, make_list_type

# The facts of a mistake that are our own words for a type, and not what the maker wrote.
_TYPES_OF_HEXES = (str(HEX), str(make_list_type(HEX)), "a region, a place or a hex")


@check("invalid-rule", "error", Input.RULE, waivable=False)
def invalid_rule() -> None:
    """A rule cannot be understood.

    An expression is badly formed, names something that the game does not have, or puts together things of
    the wrong kinds, such as a nation and a number. Until it is mended, that rule checks nothing.

    Example:
        == game.yaml
        rules:
          Horses:
      -     count: units where type = cavalery
      +     count: units where type = cavalry
            max: 2
    """


class Rulebook:
    """Each kind of entry by name, and in `findings` the mistakes that have been met so far."""

    def __init__(self, names: Namespace, patched: PatchedRules, is_all_read: bool) -> None:
        spec = patched.spec
        self.findings: list[Finding] = []
        self.definitions = RuleDefinitions(names)
        self._names = names
        # Otherwise an unknown name may be in what was left out, which is reported already.
        self._knows_all_names = is_all_read and patched.whole
        self._binder = binder = EntryBinder(self.definitions, self._report)

        self._report_names_taken()
        self.tables = binder.bind_each(spec.tables, binder.bind_table)
        self.statuses = binder.bind_each(spec.statuses, binder.bind_status)
        self.rules = binder.bind_each(spec.rules, binder.bind_rule)
        self.incomes = binder.bind_each(spec.income, binder.bind_income)
        self.budgets = binder.bind_each(spec.budgets, binder.bind_budget)
        self.withdrawals = binder.bind_each(spec.withdrawals, binder.bind_withdrawal)
        self.victories = binder.bind_each(spec.victory, binder.bind_victory)
        self._report_shared_scenarios()
        self.combat = CombatBinder(self.definitions, self._report).bind(spec.combat) if spec.combat else None
        self.terms = binder.bind_terms(spec.terms)
        # These two include even the entries that have a mistake, since they need no name bound.
        self.levels_by_status = {name: list_levels(status) for name, status in spec.statuses.items()}
        self.citations: list[tuple[tuple[str, ...], Origin]] = [(entry.cite, entry) for entry in spec.cited()]

    def bind_example(self, name: str, scenario: Scenario | None) -> WorkedExample | None:
        """The example, if these rules have it and it has no mistake. Only one that is run is bound."""
        spec = self._names.spec.examples.get(name)
        if spec is None:
            return None
        victory = self.find_victory(scenario.name if scenario else "")
        has_faulty_victory = len(self.victories) < len(self._names.spec.victory)
        try:
            return self._binder.bind_example(name, spec, self.budgets.values(), victory)
        except RuleError as error:
            # A mistake in the victory conditions is reported once, and not again by all that count on them.
            if victory or not has_faulty_victory:
                self._report(error)
            return None

    def find_victory(self, scenario: str) -> Victory | None:
        """The conditions that name a scenario, or else those that name none."""
        for name, spec in self._names.spec.victory.items():
            if fold_identifier(scenario) in map(fold_identifier, spec.scenarios):
                return self.victories.get(name)
        return next((victory for victory in self.victories.values() if not victory.scenarios), None)

    def find_starting_levels(self, scenario: Scenario | None) -> dict[StatusAndNation, str]:
        """The level that each nation starts at, by status and nation. A scenario's own go before the usual.

        A mistake in the scenario's `statuses` is added to `findings`.
        """
        levels = {}
        for name, status in self.statuses.items():
            for nation, level in status.starting_levels.items():
                levels[name, nation] = level
        if scenario is None:
            return levels
        for written_status, by_nation in scenario.statuses.items():
            for written_nation in by_nation:
                try:
                    name, nation, level = self._bind_scenario_level(scenario, written_status, written_nation)
                    levels[name, nation] = level
                except RuleError as error:
                    self._report(error)
        return levels

    def _bind_scenario_level(self, scenario: Scenario, status: str, nation: str) -> tuple[str, str, str]:
        """The status, the nation and the level, as they are defined."""
        at = scenario.origin.at("statuses", status, nation)
        name = find_defined_name(status, self.levels_by_status, "status", without_span(at))
        level_names = [level.name for level in self.levels_by_status[name]]
        level = find_defined_name(scenario.statuses[status][nation], level_names, describe_level(name), at)
        return name, find_defined_name(nation, self._names.game.nations, "nation", without_span(at)), level

    def _report(self, placed: RuleError) -> None:
        """Add a mistake to `findings`, unless it is an unknown name that may be in what could not be read."""
        error = placed.error
        if self._knows_all_names or not isinstance(error, UnknownName):
            boards = self._names.game.boards.values()
            facts = dict(error.facts)
            for name, fact in error.facts.items():
                if fact in _TYPES_OF_HEXES:
                    facts[name] = adapt_wording(fact, boards)
            self.findings.append(
                invalid_rule(
                    adapt_wording(error.wording, boards),
                    placed.at,
                    hint=error.hint,
                    fix=error.fix,
                    related=error.related,
                    **facts,
                )
            )

    def _report_shared_scenarios(self) -> None:
        """Report each entry under `victory` that is for the same scenario as an earlier one."""
        first_names: dict[str, str] = {}
        for name, victory in self.victories.items():
            for scenario in victory.scenarios or ["every scenario"]:
                if first_names.setdefault(scenario, name) != name:
                    error = ExpressionError(
                        "{names:and} are both the victory conditions of {scenario}",
                        hint="say under `scenarios` which each is for",
                        names=(first_names[scenario], name),
                        scenario=scenario,
                    )
                    self._report(RuleError(error, victory.origin.at()))

    def _report_names_taken(self) -> None:
        """Report each value, table and status whose name is taken, since one would hide the other."""
        spec, fields = self._names.spec, self._names.fields
        values = [name for name, field in fields.of_game.items() if not gives_way(field)]
        functions = [name for name, signature in FUNCTIONS.items() if not signature.gives_way]
        self._report_clashes([*values, *TRUTH_WORDS, "it", "this", "none"], self._list_value_names())
        self._report_clashes(functions, [(name, table.at()) for name, table in spec.tables.items()])
        self._report_clashes(
            fields.of_nation, [(name, status.at()) for name, status in spec.statuses.items()]
        )

    def _report_clashes(self, built_in: Iterable[str], defined: Iterable[tuple[str, Source]]) -> None:
        """Report each of the `defined` names that is built in, or is defined earlier."""
        taken: dict[str, Source | None] = dict.fromkeys(built_in)
        for name, at in defined:
            key = fold_identifier(name)
            if key not in taken:
                taken[key] = at
                continue
            first_at = taken[key]
            related = [(first_at, "it is also defined here")] if first_at else []
            self.findings.append(invalid_rule("the name '{name}' is taken", at, related=related, name=name))

    def _list_value_names(self) -> Iterator[tuple[str, Source]]:
        """Each name that game.yaml gives to a value, and where."""
        for track in self._names.game.tracks:
            yield track.name, track.origin.at()
        for name, term in self._names.spec.terms.items():
            yield name, term.at()
        for name, budget in self._names.spec.budgets.items():
            yield name, budget.at()
            for choice in budget.choices:
                yield choice, budget.at("choices", choice)
            if budget.remainder:
                yield budget.remainder, budget.at("remainder")
