"""Checking a game in progress against its game's rules."""

from collections.abc import Mapping
from pathlib import Path

from hexwright.board.nouns import name_location
from hexwright.checks.policy import SAVE_FILE
from hexwright.checks.positions import PositionChecker, put_in_game
from hexwright.findings import FindingError, Report, Skipped, Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.game import Game
from hexwright.model.printed import PrintedArea
from hexwright.resolve.saved_game import PositionReader, open_positions
from hexwright.vassal.logs import PlayedLog, play_log
from hexwright.vassal.saves import parse_save


def check_saved_game(
    path: Path, game: Game, scenario: str | None, reveal: bool, unprinted: Mapping[str, PrintedArea]
) -> tuple[Game | None, Report]:
    """The game with the save's position as its one scenario, and what is wrong with that position.

    A log is also followed from its start. `unprinted` has the boxes of the Boxes window.
    """
    try:
        save = parse_save(read_bytes(path, SAVE_FILE, FILE_BYTES), Source(SAVE_FILE))
        log = play_log(save)
        with open_positions(game, save, scenario, reveal, unprinted) as positions:
            return _check_played(positions, log)
    except FindingError as error:
        return None, Report(findings=(error.finding,))


def _check_played(positions: PositionReader, log: PlayedLog) -> tuple[Game, Report]:
    game, position = positions.game, positions.read_position(log.end)
    checker = PositionChecker(game)
    report = checker.check(position)
    other_module = positions.find_other_module(log.end)
    if log.steps and other_module is None:
        from hexwright.checks.logs import check_log

        report = check_log(positions, checker, log, report)
    foreign = other_module or positions.find_foreign(log.end)
    reports = [Report(findings=(foreign,) if foreign else ()), report]
    if hidden := sum(placement.state.is_secret for placement in position.placements):
        noun = name_location(game.boards.values())
        reason = f"only the side and the {noun} of {hidden} hidden pieces were looked at; --reveal uses all"
        reports.append(Report(skipped=(Skipped(check="*", file=SAVE_FILE, reason=reason),)))
    return put_in_game(game, position), Report.joined(reports)
