"""Runners for lists. `where` must not look at every unit again for each of thousands of units.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from hexwright.model.pieces import Unit
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.searches import IndexedSearch, NearSearch
from hexwright.rules.evaluation.state import HIDDEN_PIECE, LATER_TURN, Runner, TurnState
from hexwright.rules.values import ExactNumber, GamePiece, Selection, simplify

# A list that differs by subject, such as a stack, is quicker to scan than to index if it is shorter.
_SHORTEST_INDEXED = 200


@dataclass(frozen=True, eq=False)
class ListFilter:
    """`items where condition`. An item that cannot be judged is left out, and leaves a doubt on the list."""

    items: Runner
    condition: Runner
    work_per_item: int
    searches: Sequence[IndexedSearch]
    differs_by_subject: bool  # whether `items` does
    near: NearSearch | None = None
    once_near: Runner | None = None  # what is left of the condition for an item that is near, if anything
    wants_one: bool = False  # whether one item that meets it is enough

    def run(self, state: TurnState, this: Any, it: Any) -> Selection:
        """The items that meet the condition, with those that may meet it as `maybe`."""
        items: Selection = self.items(state, this, it)
        # Past the limit, not even one list is looked through.
        state.position.spend(0)
        candidates, condition = self._narrow(items, state, this, it)
        kept, undecided = [], []
        doubt = items.doubt
        looked_at = 0
        for item in candidates:
            looked_at += 1
            try:
                if condition is None or condition(state, this, item):
                    kept.append(item)
                    if self.wants_one:
                        break
            except Undecidable as undecidable:
                doubt = doubt or undecidable.reason
                undecided.append(item)
        state.position.spend(looked_at * self.work_per_item)
        if kept and self.wants_one:
            return Selection(kept)
        if items.maybe is None:
            return Selection.with_doubt(kept, doubt, maybe=None)
        if items.maybe:
            state.position.spend(len(items.maybe) * self.work_per_item)
            undecided += [item for item in items.maybe if self._may_hold(state, this, item)]
        return Selection.with_doubt(kept, doubt, undecided)

    def _narrow(
        self, items: Selection, state: TurnState, this: Any, it: Any
    ) -> tuple[Iterable[Any], Runner | None]:
        """The fewest items that any search leaves to be looked at, and what they have yet to meet."""
        if not items or (self.differs_by_subject and len(items) < _SHORTEST_INDEXED):
            return items, self.condition
        fewest: Sequence[int] = range(len(items))
        condition: Runner | None = self.condition
        if self.near and (near := self.near.find_items(state, this, it)):
            fewest = near.places
            condition = self.once_near if near.are_all_near else self.condition
        for search in self.searches:
            places = search.find_places(state, this, it, len(fewest))
            if places is not None:
                fewest, condition = places, self.condition
        return map(items.__getitem__, fewest), condition

    def _may_hold(self, state: TurnState, this: Any, item: Any) -> bool:
        try:
            return bool(self.condition(state, this, item))
        except Undecidable:
            return True


def make_count(items: Runner) -> Runner:
    return lambda state, this, it: len(items(state, this, it).require_certain())


def make_any(items: Runner) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> bool:
        selection = items(state, this, it)
        # One known item settles it, whatever else the list may hold.
        if not selection:
            selection.require_certain()
        return bool(selection)

    return run


def make_sum(items: Runner, amount: Runner, work_per_item: int) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> ExactNumber:
        selection = items(state, this, it).require_certain()
        state.position.spend(len(selection) * work_per_item)
        return simplify(sum(amount(state, this, item) or 0 for item in selection))

    return run


def make_extreme(op: str, items: Runner, amount: Runner, work_per_item: int) -> Runner:
    choose = max if op == "max" else min

    def run(state: TurnState, this: Any, it: Any) -> ExactNumber | None:
        selection = items(state, this, it).require_certain()
        state.position.spend(len(selection) * work_per_item)
        amounts: list[ExactNumber | None] = [amount(state, this, item) for item in selection]
        return choose((each for each in amounts if each is not None), default=None)

    return run


def make_unit_by_id(unit: Unit) -> Runner:
    """A runner for the one piece of a unit, or none. It is undecidable if a hidden piece may be that one."""

    def run(state: TurnState, this: Any, it: Any) -> GamePiece | None:
        if not state.are_units_placed:
            raise Undecidable(LATER_TURN)
        piece = state.position.pieces_by_id.get(unit.id)
        if piece is None and unit.piece_type.is_concealed and unit.side in state.position.sides_with_secrets:
            raise Undecidable(HIDDEN_PIECE)
        return piece

    return run


def make_joined_lists(op: str, left: Runner, right: Runner) -> Runner:
    join = _add_lists if op == "+" else _subtract_lists

    def run(state: TurnState, this: Any, it: Any) -> Selection:
        first, second = left(state, this, it), right(state, this, it)
        state.position.spend(len(first) + len(second))
        return join(first, second)

    return run


def _add_lists(first: Selection, second: Selection) -> Selection:
    """The items of either list, each once, with the doubts of both."""
    maybe = None
    if first.maybe is not None and second.maybe is not None:
        maybe = first.maybe + second.maybe
    return Selection.with_doubt(dict.fromkeys(first + second), first.doubt or second.doubt, maybe)


def _subtract_lists(first: Selection, second: Selection) -> Selection:
    """The items of the first list that the second lacks. Raises Undecidable if the second is in doubt."""
    removed = set(second.require_certain())
    return Selection.with_doubt((item for item in first if item not in removed), first.doubt, first.maybe)
