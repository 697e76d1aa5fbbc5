"""Which side controls a hex or a box. The rules and the module's aids go by this one meaning.

1. The side whose units stand there, if only one side's do. A type may be kept out of this, as aircraft are.
2. Otherwise the side whose control marker lies there, if only one side's does.
3. Otherwise the side that the scenario gives it to, or else that of the ground's nation.

It needs no history, so a set-up, a saved game and a game in play agree.
"""

from hexwright.board.location import Location
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Scenario

CONTROL_TYPE = "control"


def is_holding_unit(unit: Unit) -> bool:
    """Whether it is a unit that takes its hex for its side."""
    return unit.piece_type.is_unit and unit.piece_type.takes_control


def is_control_marker(unit: Unit) -> bool:
    """Whether it claims its hex for its side. One that can be hidden does not, as that would give it away."""
    piece_type = unit.piece_type
    if piece_type.is_unit or piece_type.is_concealed or unit.side is None:
        return False
    return piece_type.takes_control and fold(unit.type or "") == CONTROL_TYPE


def find_starting_control(game: Game, scenario: Scenario | None, location: Location) -> str | None:
    """The side that has a location while no unit and no marker claims it. A neutral's ground has none."""
    if scenario and location in scenario.control:
        return scenario.control[location]
    nations = [place.nation for place in game.places_at.get(location, ())]
    if location.is_on_map:
        nations.append(game.maps[location.map].nation.get(location.label))
    for nation in nations:
        if nation and nation in game.nations:
            return game.nations[nation].side
    return None
