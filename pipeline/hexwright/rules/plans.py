"""A player's plan against a budget."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.findings.wording import listed
from hexwright.model.game import Game
from hexwright.rules.budgets import PlanOutcome, SpendingPlan, try_plans
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Budget, BudgetChoice
from hexwright.rules.errors import Undecidable
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.values import abridge

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,15}")


class ChoiceOutOfRange(NamedTuple):
    choice: BudgetChoice
    value: int


class PlanNotProved(NamedTuple):
    """There are too many ways to finish the plan to try them."""

    reason: str


class DoubtfulLookup(NamedTuple):
    """A plan reaches a gap in a table, or rows that disagree."""

    table: str
    case: str
    results: list[str]  # of the rows that apply; none in a gap
    taken: str  # the result that was used


class FinishedPlan(NamedTuple):
    budget: Budget
    outcome: PlanOutcome
    stated_remainder: int | None  # what the player says is left
    doubtful_lookups: list[DoubtfulLookup]


class UnfinishedPlan(NamedTuple):
    next_choice: BudgetChoice
    next_values: list[int]  # those with which it can still become legal
    endings: list[PlanOutcome]  # of each way to finish it


PlanVerdict = ChoiceOutOfRange | PlanNotProved | FinishedPlan | UnfinishedPlan


def check_plan(game: Game, written: Sequence[str], budget_name: str | None = None) -> PlanVerdict:
    """The verdict on a player's plan, which may be unfinished.

    Raises CallError if there is no such budget, or the plan cannot be read.
    """
    if game.rules is None:
        raise CallError("the game has no budget")
    engine = RuleEngine(game)
    rulebook = engine.find_rulebook(game.rules.options)
    budget = _choose_budget(rulebook, budget_name)
    plan, stated_remainder = _read_plan(budget, written)
    # An unfinished plan has fewer values than there are choices.
    for choice, value in zip(budget.choices, plan, strict=False):
        if value not in choice.values:
            return ChoiceOutOfRange(choice, value)
    try:
        outcomes = try_plans(engine, rulebook, budget, plan)
    except Undecidable as undecidable:
        return PlanNotProved(undecidable.reason)
    if len(plan) < len(budget.choices):
        next_values = {outcome.plan[len(plan)] for outcome in outcomes if outcome.is_legal}
        return UnfinishedPlan(budget.choices[len(plan)], sorted(next_values), outcomes)
    [outcome] = outcomes
    return FinishedPlan(budget, outcome, stated_remainder, _list_doubtful_lookups(rulebook, outcome))


def is_legal(verdict: PlanVerdict) -> bool:
    """Whether the plan is legal, or can still become so."""
    match verdict:
        case FinishedPlan(outcome=outcome):
            return outcome.is_legal and verdict.stated_remainder in (None, outcome.left)
        case UnfinishedPlan():
            return bool(verdict.next_values)
    return False


def _choose_budget(rulebook: Rulebook, name: str | None) -> Budget:
    """The budget of this name. A game's only budget needs none."""
    budgets = list(rulebook.budgets.values())
    if not budgets:
        raise CallError("the game has no budget")
    if name is not None:
        budgets = [budget for budget in budgets if fold_identifier(budget.name) == fold_identifier(name)]
    match budgets:
        case [only]:
            return only
    hint = did_you_mean(name or "", rulebook.budgets) or "see `budgets`"
    raise CallError(f"name the budget with --budget; {hint}")


def _read_plan(budget: Budget, written: Sequence[str]) -> tuple[SpendingPlan, int | None]:
    """The choices, and the remainder if it is given after them."""
    numbers = []
    for word in " ".join(written).replace(",", " ").split():
        if not _WHOLE_NUMBER.fullmatch(word):
            raise CallError(f"'{word}' is not a whole number")
        numbers.append(int(word))
    count = len(budget.choices)
    plan = tuple(numbers[:count])
    match numbers[count:]:
        case []:
            return plan, None
        case [remainder] if budget.remainder_name:
            return plan, remainder
    names = abridge([choice.name for choice in budget.choices])
    raise CallError(f"{budget.name} has {count} choices: {listed(names)}")


def _list_doubtful_lookups(rulebook: Rulebook, outcome: PlanOutcome) -> list[DoubtfulLookup]:
    """Each of a plan's lookups that took an assumed result, or one of several that disagree."""
    lookups = []
    for name, inputs, rows in dict.fromkeys(outcome.table_uses):
        table = rulebook.tables[name].bands
        taken = table.choose_result(rows)
        if taken is not None and (not rows or any(table.find_clashes(rows))):
            results = [table.rows[row].result for row in rows]
            lookups.append(DoubtfulLookup(name, table.describe_values(inputs), results, taken))
    return lookups
