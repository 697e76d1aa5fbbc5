"""A game against its documents: its figures, and the hexes, places, units and turns that they name."""

from hexwright.checks.registry import run_checks
from hexwright.checks.text.game_text import GameText
from hexwright.findings import Report
from hexwright.model.game import Game
from hexwright.resolve.cited_values import list_cited_values
from hexwright.resolve.game_file import GAME_FILE


def check_against_text(game: Game, is_all_read: bool) -> Report:
    """Where the game and its documents disagree. Unless `is_all_read`, a part of the game is missing."""
    return run_checks(GameText(game, list_cited_values(game), is_all_read), "text", GAME_FILE)
