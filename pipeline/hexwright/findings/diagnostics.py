"""What has been found wrong while sources are read, and what was left out because of it."""

from dataclasses import dataclass, field

from hexwright.findings import Finding
from hexwright.findings.checks import CHECKS

# The keys that lead to a value in game.yaml.
KeyPath = tuple[str | int, ...]


@dataclass
class Diagnostics:
    """The one record of whether all was read, so that one cause is not reported by all that refers to it."""

    findings: list[Finding] = field(default_factory=list)
    left_out: set[KeyPath] = field(default_factory=set)

    def report(self, finding: Finding) -> None:
        self.findings.append(finding)

    def leave_out(self, *path: str | int) -> None:
        """Note that the value at this key, or part of a file that it names, could not be used."""
        self.left_out.add(path)

    def is_incomplete(self, *path: str) -> bool:
        """Whether anything at, in or around this key was left out."""
        return any(lost[: len(path)] == path[: len(lost)] for lost in self.left_out)

    def lacks_names(self, key: str) -> bool:
        """Whether a whole entry under this key was left out, so that an unknown name may be its."""
        return any(lost[0] == key and len(lost) <= 2 for lost in self.left_out)

    def is_all_read(self) -> bool:
        """Whether every file was read to its end. A finding that cannot be waived says that one was not."""
        return all(CHECKS[finding.check].waivable for finding in self.findings)
