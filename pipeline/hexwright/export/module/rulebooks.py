"""The rulebooks that a module's scenarios are played by. Most games have one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.translation.choices import write_test
from hexwright.export.module.translation.code import TRUE
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.translator import Translator
from hexwright.model.scenarios import Scenario
from hexwright.rules.rulebook import Rulebook


class PlayedRules(NamedTuple):
    reading: EngineReading
    rulebook: Rulebook
    scenarios: Sequence[Scenario]
    is_played: str  # code for whether the game in hand is of one of them

    def make_translator(self, kind: type[Translator] = Translator) -> Translator:
        return kind(self.reading, self.scenarios)


def list_played_rules(reading: EngineReading) -> list[PlayedRules]:
    """A base module does not record its scenario, so it has only the game's own rules."""
    game = reading.game
    if game.rules is None:
        return []
    if game.base:
        return [
            PlayedRules(reading, reading.engine.find_rulebook(game.rules.options), reading.scenarios, TRUE)
        ]
    by_rulebook = defaultdict(list)
    for scenario in reading.scenarios:
        by_rulebook[reading.engine.find_rulebook(scenario.options)].append(scenario)
    scenario_in_hand = reading.read_scenario(reading.scenarios)
    return [
        PlayedRules(reading, rulebook, scenarios, write_test(scenario_in_hand, scenarios.__contains__))
        for rulebook, scenarios in by_rulebook.items()
    ]
