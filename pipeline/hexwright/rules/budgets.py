"""Every plan that a budget allows, and how each turns out.

A budget is a total that a player spends in a row of choices. A plan gives a value to each choice.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Budget
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.measures import measure
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.tables import MOST_CASES, TableUse
from hexwright.rules.values import ExactNumber

# A value for each of a budget's choices in order, or for only the first few.
SpendingPlan = tuple[int, ...]

# With the most plans, that allows expressions of some 400 nodes.
_MOST_WORK = 20 * MOST_CASES


class PlanOutcome(NamedTuple):
    plan: SpendingPlan
    unmet: tuple[str, ...] = ()  # the requirements that it fails
    left: ExactNumber | None = None  # of the total; None if it fails a requirement, or is in doubt
    table_uses: Sequence[TableUse] = ()  # the lookups that were made in trying it
    doubt: str | None = None  # why it could not be judged

    @property
    def is_legal(self) -> bool:
        return self.left is not None and self.left >= 0

    @property
    def overspends(self) -> bool:
        return self.left is not None and self.left < 0


def try_plans(
    engine: RuleEngine, rulebook: Rulebook, budget: Budget, begun: SpendingPlan = ()
) -> list[PlanOutcome]:
    """The outcome of each plan that starts with `begun`. Raises Undecidable if they are too many to try."""
    open_choices = [choice.values for choice in budget.choices[len(begun) :]]
    # `len` refuses a range of more than 2**63 values.
    _require_few_enough(budget, math.prod(values.stop - values.start for values in open_choices))
    keys = [fold_identifier(choice.name) for choice in budget.choices]
    outcomes = []
    for ending in itertools.product(*open_choices):
        plan = begun + ending
        state = engine.make_bare_state(rulebook, dict(zip(keys, plan, strict=True)))
        outcomes.append(_try_plan(engine.evaluator, budget, plan, state))
    return outcomes


def find_dead_ends(outcomes: Sequence[PlanOutcome]) -> list[SpendingPlan]:
    """The shortest unfinished plans that can still meet the requirements, but only by overspending."""
    can_finish: dict[SpendingPlan, bool] = {}
    for outcome in outcomes:
        if outcome.unmet:
            continue
        may_be_legal = outcome.is_legal or bool(outcome.doubt)
        for length in range(len(outcome.plan)):
            begun = outcome.plan[:length]
            can_finish[begun] = can_finish.get(begun) or may_be_legal
    dead_ends = []
    for begun, is_alive in can_finish.items():
        # Only the first wrong choice is given, and not the longer plans that follow from it.
        if not is_alive and can_finish[begun[:-1]]:
            dead_ends.append(begun)
    return dead_ends


def _require_few_enough(budget: Budget, count: int) -> None:
    """Raise Undecidable if trying `count` plans would take too long."""
    if count > MOST_CASES:
        raise Undecidable(f"{budget.name} has {count:,} plans, and at most {MOST_CASES:,} are tried")
    work = measure(budget.remainder).work
    work += sum(measure(requirement.tree).work for requirement in budget.requirements.values())
    if count * work > _MOST_WORK:
        raise Undecidable(f"the expressions of {budget.name} are too long to try on {count:,} plans")


def _try_plan(evaluator: Evaluator, budget: Budget, plan: SpendingPlan, state: TurnState) -> PlanOutcome:
    """The outcome of one whole plan, whose choices are already in `state`."""
    table_uses: list[TableUse] = []
    state.position.table_uses = table_uses
    unmet = []
    doubt = None
    for name, requirement in budget.requirements.items():
        try:
            if not evaluator.evaluate(requirement.tree, state):
                unmet.append(name)
        except Undecidable as undecidable:
            doubt = undecidable.reason
    # One failed requirement rules the plan out, whatever is in doubt about the others.
    if unmet:
        return PlanOutcome(plan, unmet=tuple(unmet))
    if doubt:
        return PlanOutcome(plan, table_uses=table_uses, doubt=doubt)
    try:
        left = evaluator.evaluate(budget.remainder, state)
    except Undecidable as undecidable:
        return PlanOutcome(plan, table_uses=table_uses, doubt=undecidable.reason)
    if left is None:
        return PlanOutcome(plan, table_uses=table_uses, doubt="its total is none")
    return PlanOutcome(plan, left=left, table_uses=table_uses)
