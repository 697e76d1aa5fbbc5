"""A run of VASSAL as `verify` prints it: the pieces of each game, and the findings."""

import json

from hexwright.export.findings.text import escape_controls, format_count, format_text
from hexwright.findings import Report
from hexwright.vassal.engine.events import EnginePiece, EngineRun


def format_run_json(run: EngineRun, report: Report, with_pieces: bool = True) -> str:
    games = []
    for game in run.games:
        pieces = [piece._asdict() for piece in game.pieces if with_pieces]
        games.append({"name": game.name, "started": bool(game.started), "pieces": pieces})
    return json.dumps(report.model_dump() | {"engine": run.engine, "games": games}, indent=2)


def format_run_text(run: EngineRun, report: Report, with_pieces: bool = True) -> str:
    lines = []
    for game in run.games:
        if game.started:
            lines.append(f"{game.name}: {format_count(len(game.pieces), 'piece')} in VASSAL {run.engine}")
            if with_pieces:
                lines += map(_format_piece, game.pieces)
    if expected := sum(step.is_expectation for step in run.steps):
        met = sum(outcome.holds == (not outcome.step.negated) for outcome in run.outcomes)
        lines.append(f"{met} of {format_count(expected, 'expectation')} met")
    return "\n".join([*map(escape_controls, lines), format_text(report)])


def _format_piece(piece: EnginePiece) -> str:
    place = "on no map"
    if piece.map is not None:
        place = f"{piece.map}, {piece.deck or piece.location}"
    ids = f"gpid {piece.gpid}"
    if piece.unit:
        ids += f", unit {piece.unit}"
    return f"  {place} ({piece.x}, {piece.y}): {piece.name} [{ids}]"
