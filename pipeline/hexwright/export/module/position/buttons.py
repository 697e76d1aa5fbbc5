"""Adding the aids that judge a position."""

from collections.abc import Sequence

from hexwright.export.module.pieces.naming import checks_position
from hexwright.export.module.position.check import add_checks
from hexwright.export.module.position.statuses import add_status_buttons
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.position.victory import add_victory_buttons
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.translation.reading import EngineReading


def add_position_aids(reading: EngineReading, editions: Sequence[PlayedRules]) -> None:
    """Add those that the game has a use for, and has not switched off. All its windows must be there."""
    game, steps = reading.game, AidSteps(reading.builder, "Position")
    if game.base and editions:
        rulebooks = {reading.engine.find_rulebook(scenario.options) for scenario in reading.scenarios}
        if rulebooks != {editions[0].rulebook}:
            reason = "scenarios have layers of their own, and the base module does not record which is played"
            steps.leave_to_players("every rule", reason, game.origin.at("scenarios"))
            editions = []
    if checks_position(game):
        add_checks(steps, reading, editions)
    if "victory" not in game.aids_off:
        add_victory_buttons(steps, editions)
    if "statuses" not in game.aids_off:
        add_status_buttons(steps, editions)
