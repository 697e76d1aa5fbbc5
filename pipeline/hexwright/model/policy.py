"""What a team has decided about its findings."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.findings import Source


class Waiver(NamedTuple):
    """Accepts the findings of one check that fit all that it gives."""

    check: str
    reason: str
    file: str | None
    match: str | None
    fingerprint: str | None
    at: Source


class Policy(NamedTuple):
    waivers: tuple[Waiver, ...] = ()
    baseline: frozenset[str] | None = None  # the fingerprints in it, if there is one
    severities: Mapping[str, str] = {}  # by check: a severity, or "off"
    # Each check that game.yaml waives or gives a severity, and where.
    checks_named: tuple[tuple[str, Source], ...] = ()

    def with_severities(self, severities: Mapping[str, str]) -> "Policy":
        return self._replace(severities={**self.severities, **severities})
