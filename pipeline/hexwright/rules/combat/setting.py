"""Who fights a battle, and across what."""

import math
from collections.abc import Iterable, Sequence

from hexwright.board.location import Location
from hexwright.findings import CallError
from hexwright.model.control import find_starting_control
from hexwright.model.game import Game
from hexwright.rules.evaluation.battle import BattleSetting
from hexwright.rules.evaluation.state import GamePosition
from hexwright.rules.values import GamePiece, Selection

# Attackers on opposite sides leave a gap of 180 degrees, and those in three hexes in a row one of 240.
_WIDEST_CONCENTRIC_GAP = math.radians(190)


def gather_battle(position: GamePosition, sources: Sequence[Location], target: Location) -> BattleSetting:
    """The attack by the units in `sources` that reach the target, on their enemies in it.

    The target may be among the sources, where both sides stand in it. Raises CallError if a hex has no units,
    if none of them reaches, or if they are not the target's enemies.
    """
    name = position.game.hex_name
    in_target = _list_units_in(position, target)
    attackers = []
    for source in dict.fromkeys(sources):
        if source == target:
            continue
        in_reach = [piece for piece in _list_units_in(position, source) if _reaches(position, piece, target)]
        if not in_reach:
            raise CallError(f"{name(source)} is not next to {name(target)}, and no unit there has the range")
        attackers += in_reach
    sides = _list_sides(attackers) if attackers else {_find_intruder(position, target)}
    defenders = [piece for piece in in_target if piece.placement.unit.side not in sides]
    if not defenders:
        friend = next(piece for piece in attackers if piece.placement.unit.side in _list_sides(in_target))
        side = friend.placement.unit.side
        raise CallError(f"{name(friend.hex or target)} and {name(target)} both hold units of {side}")
    if target in sources:
        attackers += [piece for piece in in_target if piece.placement.unit.side in sides]
    return make_battle(position, attackers, defenders, target)


def _list_sides(pieces: Iterable[GamePiece]) -> set[str]:
    return {side for piece in pieces if (side := piece.placement.unit.side)}


def _find_intruder(position: GamePosition, hex: Location) -> str:
    """The side that attacks within a hex, which is the one that does not control it. Raises CallError."""
    name, sides = position.game.hex_name(hex), _list_sides(position.stacks[hex])
    if len(sides) < 2:
        raise CallError(f"{name} cannot attack itself")
    holder = position.claims.get(hex) or find_starting_control(position.game, position.scenario, hex)
    intruder, *others = sorted(sides - {holder})
    if others:
        raise CallError(f"nothing tells who attacks in {name}; give the defenders its control")
    return intruder


def make_battle(
    position: GamePosition, attackers: Sequence[GamePiece], defenders: Sequence[GamePiece], target: Location
) -> BattleSetting:
    hexes = Selection(dict.fromkeys(piece.hex for piece in attackers))
    beside = [hex for hex in hexes if list_crossed_features(position, hex, target) is not None]
    is_concentric = _is_surrounded(position.game, target, beside)
    return BattleSetting(Selection(attackers), Selection(defenders), hexes, target, is_concentric)


def list_crossed_features(
    position: GamePosition, source: Location | None, target: Location
) -> list[str] | None:
    """The features between two locations, or None if one step does not join them."""
    for step in position.map_queries.network.steps(target):
        if step.to == source:
            return list(dict.fromkeys(feature.name for feature in step.features))
    return None


def _list_units_in(position: GamePosition, hex: Location) -> Selection:
    if hex not in position.stacks:
        raise CallError(f"there are no units in {position.game.hex_name(hex)}")
    return position.stacks[hex]


def _reaches(position: GamePosition, piece: GamePiece, target: Location) -> bool:
    """Whether a unit is next to the target, or within its type's range or its factor `range`."""
    if list_crossed_features(position, piece.hex, target) is not None:
        return True
    unit = piece.placement.unit
    figure = unit.faces[piece.placement.state.steps_lost].find_factor("range")
    reach = figure.value if figure else unit.piece_type.range
    distance = position.map_queries.distance(piece.hex, target) if piece.hex else None
    return distance is not None and distance <= (reach or 0)


def _is_surrounded(game: Game, target: Location, neighbors: Sequence[Location]) -> bool:
    """Whether the neighbours do not all lie to one side of the target."""
    followers = list_followers(game, target, [hex for hex in neighbors if hex.map == target.map])
    return bool(followers) and all(followers.values())


def list_followers(
    game: Game, target: Location, neighbors: Sequence[Location]
) -> dict[Location, list[Location]]:
    """For each neighbour, those that follow it, clockwise, soon enough to leave the target no open side."""
    board = game.boards[target.map]
    x, y = board.center(target.label)
    bearings = {}
    for neighbor in neighbors:
        other_x, other_y = board.center(neighbor.label)
        bearings[neighbor] = math.atan2(other_y - y, other_x - x)
    followers = {}
    for neighbor, bearing in bearings.items():
        gaps = {other: (later - bearing) % math.tau for other, later in bearings.items()}
        followers[neighbor] = [other for other, gap in gaps.items() if 0 < gap < _WIDEST_CONCENTRIC_GAP]
    return followers
