"""A player's plan against a budget."""

import re
from collections.abc import Iterator, Sequence

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.model.game import Game
from hexwright.rules.budgets import Outcome, Plan, outcomes, spelt
from hexwright.rules.referee import Referee
from hexwright.rules.rulebook import Budget, Rulebook
from hexwright.rules.values import Unknown, fold, listed, show


def check_plan(game: Game, written: Sequence[str], name: str | None = None) -> tuple[bool, list[str]]:
    """Whether the plan is legal, or can still become so; and why."""
    if game.rules is None:
        raise CallError("the game has no budget")
    referee = Referee(game)
    book = referee.book(game.rules.options)
    budget = _budget(book, name)
    plan, stated = _plan(budget, written)
    for (choice, allowed), value in zip(budget.choices.items(), plan, strict=False):
        if value not in allowed:
            return False, [f"Not legal: {choice} is {value}, but must be {budget.spec.choices[choice]}."]
    try:
        results = outcomes(budget, referee.worlds(book), plan)
    except Unknown as unknown:
        return False, [f"Not proved: {unknown}."]
    if len(plan) < len(budget.choices):
        return _unfinished(budget, plan, results)
    result = results[0]
    return result.legal and stated in (None, result.left), [
        _verdict(budget, result, stated),
        *_cautions(book, result),
    ]


def _budget(book: Rulebook, name: str | None) -> Budget:
    found = [budget for budget in book.budgets.values() if name is None or fold(name) == fold(budget.name)]
    if len(found) == 1:
        return found[0]
    if not book.budgets:
        raise CallError("the game has no budget")
    raise CallError(
        f"name the budget with --budget; {did_you_mean(name or '', book.budgets) or 'see `budgets`'}"
    )


def _plan(budget: Budget, written: Sequence[str]) -> tuple[Plan, int | None]:
    """The choices, and the remainder if it is given after them."""
    parts = " ".join(written).replace(",", " ").split()
    if wrong := [part for part in parts if not re.fullmatch(r"[-+]?[0-9]{1,15}", part)]:
        raise CallError(f"'{wrong[0]}' is not a whole number")
    count = len(budget.choices)
    if len(parts) > count + bool(budget.spec.remainder):
        raise CallError(f"{budget.name} has {count} choices: {listed(budget.choices)}")
    return tuple(map(int, parts[:count])), int(parts[count]) if parts[count:] else None


def _verdict(budget: Budget, result: Outcome, stated: int | None) -> str:
    if result.unmet:
        return f"Not legal: it fails {listed(f'{n} ({budget.spec.require[n]})' for n in result.unmet)}."
    if result.left is None:
        return f"Not settled: {result.doubt}."
    total, left = show(result.left + sum(result.plan)), budget.spec.remainder or "the remainder"
    if not result.legal:
        return f"Not legal: it spends {sum(result.plan)} of {total}, so {left} is {show(result.left)}."
    if stated not in (None, result.left):
        return f"Not legal: {left} must be {show(result.left)}, not {stated}."
    return f"Legal: it spends {sum(result.plan)} of {total}, so {left} is {show(result.left)}."


def _cautions(book: Rulebook, result: Outcome) -> Iterator[str]:
    for name, inputs, rows in dict.fromkeys(result.lookups):
        table = book.tables[name]
        case = table.describe(map(show, inputs))
        if not rows and table.spec.assume:
            yield f"{name} has no row for {case}; {table.spec.assume} is assumed."
        elif any(table.clashes(rows)):
            results = [table.rows[row].result for row in rows]
            yield f"{name} gives {listed(results)} for {case}; {results[-1]} is taken."


def _unfinished(budget: Budget, plan: Plan, results: Sequence[Outcome]) -> tuple[bool, list[str]]:
    if legal := [result.plan for result in results if result.legal]:
        choice, values = list(budget.choices)[len(plan)], sorted({own[len(plan)] for own in legal})
        ways = f"{len(legal):,} way{'s' * (len(legal) > 1)}"
        return True, [f"Legal so far, with {ways} to finish. Next, {choice} can be {spelt(tuple(values))}."]
    if doubt := next((result.doubt for result in results if result.doubt), None):
        return False, [f"Not settled: {doubt}."]
    reasons = dict.fromkeys(f"fails {r.unmet[0]}" if r.unmet else "overspends" for r in results)
    return False, [f"Not legal: every way to finish it {' or '.join(reasons)}."]
