"""The rulebooks that a module's scenarios are played by. Most games have one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.position.levels import LevelKeeper
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.translation.choices import write_test
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.translator import Translator
from hexwright.model.scenarios import Scenario
from hexwright.rules.rulebook import Rulebook


class PlayedRules(NamedTuple):
    reading: EngineReading
    rulebook: Rulebook
    scenarios: Sequence[Scenario]
    is_played: str  # code for whether the game in hand is of one of them
    levels: LevelKeeper

    def make_translator(self, kind: type[Translator] = Translator) -> Translator:
        translator = kind(self.reading, self.scenarios)
        translator.levels = self.levels
        return translator


def list_played_rules(reading: EngineReading) -> list[PlayedRules]:
    """A base module does not record its scenario, so it has only the game's own rules."""
    game = reading.game
    if game.rules is None:
        return []
    by_rulebook = defaultdict(list)
    for scenario in reading.scenarios:
        options = game.rules.options if game.base else scenario.options
        by_rulebook[reading.engine.find_rulebook(options)].append(scenario)
    scenario_in_hand = reading.read_scenario(reading.scenarios)
    steps = AidSteps(reading.builder, "Statuses")
    editions = []
    for rulebook, scenarios in by_rulebook.items():
        is_played = write_test(scenario_in_hand, scenarios.__contains__)
        levels = LevelKeeper(steps, Translator(reading, scenarios), rulebook, scenarios)
        editions.append(PlayedRules(reading, rulebook, scenarios, is_played, levels))
    return editions
