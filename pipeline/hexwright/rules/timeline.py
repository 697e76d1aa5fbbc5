"""A scenario turn by turn: the statuses and the income that it has if no unit moves.

A saved game shows only where units stand now. A change is "unseen" if its trigger may have held earlier, when
they stood elsewhere.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from hexwright.rules.entries import Income, Status, StatusChange
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import GamePosition, HeldLevel, HeldLevels, StatusAndNation, TurnState
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.values import ExactNumber, simplify

# Stands in for the level of a nation that has none, to carry a doubt.
_NO_LEVEL = HeldLevel("", since=0)

# A nation and a change that it has had this turn.
_SpentChange = tuple[str, StatusChange]


class StatusEvent(NamedTuple):
    """A nation moves to another level."""

    turn: int
    status: str
    nation: str
    former_level: str | None  # None if it had none
    change: StatusChange
    overruled: tuple[StatusChange, ...]  # those that applied at the same moment, but are written later

    @property
    def all_changes(self) -> tuple[StatusChange, ...]:
        return self.change, *self.overruled


class PaidIncome(NamedTuple):
    """What one entry under `income` gives to one nation or side."""

    income: Income
    recipient: str
    amount: ExactNumber = 0
    doubt: str | None = None  # why the amount cannot be worked out


class _UndecidedChange(NamedTuple):
    status: str
    nation: str
    change: StatusChange
    reason: str


class _TriggerRound(NamedTuple):
    """What comes of trying every trigger once."""

    events: list[StatusEvent]
    undecided: list[_UndecidedChange]


class Timeline:
    """A scenario's levels on each turn. Working one out, on demand, adds to `events` and `doubts`."""

    def __init__(
        self,
        rulebook: Rulebook,
        evaluator: Evaluator,
        position: GamePosition,
        opening_turn: int | None = None,
    ) -> None:
        """In a game in progress, `opening_turn` is the scenario's own first, and the position's is later."""
        self.position = position
        self.events: list[StatusEvent] = []
        self.doubts: dict[StatusChange, str] = {}  # why each change could not be judged
        self._rulebook = rulebook
        self._evaluator = evaluator
        self._chosen_levels = position.scenario.chosen_levels if position.scenario else {}
        # By status and nation, the changes that may have fired on a turn that a save does not show.
        self._unseen_changes: dict[StatusAndNation, dict[StatusChange, None]] = defaultdict(dict)
        first_turn = min(opening_turn or position.first_turn, position.first_turn)
        starting_levels = rulebook.find_starting_levels(position.scenario)
        self._turn_before_first = first_turn - 1
        self._levels_by_turn: dict[int, HeldLevels] = {
            self._turn_before_first: {
                key: HeldLevel(name, first_turn) for key, name in starting_levels.items()
            }
        }

    def advance_to(self, turn: int) -> None:
        """Work out the levels of every turn up to this one."""
        next_turn = self._turn_before_first + len(self._levels_by_turn)
        for new_turn in range(next_turn, turn + 1):
            self._levels_by_turn[new_turn] = self._settle_levels(new_turn)

    def make_state(self, turn: int, keeps_units_in_place: bool = False) -> TurnState:
        """The position on a turn. After the first, units may be anywhere, unless they are kept in place."""
        self.advance_to(turn)
        levels = self._levels_by_turn[max(turn, self._turn_before_first)]
        return TurnState(
            self.position, turn, levels, keeps_units_in_place or turn <= self.position.first_turn
        )

    @cached_property
    def state_with_unseen_changes(self) -> TurnState:
        """A save's present turn, with a doubt on each level that a trigger may have changed unseen."""
        turn = self.position.first_turn
        levels = self.make_state(turn).levels
        # Units may have stood elsewhere earlier in this very turn, before or after its levels settled.
        self._try_unseen(turn, self._levels_by_turn[turn - 1])
        while True:
            self._try_unseen(turn, levels)
            doubted = self._doubt_unseen(levels)
            if not doubted:
                return TurnState(self.position, turn, levels, are_units_placed=True)
            levels = {**levels, **doubted}

    def list_payments(self, turn: int) -> Iterator[PaidIncome]:
        """What each income gives each of its recipients on a turn, if the units stay in place."""
        state = self.make_state(turn, keeps_units_in_place=True)
        for income in self._rulebook.incomes.values():
            for recipient in income.payment.recipients:
                try:
                    amount = self._evaluator.evaluate(income.payment, state, recipient)
                except Undecidable as undecidable:
                    yield PaidIncome(income, recipient, doubt=undecidable.reason)
                else:
                    yield PaidIncome(income, recipient, amount or 0)

    def sum_income(self, turn: int) -> dict[str, dict[str, ExactNumber | None]]:
        """By nation or side, the amount of each resource. None where the sources do not settle it."""
        totals: dict[str, dict[str, ExactNumber | None]] = {}
        for income, recipient, amount, doubt in self.list_payments(turn):
            by_resource = totals.setdefault(recipient, {})
            so_far = by_resource.setdefault(income.resource, 0)
            if doubt:
                by_resource[income.resource] = None
            elif amount and so_far is not None:
                by_resource[income.resource] = simplify(so_far + amount)
        return totals

    def _settle_levels(self, turn: int) -> HeldLevels:
        """A turn's levels once no more triggers fire. Adds to `events`, and notes what is undecided.

        One change may lead to another, but none applies twice to one nation in a turn.
        """
        levels = self._levels_by_turn[turn - 1]
        if turn == self.position.first_turn:
            levels = self._with_chosen_levels(levels)
        # Where the units stood before a save's turn is not known, and nothing is taken to have come of it.
        is_seen = turn >= self.position.first_turn
        spent: set[_SpentChange] = set()
        while True:
            state = TurnState(self.position, turn, levels, are_units_placed=is_seen)
            events, undecided = self._try_triggers(state, spent)
            doubted = {}
            if is_seen:
                doubted = self._note_doubts(undecided, levels)
            else:
                self._note_unseen(undecided)
            if not events:
                return {**levels, **doubted} if doubted else levels
            self.events += events
            levels = dict(levels)
            for event in events:
                levels[event.status, event.nation] = HeldLevel(event.change.to_level, turn)
                spent.update((event.nation, change) for change in event.all_changes)

    def _with_chosen_levels(self, levels: HeldLevels) -> HeldLevels:
        """The levels, with those that the players of a saved game have set."""
        changed = dict(levels)
        for key, chosen in self._chosen_levels.items():
            changed.pop(key, None)
            if chosen.name is not None:
                changed[key] = HeldLevel(chosen.name, chosen.turn or self.position.first_turn)
        return changed

    def _try_triggers(self, state: TurnState, spent: Collection[_SpentChange]) -> _TriggerRound:
        """The changes that fire in this state, and those that cannot be judged.

        Those that are `spent` are not tried again.
        """
        result = _TriggerRound([], [])
        for status in self._rulebook.statuses.values():
            due: dict[str, list[StatusChange]] = defaultdict(list)
            for nation, change in _list_possible_changes(status, state.levels, spent):
                if (status.name, nation) in self._chosen_levels:
                    continue
                try:
                    if self._evaluator.evaluate(change.when.tree, state, nation):
                        due[nation].append(change)
                except Undecidable as undecidable:
                    result.undecided.append(_UndecidedChange(status.name, nation, change, undecidable.reason))
            for nation, (first, *others) in due.items():
                level = _find_level_name(state.levels, status, nation)
                result.events.append(
                    StatusEvent(state.turn, status.name, nation, level, first, tuple(others))
                )
        return result

    def _note_doubts(
        self, undecided: list[_UndecidedChange], levels: HeldLevels
    ) -> dict[StatusAndNation, HeldLevel]:
        """Add these changes to `doubts`, and give the levels that they leave in doubt."""
        doubted = {}
        for status, nation, change, reason in undecided:
            first_reason = self.doubts.setdefault(change, reason)
            if level := levels.get((status, nation)):
                doubted[status, nation] = level._replace(doubt=first_reason)
        return doubted

    def _try_unseen(self, turn: int, levels: HeldLevels) -> None:
        """Note the changes that could fire at these levels, if units stood anywhere."""
        state = TurnState(self.position, turn, levels, are_units_placed=False)
        self._note_unseen(self._try_triggers(state, spent=()).undecided)

    def _note_unseen(self, undecided: list[_UndecidedChange]) -> None:
        for status, nation, change, _reason in undecided:
            self._unseen_changes[status, nation][change] = None

    def _doubt_unseen(self, levels: HeldLevels) -> HeldLevels:
        """Those of the levels that an unseen change puts in doubt, and that were not in doubt before."""
        doubted = {}
        for (status, nation), changes in self._unseen_changes.items():
            level = levels.get((status, nation), _NO_LEVEL)
            change = next((change for change in changes if change.to_level != level.name), None)
            if change and not level.doubt:
                doubt = f"'{change.name}' may have made {nation} {change.to_level} earlier"
                doubted[status, nation] = level._replace(doubt=doubt)
        return doubted


def _list_possible_changes(
    status: Status, levels: HeldLevels, spent: Collection[_SpentChange]
) -> Iterator[tuple[str, StatusChange]]:
    """Each nation, with each change that would move it if the trigger held."""
    for change in status.changes:
        for nation in change.nations:
            if change.can_leave(_find_level_name(levels, status, nation)) and (nation, change) not in spent:
                yield nation, change


def _find_level_name(levels: HeldLevels, status: Status, nation: str) -> str | None:
    level = levels.get((status.name, nation))
    return level.name if level else None
