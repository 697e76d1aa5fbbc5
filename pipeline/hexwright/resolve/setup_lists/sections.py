"""The headings of a Markdown list that are no turn, side or place, such as `# Withdrawals`.

Units below one are placed all the same, so the maker is warned. Only the list's title is passed over.
"""

import re
from collections.abc import Sequence

from hexwright.findings import Finding
from hexwright.resolve.setup_lists.lines import LONGEST_QUOTE, ListLine, unread_line

# Words that say that units are not simply put on the map.
_PROVISO = re.compile(
    r"""\b(?: option(?:al|s)? | variants? | alternat\w+ | conditional | if | what[- ]if
            | withdr[ae]w\w* | remov\w+ | exit\w* | leav\w+ | eliminated | not | replacements? | later )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def has_proviso(text: str) -> bool:
    return bool(_PROVISO.search(text))


def describe_unheeded(line: ListLine) -> Finding:
    return unread_line(
        "'{text}' is not understood, and the units below it are placed as any others",
        line.at._replace(span=line.span),
        hint="take out units that are not to be set up; if it is only a remark, write it as <!-- ... -->",
        severity="warning",
        text=line.text[:LONGEST_QUOTE],
    )


class UnknownSections:
    """The unknown headings that the present line stands under, and that have not been reported."""

    def __init__(self, lines: Sequence[ListLine]) -> None:
        self._title = _find_title(lines)
        self._open: list[ListLine] = []

    def close_before(self, heading: ListLine) -> None:
        """End the sections that a new heading ends: those of its own level or a deeper one."""
        self._open = [earlier for earlier in self._open if earlier.heading_level < heading.heading_level]

    def open(self, heading: ListLine) -> None:
        if heading is not self._title:
            self._open.append(heading)

    def describe_open(self) -> list[Finding]:
        """A finding for each, now that units stand under it. Each is given once."""
        findings = list(map(describe_unheeded, self._open))
        self._open = []
        return findings


def _find_title(lines: Sequence[ListLine]) -> ListLine | None:
    """The first line, if it is a heading that could be the name of a scenario."""
    first = next(iter(lines), None)
    if first and first.heading_level and not has_proviso(first.text):
        return first
    return None
