"""Checking a game in progress against its game's rules."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hexwright.board.nouns import name_location
from hexwright.checks.policy import SAVE_FILE
from hexwright.checks.registry import run_checks
from hexwright.findings import FindingError, Report, Skipped, Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.game import Game
from hexwright.model.printed import PrintedArea
from hexwright.resolve.save_readers import open_save_reader
from hexwright.resolve.saved_game import PositionReader
from hexwright.vassal.logs import GameSnapshot, play_log
from hexwright.vassal.saves import parse_save


def check_saved_game(
    path: Path, game: Game, scenario: str | None, reveal: bool, unprinted: Mapping[str, PrintedArea]
) -> tuple[Game | None, Report]:
    """The game with the save's position as its one scenario, and what is wrong with that position.

    `unprinted` has the boxes of the Boxes window.
    """
    try:
        save = parse_save(read_bytes(path, SAVE_FILE, FILE_BYTES), Source(SAVE_FILE))
        log = play_log(save)
        with open_save_reader(game, save, reveal) as reader:
            positions = PositionReader(game, save, scenario, reveal, reader, unprinted)
            return _check_end(positions, log.end)
    except FindingError as error:
        return None, Report(findings=(error.finding,))


def _check_end(positions: PositionReader, end: GameSnapshot) -> tuple[Game, Report]:
    game, position = positions.game, positions.read_position(end)
    findings = list(filter(None, [positions.find_foreign(end)]))
    units = {placement.unit.id: placement.unit for placement in position.placements}
    played = replace(game, scenarios=(position,), units=units)
    as_a_setup = run_checks(played, "game", SAVE_FILE)
    findings += [finding for finding in as_a_setup.findings if finding.file == SAVE_FILE]
    reports = [Report(findings=tuple(findings), skipped=as_a_setup.skipped)]
    if game.rules:
        from hexwright.checks.rules import check_position

        reports.append(check_position(game, position))
    if hidden := sum(placement.state.is_secret for placement in position.placements):
        noun = name_location(game.boards.values())
        reason = f"only the side and the {noun} of {hidden} hidden pieces were looked at; --reveal uses all"
        reports.append(Report(skipped=(Skipped(check="*", file=SAVE_FILE, reason=reason),)))
    return played, Report.joined(reports)
