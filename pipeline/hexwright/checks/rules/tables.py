"""Tables, tried on every value that their inputs can take."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.checks.rules._clauses import MessageClause
from hexwright.checks.rules._runs import RulebookRun
from hexwright.checks.rules._sections import point_to_sections
from hexwright.checks.rules.unjudged import unproved_table
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.budgets import SpendingPlan
from hexwright.rules.domains import InputDomain
from hexwright.rules.entries import LookupTable, StatusLevel
from hexwright.rules.errors import Undecidable
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.tables import BandTable, TableUse
from hexwright.rules.values import abridge

# Each case takes several words to describe.
_MOST_CASES_LISTED = 6
_NARROWING_HINT = "if that cannot happen, say under `by` what can, such as `whole number` or `0 or more`"


class _ProvedCase(NamedTuple):
    """Some values of the inputs, for which a table must have one result."""

    description: str
    rows: tuple[int, ...]  # those that apply
    plans: Sequence[SpendingPlan] = ()  # those that lead to it


class _TableProof(NamedTuple):
    table: LookupTable
    cases: list[_ProvedCase]
    # Nothing says what an input can be, so a faulty case may never arise. It is then only a warning.
    is_over_all_numbers: bool = False

    @property
    def severity(self) -> Severity | None:
        return "warning" if self.is_over_all_numbers else None


@check("table-gap", "error", Input.RULE, on=RulebookRun)
def table_gap(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A table has no row for something that can happen.

    The inputs' declared ranges hold a case that no row covers, or a budget's plan reaches one, or a level
    of a status lacks something that the other levels give. Widen a band or add a row. If the rulebook itself
    has the gap, waive the finding, and give the table an `assume` to go on with.

    Example:
        == game.yaml
        tables:
          Weather:
            by: {roll: 1 to 6}
      -     rows: {1 to 3: clear, 5 or more: mud}
      +     rows: {1 to 4: clear, 5 or more: mud}
    """
    for proof in _list_proofs(run, found):
        table, gaps = proof.table, [case for case in proof.cases if not case.rows]
        if not gaps:
            continue
        message = MessageClause("{table} has no row for ", table=table.name) + _word_cases(gaps)
        yield found(
            message.wording,
            table.origin.at(),
            related=point_to_sections(run.game, table),
            hint=_NARROWING_HINT if proof.is_over_all_numbers else None,
            severity=proof.severity,
            key=f"{table.name} {[gap.description for gap in gaps]}",
            **message.facts,
        )
    for status, levels in run.rulebook.levels_by_status.items():
        for level in levels:
            if lacking := _list_lacking_values(level, levels):
                yield found(
                    "{status} gives no {lacking:and} for {level}",
                    level.origin.at(),
                    status=status,
                    lacking=abridge(lacking),
                    level=level.name,
                )


def _list_lacking_values(level: StatusLevel, all_levels: Sequence[StatusLevel]) -> list[str]:
    """The names of what other levels give, and this one does not."""
    names = {}
    for other in all_levels:
        for name in other.gives:
            names[fold_identifier(name)] = name
    for name in level.gives:
        names.pop(fold_identifier(name), None)
    return list(names.values())


@check("table-overlap", "error", Input.RULE, on=RulebookRun)
def table_overlap(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """Two rows of a table apply to one case, and give different results.

    It often comes of an erratum that moves one band and leaves the next alone. Until it is mended, the
    later row counts.

    Example:
        == game.yaml
        tables:
          Weather:
            by: {roll: 1 to 6}
      -     rows: {1 to 4: clear, 4 or more: mud}
      +     rows: {1 to 4: clear, 5 or more: mud}
    """
    for proof in _list_proofs(run, found):
        table = proof.table
        cases_by_pair = defaultdict(list)
        for case in proof.cases:
            for pair in table.bands.find_clashes(case.rows):
                cases_by_pair[pair].append(case)
        for pair, shared_cases in cases_by_pair.items():
            earlier, later = (table.bands.rows[row] for row in pair)
            message = MessageClause(
                "{table} gives both {results:and} for ",
                table=table.name,
                results=(earlier.result, later.result),
            )
            message += _word_cases(shared_cases)
            earlier_row = (earlier.at, f"'{earlier.label}' gives {earlier.result}")
            yield found(
                message.wording,
                later.at,
                related=[earlier_row, *point_to_sections(run.game, table)],
                severity=proof.severity,
                key=f"{table.name} {earlier.label} {later.label}",
                **message.facts,
            )


@check("unreachable-row", "warning", Input.RULE, on=RulebookRun)
def unreachable_row(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A row of a table can never apply.

    Its bands lie outside what the inputs can be, or no plan of the budget that uses the table reaches it.

    Example:
        == game.yaml
        tables:
          Weather:
      -     by: {roll: 1 to 6}
      +     by: {roll: 1 to 7}
            rows: {1 to 4: clear, 5 to 6: mud, 7: snow}
    """
    for table, cases, _ in _list_proofs(run, found):
        reached: set[int] = set()
        for case in cases:
            reached.update(case.rows)
        for i, row in enumerate(table.bands.rows):
            if i not in reached:
                yield found(
                    "the row '{row}' of {table} can never apply", row.at, row=row.label, table=table.name
                )


def _list_proofs(run: RulebookRun, found: Check) -> Iterator[_TableProof]:
    """Each table with all its cases. One whose cases cannot be listed gets a warning."""
    levels = [victory.levels for victory in run.rulebook.victories.values() if victory.levels]
    for table in (*run.rulebook.tables.values(), *levels):
        try:
            yield _prove(run, table)
        except Undecidable as undecidable:
            at, reason = table.origin.at(), undecidable.reason
            run.skip(found, at, "not proved", reason)
            wording = "{table} was not proved: {reason}"
            run.warnings.append(unproved_table(wording, at, key=table.name, table=table.name, reason=reason))
    for combat_table in run.rulebook.combat.tables if run.rulebook.combat else ():
        for axis in combat_table.axes:
            yield _TableProof(axis, _list_declared_cases(run, axis.bands))


def _list_declared_cases(run: RulebookRun, table: BandTable) -> list[_ProvedCase]:
    return [_ProvedCase(table.describe_case(case), case.rows) for case in run.list_declared_cases(table)]


def _prove(run: RulebookRun, entry: LookupTable) -> _TableProof:
    """The cases in the inputs' declared ranges, and any others that budgets' plans look up.

    An input that can be any number is tried on all, unless a budget bounds it. Raises Undecidable if the
    cases are too many, or if a budget that may bound it was not tried.
    """
    table = entry.bands
    plans_by_use = _group_plans_by_use(run, table)
    has_declared_ranges = all(input.extent for input in table.inputs)
    are_all_plans_tried = not any(
        isinstance(outcomes, Undecidable) for outcomes in run.plan_outcomes.values()
    )
    cases = []
    if has_declared_ranges:
        cases = _list_declared_cases(run, table)
    elif not are_all_plans_tried:
        raise Undecidable(
            f"an input of {table.name} can be any number, and no budget that was tried bounds it"
        )
    elif not plans_by_use:
        return _TableProof(entry, _list_declared_cases(run, table), is_over_all_numbers=True)
    for use, plans in plans_by_use.items():
        is_declared = all(map(InputDomain.allows, table.inputs, use.inputs))
        if not is_declared:
            cases.append(_ProvedCase(table.describe_values(use.inputs), use.rows, plans))
    return _TableProof(entry, cases)


def _group_plans_by_use(run: RulebookRun, table: BandTable) -> dict[TableUse, list[SpendingPlan]]:
    """Each lookup in this table that a budget makes, with the plans that make it."""
    plans_by_use = defaultdict(list)
    for outcomes in run.plan_outcomes.values():
        if isinstance(outcomes, Undecidable):
            continue
        for outcome in outcomes:
            for use in outcome.table_uses:
                if use.table == table.name and table is run.rulebook.tables[use.table].bands:
                    plans_by_use[use].append(outcome.plan)
    return plans_by_use


def _word_cases(cases: Sequence[_ProvedCase]) -> MessageClause:
    """The part of a message that lists the first few cases, and says how many plans reach any of them."""
    shown = tuple(case.description for case in cases[:_MOST_CASES_LISTED])
    clause = MessageClause("{cases:; }", cases=shown)
    if len(cases) > len(shown):
        clause += MessageClause("; and {more_cases:,} more", more_cases=len(cases) - len(shown))
    plans: set[SpendingPlan] = set()
    for case in cases:
        plans.update(case.plans)
    if plans:
        clause += MessageClause(
            ", which {plan_count:,} {plan_count:plan reaches|plans reach}, such as {plan}",
            plan_count=len(plans),
            plan=min(plans),
        )
    return clause
