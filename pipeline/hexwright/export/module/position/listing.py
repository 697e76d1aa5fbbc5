"""Rules as a table for the module's help."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hexwright.export.module.html_pages import write_table
from hexwright.export.module.position.wording import cite, state_rule
from hexwright.model.scenarios import Scenario
from hexwright.rules.entries import Rule


class RuleListing:
    """A rule that a layer changes has a row for each wording. A row names its scenarios, if not all."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self._scenarios = scenarios
        self._rows: dict[tuple[str, str], set[Scenario]] = defaultdict(set)

    def __bool__(self) -> bool:
        return bool(self._rows)

    def add(self, rule: Rule, scenarios: Iterable[Scenario]) -> None:
        in_force = [scenario for scenario in scenarios if rule.applies_in(scenario.name)]
        self.add_statement(cite(rule), state_rule(rule), in_force)

    def add_statement(self, title: str, statement: str, scenarios: Iterable[Scenario]) -> None:
        self._rows[title, statement].update(scenarios)

    def write_table(self) -> str:
        rows = [("Rule", "What it says")]
        for (title, statement), in_force in self._rows.items():
            names = [scenario.name for scenario in self._scenarios if scenario in in_force]
            is_general = len(names) == len(self._scenarios)
            rows.append((title if is_general else f"{title}, in {', '.join(names)}", statement))
        return write_table(rows)
