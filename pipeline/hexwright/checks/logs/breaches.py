"""The rules at the end of each phase of a log. A breach that lasts is reported once, where it began."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hexwright.checks.logs.reporting import add_moment
from hexwright.checks.positions import PositionChecker
from hexwright.findings import Finding, Report, Skipped, digest
from hexwright.model.scenarios import Scenario
from hexwright.resolve.logged_phases import LoggedPhase, LogMoment
from hexwright.resolve.saved_game import PositionReader

# These describe the log as a whole, or the rules themselves.
_OF_NO_MOMENT = ("foreign-piece", "victory-standing", "unjudged-rule")


@dataclass(eq=False)
class _LastingBreach:
    finding: Finding  # as it first was
    latest: Finding
    since: LogMoment


def follow_breaches(
    positions: PositionReader, checker: PositionChecker, phases: Sequence[LoggedPhase], at_end: Report
) -> Report:
    """`at_end`, with the moment at which each breach began, and a warning of each that was mended."""
    follower = _BreachFollower(checker)
    for phase in phases[:-1]:
        assert phase.closed_by is not None
        follower.end_phase(positions.read_position(phase.make_end()), phase.find_moment(phase.closed_by))

    standing = [finding for finding in at_end.findings if finding.check not in _OF_NO_MOMENT]
    older = _pair(standing, follower.open)
    findings = []
    for finding in at_end.findings:
        if finding in older:
            findings.append(add_moment(finding, older[finding].since, "since the end of a phase: "))
        elif finding.check in _OF_NO_MOMENT:
            findings.append(finding)
        else:
            findings.append(add_moment(finding, _find_last_moment(phases), "at the end of the log: "))
    taken = {finding.fingerprint for finding in findings}
    for breach in follower.all:
        if breach not in older.values():
            finding = add_moment(breach.finding, breach.since, "at the end of a phase: ")
            if finding.severity == "error":
                finding = finding.model_copy(update={"severity": "warning"})
            # A baseline of the last position must still match that position's finding.
            if finding.fingerprint in taken:
                fingerprint = digest(finding.fingerprint, str(breach.since.step))
                finding = finding.model_copy(update={"fingerprint": fingerprint})
            findings.append(finding)
    skipped = {(skip.check, skip.file, skip.line) for skip in at_end.skipped}
    more = [skip for key, skip in follower.skipped.items() if key not in skipped]
    return at_end.model_copy(update={"findings": tuple(findings), "skipped": (*at_end.skipped, *more)})


def _find_last_moment(phases: Sequence[LoggedPhase]) -> LogMoment:
    last = phases[-1]
    for phase in reversed(phases):
        if steps := list(phase.players):
            return phase.find_moment(steps[-1])._replace(turn=last.turn, phase=last.name)
    return LogMoment(0, last.turn, last.name, None)


class _BreachFollower:
    def __init__(self, checker: PositionChecker) -> None:
        self._checker = checker
        self.all: list[_LastingBreach] = []
        self.open: list[_LastingBreach] = []
        self.skipped: dict[tuple[str, str, int | None], Skipped] = {}

    def end_phase(self, position: Scenario, moment: LogMoment) -> None:
        findings = self._find_breaches(position)
        older = _pair(findings, self.open)
        gone = [breach for breach in self.open if breach not in older.values()]
        self.open = self._keep_unmended(gone, position)
        for finding in findings:
            if finding not in older:
                older[finding] = _LastingBreach(finding, finding, moment)
                self.all.append(older[finding])
            older[finding].latest = finding
            self.open.append(older[finding])

    def _keep_unmended(self, gone: list[_LastingBreach], position: Scenario) -> list[_LastingBreach]:
        """The breaches that are gone only because their rule is for another phase."""
        kept: list[_LastingBreach] = []
        for phase in dict.fromkeys(breach.since.phase for breach in gone):
            if phase != position.phase:
                findings = self._find_breaches(replace(position, phase=phase))
                kept += _pair(findings, [breach for breach in gone if breach.since.phase == phase]).values()
        return kept

    def _find_breaches(self, position: Scenario) -> list[Finding]:
        report = self._checker.check(position)
        for skip in report.skipped:
            self.skipped.setdefault((skip.check, skip.file, skip.line), skip)
        return [finding for finding in report.findings if finding.check not in _OF_NO_MOMENT]


def _pair(findings: Sequence[Finding], breaches: Iterable[_LastingBreach]) -> dict[Finding, _LastingBreach]:
    """Each finding that is an earlier breach still standing, with that breach. Its unit may have moved."""
    pairs, unpaired = {}, list(breaches)
    for identify in (_identify_exactly, _identify_loosely):
        waiting: dict[object, list[_LastingBreach]] = {}
        for breach in unpaired:
            waiting.setdefault(identify(breach.latest), []).append(breach)
        for finding in findings:
            if finding not in pairs and (same := waiting.get(identify(finding))):
                pairs[finding] = same.pop(0)
        unpaired = [breach for same in waiting.values() for breach in same]
    return pairs


def _identify_exactly(finding: Finding) -> object:
    return finding.fingerprint


def _identify_loosely(finding: Finding) -> object:
    """What a breach of a rule by a piece is known by, wherever the piece stands."""
    name, _in, _hex = str(finding.facts.get("subject", "")).rpartition(" in ")
    return (finding.check, finding.facts.get("rule"), name) if name else finding.fingerprint
