"""A check is a decorated generator. This finds them all, and runs those that fit a subject."""

import functools
import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from hexwright.findings import CHECKS, Check, Finding, Report, Severity, Skipped, define_check

Subject = TypeVar("Subject")
Runner = Callable[[Subject, Check], Iterable[Finding]]

_RUNNERS: dict[type, list[tuple[Check, Runner[Any]]]] = defaultdict(list)


class Skip(Exception):
    """Raised by a check that cannot run, with the reason. What it has yielded so far is kept."""


def check(subject: type[Subject], id: str, severity: Severity) -> Callable[[Runner[Subject]], Check]:
    """Register a generator as the check `id`. Its docstring is what `hexwright explain` prints."""

    def register(runner: Runner[Subject]) -> Check:
        defined = define_check(id, severity, runner.__doc__ or "")
        _RUNNERS[subject].append((defined, runner))
        return defined

    return register


def also_checks(subject: type[Subject], defined: Check) -> Callable[[Runner[Subject]], None]:
    """Register a generator for a check that is defined elsewhere, where one id covers two kinds of input."""
    return lambda runner: _RUNNERS[subject].append((defined, runner))


def run_checks(subject: object, package: str, file: str) -> Report:
    """Run the checks in `hexwright.checks.<package>` that take this type of subject."""
    _import_all(f"hexwright.checks.{package}")
    findings: list[Finding] = []
    skipped = []
    for defined, runner in sorted(_RUNNERS[type(subject)], key=lambda pair: pair[0].id):
        try:
            findings.extend(runner(subject, defined))
        except Skip as reason:
            skipped.append(Skipped(check=defined.id, file=file, reason=str(reason)))
    return Report(findings=tuple(findings), skipped=tuple(skipped))


def all_checks() -> dict[str, Check]:
    """Every check, with those that readers and exporters define beside the code that raises them."""
    _import_all("hexwright")
    return dict(sorted(CHECKS.items()))


@functools.cache
def _import_all(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
