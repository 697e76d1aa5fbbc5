"""The saves of the base's set-ups brought up to date, and new ones made from its pieces.

A slot is a piece's definition in the module, and its gpid is the id by which a saved piece refers to it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count

from hexwright.export.base.placing import PieceAdded, PieceChanged, PiecePlacer, PieceRemoved, SetupChange
from hexwright.model.base_module import INHERITED, TAKEN
from hexwright.model.scenarios import Placement, Scenario
from hexwright.modules.contents import ModuleIndex, ModuleSetup, SlotPiece
from hexwright.modules.piece_states import put_in_state
from hexwright.modules.refreshing import RefreshLog
from hexwright.vassal.archive import Metadata
from hexwright.vassal.behaviours import can_stack, find_main_image
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import AddDeck, AddPiece, Command, SetBoards, list_deck_fields
from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.save_editor import SaveEditor
from hexwright.vassal.saves import Save, write_save
from hexwright.vassal.sequence import decode_list
from hexwright.vassal.states import StateError, digest_definition

# Takes a saved piece and its fresh definition.
_Refresh = Callable[[Piece, Piece], Piece]


def update_save(
    index: ModuleIndex, setup: ModuleSetup, placer: PiecePlacer, scenario: Scenario | None, log: RefreshLog
) -> bytes | None:
    """A set-up's save brought up to date, or None if nothing in it changes.

    With no `scenario`, its pieces stay where they are and take only the tables' edits of their units.
    """
    save = setup.save
    assert save is not None and setup.component is not None
    name = scenario.name if scenario else setup.component.name
    editor = _open_editor(index.module, save.commands)
    for id, fresh in _find_fresh_pieces(index, save, placer, refreshes_all=scenario is not None):
        saved = editor.piece(id)
        if (refreshed := log.refresh(saved, fresh, name)) is not saved:
            editor.replace(id, refreshed)
    board_choice = []
    if scenario:
        for change in placer.list_changes(scenario, setup):
            _apply(change, editor, placer, partial(log.refresh, save=name))
        board_choice = placer.choose_arrivals_board(scenario)
    commands = editor.commands()
    # The last command ends the save.
    commands[-1:-1] = board_choice
    return None if commands == save.commands else save.with_commands(commands).to_bytes()


def write_new_save(module: Module, scenario: Scenario, placer: PiecePlacer, metadata: Metadata) -> bytes:
    """The save of a scenario that the base lacks.

    If the scenario keeps the at-start stacks, the engine adds them and the decks as it loads the save. If it
    takes pieces from them, the save must hold them all itself.
    """
    moves_at_start = any(placement.ref == TAKEN for placement in scenario.placements)
    engine_adds_at_start = scenario.keeps_at_start and not moves_at_start
    editor = _open_editor(module, _deal_decks(module) if moves_at_start else ())
    for change in placer.list_changes(scenario, setup=None):
        assert isinstance(change, PieceAdded)
        if not (engine_adds_at_start and change.placement.ref == INHERITED):
            editor.put(placer.make_piece(change.placement), change.position)
    commands = [*editor.commands(), *_choose_default_boards(module), *placer.choose_arrivals_board(scenario)]
    return write_save(commands, metadata, complete=not engine_adds_at_start)


def _apply(change: SetupChange, editor: SaveEditor, placer: PiecePlacer, refresh: _Refresh) -> None:
    match change:
        case PieceAdded(placement, position):
            editor.put(placer.make_piece(placement), position)
        case PieceChanged(placed, placement, position):
            piece = _set_state(editor.piece(placed.id), placement, placer, refresh)
            if position == placed.position:
                editor.replace(placed.id, piece)
            else:
                editor.remove(placed.id)
                editor.put(piece, position, placed.id)
        case PieceRemoved(placed):
            editor.remove(placed.id)


def _set_state(saved: Piece, placement: Placement, placer: PiecePlacer, refresh: _Refresh) -> Piece:
    try:
        return put_in_state(saved, placement.unit, placement.state)
    except StateError:
        # It was saved before its slot had the trait that the row speaks of.
        fresh = refresh(saved, placer.make_piece(placement))
        return put_in_state(fresh, placement.unit, placement.state)


def _find_fresh_pieces(
    index: ModuleIndex, save: Save, placer: PiecePlacer, refreshes_all: bool
) -> Iterator[tuple[str, Piece]]:
    """The id of each saved piece that is to be updated, with the piece that its slot now holds.

    Those are the pieces whose unit the tables edit and, with `refreshes_all`, cards, placed markers and
    all that surely came from their slot.
    """
    module = index.module
    unit_ids = {key: unit_id for unit_id, key in placer.base.slots.items()}
    slots = map(module.slot, module.all(*SLOTS))
    card_slots = {slot.gpid: slot for slot in slots if slot.gpid and slot.component.above("DrawPile")}

    @cache
    def expand(unit_id: str) -> Piece:
        return placer.pieces[unit_id].expanded(placer.prototypes)

    @cache
    def find_card_or_marker(gpid: str) -> Piece | None:
        if gpid in index.markers:
            return index.markers[gpid].piece
        return module.in_play(card_slots[gpid]) if gpid in card_slots else None

    for id, saved, *_ in save.pieces:
        fresh = find_card_or_marker(saved.gpid)
        # A gpid alone may since have gone to another piece.
        if fresh and _looks_like(fresh, saved):
            if refreshes_all:
                yield id, fresh
        elif slot_piece := index.find_slot_piece(saved):
            unit_id = unit_ids[slot_piece.key]
            if unit_id in placer.base.edits or (refreshes_all and _is_copy(saved, slot_piece, index)):
                yield id, expand(unit_id)


def _looks_like(first: Piece, second: Piece) -> bool:
    return first.name == second.name or find_main_image(first) == find_main_image(second)


def _is_copy(saved: Piece, slot_piece: SlotPiece, index: ModuleIndex) -> bool:
    """Whether a piece surely came from the slot. One that only looks so may be a variant made on purpose."""
    if saved.gpid and saved.gpid == slot_piece.piece.gpid:
        return True
    old = index.find_former(slot_piece)
    return old is not None and old.definition == digest_definition(saved)


def _open_editor(module: Module, commands: Iterable[Command]) -> SaveEditor:
    """An editor of these commands, in which pieces stack as they do in this module."""
    layers = {}
    for window in module.maps:
        for collection in window.component.all("LayeredPieceCollection"):
            layers[window.id] = (collection.get("property"), decode_list(collection.get("layerOrder")))

    def identify_map(name: str | None) -> str | None:
        window = module.map(name)
        return window.id if window else name

    def find_layer(piece: Piece, position: Position) -> str | None:
        """The layer in which a piece stacks: empty for the default one, and None if it never stacks."""
        if not can_stack(piece):
            return None
        property, order = layers.get(identify_map(position.map) or "", ("", []))
        layer = piece.properties().get(property, "")
        return layer if layer in order else ""

    return SaveEditor(commands, identify_map, find_layer)


def _choose_default_boards(module: Module) -> Iterator[Command]:
    for window in module.maps:
        if window.boards:
            first, *_ = window.boards
            yield SetBoards(window.name, window.default_boards or [BoardChoice(first)])


def _deal_decks(module: Module) -> Iterator[Command]:
    """The decks as a new game deals them."""
    ids = (f"d{number}" for number in count(1))
    for window in module.maps:
        layout = window.layout()
        for pile in window.component.all("DrawPile"):
            if point := window.start_of(pile, layout):
                yield from _deal_deck(module, pile, Position(window.name, *point), ids)


def _deal_deck(module: Module, pile: Component, position: Position, ids: Iterator[str]) -> Iterator[Command]:
    members = []
    for slot in pile.all("CardSlot", "PieceSlot"):
        if card := module.in_play(module.slot(slot)):
            command = AddPiece(next(ids), card.placed(*position))
            members.append(command.id)
            yield command
    is_face_down = pile.get("faceDown", "Always") not in ("Never", "MenuDefaultUp")
    yield AddDeck(next(ids), position, members, list_deck_fields(pile.attributes), is_face_down)
