"""Checking a game in progress against its game's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hexwright.api.games import check_game, rebased
from hexwright.checks import waivers
from hexwright.checks.registry import run_checks
from hexwright.findings import CallError, Finding, FindingError, Report, Skipped, Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.game import Game
from hexwright.model.subject import Subject
from hexwright.modules.opening import is_save
from hexwright.resolve.saved_game import position_of
from hexwright.vassal.saves import parse_save

# What findings call the save, until the game's files have been given their paths.
_SAVE = "<save>"


def check_saves(
    paths: Sequence[Path],
    game_path: Path,
    severities: Mapping[str, str],
    options: Sequence[str] = (),
    scenario: str | None = None,
    reveal: bool = False,
) -> list[Subject]:
    """The game's own errors come first, since its rules cannot be trusted until they are mended."""
    for path in paths:
        path.stat()
        if not is_save(path):
            raise CallError(f"--game is for saved games, and {path} is not one")
    root, game, own, _ = check_game(game_path, severities, options)
    if game is None or own.fails():
        return [Subject(game_path.name, root, own)]
    subjects = []
    for path in paths:
        played, report = _check_save(path, game, scenario, reveal)
        findings = waivers.with_severities(
            waivers.tidy(report.findings), {**game.spec.severity, **severities}
        )
        report = rebased(
            report.model_copy(update={"findings": tuple(findings)}), root, {_SAVE: path.as_posix()}
        )
        subjects.append(Subject(path.name, Path(), report, played))
    return subjects


def _check_save(path: Path, game: Game, scenario: str | None, reveal: bool) -> tuple[Game | None, Report]:
    """Also gives the game with the save's position as its one scenario, for the HTML report."""
    findings: list[Finding] = []
    try:
        save = parse_save(read_bytes(path, _SAVE, FILE_BYTES), Source(_SAVE))
        position = position_of(game, save, scenario, reveal, findings)
    except FindingError as error:
        return None, Report(findings=(error.finding,))
    played = replace(game, scenarios=(position,), units={p.unit.id: p.unit for p in position.placements})
    placed = run_checks(played, "game", _SAVE)
    findings += [finding for finding in placed.findings if finding.file == _SAVE]
    skipped = list(placed.skipped)
    if game.rules:
        from hexwright.checks.rules import check_position

        ruled = check_position(game, position)
        findings += ruled.findings
        skipped += ruled.skipped
    if hidden := sum(placement.hidden for placement in position.placements):
        reason = f"only the side and the hex of {hidden} hidden pieces were looked at; --reveal uses all"
        skipped.append(Skipped(check="*", file=_SAVE, reason=reason))
    return played, Report(findings=tuple(findings), skipped=tuple(skipped))
