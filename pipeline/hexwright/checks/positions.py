"""One position of a game in progress, against the game's stacking, terrain and rules."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from hexwright.checks.policy import SAVE_FILE
from hexwright.checks.registry import run_checks
from hexwright.findings import Report
from hexwright.model.game import Game
from hexwright.model.scenarios import Scenario

if TYPE_CHECKING:
    from hexwright.rules.engine import RuleEngine

# The checks of a game that are about where its pieces stand.
_OF_PLACEMENTS = ("impassable-hex", "out-of-play", "overstacked", "placed-twice")


class PositionChecker:
    """Checks positions of one game. The rules are bound once for them all."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def check(self, position: Scenario) -> Report:
        as_a_setup = run_checks(put_in_game(self._game, position), "game", SAVE_FILE, only=_OF_PLACEMENTS)
        findings = tuple(finding for finding in as_a_setup.findings if finding.file == SAVE_FILE)
        reports = [Report(findings=findings, skipped=as_a_setup.skipped)]
        if self._game.rules:
            from hexwright.checks.rules import check_position

            reports.append(check_position(self._game, position, self._engine))
        return Report.joined(reports)

    @cached_property
    def _engine(self) -> "RuleEngine":
        from hexwright.rules.engine import RuleEngine

        return RuleEngine(self._game)


def put_in_game(game: Game, position: Scenario) -> Game:
    """The game with a position as its one scenario, and with only the units of that."""
    units = {placement.unit.id: placement.unit for placement in position.placements}
    return replace(game, scenarios=(position,), units=units)
