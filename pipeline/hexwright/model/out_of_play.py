"""The boxes and cells in which units are out of play: eliminated, or waiting for their turn."""

from collections import defaultdict
from collections.abc import Callable

from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.printed_spec import EVERYONE, TURN_RECORD
from hexwright.model.scenarios import Placement


def list_dead_boxes(game: Game) -> set[str]:
    """The names of the boxes to which any unit goes when it is eliminated."""
    names = [nation.eliminated_to for nation in game.nations.values()]
    names += [piece_type.eliminated_to for piece_type in game.piece_types.values()]
    return set(filter(None, names))


class Destinations:
    """Where each unit goes for one purpose. None stands for the module's own window.

    Where a hidden unit goes must not tell what it is. So if a side's hidden units differ, they all get None.
    """

    def __init__(self, game: Game, find_named: Callable[[Unit], str | None]) -> None:
        self._find_named = find_named
        by_side: dict[str, set[str | None]] = defaultdict(set)
        for unit in game.units.values():
            if unit.piece_type.is_concealed and unit.piece_type.is_unit and unit.side:
                by_side[unit.side].add(find_named(unit))
        self.divided_sides = {side: places for side, places in by_side.items() if len(places) > 1}

    def find(self, unit: Unit) -> str | None:
        if unit.piece_type.is_concealed and unit.side in self.divided_sides:
            return None
        return self._find_named(unit)


class OutOfPlay:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.dead = Destinations(game, self._find_named_dead_box)
        self.waiting = Destinations(game, self._find_named_waiting_place)

    def find_waiting_place(self, placement: Placement) -> str | None:
        """The box or the cell in which a reinforcement waits. None for any other piece, and for Arrivals."""
        if placement.turn is None:
            return None
        place = self.waiting.find(placement.unit)
        if place != TURN_RECORD or place in self._game.places:
            return place
        record = self._game.turn_record
        return record.strip.find_cell(placement.turn).name if record else None

    def list_places(self) -> set[str]:
        """The names of all the boxes and cells in which a unit is out of play."""
        game = self._game
        names = list_dead_boxes(game)
        names.update(game.reinforcements.values())
        if TURN_RECORD in names and game.turn_record:
            names.update(cell.name for cell in game.turn_record.cells)
        return {name for name in game.places if name in names}

    def _find_named_dead_box(self, unit: Unit) -> str | None:
        nation = self._game.nations.get(unit.nation or "")
        return unit.piece_type.eliminated_to or (nation.eliminated_to if nation else None)

    def _find_named_waiting_place(self, unit: Unit) -> str | None:
        for owner in (unit.nation, unit.side, EVERYONE):
            if owner and owner in self._game.reinforcements:
                return self._game.reinforcements[owner]
        return None
