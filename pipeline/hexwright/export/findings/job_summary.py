"""The page that GitHub shows for a job, in Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.findings.text import escape_controls

# GitHub drops a summary of more than 1 MiB.
_MOST_BYTES = 900_000
_BACKTICKS = re.compile("`+")


class SummaryPart(NamedTuple):
    heading: str  # our own words, since it is read as Markdown
    lines: Sequence[str]


def format_job_summary(parts: Sequence[SummaryPart]) -> str:
    room = _MOST_BYTES // len(parts)
    return "".join(f"### {part.heading}\n\n{_quote(_shorten(part.lines, room))}\n\n" for part in parts)


def _shorten(lines: Sequence[str], room: int) -> str:
    kept: list[str] = []
    for line in map(escape_controls, lines):
        encoded = line.encode("utf-8", "replace")
        room -= len(encoded) + 1
        if room < 0:
            kept.append(f"... and {len(lines) - len(kept):,} more lines")
            break
        kept.append(encoded.decode())
    return "\n".join(kept)


def _quote(text: str) -> str:
    """The text as a block of code, with a fence that nothing in it can close."""
    longest = max(map(len, _BACKTICKS.findall(text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}text\n{text}\n{fence}"
