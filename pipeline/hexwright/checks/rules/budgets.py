"""Budgets, over every plan."""

from collections.abc import Iterator
from typing import Any

from hexwright.checks.rules._clauses import MessageClause, state_number
from hexwright.checks.rules._runs import RulebookRun
from hexwright.checks.rules._sections import point_to_sections
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.budgets import PlanOutcome, find_dead_ends
from hexwright.rules.entries import Budget
from hexwright.rules.errors import Undecidable
from hexwright.rules.values import ExactNumber


@check("budget-overspend", "error", Input.RULE, on=RulebookRun)
def budget_overspend(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A plan meets all of a budget's requirements, and yet spends more than there is.

    The rules do not say what happens then. To forbid it, add a requirement that the remainder be 0 or more.

    Example:
        == game.yaml
        budgets:
          Fuel:
            choices: {spring: 1 to 3, summer: 1 to 3}
            total: 5
            remainder: autumn
      +     require: {enough fuel: autumn >= 0}
    """
    for budget, outcomes in _list_tried_budgets(run, found):
        overspending = [outcome for outcome in outcomes if outcome.overspends]
        if not overspending:
            continue
        worst = min(overspending, key=_rank_overspending)
        assert worst.left is not None
        yield found(
            "{count:,} of the {meeting:,} plans that meet the requirements of {budget} overspend, "
            "down to {left} after {plan}",
            budget.origin.at("total"),
            related=point_to_sections(run.game, budget),
            key=budget.name,
            count=len(overspending),
            meeting=_count_meeting(outcomes),
            budget=budget.name,
            left=state_number(worst.left),
            plan=worst.plan,
        )


def _rank_overspending(outcome: PlanOutcome) -> tuple[ExactNumber | None, bool]:
    """A sort key that puts the deepest debt first.

    Among equals, a plan that meets no gap or overlap in a table comes first, as the clearer example.
    """
    meets_table_fault = any(len(use.rows) != 1 for use in outcome.table_uses)
    return outcome.left, meets_table_fault


@check("dead-end", "warning", Input.RULE, on=RulebookRun)
def dead_end(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A player can make choices that each seem legal, and be left with no legal way to go on.

    Every way of finishing the plan either fails a requirement or overspends. It is an error if the budget
    has no legal plan at all.

    Example:
        == game.yaml
        budgets:
          Fuel:
            choices: {spring: 1 to 3, summer: 2 to 3}
      -     total: 4
      +     total: 6
    """
    for budget, outcomes in _list_tried_budgets(run, found):
        at = budget.origin.at()
        if not any(outcome.is_legal or outcome.doubt for outcome in outcomes):
            yield found("{budget} has no legal plan", at, severity="error", budget=budget.name)
        elif dead_ends := find_dead_ends(outcomes):
            yield found(
                "{budget} has {count:,} {count:position|positions} with no legal way on, such as {plan}",
                at,
                key=budget.name,
                budget=budget.name,
                count=len(dead_ends),
                plan=dead_ends[-1],
            )


@check("budget-plans", "note", Input.RULE, on=RulebookRun)
def budget_plans(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """How many plans a budget allows.

    Every plan was tried. The figures are for comparing with what the rules were meant to allow.

    Example:
        == game.yaml
        budgets:
          Fuel: {choices: {spring: 1 to 3, summer: 1 to 3}, total: 6}
      + severity: {budget-plans: "off"}
    """
    for budget, outcomes in _list_tried_budgets(run, found):
        at = budget.origin.at()
        remainders = [outcome.left for outcome in outcomes if outcome.left is not None and outcome.is_legal]
        figures: dict[str, Any] = {
            "budget": budget.name,
            "count": len(outcomes),
            "meeting": _count_meeting(outcomes),
            "legal": len(remainders),
        }
        if not remainders:
            yield found(
                "{budget} has {count:,} plans: {meeting:,} meet the requirements and {legal:,} are legal",
                at,
                **figures,
            )
            continue
        yield found(
            "{budget} has {count:,} plans: {meeting:,} meet the requirements and {legal:,} are legal, "
            "leaving {least_left} to {most_left}",
            at,
            least_left=state_number(min(remainders)),
            most_left=state_number(max(remainders)),
            **figures,
        )


def _count_meeting(outcomes: list[PlanOutcome]) -> int:
    """How many plans meet all the requirements."""
    return sum(not outcome.unmet for outcome in outcomes)


def _list_tried_budgets(run: RulebookRun, found: Check) -> Iterator[tuple[Budget, list[PlanOutcome]]]:
    """Each budget that was tried, with its outcomes. Others, and plans in doubt, get a warning."""
    for budget, outcomes in run.plan_outcomes.items():
        at = budget.origin.at()
        if isinstance(outcomes, Undecidable):
            run.skip(found, at, "not proved", outcomes.reason)
            run.warn_unjudged(budget, outcomes.reason, MessageClause(""))
            continue
        if doubts := [outcome.doubt for outcome in outcomes if outcome.doubt]:
            run.skip(found, at, f"not proved for {len(doubts):,} plans of {budget.name}", doubts[0])
            plans = MessageClause(" for {count:,} {count:plan|plans}", count=len(doubts))
            run.warn_unjudged(budget, doubts[0], plans)
        yield budget, outcomes
