"""The translation of what the game, a unit, a hex, a place or a nation has."""

import itertools
import operator
from collections.abc import Callable
from typing import Any

from hexwright.board.location import Location
from hexwright.export.module.names import ELIMINATED
from hexwright.export.module.translation.choices import UNKNOWN, Choice, combine, fix, list_members, write_is
from hexwright.export.module.translation.code import (
    TRUE,
    Untranslatable,
    all_of,
    is_positive,
    negate,
    quote,
    read_integer,
    read_text,
)
from hexwright.export.module.translation.counting import PieceList, Vicinity
from hexwright.export.module.translation.lists import NO_ITEMS, seek_value
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode
from hexwright.export.module.translation.regions import as_region, restrict
from hexwright.export.module.translation.scope import EVERY_PAIR, PieceFrame, RunningPiece, Scope
from hexwright.export.module.translation.translating import OnePiece, Translating, as_choice
from hexwright.export.module.translation.truths import (
    EngineCondition,
    Truth,
    as_truth,
    conjoin,
    disjoin,
    invert,
)
from hexwright.model.control import find_starting_control, is_control_marker, is_holding_unit
from hexwright.model.out_of_play import list_dead_boxes
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement
from hexwright.modules.track_values import name_track_property
from hexwright.rules import tree
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.fields import AnyField, BuiltInField, ColumnField, StatusField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.values import GamePiece

_IS_IN_DEAD_PILE = Truth.of(f"{read_text('CurrentMap')}.equals({quote(ELIMINATED)})")
_OWN_ID = read_text("PieceUID")


def translate_track(work: Translating, node: tree.GivenNumber) -> EngineNumber:
    game = work.reading.game
    for track in game.tracks:
        if fold_identifier(track.name) == fold_identifier(node.name):
            if game.base:
                raise Untranslatable(f"it needs the track {track.name}, which a base module does not have")
            reach = max(abs(track.least), abs(track.most))
            return EngineNumber(WholeCode(read_integer(name_track_property(track.name)), reach))
    raise Untranslatable(f"it needs {node.name}, which is a choice that the module does not record")


def translate_game_value(work: Translating, node: tree.GameValue, scope: Scope) -> Any:
    name = node.field.name
    if name in work.given:
        return work.given[name]
    match name:
        case "units" | "markers":
            return list_on_map(work, lambda placed: placed.unit.piece_type.is_unit == (name == "units"))
        case "pieces":
            return list_all_pieces(work, scope)
        case "eliminated":
            return _list_eliminated(work)
        case "arrivals":
            return list_on_map(work, bool, is_arriving=True)
        case "phase":
            return work.reading.phase
    return work.look_up(node, [])


def list_on_map(work: Translating, test: Callable[[Placement], bool], is_arriving: bool = False) -> PieceList:
    """The pieces in hexes and spaces that pass a test."""
    reader = work.reading.pieces
    windows = dict.fromkeys(window for window, _name in work.reading.names.spots.values())
    timing = work.is_arriving if is_arriving else invert(work.is_arriving)
    return PieceList(lambda frame: [timing, _test_unit(work, test), reader.is_in_hex], tuple(windows))


def _list_in_sight(work: Translating, test: Callable[[Placement], bool]) -> PieceList:
    """The pieces in hexes, spaces and boxes that pass a test."""
    reading = work.reading
    conditions: list[EngineCondition] = [_test_unit(work, test), reading.pieces.is_in_sight]
    return PieceList(lambda frame: conditions, tuple(reading.names.locations), is_on_map=False)


def _test_unit(work: Translating, test: Callable[[Placement], Any]) -> Choice:
    return work.reading.pieces.unit.map(lambda piece: piece is not None and test(piece.placement))


def list_all_pieces(work: Translating, scope: Scope) -> PieceList:
    """The pieces on maps and in boxes. As in a saved game, that is all of them only if none is elsewhere."""
    reading, game = work.reading, work.reading.game
    is_piece, is_placed = _test_unit(work, lambda placed: True), reading.pieces.location.map(bool)
    is_open = TRUE
    if any(game.printed_places.values()) or game.cups:
        windows = tuple(
            window.get("mapName", "") for window in reading.builder.root.iterfind(".//*[@mapName]")
        )
        elsewhere = PieceList(
            lambda frame: [is_piece, is_placed.map(operator.not_)], windows, is_on_map=False
        )
        is_open = is_positive(work.counter.count(elsewhere, scope).known.top.code)
    windows = tuple(reading.names.locations)
    return PieceList(lambda frame: [is_piece, is_placed], windows, is_on_map=False, is_open=is_open)


def _list_eliminated(work: Translating) -> PieceList:
    reading, boxes = work.reading, list_dead_boxes(work.reading.game)
    if reading.game.base:
        raise Untranslatable("it needs the eliminated units, which the base module keeps in its own way")
    is_in_box = reading.pieces.location.map(lambda where: where in map(Location.off_map, boxes))
    conditions = [_test_unit(work, lambda placed: placed.unit.piece_type.is_unit)]
    windows = (*(reading.names.locations if boxes else ()), ELIMINATED)
    return PieceList(
        lambda frame: [*conditions, disjoin([_IS_IN_DEAD_PILE, is_in_box])], windows, is_on_map=False
    )


def translate_unit_by_id(work: Translating, node: tree.UnitById, scope: Scope) -> OnePiece:
    """It cannot be judged while it is not in sight, and a hidden piece may be the one."""
    reading, unit = work.reading, work.reading.game.units[node.id]
    is_in_play = disjoin([reading.pieces.location.map(bool), _IS_IN_DEAD_PILE])

    def list_in_play(test: Callable[[Placement], bool]) -> PieceList:
        windows = (*reading.names.locations, *([] if reading.game.base else [ELIMINATED]))
        return PieceList(
            lambda frame: [_test_unit(work, test), is_in_play, invert(work.is_arriving)],
            windows,
            is_on_map=False,
        )

    pieces = list_in_play(lambda placed: (placed.unit.version_of or placed.unit.id) == unit.id)
    if not unit.piece_type.is_concealed:
        return OnePiece(pieces)
    hidden = list_in_play(lambda placed: placed.state.is_secret and placed.unit.side == unit.side)
    is_seen, has_secrets = (
        is_positive(work.counter.count(one, scope).known.top.code) for one in (pieces, hidden)
    )
    return OnePiece(pieces._replace(doubt=all_of(negate(is_seen), has_secrets)))


def translate_field(work: Translating, node: tree.FieldValue, scope: Scope) -> Any:
    owner, field = work.translate(node.owner, scope), node.field
    name = field.name if isinstance(field, BuiltInField) else ""
    if isinstance(owner, OnePiece):
        if field.type.item:
            raise Untranslatable(f"the module cannot find the {field.name} of a unit that is named by its id")
        return seek_value(work, owner.pieces, lambda frame: _read_own_field(work, field), scope)
    if isinstance(owner, RunningPiece):
        if owner.frame is not scope.frame:
            raise Untranslatable(EVERY_PAIR)
        if name != "stack":
            return _read_own_field(work, field)
        owner = work.reading.pieces.hex
    elif field.owner == "unit" and name == "stack":
        return NO_ITEMS  # It is one of `counters`, which stand nowhere.
    owner = as_choice(owner)
    if isinstance(field, StatusField):
        if field.part == "since" or work.levels is None:
            raise Untranslatable(f"it needs `{field.name}`, which the module does not record")
        return work.levels.read_level(field.status, owner)
    match name:
        case "stack":
            return list_stack(work, owner, scope)
        case "forces":
            return _list_forces(work, owner)
        case "control":
            return find_control(work, owner, scope)
    return work.look_up(node, [owner])


def list_stack(work: Translating, owner: Choice, scope: Scope) -> PieceList:
    """The units in a hex, or in all the hexes of a place."""
    units = list_on_map(work, lambda placed: placed.unit.piece_type.is_unit)
    stack = restrict(work, units, Vicinity(_list_own_hexes(owner)), scope)
    return stack._replace(doubt=write_is(owner, UNKNOWN))


def _read_own_field(work: Translating, field: AnyField) -> Choice:
    """A field of the piece on which the code runs."""
    reading = work.reading
    if isinstance(field, BuiltInField) and field.name == "hex":
        return reading.pieces.hex
    if field.table == "setups" if isinstance(field, ColumnField) else field.name == "arrival":
        raise Untranslatable(f"it needs `{field.name}` from the set-up, which a piece in play does not have")
    state = TurnState(reading.find_position(reading.scenarios[0]), 1, {}, are_units_placed=True)
    read = reading.engine.evaluator.fields.find(field)

    def read_if_known(piece: GamePiece) -> Any:
        try:
            return read(state, piece)
        except Undecidable:
            return UNKNOWN

    return reading.pieces.read_field(field, read_if_known)


def _list_own_hexes(owner: Choice) -> Choice:
    """The Locations of a hex or of a place."""
    return owner.map(lambda one: frozenset([one] if isinstance(one, Location) else getattr(one, "hexes", ())))


def _list_forces(work: Translating, nation: Choice) -> PieceList:
    """A nation's units. Any hidden unit of its side may be one of them."""
    nations = work.reading.game.nations

    def is_of_nation(owner: tuple[bool, str | None] | None, name: Any) -> Any:
        if owner is None or name not in nations:
            return False
        is_secret, nation_or_side = owner
        if is_secret:
            return UNKNOWN if nation_or_side == nations[name].side else False
        return nation_or_side == name

    def find_owner(piece: GamePiece | None) -> tuple[bool, str | None] | None:
        if piece is None or not piece.is_unit:
            return None
        unit, is_secret = piece.placement.unit, piece.placement.state.is_secret
        return is_secret, unit.side if is_secret else unit.nation

    def list_conditions(frame: PieceFrame) -> list[EngineCondition]:
        reader = work.reading.pieces
        is_theirs = combine(is_of_nation, reader.unit.map(find_owner), frame.receive(nation))
        return [is_theirs, invert(work.is_arriving), reader.is_in_hex]

    return list_on_map(work, bool)._replace(list_conditions=list_conditions, doubt=write_is(nation, UNKNOWN))


def find_control(work: Translating, owner: Choice, scope: Scope) -> Choice:
    """The side that controls a hex, or all the hexes of a place."""
    if scope.frame is None:
        work.controlled.update(one for one in owner.distinct if one and one is not UNKNOWN)
    first, *others = list_members(_list_own_hexes(owner)) or [fix(None)]
    control = _find_hex_control(work, first, scope)
    for hex in others:
        control = combine(_share_control, control, _find_hex_control(work, hex, scope), hex.map(bool))
    is_unknown = owner.map(operator.is_, UNKNOWN)
    return combine(lambda side, is_unknown: UNKNOWN if is_unknown else side, control, is_unknown)


def _share_control(side: str | None, other_side: str | None, has_other_hex: bool) -> str | None:
    return None if has_other_hex and side != other_side else side


def _find_hex_control(work: Translating, hex: Choice, scope: Scope) -> Choice:
    game = work.reading.game
    may_be_box = any(isinstance(where, Location) and not where.is_on_map for where in hex.distinct)
    list_pieces = _list_in_sight if may_be_box else list_on_map

    def is_there(side: str, can_claim: Callable[[Unit], bool]) -> Choice:
        own = list_pieces(work, lambda placed: placed.unit.side == side and can_claim(placed.unit))
        count = work.counter.count(restrict(work, own, Vicinity(as_region(hex)), scope), scope)
        return Truth.of(is_positive(count.known.top.code)).as_choice()

    def claim(before: str | None, *are_there: bool) -> str | None:
        claimants = list(itertools.compress(game.sides, are_there))
        return claimants[0] if len(claimants) == 1 else before

    control = combine(
        lambda one, where: where and find_starting_control(game, one, where), work.scenario, hex
    )
    for can_claim in (is_control_marker, is_holding_unit):
        control = combine(claim, control, *(is_there(side, can_claim) for side in game.sides))
    return control


def compare_units(work: Translating, left: Any, right: Any, scope: Scope) -> EngineCondition:
    """Whether two units are the same piece. One of them is none, or is named by its id."""
    for one, other in ((left, right), (right, left)):
        if isinstance(one, RunningPiece) and isinstance(other, Choice) and other == fix(None):
            return fix(False)
        if isinstance(one, OnePiece) and isinstance(other, Choice) and other == fix(None):
            count = work.counter.count(one.pieces, scope).number
            return Truth.of(negate(is_positive(count.top.code)), count.doubt)
        if isinstance(one, RunningPiece) and one.frame is scope.frame:
            if isinstance(other, OnePiece):
                is_it = as_truth(conjoin(other.pieces.list_conditions(one.frame)))
                return Truth.of(is_it.holds, other.pieces.doubt)
            if isinstance(other, RunningPiece):
                return _is_same_piece(one.frame, other.frame)
    raise Untranslatable("the module cannot tell whether those two units are the same piece")


def _is_same_piece(frame: PieceFrame, other: PieceFrame) -> EngineCondition:
    if other is frame:
        return fix(True)
    if other is not frame.parent:
        raise Untranslatable(EVERY_PAIR)
    return Truth.of(f'("(" + {_OWN_ID} + ")").equals({frame.receive_text(_OWN_ID)})')
