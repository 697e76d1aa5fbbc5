"""The units that an item may choose among, kept so that a choice does not take longer as they grow."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable


class UnitPool:
    """Units in the order of their table, by kind. One that is used up is dropped when it is next met."""

    def __init__(self, ids: Iterable[str], get_kind: Callable[[str], Hashable]) -> None:
        self._places = {id: place for place, id in enumerate(ids)}
        self._by_kind: dict[Hashable, deque[str]] = defaultdict(deque)
        for id in self._places:
            self._by_kind[get_kind(id)].append(id)

    def sample_left(self, needed: int, count_left: Callable[[str], int]) -> dict[str, int]:
        """How many pieces are left, of enough units to tell whether there is a choice and of what.

        Those are the first of each kind, until they have more than is `needed`, and its last.
        """
        left: dict[str, int] = {}
        for alike in self._by_kind.values():
            while alike and not count_left(alike[-1]):
                alike.pop()
            firsts, pieces = [], 0
            while alike and pieces <= needed:
                id = alike.popleft()
                if count := count_left(id):
                    firsts.append(id)
                    pieces += count
            alike.extendleft(reversed(firsts))
            if alike:
                left |= {id: count_left(id) for id in (*firsts, alike[-1])}
        return {id: left[id] for id in sorted(left, key=self._places.__getitem__)}
