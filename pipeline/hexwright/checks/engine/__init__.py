"""Findings from a run of the real engine."""

from hexwright.checks.registry import run_checks
from hexwright.findings import Report
from hexwright.vassal.engine.events import EngineRun


def check_run(run: EngineRun) -> Report:
    return run_checks(run, "engine", run.file)
