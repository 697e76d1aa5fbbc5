"""What every stage reports: a finding, the check that it belongs to, and where it was seen."""

import hashlib
import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

Severity = Literal["error", "warning", "note"]


class Source(NamedTuple):
    """A place in a file. `file` has forward slashes, and is relative to the folder being checked."""

    file: str
    line: int | None = None
    where: str | None = None

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        return f"{self.file}{line} ({self.where})" if self.where else f"{self.file}{line}"


class Related(BaseModel):
    """Another place that takes part in a finding."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    file: str
    line: int | None
    where: str | None
    message: str


class Finding(BaseModel):
    """One thing that is wrong, or worth a look."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    check: str = Field(description="The check's id; `hexwright explain` describes it.")
    severity: Severity
    message: str
    file: str
    line: int | None
    where: str | None = Field(description="A page, a sheet and cell, an archive entry or an editor path.")
    hint: str | None
    related: tuple[Related, ...]
    fingerprint: str = Field(description="Stays the same when lines move.")
    waived: str | None = Field(description="Why it is accepted. A waived finding never fails a run.")
    # (map, label) pairs for the HTML report to mark.
    hexes: SkipJsonSchema[tuple[tuple[str, str], ...]] = Field(default=(), exclude=True, repr=False)


class Skipped(BaseModel):
    """A check that could not run."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    check: str
    file: str
    reason: str


class Report(BaseModel):
    """All that one run found, and what it could not look at."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    format: Literal[1] = 1
    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    def fails(self, strict: bool = False) -> bool:
        """Whether an error (with `strict`, or a warning) stands unwaived."""
        failing = ("error", "warning") if strict else ("error",)
        return any(f.severity in failing and f.waived is None for f in self.findings)


@dataclass(frozen=True)
class Check:
    """A kind of finding. Call it to make one."""

    id: str
    severity: Severity
    summary: str
    rationale: str
    waivable: bool

    def __call__(
        self,
        message: str,
        at: Source,
        *,
        hint: str | None = None,
        related: Iterable[tuple[Source, str]] = (),
        key: str | None = None,
        severity: Severity | None = None,
        hexes: Iterable[tuple[str, str]] = (),
    ) -> Finding:
        """`key` identifies the finding where its message holds line numbers or counts that may drift."""
        return Finding(
            check=self.id,
            severity=severity or self.severity,
            message=message,
            file=at.file,
            line=at.line,
            where=at.where,
            hint=hint,
            related=tuple(Related(file=s.file, line=s.line, where=s.where, message=m) for s, m in related),
            # A keyed finding survives its file being renamed, as modules are with each version.
            fingerprint=digest(self.id, key) if key else digest(self.id, at.file, message),
            waived=None,
            hexes=tuple(hexes),
        )


CHECKS: dict[str, Check] = {}


def define_check(id: str, severity: Severity, text: str, *, waivable: bool = True) -> Check:
    """Register a check. `text` is a one-line summary, a blank line, then why it matters and what to do."""
    if id in CHECKS:
        raise ValueError(f"the check {id} is defined twice")
    summary, _, rationale = inspect.cleandoc(text).partition("\n\n")
    CHECKS[id] = Check(id, severity, summary, rationale, waivable)
    return CHECKS[id]


class FindingError(Exception):
    """Input so broken that reading it cannot go on."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(f"{Source(finding.file, finding.line, finding.where)}: {finding.message}")
        self.finding = finding


class CallError(ValueError):
    """A wrong call, as opposed to a mistake in a file."""


MALFORMED_FILE = define_check(
    "malformed-file",
    "error",
    """A file cannot be read as what it should be.

    It is damaged, has a syntax error, or is of another kind than its name says. Nothing in it is checked
    until it is mended.""",
    waivable=False,
)


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:16]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` most likely misspells."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = max(1, min(3, (len(word) + 1) // 3))
    match = process.extractOne(
        word, list(known), scorer=OSA.distance, processor=str.casefold, score_cutoff=slips
    )
    return match[0] if match else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """A hint that names the nearest known name, or all of them where they are few."""
    names = list(known)
    if match := nearest(word, names):
        return f"did you mean '{match}'?"
    return f"known: {', '.join(names)}" if 0 < len(names) <= 12 else None
