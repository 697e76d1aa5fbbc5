"""Where each placement of a scenario goes in the base, and as what piece."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.export.module.displays import Tray
from hexwright.export.module.draft import ARRIVALS, BOXES
from hexwright.export.module.waiting import Arrivals, waits
from hexwright.model.base_module import Base
from hexwright.model.in_play import STEP
from hexwright.model.scenarios import Placement, Scenario
from hexwright.modules.contents import Setup, Standing
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.states import with_named_state


class Change(NamedTuple):
    """With no `standing` the piece is added; with no `placement`, removed."""

    standing: Standing | None
    placement: Placement | None
    position: Position | None


@dataclass
class Placing:
    base: Base
    pieces: Mapping[str, Piece]  # by unit, as their slots hold them
    prototypes: Mapping[str, Piece]
    boxes: Mapping[str, Tray]
    arrivals: Mapping[Scenario, Arrivals]
    windows: Mapping[str, str]  # the names of those two windows in this module

    def changes(self, scenario: Scenario, setup: Setup | None) -> Iterator[Change]:
        """What turns the base's set-up into the scenario. A piece that is as it should be has no change."""
        unclaimed = dict(setup.pieces) if setup else {}
        filled: Counter[str] = Counter()
        for index, placement in enumerate(scenario.placements):
            if waits(placement):
                position = Position(self.windows[ARRIVALS], *self.arrivals[scenario].spots[index])
            elif placement.pixel:
                position = Position(placement.pixel[0], *map(round, placement.pixel[1]))
            else:
                filled[box := placement.box or ""] += 1
                position = Position(self.windows[BOXES], *self.boxes[box].spot(filled[box] - 1))
            standing = unclaimed.get(placement.ref or "")
            if standing and standing.stock.key == self.base.slots.get(placement.unit.id):
                del unclaimed[standing.ref]
                if standing.position != position or placement.row.state:
                    yield Change(standing, placement, position)
            else:
                yield Change(None, placement, position)
        yield from (Change(standing, None, None) for standing in unclaimed.values())

    def in_state(self, piece: Piece, placement: Placement) -> Piece:
        if (placement.unit.version_of or placement.unit.id) in self.base.slots:
            return with_named_state(piece, placement.state.in_base)
        return (
            with_named_state(piece, f"{STEP}={placement.state.steps_lost + 1}")
            if placement.state.steps_lost
            else piece
        )

    def in_play(self, placement: Placement) -> Piece:
        return self.in_state(self.pieces[placement.unit.id].expanded(self.prototypes), placement)
