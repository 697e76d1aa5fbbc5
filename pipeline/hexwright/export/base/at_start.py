"""Changes to the base's at-start stacks: the pieces that VASSAL puts on the maps in every new game.

A stack holds a slot for each piece, with the piece's definition and a gpid, an id unique in the module.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.base.placing import PieceAdded, PieceChanged, PiecePlacer, PieceRemoved, SetupChange
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, add_slot
from hexwright.model.drawing_layers import USUAL_LAYER, name_layer
from hexwright.model.scenarios import Placement
from hexwright.modules.contents import ModuleSetup, PlacedPiece
from hexwright.modules.piece_ids import hash_to_id
from hexwright.vassal.behaviours import has_stacking_trait, with_states_of
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.maps import ANY_BOARD
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.trait_text import MARKERS


class _StackSpot(NamedTuple):
    position: Position
    is_on_any_board: bool = False  # a stack there appears whichever board the players choose
    layer: str = USUAL_LAYER  # that a unit's type gives it


class AtStartStacks:
    """Edits the stacks in the module's XML."""

    def __init__(
        self, builder: ModuleBuilder, module: Module, setup: ModuleSetup, placer: PiecePlacer
    ) -> None:
        self._builder = builder
        self._module = module
        self._layouts = setup.layouts
        self._placer = placer
        self._gpids = {slot.gpid for slot in module.slots} | set(map(str, builder.piece_ids.values()))
        self._copies: Counter[str] = Counter()  # how many slots have been added, by unit
        # A stack that holds a label or a button is not one for a unit to join.
        closed = set()
        for placed in setup.pieces.values():
            if has_stacking_trait(placed.piece):
                closed.add(placed.slot_piece.stack)
        self._open_stacks: dict[_StackSpot, Element] = {}
        for placed in setup.pieces.values():
            stack = placed.slot_piece.stack
            if stack and stack not in closed:
                self._open_stacks[self._choose_spot(placed, placed.position)] = stack.element

    def apply(self, changes: Iterable[SetupChange]) -> None:
        """Add, move, change and remove pieces, and then remove the stacks that this has emptied."""
        stacks_left = []
        for change in changes:
            match change:
                case PieceAdded(placement, position):
                    self._add(placement, position)
                case PieceChanged(placed, placement, position):
                    if placed.position != position:
                        stacks_left.append(_find_stack(placed))
                        self._move(placed, position)
                    if placement.state.in_base:
                        _find_slot(placed).text = self._make_slot_piece(placement).slot_text()
                case PieceRemoved(placed):
                    stacks_left.append(_find_stack(placed))
                    _find_stack(placed).remove(_find_slot(placed))
        for stack in stacks_left:
            if len(stack) == 0 and (parent := stack.getparent()) is not None:
                parent.remove(stack)

    def _add(self, placement: Placement, position: Position) -> None:
        spot = _StackSpot(position, layer=name_layer(placement.unit.piece_type))
        stack = self._find_or_add_stack(spot, placement.unit.name)
        piece = self._renumber(self._make_slot_piece(placement), placement.unit.id)
        add_slot(stack, piece, (self._builder.counter_size, self._builder.counter_size))

    def _move(self, placed: PlacedPiece, position: Position) -> None:
        slot, stack = _find_slot(placed), _find_stack(placed)
        spot = self._choose_spot(placed, position)
        # Alone, it takes its stack along, which keeps the stack's name and its place in the editor.
        if len(stack) == 1 and position.map == placed.position.map and spot not in self._open_stacks:
            self._open_stacks = {at: other for at, other in self._open_stacks.items() if other is not stack}
            self._put_stack(stack, spot)
        else:
            stack.remove(slot)
            self._find_or_add_stack(spot, placed.slot_piece.name).append(slot)

    def _choose_spot(self, placed: PlacedPiece, position: Position) -> _StackSpot:
        """The spot at a position. Where a map has several boards, a piece that was tied to none stays so."""
        window, stack = self._module.map(position.map), placed.slot_piece.stack
        if window is None or stack is None or len(window.boards) <= 1:
            return _StackSpot(position)
        return _StackSpot(position, stack.get("owningBoard") in ANY_BOARD)

    def _find_or_add_stack(self, spot: _StackSpot, name: str) -> Element:
        if spot not in self._open_stacks:
            self._put_stack(add(self._find_window(spot.position.map), "map.SetupStack", name=name), spot)
        return self._open_stacks[spot]

    def _find_window(self, name: str | None) -> Element:
        """One of the base's maps, or one that was added."""
        if window := self._module.map(name):
            return window.component.element
        return next(element for element in self._builder.root if element.get("mapName") == name)

    def _put_stack(self, stack: Element, spot: _StackSpot) -> None:
        """Set a stack's place in pixels, since the engine's look-up of a name can miss its hex."""
        board, (left, top) = self._find_owning_board(spot)
        for stale in ("location", "owningBoard"):
            stack.attrib.pop(stale, "")
        x, y = spot.position.point
        stack.attrib.update({"x": str(x - left), "y": str(y - top), "useGridLocation": "false"})
        if board is not None:
            stack.set("owningBoard", board)
        self._open_stacks[spot] = stack

    def _find_owning_board(self, spot: _StackSpot) -> tuple[str | None, PixelPoint]:
        """The board that a stack there belongs to, or None for any, and the corner it is measured from."""
        map, point = spot.position.map, spot.position.point
        layout = self._layouts.get(map or "")
        if layout and not spot.is_on_any_board and (board := layout.board_at(point)):
            return board.name, board.origin
        window = self._module.map(map)
        return None, window.edge if window else (0, 0)

    def _make_slot_piece(self, placement: Placement) -> Piece:
        """A placement's piece for a slot. It keeps its prototypes, unless its state lies in one of them."""
        prototypes = self._placer.prototypes
        in_slot = self._placer.pieces[placement.unit.id]
        wanted = self._placer.make_piece(placement)
        for piece in (in_slot, with_states_of(in_slot, wanted)):
            if piece.expanded(prototypes) == wanted:
                return piece
        return wanted

    def _renumber(self, piece: Piece, unit_id: str) -> Piece:
        """The piece with gpids of its own, as each slot of an at-start stack needs."""
        self._copies[unit_id] += 1
        traits = list(piece.traits)
        for i, trait in enumerate(traits):
            # Place Marker and Replace hold a gpid for the piece that they make.
            if trait.id in MARKERS:
                traits[i] = trait.with_fields(gpid=self._take_gpid(unit_id, part=i + 1))
        return Piece(tuple(traits)).placed(None, 0, 0, self._take_gpid(unit_id, part=0))

    def _take_gpid(self, unit_id: str, part: int) -> str:
        """Reserve and give an unused gpid for the unit's newest slot, the same in every build.

        `part` is 0 for the piece itself, or the number of the trait that needs one.
        """
        number = hash_to_id("at start", unit_id, str(self._copies[unit_id]), str(part))
        while str(number) in self._gpids:
            number -= 1
        self._gpids.add(str(number))
        return str(number)


def _find_slot(placed: PlacedPiece) -> Element:
    return placed.slot_piece.slot.component.element


def _find_stack(placed: PlacedPiece) -> Element:
    stack = _find_slot(placed).getparent()
    assert stack is not None
    return stack
