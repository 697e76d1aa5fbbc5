"""What the start of a turn or a phase clears from the pieces."""

from typing import NamedTuple

# When, besides a phase by its name.
EACH_TURN, EACH_PHASE = "each turn", "each phase"
# What, besides a condition.
MOVED_MARKS, BATTLES = "moved", "battles"


class Clearing(NamedTuple):
    when: str
    mark: str
    is_condition: bool = False
    side: str | None = None  # for a condition: only that side's pieces lose it
