"""One cause is one finding, however many pieces it touches."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, get_args

from hexwright.findings import Finding, Severity, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.modules.index import Index
from hexwright.vassal.components import Component

_SEVERITIES: tuple[Severity, ...] = get_args(Severity)
_MOST_RELATED = 5


class Fault(NamedTuple):
    """One place where a cause shows. Faults with the same `key`, or else the same message, are one finding.

    The key makes the fingerprint, so it holds no count, no line and nothing of the module's own name.
    `known` are the names that `name` may misspell.
    """

    at: Component | Source
    message: str
    hint: str | None = None
    severity: Severity | None = None
    key: str | None = None
    name: str = ""
    known: Iterable[str] = ()


Finder = Callable[[Index], Iterable[Fault]]


def module_check(id: str, severity: Severity) -> Callable[[Finder], Check]:
    """Register a generator of faults as a check of modules."""

    def register(finder: Finder) -> Check:
        def run(index: Index, found: Check) -> Iterator[Finding]:
            return gather(found, finder(index))

        run.__doc__ = finder.__doc__
        return check(id, severity, Input.MODULE, on=Index)(run)

    return register


def gather(found: Check, faults: Iterable[Fault]) -> Iterator[Finding]:
    causes: dict[str, dict[Component | Source, Fault]] = {}
    for fault in faults:
        causes.setdefault(fault.key or fault.message, {}).setdefault(fault.at, fault)
    for key, places in causes.items():
        # The place where it does most harm speaks for the rest.
        first, *others = sorted(
            places.values(), key=lambda f: _SEVERITIES.index(f.severity or found.severity)
        )
        yield found(
            first.message + (f" ({len(places):,} places)" if others else ""),
            _source(first),
            hint=(did_you_mean(first.name, first.known) if first.name else None) or first.hint,
            related=[(_source(other), "also here") for other in others[:_MOST_RELATED]],
            key=key,
            severity=first.severity,
        )


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda f: (_SEVERITIES.index(f.severity), f.check, f.line or 0)))


def _source(fault: Fault) -> Source:
    return fault.at.source if isinstance(fault.at, Component) else fault.at
