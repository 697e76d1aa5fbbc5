"""The side that controls a hex or a place in a position. model/control.py gives the meaning."""

from hexwright.board.location import Location
from hexwright.model.control import find_starting_control
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import LATER_TURN, UNPLACED_UNIT, TurnState
from hexwright.rules.values import NamedHex


def find_hex_control(state: TurnState, hex: Location) -> str | None:
    """The side, if any. Raises Undecidable if it depends on where units go."""
    if not state.are_units_placed:
        raise Undecidable(LATER_TURN)
    position = state.position
    side = position.claims.get(hex) or find_starting_control(position.game, position.scenario, hex)
    for other_side, hexes in position.setup_areas.items():
        # The players are taken not to set a unit up in a hex that its enemy holds with a unit.
        if other_side != side and hex in hexes and hex not in position.stacks:
            raise Undecidable(UNPLACED_UNIT)
    return side


def find_place_control(state: TurnState, place: NamedHex) -> str | None:
    """The side that controls all of a place's hexes, if one does."""
    first, *others = {find_hex_control(state, hex) for hex in place.hexes}
    return None if others else first
