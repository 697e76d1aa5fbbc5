"""One cause is one finding, however many pieces it touches."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, get_args

from hexwright.findings import Finding, Fix, Severity, Source
from hexwright.findings.checks import Check
from hexwright.findings.hints import did_you_mean
from hexwright.findings.merging import MOST_RELATED
from hexwright.findings.wording import fill_in
from hexwright.modules.index import ModuleParts, TraitUse, WrittenIn
from hexwright.modules.unsent_keys import find_idle_traits
from hexwright.vassal.components import Component
from hexwright.vassal.traits import Trait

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
    excuse: str | None  # why it does no harm


class Causes:
    """The places where one check has found a mistake, gathered by cause."""

    def __init__(self, check: Check, parts: ModuleParts | None = None) -> None:
        """With `parts`, a place may be a trait, and a mistake in one that never acts is only a note."""
        self._check, self._parts = check, parts
        self._places_by_cause: dict[str, dict[Component | Source, _PlaceReport]] = {}

    def add(
        self,
        wording: str,
        at: WrittenIn | Source | list[Component],
        /,
        *,
        hint: str | LazyHint | None = None,
        fix: Fix | None = None,
        severity: Severity | None = None,
        key: str | None = None,
        formerly: str | None = None,
        excuse: str | None = None,
        **facts: Any,
    ) -> None:
        """Note a mistake at one or more places. The arguments are those of calling the check.

        Mistakes with the same `key`, or else the same message, become one finding. That key or message makes
        the finding's fingerprint, so it must hold no count, no line and not the module's name.
        An `excuse` makes it a note, and tells why it does no harm.
        """
        severity = severity or self._check.severity
        if isinstance(at, TraitUse):
            if severity != "note":
                excuse = excuse or self._excuse_trait(at.trait)
            at = at.component
        report = _PlaceReport(wording, formerly, facts, hint, fix, "note" if excuse else severity, excuse)
        places = self._places_by_cause.setdefault(key or fill_in(formerly or wording, facts), {})
        for place in at if isinstance(at, list) else [at]:
            if places.setdefault(place, report).excuse and not excuse:
                places[place] = report

    def make_findings(self) -> Iterator[Finding]:
        """One for each cause, at the place where it does most harm."""
        for key, places in self._places_by_cause.items():
            yield self._make_finding(key, places)

    def _excuse_trait(self, trait: Trait) -> str | None:
        if self._parts and (key := find_idle_traits(self._parts).get(trait.type)):
            return f"nothing sends the trait's key command '{key}'"
        return None

    def _make_finding(self, key: str, places: dict[Component | Source, _PlaceReport]) -> Finding:
        """The finding for one cause, at its worst place, with the count of places and a few others."""
        first, *others = sorted(places, key=lambda place: rank_severity(places[place].severity))
        wording, formerly, facts, hint, fix, severity, excuse = places[first]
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
        # Where it does harm, the places where it does none must not keep it from being folded.
        weighty = [place for place in (first, *others) if severity == "note" or not places[place].excuse]
        finding = finding.model_copy(update={"places": tuple(map(_locate, weighty))})
        return excuse_finding(finding, excuse) if excuse else finding


def excuse_finding(finding: Finding, excuse: str) -> Finding:
    """The finding as a note that tells why it does no harm. Its fingerprint stays."""
    changes = {
        "severity": "note",
        "message": f"{finding.message}; this does no harm, as {excuse}",
        "facts": finding.facts | {"harmless": excuse},
    }
    return finding.model_copy(update=changes)


def suggest(name: str, known: Iterable[str]) -> LazyHint:
    """A hint at the known name that `name` may misspell."""
    return lambda: did_you_mean(name, known) if name else None


def rank_severity(severity: Severity) -> int:
    """A number by which the worst sorts first."""
    return _WORST_FIRST.index(severity)


def _locate(place: Component | Source) -> Source:
    return place.source if isinstance(place, Component) else place
