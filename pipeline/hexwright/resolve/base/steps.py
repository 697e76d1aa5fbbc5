"""The steps of strength that a base's pieces have.

The back of a piece need not be a weaker step. So a unit has only the steps that its row lists, unless some
scenario shows it at a later one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow, UnitRow
from hexwright.modules.piece_states import count_steps_lost
from hexwright.resolve.base.setups import BaseSetups
from hexwright.resolve.scenarios import Setups
from hexwright.vassal.pieces import Piece
from hexwright.vassal.states import StateError, with_named_state


@dataclass(frozen=True)
class ShownSteps:
    """The steps that scenarios show units to have, whether or not their rows list them."""

    most_lost: Mapping[str, int]  # by unit: the most steps that any of its pieces has lost in a scenario

    def extend(self, unit: Unit) -> Unit:
        """The unit with every step that is shown. An added step repeats the weakest that its row lists."""
        lacking = self.most_lost.get(unit.id, 0) + 1 - len(unit.faces)
        if lacking <= 0:
            return unit
        *_, weakest = unit.faces
        return replace(unit, faces=unit.faces + (weakest,) * lacking)

    def extend_maker(self, make_unit: Callable[[UnitRow], Unit]) -> Callable[[UnitRow], Unit]:
        """A maker of units with those steps, for layers, which make a unit anew from its row."""
        return lambda row: self.extend(make_unit(row))


def find_shown_steps(base: BaseSetups, setups: Setups, scenarios: Mapping[str, ScenarioSpec]) -> ShownSteps:
    """The most steps that each of the base's units has lost at the start of any scenario."""
    most_lost: dict[str, int] = {}
    for name, spec in scenarios.items():
        rows = setups.rows(spec)
        for id, piece in [*_list_placed(base, setups, name, rows), *_list_stated(base, setups, rows)]:
            most_lost[id] = max(most_lost.get(id, 0), count_steps_lost(piece, setups.units[id]))
    return ShownSteps(most_lost)


def _list_placed(
    base: BaseSetups, setups: Setups, name: str, rows: list[SetupRow]
) -> Iterator[tuple[str, Piece]]:
    """The pieces that the base has in place when a scenario begins, each with its unit's id."""
    if setup := base.find_starting_setup(setups, name, rows):
        ids = {piece.key: id for id, piece in base.slot_pieces.items()}
        for placed in setup.pieces.values():
            yield ids[placed.slot_piece.key], placed.piece


def _list_stated(base: BaseSetups, setups: Setups, rows: list[SetupRow]) -> Iterator[tuple[str, Piece]]:
    """The base's pieces that rows add or give a state, in that state, each with its unit's id."""
    stated = {(row.unit, row.state or "") for row in rows if row.state or not row.ref}
    for unit, state in stated:
        for id in base.slot_pieces.keys() & setups.unit_names.list_matches(unit):
            # A wrong state is reported when its row is read.
            with suppress(StateError):
                yield id, with_named_state(base.slot_pieces[id].piece, state)
