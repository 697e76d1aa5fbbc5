"""Following a log: its moves, its reinforcements, and the rules at the end of each phase."""

from hexwright.checks.logs.arrivals import find_early_arrivals
from hexwright.checks.logs.breaches import follow_breaches
from hexwright.checks.logs.moves import find_illegal_moves
from hexwright.checks.positions import PositionChecker
from hexwright.findings import Report
from hexwright.resolve.logged_phases import split_into_phases
from hexwright.resolve.saved_game import PositionReader
from hexwright.vassal.logs import PlayedLog


def check_log(positions: PositionReader, checker: PositionChecker, log: PlayedLog, at_end: Report) -> Report:
    """All that is wrong in a log. `at_end` has what is wrong with its last position, taken as a save."""
    phases = split_into_phases(positions, log)
    reports = [
        find_illegal_moves(positions, phases),
        find_early_arrivals(positions, phases),
        follow_breaches(positions, checker, phases, at_end),
    ]
    report = Report.joined(reports)
    # What belongs to no step, such as the victory points, comes last.
    after_all = len(log.steps) + 1
    findings = sorted(report.findings, key=lambda finding: int(str(finding.facts.get("step", after_all))))
    return report.model_copy(update={"findings": tuple(findings)})
