"""Where each placement of a scenario goes in the base, and as what piece."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.holding_windows import ArrivalsBoard
from hexwright.export.module.names import ARRIVALS
from hexwright.export.module.waiting import is_waiting
from hexwright.export.module.windows import choose_board
from hexwright.model.base_module import BaseModule
from hexwright.model.scenarios import Placement, Scenario
from hexwright.modules.contents import ModuleSetup, PlacedPiece
from hexwright.modules.piece_states import find_hiding_side, put_in_state
from hexwright.vassal.behaviours import with_way_back
from hexwright.vassal.commands import Command
from hexwright.vassal.pieces import Piece, Position


class PieceAdded(NamedTuple):
    placement: Placement
    position: Position


class PieceChanged(NamedTuple):
    """One of the set-up's pieces is moved, or put into another state, or both."""

    placed: PlacedPiece
    placement: Placement
    position: Position


class PieceRemoved(NamedTuple):
    placed: PlacedPiece


SetupChange = PieceAdded | PieceChanged | PieceRemoved


@dataclass
class PiecePlacer:
    """Works out the piece and the position of each placement, and how those differ from the base's."""

    builder: ModuleBuilder
    base: BaseModule
    pieces: Mapping[str, Piece]  # by unit, as their slots hold them
    prototypes: Mapping[str, Piece]  # the base's, and those that were added
    boxes: Boxes
    arrivals: Mapping[Scenario, ArrivalsBoard]

    def list_changes(self, scenario: Scenario, setup: ModuleSetup | None) -> Iterator[SetupChange]:
        """The changes that turn the base's set-up into the scenario. With no set-up, every piece is added."""
        unclaimed = dict(setup.pieces) if setup else {}
        for placement, position in zip(scenario.placements, self._list_positions(scenario), strict=True):
            placed = unclaimed.get(placement.ref or "")
            # The row is new, or now names another unit than the piece that it stood for.
            if placed is None or placed.slot_piece.key != self.base.slots.get(placement.unit.id):
                yield PieceAdded(placement, position)
                continue
            del unclaimed[placed.ref]
            if placed.position != position or placement.state.in_base:
                yield PieceChanged(placed, placement, position)
        for placed in unclaimed.values():
            yield PieceRemoved(placed)

    def make_piece(self, placement: Placement) -> Piece:
        """A placement's piece as a save holds it."""
        unit = placement.unit
        piece = self.pieces[unit.id].expanded(self.prototypes)
        if self.base.find_slot(unit):
            return put_in_state(piece, unit, placement.state)
        if is_waiting(placement) and not unit.prototypes:
            # "Return to map" then brings it on.
            piece = with_way_back(piece, self._locate(placement, Counter()))
        return put_in_state(piece, unit, placement.state, find_hiding_side(unit, self.base))

    def choose_arrivals_board(self, scenario: Scenario) -> list[Command]:
        """The command that shows the scenario's board in the Arrivals window, if any of its pieces wait."""
        board = self.arrivals.get(scenario)
        if board is None or not board.spots:
            return []
        return [choose_board(self.builder.name_window(ARRIVALS), board.name)]

    def _list_positions(self, scenario: Scenario) -> Iterator[Position]:
        """Where each placement starts."""
        in_boxes: Counter[str] = Counter()
        for index, placement in enumerate(scenario.placements):
            if is_waiting(placement):
                yield Position(self.builder.name_window(ARRIVALS), *self.arrivals[scenario].spots[index])
            elif position := self._locate(placement, in_boxes):
                yield position

    def _locate(self, placement: Placement, in_boxes: Counter[str]) -> Position | None:
        """Where the piece goes, or None if its player chooses.

        `in_boxes` counts the spots taken in each box. A piece that goes to a box is added to it.
        """
        if pixel := placement.pixel:
            x, y = pixel.point
            return Position(pixel.map, round(x), round(y))
        if box := placement.box:
            in_boxes[box] += 1
            return self.boxes.locate(box, in_boxes[box] - 1)
        return None
