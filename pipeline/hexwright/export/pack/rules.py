"""A game's rules for its pack."""

from collections.abc import Iterator

from hexwright.export.pack.entries import EntryWriter
from hexwright.export.pack.layers import list_changed_parts, make_layer_record, make_rules_difference
from hexwright.export.pack.records import Record, keep_if_any
from hexwright.export.pack.trees import TreeWriter
from hexwright.model.game import Game
from hexwright.model.rules import Options
from hexwright.model.scenarios import Scenario
from hexwright.rules.engine import RuleEngine
from hexwright.rules.timeline import Timeline


class PackedRules:
    def __init__(self, game: Game) -> None:
        self._engine = RuleEngine(game)
        self._rules = self._engine.rules
        self._trees = TreeWriter()
        self._entries = EntryWriter(self._trees)

    def make_record(self) -> Record:
        """The pack's keys for layers and rules. The game's own rules come first, then those of scenarios."""
        rules = self._rules
        used = dict.fromkeys([rules.options, *(scenario.options for scenario in self._engine.game.scenarios)])
        editions = [{"options": options, **self._write_edition(options)} for options in used]
        return {
            "layers": [make_layer_record(name, layer, rules) for name, layer in rules.layers.items()],
            "rules": editions,
            **keep_if_any("rule_choices", self._list_choices()),
            "expressions": self._trees.shared,
            "columns": rules.headings._asdict(),
        }

    def outlook(self, scenario: Scenario) -> Iterator[Record]:
        """A record of the statuses and the income, for each turn of the scenario on which they change."""
        timeline = self._engine.make_timeline(scenario)
        last_turn = scenario.end or max(scenario.start, self._engine.game.last_turn)
        before: Record = {"statuses": {}, "income": {}}
        for turn in range(scenario.start, last_turn + 1):
            now = {
                "statuses": _make_levels_record(timeline, turn),
                "income": _make_earnings_record(timeline, turn),
            }
            if now != before:
                yield {"turn": turn, **now}
            before = now

    def _write_edition(self, options: Options) -> Record:
        return self._entries.write_rulebook(self._engine.find_rulebook(options))

    def _list_choices(self) -> list[Record]:
        """How each other edition differs from the game's own. Only layers that change the rules name one."""
        rules = self._rules
        changing = {name for name, layer in rules.layers.items() if "rules" in list_changed_parts(layer)}
        distinct = {tuple(filter(changing.__contains__, options)): options for options in rules.editions}
        del distinct[tuple(filter(changing.__contains__, rules.options))]
        usual = self._write_edition(rules.options) if distinct else {}
        choices = []
        for layers, options in distinct.items():
            choices.append({"options": layers, **make_rules_difference(usual, self._write_edition(options))})
        return choices


def _make_levels_record(timeline: Timeline, turn: int) -> Record:
    """Each nation's level on a turn, by status and then by nation."""
    record: Record = {}
    for (status, nation), level in timeline.make_state(turn).levels.items():
        record.setdefault(status, {})[nation] = level.name
    return record


def _make_earnings_record(timeline: Timeline, turn: int) -> Record:
    """The amounts by nation or side. One that earns nothing at all is left out."""
    record = {}
    for recipient, amounts in timeline.sum_income(turn).items():
        if any(amount != 0 for amount in amounts.values()):
            record[recipient] = {
                resource: None if amount is None else float(amount) for resource, amount in amounts.items()
            }
    return record
