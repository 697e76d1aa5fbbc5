"""Parts of a message, for the findings whose sentences have too many forms to write each out."""

from collections.abc import Mapping
from typing import Any

from hexwright.findings import Fact
from hexwright.rules.values import ExactNumber, show_value


class MessageClause:
    """Some wording, with the facts that it names. `+` joins two."""

    def __init__(self, wording: str, /, **facts: Fact) -> None:
        self.wording = wording
        self.facts: Mapping[str, Any] = facts

    def __add__(self, other: "MessageClause") -> "MessageClause":
        return MessageClause(self.wording + other.wording, **{**self.facts, **other.facts})


def state_number(number: ExactNumber) -> int | str:
    """A number as a fact. JSON has no exact form for a fraction, so that is given as it is shown."""
    return number if isinstance(number, int) else show_value(number)
