"""The verdict on a plan, in words."""

from hexwright.findings.wording import listed
from hexwright.rules.plans import (
    ChoiceOutOfRange,
    DoubtfulLookup,
    FinishedPlan,
    PlanNotProved,
    PlanVerdict,
    UnfinishedPlan,
)
from hexwright.rules.values import abridge, show_value


def word_verdict(verdict: PlanVerdict) -> list[str]:
    match verdict:
        case ChoiceOutOfRange(choice, value):
            return [f"Not legal: {choice.name} is {value}, but must be {choice.written_values}."]
        case PlanNotProved(reason):
            return [f"Not proved: {reason}."]
        case UnfinishedPlan():
            return [_word_unfinished(verdict)]
        case FinishedPlan():
            return [_word_finished(verdict), *map(_word_lookup, verdict.doubtful_lookups)]


def _word_finished(finished: FinishedPlan) -> str:
    budget, outcome = finished.budget, finished.outcome
    if outcome.unmet:
        unmet = [f"{name} ({budget.requirements[name].text})" for name in outcome.unmet]
        return f"Not legal: it fails {listed(abridge(unmet))}."
    if outcome.left is None:
        return f"Not settled: {outcome.doubt}."
    spent = sum(outcome.plan)
    total, left = show_value(spent + outcome.left), show_value(outcome.left)
    remainder = budget.remainder_name or "the remainder"
    if outcome.overspends:
        return f"Not legal: it spends {spent} of {total}, so {remainder} is {left}."
    if finished.stated_remainder not in (None, outcome.left):
        return f"Not legal: {remainder} must be {left}, not {finished.stated_remainder}."
    return f"Legal: it spends {spent} of {total}, so {remainder} is {left}."


def _word_lookup(lookup: DoubtfulLookup) -> str:
    if not lookup.results:
        return f"{lookup.table} has no row for {lookup.case}; {lookup.taken} is assumed."
    return (
        f"{lookup.table} gives {listed(abridge(lookup.results))} for {lookup.case}; {lookup.taken} is taken."
    )


def _word_unfinished(unfinished: UnfinishedPlan) -> str:
    endings = unfinished.endings
    if unfinished.next_values:
        count = sum(ending.is_legal for ending in endings)
        ways = "1 way" if count == 1 else f"{count:,} ways"
        values = ", ".join(map(str, unfinished.next_values))
        return f"Legal so far, with {ways} to finish. Next, {unfinished.next_choice.name} can be {values}."
    reasons = []
    for ending in endings:
        if ending.doubt:
            return f"Not settled: {ending.doubt}."
        reasons.append(f"fails {ending.unmet[0]}" if ending.unmet else "overspends")
    return f"Not legal: every way to finish it {' or '.join(dict.fromkeys(reasons))}."
