"""Every plan that a budget allows, and how each turns out."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hexwright.rules.rulebook import Budget
from hexwright.rules.tables import MOST_CASES
from hexwright.rules.values import Number, Unknown, fold
from hexwright.rules.world import Env, Lookup, World

Plan = tuple[int, ...]
# Gives a world with these values for the choices, which notes its lookups.
Worlds = Callable[[Mapping[str, Any]], World]


class Outcome(NamedTuple):
    plan: Plan
    unmet: tuple[str, ...]  # the requirements that it fails
    left: Number | None = None  # None if it fails one, or if there is a doubt
    lookups: Sequence[Lookup] = ()
    doubt: str | None = None

    @property
    def legal(self) -> bool:
        return self.left is not None and self.left >= 0


def outcomes(budget: Budget, worlds: Worlds, begun: Plan = ()) -> list[Outcome]:
    """Of all plans that begin so. Raises Unknown if they are too many to try."""
    rest = list(budget.choices.values())[len(begun) :]
    if (count := math.prod(choice.stop - choice.start for choice in rest)) > MOST_CASES:
        raise Unknown(f"{budget.name} has {count:,} plans, and at most {MOST_CASES:,} are tried")
    if count * sum(code.work for code in (*budget.requirements.values(), budget.remainder)) > 20 * MOST_CASES:
        raise Unknown(f"the expressions of {budget.name} are too long to try on {count:,} plans")
    keys = [fold(name) for name in budget.choices]
    plans = ((*begun, *ending) for ending in itertools.product(*rest))
    return [_outcome(budget, plan, worlds(dict(zip(keys, plan, strict=True)))) for plan in plans]


def _outcome(budget: Budget, plan: Plan, world: World) -> Outcome:
    env, lookups = Env(world), world.position.lookups
    assert lookups is not None
    unmet, doubt, left = [], None, None
    for name, code in budget.requirements.items():
        try:
            unmet += [] if code.run(env, None) else [name]
        except Unknown as unknown:
            doubt = unknown.args[0]
    if unmet:
        return Outcome(plan, tuple(unmet))
    try:
        left = None if doubt else budget.remainder.run(env, None)
    except Unknown as unknown:
        doubt = unknown.args[0]
    return Outcome(plan, (), left, lookups, doubt or ("its total is none" if left is None else None))


def dead_ends(results: Sequence[Outcome]) -> Iterator[Plan]:
    """The shortest unfinished plans that can still meet the requirements, but only by overspending."""
    meeting = [result for result in results if not result.unmet]
    alive = {r.plan[:n] for r in meeting if r.legal or r.doubt for n in range(len(r.plan))}
    begun = dict.fromkeys(r.plan[:n] for r in meeting for n in range(1, len(r.plan)))
    return (plan for plan in begun if plan not in alive and plan[:-1] in alive)


def spelt(plan: Plan) -> str:
    return ", ".join(map(str, plan))
