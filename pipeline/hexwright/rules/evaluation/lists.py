"""Runners for lists. `where` must not look at every unit again for each of thousands of units.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexwright.model.pieces import Unit
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import HIDDEN_PIECE, LATER_TURN, Runner, TurnState
from hexwright.rules.values import ExactNumber, GamePiece, Selection, simplify

# A list that differs by subject, such as a stack, is quicker to scan than to index if it is shorter.
_SHORTEST_INDEXED = 200


class IndexedSearch(NamedTuple):
    """A quick way to the items that may meet a condition: those whose key is one that is wanted."""

    list_index: Runner  # made by `make_index`
    wanted: Runner
    wants_several: bool  # whether `wanted` gives a set of keys, and not one

    def find_places(self, state: TurnState, this: Any, it: Any, to_beat: int) -> list[int] | None:
        """The places of those items in the list, or None unless they are fewer than `to_beat`."""
        try:
            wanted = self.wanted(state, this, it)
        except Undecidable:
            return None  # The condition itself then meets the doubt, item by item.
        places_by_key: Mapping[Any, list[int]] = self.list_index(state, this, it)
        keys: Collection[Any] = ()
        if wanted is not None:
            keys = wanted if self.wants_several else [wanted]
        # Looking up so many keys would be no quicker than looking at the items.
        if len(keys) >= to_beat:
            return None
        # Items whose key is none or undecidable are always looked at.
        places = list(places_by_key.get(None, ()))
        for key in keys:
            places += places_by_key.get(key, ())
        return sorted(places) if len(places) < to_beat else None


def make_index(items: Runner, key: Runner) -> Runner:
    """A runner for the places of a list's items, by their key. Those under None must always be looked at."""

    def run(state: TurnState, this: Any, it: Any) -> dict[Any, list[int]]:
        places_by_key = defaultdict(list)
        for place, item in enumerate(items(state, this, it)):
            try:
                places_by_key[key(state, this, item)].append(place)
            except Undecidable:
                places_by_key[None].append(place)
        return places_by_key

    return run


@dataclass(frozen=True, eq=False)
class ListFilter:
    """`items where condition`. An item that cannot be judged is left out, and leaves a doubt on the list."""

    items: Runner
    condition: Runner
    work_per_item: int
    searches: Sequence[IndexedSearch]
    differs_by_subject: bool  # whether `items` does

    def run(self, state: TurnState, this: Any, it: Any) -> Selection:
        """The items that meet the condition, with those that may meet it as `maybe`."""
        items: Selection = self.items(state, this, it)
        candidates = self._narrow(items, state, this, it)
        state.position.spend(len(candidates) * self.work_per_item)
        condition = self.condition
        kept, undecided = [], []
        doubt = items.doubt
        for item in candidates:
            try:
                if condition(state, this, item):
                    kept.append(item)
            except Undecidable as undecidable:
                doubt = doubt or undecidable.reason
                undecided.append(item)
        if items.maybe is None:
            return Selection.with_doubt(kept, doubt, maybe=None)
        if items.maybe:
            state.position.spend(len(items.maybe) * self.work_per_item)
            undecided += [item for item in items.maybe if self._may_hold(state, this, item)]
        return Selection.with_doubt(kept, doubt, undecided)

    def _narrow(self, items: Selection, state: TurnState, this: Any, it: Any) -> Sequence[Any]:
        """The fewest items that any search leaves to be looked at."""
        if self.differs_by_subject and len(items) < _SHORTEST_INDEXED:
            return items
        fewest: Sequence[Any] = items
        for search in self.searches:
            places = search.find_places(state, this, it, len(fewest))
            if places is not None:
                fewest = [items[place] for place in places]
        return fewest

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
