"""The sources that a game was made from. To all but the resolver, an origin tells only a place."""

from hexwright.model.game import Game
from hexwright.model.game_spec import GameSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow, UnitRow
from hexwright.model.scenarios import Placement


def get_game_spec(game: Game) -> GameSpec:
    """The game.yaml of a game that is being resolved."""
    assert isinstance(game.origin, GameSpec)
    return game.origin


def get_unit_row(unit: Unit) -> UnitRow:
    """The row of a unit that is being resolved."""
    assert isinstance(unit.origin, UnitRow)
    return unit.origin


def get_setup_row(placement: Placement) -> SetupRow:
    """The row of a piece that a set-up places."""
    assert isinstance(placement.origin, SetupRow)
    return placement.origin
