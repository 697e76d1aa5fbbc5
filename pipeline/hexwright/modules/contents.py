"""What a module holds that tables can speak of: its pieces, and where its set-ups put them.

A slot is a piece's definition in the module, and its gpid is the id that VASSAL gives it. An at-start stack
holds pieces that every new game begins with. A piece's look is its name and its main image. "Former" means
as it was when the module was imported, before any later edits.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import FindingError, Source, digest
from hexwright.model.base_module import AT_START, Imported, ImportedPlacement, ImportedUnit
from hexwright.modules.cells import as_cell
from hexwright.modules.index import ModuleParts
from hexwright.modules.opening import read_module
from hexwright.modules.pairing import Signs, pair_by_signs
from hexwright.vassal.behaviours import find_main_image, read_fixed_properties
from hexwright.vassal.boards import BoardLayout
from hexwright.vassal.commands import AddDeck
from hexwright.vassal.components import Component
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.module import Module, Slot
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save

PATH_SEPARATOR = " > "
# A longer path loses its beginning, so that a cell holds the end that tells it from others.
_LONGEST_PATH = 470
# Goes before the gpid in the key of a piece that a trait defines.
_MARKER_KEY = "marker #"


class SlotPiece(NamedTuple):
    """A piece of a palette or of an at-start stack, or one that a Place Marker or Replace trait defines."""

    key: str  # its gpid or else its path, as first imported
    path: str
    slot: Slot
    piece: Piece  # as in play
    is_marker: bool = False  # defined within a trait of the slot's component
    is_of_module: bool = False  # not the extension's own, but of the module that it extends

    @property
    def name(self) -> str:
        return as_cell(self.piece.name) or as_cell(self.slot.name)

    @property
    def image(self) -> str:
        return as_cell(find_main_image(self.piece))

    @property
    def properties(self) -> dict[str, str]:
        """Those of its fixed properties that a table can hold."""
        cells = {}
        for name, value in read_fixed_properties(self.piece).items():
            if name and as_cell(name) == name and as_cell(value):
                cells[name] = as_cell(value)
        return cells

    @property
    def stack(self) -> Component | None:
        """The at-start stack that it is in."""
        if self.is_marker or self.is_of_module:
            return None
        return self.slot.component.above("SetupStack")

    @property
    def at(self) -> Source:
        return self.slot.component.source


class PlacedPiece(NamedTuple):
    """One piece of a set-up."""

    ref: str  # its id within the set-up, by which a table's row refers to it
    slot_piece: SlotPiece
    piece: Piece  # in the state in which the set-up has it
    position: Position
    id: str  # in the save; empty in an at-start stack
    at: Source


class ModuleSetup(NamedTuple):
    """A predefined set-up, or the at-start stacks, which have no component and no save."""

    component: Component | None
    save: Save | None
    layouts: Mapping[str, BoardLayout]
    pieces: dict[str, PlacedPiece]  # by ref
    left_out: Counter[str]  # how many pieces no table can hold, by the reason


class ModuleIndex:
    """A module's pieces and set-ups. With `imported`, they are known by the keys and names they had then."""

    def __init__(self, module: Module, imported: Imported | None = None) -> None:
        self.module = module
        self.imported = imported or Imported()
        pieces = _restore_keys(list(_read_slot_pieces(module)), self.imported)
        self.slot_pieces = {piece.key: piece for piece in pieces}
        self._former = {old.key: old for old in self.imported.units.values()}
        for marker in self._list_markers_of_tables(is_importing=imported is None):
            self.slot_pieces.setdefault(marker.key, marker)
        self._setups: dict[str, ModuleSetup | None] = {}

        self._by_gpid = {piece.piece.gpid: piece for piece in reversed(self.slot_pieces.values())}
        self._by_gpid.pop("", None)
        self._by_look: dict[tuple[str, str], SlotPiece] = {}
        for piece in self.list_palette_first():
            self._by_look.setdefault((piece.piece.name, find_main_image(piece.piece)), piece)
        # A save keeps the name and image that a piece had before its slot was edited.
        self._by_former_look: dict[tuple[str, str], SlotPiece] = {}
        for old in self.imported.units.values():
            if old.key in self.slot_pieces:
                self._by_former_look.setdefault((old.name, old.image), self.slot_pieces[old.key])

    @cached_property
    def windows(self) -> dict[str, MapWindow]:
        """The maps by their names in tables, in reverse order. Of two with one name, the first counts."""
        return {as_cell(window.name): window for window in reversed(self.module.maps)}

    @cached_property
    def predefined(self) -> dict[str, Component]:
        """The set-ups that name a file, one for each file, by name or, where that is shared, by path."""
        own = set(self.module.components)
        by_file = {setup.get("file"): setup for setup in reversed(self.module.setups) if setup in own}
        setups = list(reversed(by_file.values()))
        uses = Counter([AT_START, *(as_cell(setup.name) for setup in setups)])
        names = []
        for setup in setups:
            is_unique = uses[as_cell(setup.name)] == 1
            names.append(as_cell(setup.name if is_unique else PATH_SEPARATOR.join(setup.names)) or "Set-up")
        _at_start, *numbered = _number_repeats([AT_START, *names])
        return dict(zip(numbered, setups, strict=True))

    @cached_property
    def markers(self) -> dict[str, SlotPiece]:
        """The pieces that Place Marker and Replace traits define, by their gpids, where those are unique."""
        defined = ModuleParts(self.module).written_pieces
        gpid_uses = Counter(each.gpid for each in defined)
        markers = {}
        for component, piece, gpid, is_inline in defined:
            slot = Slot(component, piece, None)
            if is_inline and gpid and gpid_uses[gpid] == 1 and (in_play := self.module.in_play(slot)):
                path = f"{_write_path(slot)}{PATH_SEPARATOR}{as_cell(piece.name)} #{gpid}"[-_LONGEST_PATH:]
                in_play = in_play.placed(None, 0, 0, gpid)
                markers[gpid] = SlotPiece(
                    f"{_MARKER_KEY}{gpid}", as_cell(path), slot, in_play, is_marker=True
                )
        return markers

    def list_palette_first(self) -> list[SlotPiece]:
        """All the pieces. Of two alike, the one that players draw from a palette is the original."""
        return sorted(self.slot_pieces.values(), key=lambda piece: (piece.is_marker, piece.stack is not None))

    def find_setup(self, name: str) -> ModuleSetup | None:
        """A set-up, unless the module has none of that name, or its file is absent or damaged."""
        if name not in self._setups:
            self._setups[name] = self._read_at_start() if name == AT_START else self._read_predefined(name)
        return self._setups[name]

    def find_predefined(self, name: str) -> Component | None:
        """A predefined set-up. One that the editor has renamed is known by its file."""
        if name in self.predefined:
            return self.predefined[name]
        file = self.imported.files.get(name)
        return next((setup for setup in self.predefined.values() if setup.get("file") == file), None)

    def find_imported_rows(self, name: str) -> Mapping[str, ImportedPlacement]:
        """The table of a set-up as it was imported, perhaps under another name."""
        if name in self.imported.setups:
            return self.imported.setups[name]
        if setup := self.find_predefined(name):
            for former_name, file in self.imported.files.items():
                if file == setup.get("file"):
                    return self.imported.setups.get(former_name, {})
        return {}

    def find_former(self, piece: SlotPiece) -> ImportedUnit | None:
        """A piece as it was imported; None if it is new since then."""
        return self._former.get(piece.key)

    def find_slot_piece(self, saved: Piece) -> SlotPiece | None:
        """The slot that a saved piece came from, or None.

        The gpid may since have gone to another piece, so it counts only if the name or the image agrees too,
        or if both did at the import. Otherwise the name and the image together decide.
        """
        name, image = saved.name, find_main_image(saved)
        # The import recorded each look in a table, whose cells hold text in a tidied form.
        look_in_table = (as_cell(name), as_cell(image))
        if same_gpid := self._by_gpid.get(saved.gpid):
            if same_gpid.piece.name == name or find_main_image(same_gpid.piece) == image:
                return same_gpid
            former = self.find_former(same_gpid)
            if former and (former.name, former.image) == look_in_table:
                return same_gpid
        return self._by_look.get((name, image)) or self._by_former_look.get(look_in_table)

    def _list_markers_of_tables(self, is_importing: bool) -> list[SlotPiece]:
        """The markers that have rows: those that stood in a set-up when the module was imported."""
        if not is_importing:
            keys = [key for key in self._former if key.startswith(_MARKER_KEY)]
            gpids = {key.removeprefix(_MARKER_KEY) for key in keys}
        elif self.markers:
            gpids = set()
            for setup in self.predefined.values():
                # The check of the module reports a damaged save.
                with suppress(FindingError):
                    if save := self.module.setup_save(setup):
                        gpids.update(saved.piece.gpid for saved in save.pieces)
        else:
            return []
        return [marker for gpid, marker in self.markers.items() if gpid in gpids] if gpids else []

    def _read_at_start(self) -> ModuleSetup:
        """The pieces of the at-start stacks, as a new game places them."""
        setup = ModuleSetup(None, None, self.module.layouts(), {}, Counter())
        for piece in self.slot_pieces.values():
            stack = piece.stack
            if stack is None or (window := self.module.map_of(stack)) is None:
                continue
            if point := window.start_of(stack, setup.layouts[window.id]):
                ref = f"s{digest(piece.key)[:8]}"
                position = Position(window.name, *point)
                setup.pieces[ref] = PlacedPiece(ref, piece, piece.piece, position, "", piece.at)
            else:
                setup.left_out["are on a board that a new game does not use"] += 1
        return setup

    def _read_predefined(self, name: str) -> ModuleSetup | None:
        """The pieces of a predefined set-up; None if there is no such, or its file is absent or damaged."""
        component = self.find_predefined(name)
        if component is None:
            return None
        try:
            save = self.module.setup_save(component)
            if save is None:
                return None
            saved_pieces = save.pieces
        except FindingError:
            # The check of the module reports it.
            return None
        setup = ModuleSetup(component, save, self.module.layouts(save), {}, Counter())
        for id, piece, position, holder in saved_pieces:
            window = self.module.map(position.map) if position.map else None
            if isinstance(holder, AddDeck):
                setup.left_out["are in decks"] += 1
            elif window is None:
                setup.left_out["are on no map"] += 1
            elif (slot_piece := self.find_slot_piece(piece)) is None:
                setup.left_out["match no piece of the palette"] += 1
            else:
                ref = f"p{as_cell(id)}"
                on_named_map = position._replace(map=window.name)
                setup.pieces[ref] = PlacedPiece(ref, slot_piece, piece, on_named_map, id, save.at)
        return setup


@contextmanager
def open_index(folder: Path, file: str, extends: str | None, imported: Imported) -> Iterator[ModuleIndex]:
    """The index of a game's base, for use in a `with`. An extension is read with what it `extends`."""
    with ExitStack() as open_files:
        extended = open_files.enter_context(read_module(folder / extends)) if extends else None
        yield ModuleIndex(open_files.enter_context(read_module(folder / file, extended)), imported)


def _read_slot_pieces(module: Module) -> Iterator[SlotPiece]:
    """The pieces that are not cards, and that the engine can build."""
    of_module = module.base.slots if module.base else []
    slots = [slot for slot in module.slots + of_module if not slot.component.above("DrawPile")]
    gpid_uses = Counter(slot.gpid for slot in module.slots + of_module)
    own = set(module.components)
    paths = _number_repeats(map(_write_path, slots))
    for slot, path in zip(slots, paths, strict=True):
        if slot.problem is None and (piece := module.in_play(slot)):
            has_own_gpid = slot.gpid and gpid_uses[slot.gpid] == 1
            key = f"#{slot.gpid}" if has_own_gpid else path
            yield SlotPiece(key, path, slot, piece, is_of_module=slot.component not in own)


def _write_path(slot: Slot) -> str:
    return as_cell(PATH_SEPARATOR.join(slot.component.names)[-_LONGEST_PATH:]) or "piece"


def _restore_keys(pieces: list[SlotPiece], imported: Imported) -> list[SlotPiece]:
    """The pieces with the keys that they were imported under. The editor renumbers, moves and renames."""
    if not imported.units:
        return pieces
    old = {}
    for unit in imported.units.values():
        if unit.key.startswith(_MARKER_KEY):
            continue
        # A piece that had a gpid keeps it through a renaming, so looser likenesses do not count for it.
        had_gpid = unit.key != unit.piece
        old[unit.key] = _list_signs(unit.key, unit.piece, unit.name, unit.image, is_loose=not had_gpid)
    new = {
        piece.key: _list_signs(piece.key, piece.path, piece.name, piece.image, is_loose=True)
        for piece in pieces
    }
    former_keys = {now: was for was, now in pair_by_signs(old, new).items()}
    restored = []
    for piece in pieces:
        if piece.key in former_keys:
            restored.append(piece._replace(key=former_keys[piece.key]))
        elif piece.key in old:
            # Its key belonged to another piece at the import.
            restored.append(piece._replace(key=f"new {piece.key}"))
        else:
            restored.append(piece)
    return restored


def _list_signs(key: str, path: str, name: str, image: str, is_loose: bool) -> Signs:
    """The values by which to recognise a piece, surest first.

    With `is_loose`, its folder together with just its name, or just its image, is enough.
    """
    folder, _, _ = path.rpartition(PATH_SEPARATOR)
    gpid = None if key == path else key
    sure = [gpid, (folder, name, image), (name, image)]
    if not is_loose:
        return [*sure, None, None]
    return [*sure, (folder, name), (folder, image) if image else None]


def _number_repeats(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number after each repeat: Fort, Fort (2)."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
