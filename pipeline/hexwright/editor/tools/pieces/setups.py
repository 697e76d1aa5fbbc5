"""Putting pieces into a scenario, moving them, and setting their states and turns."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, NonNegativeInt

from hexwright.board.location import Location
from hexwright.editor.actions import Request, edit, query
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.pieces.counters import find_unit
from hexwright.editor.tools.pieces.scenarios import ScenarioChoice, find_scenario, read_turn
from hexwright.editor.tools.pieces.setup_table import PieceChoice, SetupTable
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import Placement, Scenario
from hexwright.model.values import Prose
from hexwright.resolve.leaders import parse_leader

_NOWHERE = dict.fromkeys(("hex", "region", "x", "y", "map"), "")


class PieceTarget(Request):
    """A hex, a space, a box or a pixel. With none of them, the piece only has a turn on which it arrives."""

    map: str = ""
    label: str = ""
    point: tuple[float, float] | None = None


class SetupOnMap(ScenarioChoice):
    map: str | None


class UnitPlacing(ScenarioChoice):
    unit: str
    to: PieceTarget
    turn: Prose = ""


class PiecesChoice(ScenarioChoice):
    pieces: Annotated[tuple[PieceChoice, ...], Field(min_length=1)]


class PiecesMove(PiecesChoice):
    to: PieceTarget
    turn: Prose = ""  # for those that have none


class PiecesTurn(PiecesChoice):
    turn: Prose


class PiecesState(PiecesChoice):
    """What is left out stays as each piece has it."""

    step: NonNegativeInt | None = None
    conditions: dict[str, bool] = Field(default={})
    numbers: dict[str, int] = Field(default={})
    facing: NonNegativeInt | None = None
    revealed: bool | None = None
    text: Prose | None = None  # all of it, in the words of a base module


@query("setup")
def describe_setup(workspace: Workspace, request: SetupOnMap) -> ScriptData:
    """The pieces from the bottom up. One on this map has a `label` or a `point`."""
    game = workspace.require_game()
    scenario = find_scenario(game, request.scenario)
    seen: Counter[str] = Counter()
    pieces = []
    for placement in scenario.placements:
        pieces.append(_describe_piece(game, placement, request.map) | {"nth": seen[placement.unit.id]})
        seen[placement.unit.id] += 1
    return {
        "scenario": scenario.name,
        "start": scenario.start,
        "pieces": pieces,
        "boxes": [box.name for box in game.boxes if not box.printed],
        "isOnBase": game.base is not None,
    }


@edit("place-unit")
def place_unit(draft: Draft, request: UnitPlacing) -> str:
    table, unit = SetupTable(draft, request.scenario), find_unit(draft.game, request.unit)
    cells = _spell_target(draft.game, request.to)
    turn = _spell_turn(draft.game, table.scenario, request.turn)
    if not turn and cells == _NOWHERE:
        raise CannotEditError(f"{unit.name} needs a place, or a turn on which it arrives")
    table.add(unit, cells | {"turn": turn})
    return f"Place {unit.name}"


@edit("move-pieces")
def move_pieces(draft: Draft, request: PiecesMove) -> str:
    table = SetupTable(draft, request.scenario)
    pieces, cells = table.find_pieces(request.pieces), _spell_target(draft.game, request.to)
    turn = _spell_turn(draft.game, table.scenario, request.turn)
    moved = _drop_followers(pieces)
    at_start = [piece for piece in moved if piece.turn is None]
    if at_start and not turn and cells == _NOWHERE:
        raise CannotEditError(f"{_name_pieces(at_start)} would have neither a place nor a turn")
    table.change(at_start, cells | {"turn": turn} if turn else cells)
    table.change([piece for piece in moved if piece.turn is not None], cells)
    return f"Move {_name_pieces(pieces)}"


@edit("remove-pieces")
def remove_pieces(draft: Draft, request: PiecesChoice) -> str:
    table = SetupTable(draft, request.scenario)
    table.remove(pieces := table.find_pieces(request.pieces))
    return f"Take out {_name_pieces(pieces)}"


@edit("put-on-top")
def put_on_top(draft: Draft, request: PiecesChoice) -> str:
    table = SetupTable(draft, request.scenario)
    table.put_on_top(pieces := table.find_pieces(request.pieces))
    return f"Put {_name_pieces(pieces)} on top"


@edit("set-arrival")
def set_arrival(draft: Draft, request: PiecesTurn) -> str:
    table = SetupTable(draft, request.scenario)
    pieces, turn = table.find_pieces(request.pieces), _spell_turn(draft.game, table.scenario, request.turn)
    if not turn and any(piece.where is None for piece in pieces):
        raise CannotEditError("a piece with no place needs a turn; drag it onto the map first")
    table.change(pieces, {"turn": turn})
    return f"Change the arrival of {_name_pieces(pieces)}"


@edit("set-state")
def set_state(draft: Draft, request: PiecesState) -> str:
    table = SetupTable(draft, request.scenario)
    pieces = table.find_pieces(request.pieces)
    if draft.game.base and request.text is None:
        raise CannotEditError("on a base module, a state is typed in that module's own words")
    by_state: dict[str, list[Placement]] = {}
    for piece in pieces:
        state = _spell_state(piece, request) if request.text is None else request.text.strip()
        by_state.setdefault(state, []).append(piece)
    for state, alike in by_state.items():
        table.change(alike, {"state": state})
    return f"Change the state of {_name_pieces(pieces)}"


def _drop_followers(pieces: Sequence[Placement]) -> list[Placement]:
    """The pieces without those whose row says `with` another of them, and so needs no change."""
    names = {fold(name) for piece in pieces for name in (piece.unit.id, piece.unit.name, *piece.unit.aliases)}
    kept = []
    for piece in pieces:
        place = piece.origin.hex if isinstance(piece.origin, SetupRow) else None
        if fold(parse_leader(place or "") or "") not in names:
            kept.append(piece)
    return kept


def _describe_piece(game: Game, placement: Placement, map: str | None) -> ScriptData:
    location, pixel, state = placement.location, placement.pixel, placement.state
    row = placement.origin if isinstance(placement.origin, SetupRow) else None
    piece: ScriptData = {
        "unit": placement.unit.id,
        "versionOf": placement.unit.version_of,
        "where": _name_place(game, placement),
        "box": placement.box,
        "turn": placement.turn,
        "turnText": row.turn if row and placement.turn else None,
        "stateText": row.state if row else None,
        "step": state.steps_lost,
        "conditions": state.conditions,
        "numbers": dict(state.numbers),
        "facing": state.facing,
        "revealed": state.is_revealed,
    }
    # A base's pixels are those of its window, which may hold padding and other boards.
    if pixel and pixel.map == map and game.base is None:
        piece["point"] = pixel.point
    elif location and (location.map == map or placement.box in game.printed_places.get(map or "", ())):
        piece["label"] = location.label
    return piece


def _name_place(game: Game, placement: Placement) -> str:
    """Empty for a piece that only has a turn."""
    if placement.location:
        return game.hex_name(placement.location)
    if placement.pixel:
        return placement.pixel.map
    return placement.area.name if placement.area else ""


def _spell_target(game: Game, target: PieceTarget) -> dict[str, str]:
    """The cells that say where a piece is. `map` has a name only where it is needed."""
    map = game.maps.get(target.map)
    if map and target.label in map.board:
        is_plain = game.location_parser.exact(target.label) == Location(map.name, target.label)
        return _NOWHERE | {"hex": target.label, "map": "" if is_plain else map.name}
    if target.label:
        if target.label not in game.places:
            raise CannotEditError(f"the game has no place {target.label}")
        return _NOWHERE | {"hex": target.label}
    if target.point is None:
        return _NOWHERE
    x, y = map_point = tuple(round(value) for value in target.point)
    if map is None or not all(0 <= value < side for value, side in zip(map_point, map.size, strict=True)):
        raise CannotEditError("that is outside the map")
    return _NOWHERE | {"x": str(x), "y": str(y), "map": map.name if len(game.maps) > 1 else ""}


def _spell_turn(game: Game, scenario: Scenario, text: str) -> str:
    if text.strip() and read_turn(game, text.strip()) < scenario.start:
        raise CannotEditError(f"{scenario.name} starts only on turn {scenario.start}")
    return text.strip()


def _spell_state(piece: Placement, change: PiecesState) -> str:
    """A piece's state after the change, of which it takes whatever its type has."""
    piece_type, state = piece.unit.piece_type, piece.state
    parts = [_spell_step(piece.unit, state.steps_lost if change.step is None else change.step)]
    for condition in piece_type.conditions:
        if change.conditions.get(condition.name, condition.name in state.conditions):
            parts.append(condition.name)
    values = state.list_numbers(piece_type) | change.numbers
    for number in piece_type.numbers:
        if not number.least <= values[number.name] <= number.most:
            raise CannotEditError(f"{number.name} runs from {number.least} to {number.most}")
        if values[number.name] != number.start:
            parts.append(f"{number.name} {values[number.name]}")
    facing = state.facing if change.facing is None else change.facing
    if 0 < facing < piece_type.facings:
        direction = piece_type.directions[facing]
        parts.append(f"facing {direction if direction.isalpha() else facing + 1}")
    if piece_type.is_concealed and (state.is_revealed if change.revealed is None else change.revealed):
        parts.append("revealed")
    return ", ".join(filter(None, parts))


def _spell_step(unit: Unit, lost: int) -> str:
    left = max(1, len(unit.faces) - lost)
    if left == len(unit.faces):
        return ""
    if left == 1 and unit.piece_type.back:
        return unit.piece_type.back
    if len(unit.faces) == 2:
        return "reduced"
    return f"{left} step{'s' * (left > 1)}"


def _name_pieces(pieces: Sequence[Placement]) -> str:
    first, *others = pieces
    return f"{len(pieces)} pieces" if others else first.unit.name
