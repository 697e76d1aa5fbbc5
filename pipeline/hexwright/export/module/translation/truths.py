"""Conditions, which may hold, fail, or be impossible to judge."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from hexwright.export.module.translation.choices import UNKNOWN, Choice, choose, combine, write_test
from hexwright.export.module.translation.code import FALSE, all_of, any_of, negate, pick


class Truth(NamedTuple):
    """Code for whether it is sure to hold, and for whether it is sure to fail."""

    holds: str
    fails: str

    @classmethod
    def of(cls, condition: str, doubt: str = FALSE) -> "Truth":
        """The truth of a condition, which is not judged while `doubt` is true."""
        return cls(all_of(negate(doubt), condition), all_of(negate(doubt), negate(condition)))

    @property
    def is_certain(self) -> bool:
        return self.fails == negate(self.holds)

    @property
    def doubt(self) -> str:
        return FALSE if self.is_certain else all_of(negate(self.fails), negate(self.holds))

    def as_choice(self) -> Choice:
        if self.is_certain:
            return choose(pick(self.holds, "1", "0"), (False, True))
        return choose(pick(self.fails, "0", pick(self.holds, "1", "2")), (False, True, UNKNOWN))


EngineCondition = Truth | Choice


def as_truth(condition: EngineCondition) -> Truth:
    if isinstance(condition, Truth):
        return condition
    holds = write_test(condition, lambda value: value is not UNKNOWN and value)
    if UNKNOWN not in condition.distinct:
        return Truth.of(holds)
    return Truth(holds, write_test(condition, lambda value: not value))


def invert(condition: EngineCondition) -> EngineCondition:
    if isinstance(condition, Truth):
        return Truth(condition.fails, condition.holds)
    return condition.map(lambda value: value if value is UNKNOWN else not value)


def conjoin(conditions: Iterable[EngineCondition]) -> EngineCondition:
    """Whether all hold. One that fails outweighs any that cannot be judged."""
    # Those with one key need one lookup between them.
    groups: dict[object, list[Any]] = defaultdict(list)
    for condition in conditions:
        groups[condition.key if isinstance(condition, Choice) else condition].append(condition)
    parts: list[EngineCondition] = []
    for first, *others in groups.values():
        part = combine(_conjoin_values, first, *others) if isinstance(first, Choice) else first
        if not (isinstance(part, Choice) and part.values == (True,)):
            parts.append(part)
    if len(parts) == 1:
        return parts[0]
    truths = list(map(as_truth, parts))
    holds = all_of(*(truth.holds for truth in truths))
    if all(truth.is_certain for truth in truths):
        return settle(Truth.of(holds))
    return settle(Truth(holds, any_of(*(truth.fails for truth in truths))))


def disjoin(conditions: Iterable[EngineCondition]) -> EngineCondition:
    """Whether any holds."""
    return invert(conjoin(map(invert, conditions)))


def settle(truth: Truth) -> EngineCondition:
    """The truth, or a fixed value if it is known already."""
    choice = truth.as_choice()
    return choice if choice.is_fixed else truth


def _conjoin_values(*values: Any) -> Any:
    if not all(values):
        return False
    return UNKNOWN if UNKNOWN in values else True
