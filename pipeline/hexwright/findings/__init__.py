"""What every stage reports: a finding, and where it was seen."""

import enum
import hashlib
import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

Severity = Literal["error", "warning", "note"]
Fact = str | bool | int | float | tuple[str | int | float, ...] | None


class Span(NamedTuple):
    """Some characters of a text file. All count from 1, and `end_column` is the first that is left out."""

    line: int
    column: int
    end_line: int
    end_column: int


class Source(NamedTuple):
    """A place in a file. `file` has forward slashes, and is relative to the folder being checked."""

    file: str
    line: int | None = None
    where: str | None = None
    span: Span | None = None

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        return f"{self.file}{line} ({self.where})" if self.where else f"{self.file}{line}"


class FaultyShape(NamedTuple):
    """A shape as the sources give it, for the HTML report to draw though the game has left it out."""

    map: str
    name: str
    corners: tuple[tuple[float, float], ...]  # in pixels; a point has one


class Subkind(enum.Enum):
    """Tells apart the findings of one check that have the same facts, so that no code goes by a wording."""

    OFF_GRID = enum.auto()  # a hex that is near no known name, on a map with a grid
    NO_COLUMN = enum.auto()  # a table lacks a whole column
    NO_PLACE = enum.auto()  # a row of a set-up gives its unit no place


class ReportModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Related(ReportModel):
    """Another place that takes part in a finding."""

    file: str
    line: int | None
    where: str | None
    message: str


class FindingSpan(ReportModel):
    """The characters that a finding is about. All count from 1; `end_column` is the first left out."""

    line: int
    column: int
    end_line: int
    end_column: int


class Fix(ReportModel):
    """A change that would mend a finding."""

    description: str
    replacement: str | None = Field(default=None, description="The text to put in place of the span.")


class Finding(ReportModel):
    """One thing that is wrong, or worth a look."""

    check: str = Field(description="The check's id; `hexwright explain` describes it.")
    severity: Severity
    message: str
    file: str
    line: int | None
    where: str | None = Field(description="A page, a sheet and cell, an archive entry or an editor path.")
    hint: str | None
    related: tuple[Related, ...]
    fingerprint: str = Field(description="Stays the same when lines move, and when the message is reworded.")
    waived: str | None = Field(description="Why it is accepted. A waived finding never fails a run.")
    facts: dict[str, Fact] = Field(default={}, description="The names and figures of the message, by name.")
    span: FindingSpan | None = None
    fix: Fix | None = None
    # (map, label) pairs for the HTML report to mark.
    hexes: SkipJsonSchema[tuple[tuple[str, str], ...]] = Field(default=(), exclude=True, repr=False)
    shapes: SkipJsonSchema[tuple[FaultyShape, ...]] = Field(default=(), exclude=True, repr=False)
    subkind: SkipJsonSchema[Subkind | None] = Field(default=None, exclude=True, repr=False)
    # The message as it was first released, if it has been reworded since. A waiver may quote either.
    former_message: SkipJsonSchema[str | None] = Field(default=None, exclude=True, repr=False)
    # What its fingerprint was made from, if not its message; and all its places, where a check gathers them.
    key: SkipJsonSchema[str | None] = Field(default=None, exclude=True, repr=False)
    places: SkipJsonSchema[tuple[Source, ...]] = Field(default=(), exclude=True, repr=False)
    # The findings that it stands for. Baselines list those, and it is waived when they all are.
    merged: SkipJsonSchema[tuple["Finding", ...]] = Field(default=(), exclude=True, repr=False)
    # Harmless findings that it only mentions. A waiver of one of them is not stale.
    folded: SkipJsonSchema[tuple["Finding", ...]] = Field(default=(), exclude=True, repr=False)

    def __hash__(self) -> int:
        return hash((self.fingerprint, self.file, self.line))


class Skipped(ReportModel):
    """A check that could not run."""

    check: str
    file: str
    reason: str
    line: int | None = Field(default=None, description="Of the rule, if it is one that was not judged.")
    # Whether it would be so on every run with nothing to mend, or a finding says it. Text leaves those out.
    is_routine: SkipJsonSchema[bool] = Field(default=False, exclude=True, repr=False)


class RuleSummary(ReportModel):
    """How many subjects a rule was tried on. Each counts once for each scenario and set of layers."""

    rule: str
    file: str
    line: int | None
    subject: str = Field(description="Its `for`.")
    judged: int = Field(description="Those that met it or broke it.")
    excepted: int = Field(description="Those that its `when` or its `unless` left out.")
    unjudged: int = Field(description="Those for which it could not be worked out.")


class TableSummary(ReportModel):
    """What was read from a table or a printed list, and how."""

    file: str
    sheet: str | None = Field(default=None, description="Of a workbook.")
    contents: str = Field(description="What its rows were read as, such as units.")
    rows: int
    separator: str | None = None
    header: int | None = Field(default=None, description="The line of its header.")
    columns: dict[str, tuple[str, ...]] = Field(
        default={},
        description="Each of Hexwright's columns that it gave, with the headings that it came from.",
    )
    properties: tuple[str, ...] = Field(default=(), description="The columns that became properties.")
    left_out: tuple[int, ...] = Field(
        default=(), description="The lines that hold something and gave no row."
    )


class Report(ReportModel):
    """All that one run found, and what it could not look at."""

    format: Literal[1] = 1
    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    tables: tuple[TableSummary, ...] = ()
    rules: tuple[RuleSummary, ...] = ()

    @classmethod
    def joined(cls, reports: "Iterable[Report]") -> "Report":
        """One report with all that these hold, in order."""
        findings: list[Finding] = []
        skipped: list[Skipped] = []
        tables: list[TableSummary] = []
        rules: list[RuleSummary] = []
        for report in reports:
            findings += report.findings
            skipped += report.skipped
            tables += report.tables
            rules += report.rules
        return cls(findings=tuple(findings), skipped=tuple(skipped), tables=tuple(tables), rules=tuple(rules))

    def moved_under(self, root: Path, elsewhere: Mapping[str, str] | None = None) -> "Report":
        """The report with `root` before each file name. `elsewhere` has the paths of files outside it."""

        def moved(file: str) -> str:
            return (elsewhere or {}).get(file) or posixpath.normpath((root / file).as_posix())

        findings = []
        for finding in self.findings:
            related = tuple(each.model_copy(update={"file": moved(each.file)}) for each in finding.related)
            findings.append(finding.model_copy(update={"file": moved(finding.file), "related": related}))
        skipped = tuple(each.model_copy(update={"file": moved(each.file)}) for each in self.skipped)
        tables = tuple(each.model_copy(update={"file": moved(each.file)}) for each in self.tables)
        rules = tuple(each.model_copy(update={"file": moved(each.file)}) for each in self.rules)
        return Report(findings=tuple(findings), skipped=skipped, tables=tables, rules=rules)

    def fails(self, strict: bool = False) -> bool:
        """Whether an error (with `strict`, or a warning) stands unwaived."""
        failing = ("error", "warning") if strict else ("error",)
        return any(finding.severity in failing and finding.waived is None for finding in self.findings)


class FindingError(Exception):
    """Input so broken that reading it cannot go on. `findings` has any others that were met besides."""

    def __init__(self, finding: Finding, *others: Finding) -> None:
        super().__init__(f"{Source(finding.file, finding.line, finding.where)}: {finding.message}")
        self.finding = finding
        self.findings = (finding, *others)


class GameError(Exception):
    """A game has errors. `findings` holds all that was found, warnings and notes too."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings
        first, *others = self.errors
        more = f" (and {len(others)} more)" if others else ""
        super().__init__(f"{FindingError(first)}{more}")

    @property
    def errors(self) -> list[Finding]:
        """The errors that are not waived."""
        return [
            finding for finding in self.findings if finding.severity == "error" and finding.waived is None
        ]


class CallError(ValueError):
    """A wrong call, as opposed to a mistake in a file."""


def digest(*parts: str) -> str:
    """Sixteen hexadecimal digits that stand for these texts, in every release."""
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:16]
