"""Which pieces start out of play, and so whether a module has an Arrivals window."""

from hexwright.board.location import Location
from hexwright.model.game import Game
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.scenarios import MapPoint, Placement


def is_waiting(placement: Placement) -> bool:
    """Whether it starts out of play: it comes later, or its player chooses where it goes."""
    return placement.turn is not None or not isinstance(placement.where, (Location, MapPoint))


def has_arrivals(game: Game) -> bool:
    """Whether a piece waits in the Arrivals window, or may do so in an older saved game."""
    waiting = (each for scenario in game.scenarios for each in scenario.placements if is_waiting(each))
    if not game.base:
        return any(waiting)
    elsewhere = OutOfPlay(game)
    return any(elsewhere.find_waiting_place(placement) is None for placement in waiting)
