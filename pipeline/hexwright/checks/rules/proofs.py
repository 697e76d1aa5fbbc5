"""Tables, over all that their inputs can be; and budgets, over every plan."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hexwright.checks.rules._subjects import Reading
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.budgets import Outcome, dead_ends, spelt
from hexwright.rules.domains import Domain, Span
from hexwright.rules.rulebook import Budget
from hexwright.rules.tables import Table
from hexwright.rules.values import Unknown, fold, listed, show
from hexwright.rules.world import Lookup

# Each case that a table must answer: its description, the rows that apply, and the plans that reach it.
Case = tuple[str, tuple[int, ...], Sequence[Outcome]]


@check("table-gap", "error", Input.RULE, on=Reading)
def table_gap(reading: Reading, found: Check) -> Iterator[Finding]:
    """A table has no row for something that can happen.

    The inputs' declared ranges hold a case that no row covers, or a budget's plan reaches one, or a level
    of a status lacks something that the other levels give. Widen a band or add a row. If the rulebook itself
    has the gap, waive the finding, and give the table an `assume` to go on with.
    """
    for table, cases in _proofs(reading, found):
        if gaps := [case for case in cases if not case[1]]:
            related = list(reading.grounds(table.spec, table.name))[1:]
            message = f"{table.name} has no row for {_cases(gaps)}"
            yield found(message, table.spec.at(), related=related, key=f"{table.name} {[g[0] for g in gaps]}")
    for name, status in reading.book.spec.statuses.items():
        keys = {fold(key): key for level in status.levels.values() for key in level.gives}
        for title, level in status.levels.items():
            if lacking := [key for folded, key in keys.items() if folded not in map(fold, level.gives)]:
                yield found(f"{name} gives no {listed(lacking)} for {title}", level.at())


@check("table-overlap", "error", Input.RULE, on=Reading)
def table_overlap(reading: Reading, found: Check) -> Iterator[Finding]:
    """Two rows of a table apply to one case, and give different results.

    It often comes of an erratum that moves one band and leaves the next alone. Until it is mended, the
    later row counts.
    """
    for table, cases in _proofs(reading, found):
        pairs = defaultdict(list)
        for case in cases:
            for pair in table.clashes(case[1]):
                pairs[pair].append(case)
        for (i, j), both in pairs.items():
            a, b = table.rows[i], table.rows[j]
            yield found(
                f"{table.name} gives both {a.result} and {b.result} for {_cases(both)}",
                b.at,
                related=[(a.at, f"'{a.label}' gives {a.result}"), *list(reading.grounds(table.spec, ""))[1:]],
                key=f"{table.name} {a.label} {b.label}",
            )


@check("unreachable-row", "warning", Input.RULE, on=Reading)
def unreachable_row(reading: Reading, found: Check) -> Iterator[Finding]:
    """A row of a table can never apply.

    Its bands lie outside what the inputs can be, or no plan of the budget that uses the table reaches it.
    """
    for table, cases in _proofs(reading, found):
        reached = {row for _, rows, _ in cases for row in rows}
        for row in (row for i, row in enumerate(table.rows) if i not in reached):
            yield found(f"the row '{row.label}' of {table.name} can never apply", row.at)


@check("budget-overspend", "error", Input.RULE, on=Reading)
def budget_overspend(reading: Reading, found: Check) -> Iterator[Finding]:
    """A plan meets all of a budget's requirements, and yet spends more than there is.

    The rules do not say what happens then. To forbid it, add a requirement that the remainder be 0 or more.
    """
    for budget, results in _budgets(reading, found):
        meeting = [result for result in results if not result.unmet]
        if over := [r for r in meeting if r.left is not None and r.left < 0]:
            worst = min(over, key=lambda r: (r.left, any(len(lookup.rows) != 1 for lookup in r.lookups)))
            yield found(
                f"{len(over):,} of the {len(meeting):,} plans that meet the requirements of {budget.name} "
                f"overspend, down to {show(worst.left)} after {spelt(worst.plan)}",
                budget.spec.at("total"),
                related=list(reading.grounds(budget.spec, budget.name))[1:],
                key=budget.name,
            )


@check("dead-end", "warning", Input.RULE, on=Reading)
def dead_end(reading: Reading, found: Check) -> Iterator[Finding]:
    """A player can make choices that each seem legal, and be left with no legal way to go on.

    Every way of finishing the plan either fails a requirement or overspends. It is an error if the budget
    has no legal plan at all.
    """
    for budget, results in _budgets(reading, found):
        if not any(result.legal or result.doubt for result in results):
            yield found(f"{budget.name} has no legal plan", budget.spec.at(), severity="error")
        elif ends := list(dead_ends(results)):
            count = f"{len(ends):,} position{'s' * (len(ends) > 1)}"
            message = f"{budget.name} has {count} with no legal way on, such as {spelt(ends[-1])}"
            yield found(message, budget.spec.at(), key=budget.name)


@check("budget-plans", "note", Input.RULE, on=Reading)
def budget_plans(reading: Reading, found: Check) -> Iterator[Finding]:
    """How many plans a budget allows.

    Every plan was tried. The figures are for comparing with what the rules were meant to allow.
    """
    for budget, results in _budgets(reading, found):
        left = [r.left for r in results if r.left is not None and r.legal]
        meeting = sum(not result.unmet for result in results)
        message = f"{budget.name} has {len(results):,} plans: {meeting:,} meet the requirements"
        message += f" and {len(left):,} are legal"
        if left:
            message += f", leaving {show(min(left))} to {show(max(left))}"
        yield found(message, budget.spec.at())


def _budgets(reading: Reading, found: Check) -> Iterator[tuple[Budget, list[Outcome]]]:
    for name, results in reading.plans.items():
        budget = reading.book.budgets[name]
        if isinstance(results, str):
            reading.doubt(found, budget.spec.at(), f"not proved: {results}")
            continue
        if doubts := [result.doubt for result in results if result.doubt]:
            reading.doubt(
                found, budget.spec.at(), f"not proved for {len(doubts):,} plans of {name}: {doubts[0]}"
            )
        yield budget, results


def _proofs(reading: Reading, found: Check) -> Iterator[tuple[Table, list[Case]]]:
    for table in reading.book.tables.values():
        try:
            declared = all(domain.span for domain in table.inputs)
            reached = _reached(reading, table)
            if declared:
                # A plan may also lead outside the declared ranges.
                yield (
                    table,
                    _declared(table) + [c for lookup, c in reached.items() if _outside(table, lookup)],
                )
            elif reached and not any(isinstance(plans, str) for plans in reading.plans.values()):
                yield table, list(reached.values())
            else:
                raise Unknown(
                    f"an input of {table.name} can be any number, and no budget that was tried bounds it"
                )
        except Unknown as unknown:
            reading.doubt(found, table.spec.at(), f"not proved: {unknown}")


def _declared(table: Table) -> list[Case]:
    """Neighbouring pieces that fare alike are joined, so that a gap is told as one."""
    joined: list[tuple[tuple[Span, ...], tuple[int, ...]]] = []
    for spans, rows in table.cases():
        if joined and joined[-1][1] == rows and joined[-1][0][:-1] == spans[:-1]:
            spans = (*spans[:-1], (joined.pop()[0][-1][0], spans[-1][1]))
        joined.append((spans, rows))
    return [(table.describe(map(Domain.show, table.inputs, spans)), rows, ()) for spans, rows in joined]


def _reached(reading: Reading, table: Table) -> dict[Lookup, Case]:
    plans = defaultdict(list)
    for result in (r for results in reading.plans.values() if not isinstance(results, str) for r in results):
        for lookup in dict.fromkeys(result.lookups):
            if lookup.table == table.name:
                plans[lookup].append(result)
    return {k: (table.describe(map(show, k.inputs)), k.rows, results) for k, results in plans.items()}


def _outside(table: Table, lookup: Lookup) -> bool:
    ordinals = map(Domain.ordinal, table.inputs, lookup.inputs)
    spans = (domain.span or (0, 0) for domain in table.inputs)
    return not all(
        isinstance(n, int) and low <= n <= high for n, (low, high) in zip(ordinals, spans, strict=True)
    )


def _cases(cases: Sequence[Case]) -> str:
    names = [name for name, _, _ in cases]
    text = "; ".join(names[:6]) + (f"; and {len(names) - 6:,} more" if len(names) > 6 else "")
    if plans := {result.plan for _, _, results in cases for result in results}:
        reach = "plans reach" if len(plans) > 1 else "plan reaches"
        text += f", which {len(plans):,} {reach}, such as {spelt(min(plans))}"
    return text
