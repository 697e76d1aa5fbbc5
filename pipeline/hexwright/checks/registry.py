"""Finding all the checks, and running those that fit a subject."""

import functools
import importlib
import pkgutil
from collections.abc import Container

from hexwright.findings import Finding, Report, Skipped
from hexwright.findings.checks import CHECKS, Check, RoutineSkip, Skip


def run_checks(subject: object, package: str, file: str, only: Container[str] = CHECKS) -> Report:
    """What the checks in `hexwright.checks.<package>` find in the subject, if they take its type.

    `only` has the ids of those to run.
    """
    _import_all(f"hexwright.checks.{package}")
    findings: list[Finding] = []
    skipped = []
    for id, defined in sorted(CHECKS.items()):
        for subject_type, finder in defined.finders:
            if subject_type is not type(subject) or id not in only:
                continue
            try:
                findings.extend(finder(subject, defined))
            except Skip as reason:
                is_routine = isinstance(reason, RoutineSkip)
                skipped.append(Skipped(check=id, file=file, reason=str(reason), is_routine=is_routine))
    return Report(findings=tuple(findings), skipped=tuple(skipped))


def all_checks() -> dict[str, Check]:
    """Every check, with those that readers and exporters define beside the code that raises them."""
    _import_all("hexwright")
    return dict(sorted(CHECKS.items()))


@functools.cache
def _import_all(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
