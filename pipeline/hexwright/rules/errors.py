"""What can go wrong in reading a rule, and in applying it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from hexwright.findings import Fact, Fix, Source
from hexwright.findings.wording import fill_in


class ExpressionError(Exception):
    """What is wrong with an expression, or with another value of a rule. It is worded as a finding is."""

    def __init__(
        self,
        wording: str,
        /,
        *,
        hint: str | None = None,
        fix: Fix | None = None,
        related: Sequence[tuple[Source, str]] = (),
        **facts: Fact,
    ) -> None:
        super().__init__(fill_in(wording, facts))
        self.wording = wording
        self.hint = hint
        self.fix = fix
        self.related = related
        self.facts: Mapping[str, Any] = facts


class UnknownName(ExpressionError):
    """A name means nothing here. It may be defined in a part of the sources that could not be read."""


class RuleError(Exception):
    """An ExpressionError, with the place where it is to be mended."""

    def __init__(self, error: ExpressionError, at: Source) -> None:
        super().__init__(str(error))
        self.error = error
        self.at = at


@contextmanager
def errors_at(at: Source) -> Iterator[None]:
    """Turn an ExpressionError into a RuleError here. One from a term or a table keeps its own place."""
    try:
        yield
    except ExpressionError as error:
        raise RuleError(error, at) from None


class Undecidable(Exception):
    """The sources do not settle a value."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __str__(self) -> str:
        return self.reason
