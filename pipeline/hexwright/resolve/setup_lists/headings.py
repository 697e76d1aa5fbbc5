"""The headings of a set-up list, which say whose the units below them are and when they come.

A heading gives a turn (`Turn 3`), an owner (`Blue`), or a stage of the game (`At start`, `Reinforcements`).
A stage may name its owner too (`Blue reinforcements`).
"""

import enum
from collections.abc import Callable
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.resolve.setup_lists.phrases import StageHeading, parse_stage, parse_turn


class WrittenValue(NamedTuple):
    """A place or a turn, with the line that gave it."""

    text: str
    at: Source


class _ListOrder(enum.Enum):
    """How a list is laid out. The first heading that tells decides it."""

    UNKNOWN = enum.auto()
    BY_OWNER = enum.auto()  # each side with all its turns, so that the next side starts afresh
    BY_TURN = enum.auto()  # each turn with all its sides


class Headings:
    """What the headings so far have said. Each holds until the next of its kind."""

    def __init__(self, is_owner: Callable[[str], bool]) -> None:
        self.turn: WrittenValue | None = None
        self.owner: str | None = None  # a side or a nation
        self.is_later = False  # under "Reinforcements"
        self._is_owner = is_owner
        self._order = _ListOrder.UNKNOWN

    def read(self, label: str, at: Source, has_text_after: bool) -> bool:
        """Record the turn, owner or stage that `label` gives, and return whether it is a heading.

        `has_text_after` says that more text follows the label on its line.
        """
        if turn := parse_turn(label):
            self.turn = WrittenValue(turn, at)
            self._decide_order(_ListOrder.BY_TURN)
            return True
        stage = parse_stage(label)
        if stage is None:
            # In `France: 1st Army`, the nation is where the unit stands, and not its owner.
            if has_text_after or not self._is_owner(label):
                return False
            self._begin_owner(label)
        elif stage.owner is None:
            self._begin_stage_of_all(stage)
        elif self._is_owner(stage.owner):
            self._begin_owner(stage.owner)
            self._begin_stage_of_owner(stage)
        else:
            return False
        return True

    def _begin_owner(self, owner: str) -> None:
        """Start the units of a side or a nation. In a list that goes by owner, the turn starts afresh too."""
        self.owner = owner
        self._decide_order(_ListOrder.BY_OWNER)
        if self._order is _ListOrder.BY_OWNER:
            self.turn = None
            self.is_later = False

    def _begin_stage_of_owner(self, stage: StageHeading) -> None:
        """Take in `Blue set-up`, which ends the turn, or `Blue reinforcements`, which keeps it."""
        self.is_later = stage.is_later
        if not stage.is_later:
            self.turn = None

    def _begin_stage_of_all(self, stage: StageHeading) -> None:
        """Take in `At start` or `Reinforcements`, which names no owner and ends the turn."""
        self.turn = None
        self.is_later = stage.is_later
        if self._order is not _ListOrder.BY_OWNER:
            self._order = _ListOrder.BY_TURN if stage.is_later else _ListOrder.UNKNOWN

    def _decide_order(self, order: _ListOrder) -> None:
        if self._order is _ListOrder.UNKNOWN:
            self._order = order
