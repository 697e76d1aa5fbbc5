"""Which unit a saved piece is and where it stands, for a new module and for a base."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexwright.board.location import Location
from hexwright.model.base_module import BaseModule
from hexwright.model.game import Game
from hexwright.model.in_play import UNIT_ID
from hexwright.model.pieces import Unit
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.contents import ModuleIndex, open_index
from hexwright.modules.turn_counters import read_counter_levels
from hexwright.resolve.saved_turn import SavedTurn, decode_turn, interpret_levels
from hexwright.vassal.commands import SetTurn
from hexwright.vassal.components import PRIVATE_WINDOWS
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save
from hexwright.vassal.text import remove_guards, simplify_name

# A built module names each hand after its side.
_HAND_ENDING = " hand"


class _OwnSaveReader:
    """Knows the pieces and the maps of a new module."""

    def __init__(self, game: Game, reveal: bool) -> None:
        self.module_name = game.name
        self._game = game
        self._units = game.units
        self._maps = {simplify_name(name): map for name, map in game.maps.items()}
        self._reveal = reveal

    def find_unit(self, piece: Piece) -> Unit | None:
        return self._units.get(remove_guards(piece.properties().get(UNIT_ID, "")))

    def find_hex(self, position: Position) -> Location | None:
        """The hex, space or printed box at a position, if any. A private map has none, unless revealed."""
        map = self._maps.get(position.map or "")
        if map is None or (map.private_to and not self._reveal):
            return None
        if box := self._game.find_printed_place(map.name, position.x, position.y):
            return box
        label = map.board.label_at(position.x, position.y)
        return Location(map.name, label) if label else None

    def is_private(self, position: Position) -> bool:
        """Whether a position is on a private map or in a hand."""
        if map := self._maps.get(position.map or ""):
            return bool(map.private_to)
        return (position.map or "").endswith(_HAND_ENDING)

    def read_turn(self, command: SetTurn) -> SavedTurn:
        return decode_turn(self._game, command)


class _BaseSaveReader:
    """Knows the pieces and the maps of a base, and the pieces that were added to it."""

    def __init__(self, game: Game, base: BaseModule, index: ModuleIndex, save: Save, reveal: bool) -> None:
        module = index.module
        self.module_name = remove_guards(module.name)
        self._game = game
        self._added = _OwnSaveReader(game, reveal)
        self._index = index
        printed = {place.name: place.printed for place in game.places.values() if place.printed}
        self._maps = BaseMaps(module.layouts(save), game.maps, base.boards, printed)
        self._reveal = reveal
        self._by_slot = {key: game.units[id] for id, key in base.slots.items() if id in game.units}
        self._by_new_name = {edit.name: game.units[id] for id, edit in base.edits.items() if edit.name}

    def find_unit(self, piece: Piece) -> Unit | None:
        if slot_piece := self._index.find_slot_piece(piece):
            return self._by_slot.get(slot_piece.key)
        return self._added.find_unit(piece) or self._by_new_name.get(piece.name)

    def find_hex(self, position: Position) -> Location | None:
        """The hex, space or printed box at a position, if any. A private window has none, unless revealed."""
        window = self._index.module.map(position.map)
        if window is None or (window.component.kind in PRIVATE_WINDOWS and not self._reveal):
            return None
        position = position._replace(map=window.name)
        box = self._maps.find_box(position)
        return Location.off_map(box) if box else self._maps.find_hex(position)

    def is_private(self, position: Position) -> bool:
        """Whether a position is in a private window or a hand."""
        window = self._index.module.map(position.map)
        if window is None:
            return self._added.is_private(position)
        return window.component.kind in PRIVATE_WINDOWS

    def read_turn(self, command: SetTurn) -> SavedTurn:
        return interpret_levels(self._game, read_counter_levels(self._index.module, command))


SaveReader = _OwnSaveReader | _BaseSaveReader


@contextmanager
def open_save_reader(game: Game, save: Save, reveal: bool) -> Iterator[SaveReader]:
    """The reader that suits the game. Its base, if it has one, stays open meanwhile."""
    if game.base is None:
        yield _OwnSaveReader(game, reveal)
        return
    with open_index(game.folder, game.base.file, game.base.extends, game.base.imported) as index:
        yield _BaseSaveReader(game, game.base, index, save, reveal)
