"""A rulebook's entries as the pack's records. Expressions are given as they are written, and as trees."""

from hexwright.export.pack.combat import make_combat_record, make_entry_record
from hexwright.export.pack.records import Record, keep_if_any
from hexwright.export.pack.trees import TreeWriter
from hexwright.model.rules_spec import VictorySpec
from hexwright.rules import entries
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.tree import Payment


class EntryWriter:
    def __init__(self, trees: TreeWriter) -> None:
        self._trees = trees

    def write_rulebook(self, rulebook: Rulebook) -> Record:
        return {
            "terms": [{**make_entry_record(term), "means": term.means} for term in rulebook.terms.values()],
            "rules": list(map(self._write_rule, rulebook.rules.values())),
            "tables": list(map(self._write_table, rulebook.tables.values())),
            "statuses": list(map(self._write_status, rulebook.statuses.values())),
            "income": list(map(self._write_income, rulebook.incomes.values())),
            "withdrawals": list(map(_write_withdrawal, rulebook.withdrawals.values())),
            "budgets": list(map(self._write_budget, rulebook.budgets.values())),
            "victory": list(map(self._write_victory, rulebook.victories.values())),
            "combat": make_combat_record(rulebook.combat, self._trees) if rulebook.combat else None,
        }

    def _write_rule(self, rule: entries.Rule) -> Record:
        keys = ("when", "unless", "require", "count", "min", "max", "exactly")
        return {
            **make_entry_record(rule),
            "subject": rule.subject_kind,
            "severity": rule.severity,
            **keep_if_any("scenarios", rule.scenarios),
            **self._trees.write_formulas(**{key: getattr(rule, key) for key in keys}),
        }

    def _write_table(self, table: entries.LookupTable) -> Record:
        assumed = table.bands.assumed
        formula = entries.Formula(assumed, table.results[assumed]) if assumed else None
        return {
            **make_entry_record(table),
            "by": table.written_inputs,
            "columns": table.written_columns,
            "rows": table.written_rows,
            **self._trees.write_formulas(assume=formula),
            "cases": self._trees.write_bands(table),
        }

    def _write_status(self, status: entries.Status) -> Record:
        return {
            **make_entry_record(status),
            "levels": list(map(_write_level, status.levels)),
            "default": status.written_default,
            "changes": list(map(self._write_change, status.changes)),
        }

    def _write_change(self, change: entries.StatusChange) -> Record:
        return {
            **make_entry_record(change),
            "nations": change.written_nations,
            "from_levels": change.written_from,
            "to": change.written_to,
            **self._trees.write_formulas(when=change.when),
        }

    def _write_income(self, income: entries.Income) -> Record:
        return {
            **make_entry_record(income),
            "of": income.resource,
            "to": income.written_to,
            **self._write_payment(income.payment, income.written_when, income.written_amount),
        }

    def _write_payment(self, payment: Payment, when: str | None, amount: str) -> Record:
        return self._trees.write_formulas(
            when=entries.Formula(when, payment.when) if when else None,
            amount=entries.Formula(amount, payment.amount),
        )

    def _write_budget(self, budget: entries.Budget) -> Record:
        record = self._trees.write_formulas(total=budget.total)
        for name, requirement in budget.requirements.items():
            record["trees"][f"require/{name}"] = self._trees.write(requirement.tree)
        return {
            **make_entry_record(budget),
            "choices": {choice.name: choice.written_values for choice in budget.choices},
            "require": {name: requirement.text for name, requirement in budget.requirements.items()},
            "remainder": budget.remainder_name,
            **record,
        }

    def _write_victory(self, victory: entries.Victory) -> Record:
        written = victory.origin
        assert isinstance(written, VictorySpec)
        outright = []
        for result, condition in victory.outright.items():
            outright.append(
                {"name": result, "cite": [], "text": None, **self._trees.write_formulas(when=condition)}
            )
        return {
            **make_entry_record(victory),
            "scenarios": victory.scenarios,
            "points": list(map(self._write_points, victory.points)),
            **self._trees.write_formulas(score=victory.score),
            "score": written.score,
            "levels": written.levels,
            "cases": self._trees.write_bands(victory.levels) if victory.levels else [],
            "outright": outright,
        }

    def _write_points(self, points: entries.VictoryPoints) -> Record:
        return {
            **make_entry_record(points),
            "to": points.payment.recipients,
            **self._write_payment(points.payment, points.written_when, points.written_amount),
        }


def _write_level(level: entries.StatusLevel) -> Record:
    return {**make_entry_record(level), "nations": level.written_nations, "gives": level.gives}


def _write_withdrawal(withdrawal: entries.Withdrawal) -> Record:
    return {**make_entry_record(withdrawal), "turn": withdrawal.turn, "units": withdrawal.units}
