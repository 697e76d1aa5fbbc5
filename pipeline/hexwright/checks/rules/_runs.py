"""What the checks of rules are run on."""

from collections.abc import Mapping
from functools import cached_property

from hexwright.board.nouns import adapt_wording
from hexwright.checks.rules._clauses import MessageClause
from hexwright.checks.rules._tallies import RuleTally
from hexwright.checks.rules.unjudged import unjudged_rule
from hexwright.findings import Finding, Skipped, Source
from hexwright.findings.checks import Check
from hexwright.model.scenarios import Scenario
from hexwright.rules.budgets import PlanOutcome, try_plans
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Budget, RulebookEntry
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import LATER_TURN, UNKNOWABLE, UNPLACED_UNIT
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.tables import BandTable, TableCase


class RulesRun:
    """One pass of the checks, under one rulebook."""

    def __init__(self, engine: RuleEngine, rulebook: Rulebook) -> None:
        self.engine = engine
        self.game = engine.game
        self.rulebook = rulebook
        self.is_in_progress = False
        self.skipped: list[Skipped] = []
        self.warnings: list[Finding] = []  # of what could not be worked out
        self.tallies: list[RuleTally] = []

    def skip(self, check: Check, at: Source, what: str, reason: str, is_partial: bool = False) -> None:
        """Note something that was not checked, and go on with the rest.

        It is routine if a warning tells of it, or if no set-up could settle what is left of it.
        """
        is_routine = reason not in UNKNOWABLE
        if not self.is_in_progress:
            is_routine = is_routine or is_partial or reason == LATER_TURN
        # Other reasons may hold the maker's words, which stay as they are.
        if reason == UNPLACED_UNIT:
            reason = adapt_wording(reason, self.game.boards.values())
        self.skipped.append(
            Skipped(
                check=check.id, file=at.file, line=at.line, reason=f"{what}: {reason}", is_routine=is_routine
            )
        )

    def warn_unjudged(self, entry: RulebookEntry, reason: str, where: MessageClause) -> None:
        """Warn that an entry could not be worked out, unless it depends on what nobody can know."""
        if reason in UNKNOWABLE:
            return
        message = MessageClause("'{rule}' could not be worked out", rule=entry.name) + where
        message += MessageClause(": {reason}", reason=reason)
        self.warnings.append(
            unjudged_rule(message.wording, entry.origin.at(), key=entry.name, **message.facts)
        )


class RulebookRun(RulesRun):
    """The rules themselves, apart from any scenario."""

    def __init__(self, engine: RuleEngine, rulebook: Rulebook) -> None:
        super().__init__(engine, rulebook)
        self._declared_cases: dict[int, list[TableCase]] = {}

    @cached_property
    def plan_outcomes(self) -> Mapping[Budget, list[PlanOutcome] | Undecidable]:
        """For each budget, how its plans turn out, or why they were not tried."""
        outcomes: dict[Budget, list[PlanOutcome] | Undecidable] = {}
        for budget in self.rulebook.budgets.values():
            try:
                outcomes[budget] = try_plans(self.engine, self.rulebook, budget)
            except Undecidable as undecidable:
                outcomes[budget] = undecidable
        return outcomes

    def list_declared_cases(self, table: BandTable) -> list[TableCase]:
        """A table's cases, which are slow to list and serve several checks. Raises Undecidable."""
        # Victory levels may have the name of a table.
        if id(table) not in self._declared_cases:
            self._declared_cases[id(table)] = table.list_cases()
        return self._declared_cases[id(table)]


class ScenarioRun(RulesRun):
    """One scenario, under the rules that its layers leave."""

    def __init__(self, engine: RuleEngine, scenario: Scenario, is_in_progress: bool = False) -> None:
        super().__init__(engine, engine.find_rulebook(scenario.options))
        self.scenario = scenario
        self.is_in_progress = is_in_progress
        self.timeline = engine.make_timeline(scenario, is_in_progress)

    def note_unjudged(self, check: Check, entry: RulebookEntry, reason: str) -> None:
        """Note that a trigger or the victory conditions could not be worked out."""
        name = self.scenario.name
        self.warn_unjudged(entry, reason, MessageClause(" in {scenario}", scenario=name))
        self.skip(check, entry.origin.at(), f"{entry.name} was not judged in {name}", reason, is_partial=True)
