"""What the checks of rules are run on."""

from collections.abc import Mapping
from functools import cached_property

from hexwright.board.nouns import adapt_wording
from hexwright.findings import Skipped, Source
from hexwright.findings.checks import Check
from hexwright.model.scenarios import Scenario
from hexwright.rules.budgets import PlanOutcome, try_plans
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Budget
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import UNPLACED_UNIT
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.tables import BandTable, TableCase


class RulesRun:
    """One pass of the checks, under one rulebook."""

    def __init__(self, engine: RuleEngine, rulebook: Rulebook) -> None:
        self.engine = engine
        self.game = engine.game
        self.rulebook = rulebook
        self.skipped: list[Skipped] = []

    def skip(self, check: Check, at: Source, reason: str) -> None:
        """Note something that was not checked, and go on with the rest."""
        # A reason may also hold the maker's words, which stay as they are.
        reason = reason.replace(UNPLACED_UNIT, adapt_wording(UNPLACED_UNIT, self.game.boards.values()))
        self.skipped.append(Skipped(check=check.id, file=at.file, reason=reason))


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
