"""One cause is one finding, however many pieces it touches."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, get_args

from hexwright.findings import Finding, Fix, Severity, Source
from hexwright.findings.checks import Check
from hexwright.findings.hints import did_you_mean
from hexwright.findings.merging import MOST_RELATED
from hexwright.findings.wording import fill_in
from hexwright.vassal.components import Component

# A hint that is slow to find is given as a function, which is called once for the finding.
LazyHint = Callable[[], str | None]
_PLACE_COUNT = " ({places:,} places)"
_WORST_FIRST: tuple[Severity, ...] = get_args(Severity)


class _PlaceReport(NamedTuple):
    """What a check said of one place."""

    wording: str
    formerly: str | None  # the wording as first released, from which the fingerprint is made
    facts: dict[str, Any]
    hint: str | LazyHint | None
    fix: Fix | None
    severity: Severity


class Causes:
    """The places where one check has found a mistake, gathered by cause."""

    def __init__(self, check: Check) -> None:
        self._check = check
        self._places_by_cause: dict[str, dict[Component | Source, _PlaceReport]] = {}

    def add(
        self,
        wording: str,
        at: Component | Source | list[Component],
        /,
        *,
        hint: str | LazyHint | None = None,
        fix: Fix | None = None,
        severity: Severity | None = None,
        key: str | None = None,
        formerly: str | None = None,
        **facts: Any,
    ) -> None:
        """Note a mistake at one or more places. The arguments are those of calling the check.

        Mistakes with the same `key`, or else the same message, become one finding. That key or message makes
        the finding's fingerprint, so it must hold no count, no line and not the module's name.
        """
        report = _PlaceReport(wording, formerly, facts, hint, fix, severity or self._check.severity)
        places = self._places_by_cause.setdefault(key or fill_in(formerly or wording, facts), {})
        for place in at if isinstance(at, list) else [at]:
            places.setdefault(place, report)

    def make_findings(self) -> Iterator[Finding]:
        """One for each cause, at the place where it does most harm."""
        for key, places in self._places_by_cause.items():
            yield self._make_finding(key, places)

    def _make_finding(self, key: str, places: dict[Component | Source, _PlaceReport]) -> Finding:
        """The finding for one cause, at its worst place, with the count of places and a few others."""
        first, *others = sorted(places, key=lambda place: rank_severity(places[place].severity))
        wording, formerly, facts, hint, fix, severity = places[first]
        if others:
            wording += _PLACE_COUNT
            formerly = formerly and formerly + _PLACE_COUNT
        finding = self._check(
            wording,
            _locate(first),
            hint=hint() if callable(hint) else hint,
            fix=fix,
            related=[(_locate(other), "also here") for other in others[:MOST_RELATED]],
            severity=severity,
            key=key,
            formerly=formerly,
            places=len(places),
            **facts,
        )
        return finding.model_copy(update={"places": tuple(map(_locate, [first, *others]))})


def suggest(name: str, known: Iterable[str]) -> LazyHint:
    """A hint at the known name that `name` may misspell."""
    return lambda: did_you_mean(name, known) if name else None


def rank_severity(severity: Severity) -> int:
    """A number by which the worst sorts first."""
    return _WORST_FIRST.index(severity)


def _locate(place: Component | Source) -> Source:
    return place.source if isinstance(place, Component) else place
