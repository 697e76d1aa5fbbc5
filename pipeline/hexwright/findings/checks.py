"""The one way to define a check: `@check`, on a function whose docstring explains it."""

import enum
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hexwright.findings import (
    Fact,
    FaultyShape,
    Finding,
    FindingSpan,
    Fix,
    Related,
    Severity,
    Source,
    Subkind,
    digest,
)
from hexwright.findings.wording import fill_in

Checked = TypeVar("Checked")
Finder = Callable[[Checked, "Check"], Iterable[Finding]]


class Input(enum.Enum):
    """The kinds of input, by which the reference groups the checks."""

    FILE = "Files and tables"
    MAP = "Maps and regions"
    SETUP = "Units, cards and set-ups"
    RULE = "Rules and layers"
    BASE = "Games on a base module"
    DOCUMENT = "Rule documents"
    MODULE = "Modules"
    SAVE = "Saved games"
    ENGINE = "Runs of VASSAL"
    SCAN = "Scans and real geography"


class Skip(Exception):
    """Raised by a check that cannot run, with the reason. What it has yielded so far is kept."""


class RoutineSkip(Skip):
    """Raised by a check that has nothing to go on in such an input, and so would say so on every run."""


@dataclass(frozen=True, eq=False)
class Check:
    """A kind of finding. Call it to make one."""

    id: str
    severity: Severity
    input: Input
    summary: str
    rationale: str
    example: str  # a wrong and a right one, written as a diff; tests/checks/examples.py reads it
    waivable: bool
    finders: list[tuple[type, Finder[Any]]] = field(default_factory=list)  # each with the type that it takes

    def __call__(
        self,
        wording: str,
        at: Source,
        /,
        *,
        hint: str | None = None,
        fix: Fix | None = None,
        related: Iterable[tuple[Source, str]] = (),
        hexes: Iterable[tuple[str, str]] = (),
        shapes: Iterable[FaultyShape] = (),
        severity: Severity | None = None,
        key: str | None = None,
        formerly: str | None = None,
        subkind: Subkind | None = None,
        **facts: Fact | Sequence[str] | Sequence[int],
    ) -> Finding:
        """A finding whose message is `wording`, with `facts` filled in.

        Baselines know it by its fingerprint, which is made from the wording as first released. To reword a
        message, move that to `formerly`. `key` takes its place where the facts hold counts that may drift.
        """
        data = {name: _frozen(value) for name, value in facts.items()}
        message = fill_in(wording, data)
        former_message = formerly and fill_in(formerly, data)
        # A keyed finding survives its file being renamed, as modules are with each version.
        identity = [key] if key else [at.file, former_message or message]
        return Finding(
            check=self.id,
            severity=severity or self.severity,
            message=message,
            file=at.file,
            line=at.line,
            where=at.where,
            hint=hint,
            related=tuple(_related(source, remark) for source, remark in related),
            fingerprint=digest(self.id, *identity),
            waived=None,
            facts=data,
            span=FindingSpan(**at.span._asdict()) if at.span else None,
            fix=fix,
            hexes=tuple(hexes),
            shapes=tuple(shapes),
            former_message=former_message,
            key=key,
            subkind=subkind,
        )

    def also_on(self, subject: type[Checked]) -> Callable[[Finder[Checked]], None]:
        """Add a generator that looks for the same mistake in another kind of thing."""
        return lambda finder: self.finders.append((subject, finder))


CHECKS: dict[str, Check] = {}


def check(
    id: str, severity: Severity, input: Input, *, on: type | None = None, waivable: bool = True
) -> Callable[[Callable[..., Any]], Check]:
    """Define a check. The docstring is a one-line summary, why it matters and what to do, and an example.

    With `on`, the function is a generator that is given each thing of that type, and the check. Without, it
    has no body, and the reader that meets the mistake calls the check.
    """

    def define(function: Callable[..., Any]) -> Check:
        if id in CHECKS:
            raise ValueError(f"the check {id} is defined twice")
        text, _, example = inspect.cleandoc(function.__doc__ or "").partition("\n\nExample:\n")
        summary, _, rationale = text.partition("\n\n")
        defined = CHECKS[id] = Check(id, severity, input, summary, rationale, example, waivable)
        if on:
            defined.also_on(on)(function)
        return defined

    return define


def _frozen(value: Fact | Sequence[str] | Sequence[int]) -> Fact:
    if value is None or isinstance(value, str | int | float):
        return value
    return tuple(value)


def _related(source: Source, remark: str) -> Related:
    return Related(file=source.file, line=source.line, where=source.where, message=remark)


@check("malformed-file", "error", Input.FILE, waivable=False)
def malformed_file() -> None:
    """A file cannot be read as what it should be.

    It is damaged, has a syntax error, or is of another kind than its name says. Nothing in it is checked
    until it is mended.

    Example:
        == game.yaml
      - sides: [Blue, Red
      + sides: [Blue, Red]
    """
