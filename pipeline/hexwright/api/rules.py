"""Loading a game in order to ask about its rules."""

from collections.abc import Sequence
from pathlib import Path

from hexwright.model.game import Game
from hexwright.project import Project


def readable_game(path: Path, options: Sequence[str] = ()) -> Game:
    """A game with errors will do, since they may be what is being looked into, but all of it must be read."""
    return Project(path, options).load_despite_errors()
