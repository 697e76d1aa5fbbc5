"""A game's rules for its pack. Expressions and names are given as they are written."""

from collections.abc import Iterator
from typing import Any

from hexwright.model.game import Game
from hexwright.model.rules import Options, RuleLayer
from hexwright.model.scenarios import Scenario
from hexwright.rules import entries
from hexwright.rules.engine import RuleEngine
from hexwright.rules.timeline import Timeline

RulesRecord = dict[str, Any]


class PackedRules:
    def __init__(self, game: Game) -> None:
        self._engine = RuleEngine(game)

    def layers(self) -> list[RulesRecord]:
        return [_make_layer_record(name, layer) for name, layer in self._engine.rules.layers.items()]

    def editions(self) -> list[RulesRecord]:
        """The game's own rules first, and then each other combination of layers that a scenario uses."""
        used = [self._engine.rules.options, *(scenario.options for scenario in self._engine.game.scenarios)]
        return [self._make_edition_record(options) for options in dict.fromkeys(used)]

    def outlook(self, scenario: Scenario) -> Iterator[RulesRecord]:
        """A record of the statuses and the income, for each turn of the scenario on which they change."""
        timeline = self._engine.make_timeline(scenario)
        last_turn = max(scenario.start, self._engine.game.last_turn)
        before: RulesRecord = {"statuses": {}, "income": {}}
        for turn in range(scenario.start, last_turn + 1):
            now = {
                "statuses": _make_levels_record(timeline, turn),
                "income": _make_earnings_record(timeline, turn),
            }
            if now != before:
                yield {"turn": turn, **now}
            before = now

    def _make_edition_record(self, options: Options) -> RulesRecord:
        rulebook = self._engine.find_rulebook(options)
        return {
            "options": options,
            "terms": list(map(_make_term_record, rulebook.terms.values())),
            "rules": list(map(_make_rule_record, rulebook.rules.values())),
            "tables": list(map(_make_table_record, rulebook.tables.values())),
            "statuses": list(map(_make_status_record, rulebook.statuses.values())),
            "income": list(map(_make_income_record, rulebook.incomes.values())),
            "withdrawals": list(map(_make_withdrawal_record, rulebook.withdrawals.values())),
            "budgets": list(map(_make_budget_record, rulebook.budgets.values())),
        }


def _make_levels_record(timeline: Timeline, turn: int) -> RulesRecord:
    """Each nation's level on a turn, by status and then by nation."""
    record: RulesRecord = {}
    for (status, nation), level in timeline.make_state(turn).levels.items():
        record.setdefault(status, {})[nation] = level.name
    return record


def _make_earnings_record(timeline: Timeline, turn: int) -> RulesRecord:
    """The amounts by nation or side. One that earns nothing at all is left out."""
    record = {}
    for recipient, amounts in timeline.sum_income(turn).items():
        if any(amount != 0 for amount in amounts.values()):
            record[recipient] = {
                resource: None if amount is None else float(amount) for resource, amount in amounts.items()
            }
    return record


def _make_layer_record(name: str, layer: RuleLayer) -> RulesRecord:
    return {
        "name": name,
        "cite": layer.cite,
        "text": layer.text,
        "kind": layer.kind,
        "date": layer.date.isoformat() if layer.date else None,
        "applies_to": layer.applies_to,
    }


def _make_entry_record(entry: entries.RulebookEntry) -> RulesRecord:
    return {"name": entry.name, "cite": entry.cite, "text": entry.text}


def _get_formula_text(formula: entries.Formula | None) -> str | None:
    return formula.text if formula else None


def _make_term_record(term: entries.Term) -> RulesRecord:
    return {**_make_entry_record(term), "means": term.means}


def _make_rule_record(rule: entries.Rule) -> RulesRecord:
    return {
        **_make_entry_record(rule),
        "subject": rule.subject_kind,
        "when": _get_formula_text(rule.when),
        "unless": _get_formula_text(rule.unless),
        "require": _get_formula_text(rule.require),
        "count": _get_formula_text(rule.count),
        "min": _get_formula_text(rule.min),
        "max": _get_formula_text(rule.max),
        "exactly": _get_formula_text(rule.exactly),
        "severity": rule.severity,
    }


def _make_table_record(table: entries.LookupTable) -> RulesRecord:
    return {
        **_make_entry_record(table),
        "by": table.written_inputs,
        "columns": table.written_columns,
        "rows": table.written_rows,
        "assume": table.bands.assumed,
    }


def _make_status_record(status: entries.Status) -> RulesRecord:
    return {
        **_make_entry_record(status),
        "levels": list(map(_make_level_record, status.levels)),
        "default": status.written_default,
        "changes": list(map(_make_change_record, status.changes)),
    }


def _make_level_record(level: entries.StatusLevel) -> RulesRecord:
    return {**_make_entry_record(level), "nations": level.written_nations, "gives": level.gives}


def _make_change_record(change: entries.StatusChange) -> RulesRecord:
    return {
        **_make_entry_record(change),
        "nations": change.written_nations,
        "from_levels": change.written_from,
        "to": change.written_to,
        "when": change.when.text,
    }


def _make_income_record(income: entries.Income) -> RulesRecord:
    return {
        **_make_entry_record(income),
        "of": income.resource,
        "to": income.written_to,
        "when": income.written_when,
        "amount": income.written_amount,
    }


def _make_withdrawal_record(withdrawal: entries.Withdrawal) -> RulesRecord:
    return {**_make_entry_record(withdrawal), "turn": withdrawal.turn, "units": withdrawal.units}


def _make_budget_record(budget: entries.Budget) -> RulesRecord:
    return {
        **_make_entry_record(budget),
        "choices": {choice.name: choice.written_values for choice in budget.choices},
        "total": budget.total.text,
        "require": {name: requirement.text for name, requirement in budget.requirements.items()},
        "remainder": budget.remainder_name,
    }
