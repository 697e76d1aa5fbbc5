"""The lines of a set-up list, without its remarks and its Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, LiteralString, NamedTuple

from hexwright.findings import Finding, Source, Span
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import remove_invisible
from hexwright.limits import PIECES, ROWS


@check("unread-line", "error", Input.SETUP)
def unread_line() -> None:
    """A line of a set-up list is not understood.

    A line is a heading such as `Turn 2:`, or a place, a colon and units. Begin a remark with `#`. Nothing
    is skipped, since it might place a unit. In Markdown, a `#` heading such as `Withdrawals` that is no turn,
    side or place is a warning, since the units below it are set up as any others.

    Example:
        == game.yaml
        scenarios: {Opening: setup.txt}
        == setup.txt
      - The Blue player sets up first.
      + # The Blue player sets up first.
        0202: Guards, Rifles
    """


# A message quotes no more of a list than this.
LONGEST_QUOTE = 60
# No printed line comes near this, and the reader is slow on far longer ones.
_LONGEST_LINE = 10_000
_TAB_STOP = 8
_BULLET = re.compile(r"[-*•·–]\s+")
# Each of these may bring one more piece.
_ITEM_MARKS = (",", ";", " and ", " & ", " + ")
_OPENING_BRACKETS = {")": "(", "]": "["}


class ListLine(NamedTuple):
    """A line without its bullet and emphasis, with any lines that it runs on into."""

    text: str
    at: Source
    span: Span | None  # a line of a document has none
    indent: int
    heading_level: int  # how many # begin a heading in Markdown; 0 for any other line
    has_own_turn: bool = False  # as in "A enters on Turn 3", whose turn is not that of the next line


def split_lines(content: str, file: str) -> list[ListLine]:
    """The lines that say something. Raises FindingError if the list is too large to read."""
    ROWS.enforce(content.count("\n"), Source(file))
    PIECES.enforce(sum(map(content.count, _ITEM_MARKS)), Source(file))
    return join_run_on_lines(_list_plain_lines(content, file))


def join_run_on_lines(parts: Iterable[ListLine]) -> list[ListLine]:
    lines: list[ListLine] = []
    for line in parts:
        if lines and _runs_on(lines[-1], line):
            lines[-1] = _join_lines(lines[-1], line)
        else:
            lines.append(line)
    return lines


def _list_plain_lines(content: str, file: str) -> Iterator[ListLine]:
    """Each line that is no remark or markup, without its bullet and emphasis. A bullet counts as indent."""
    is_markdown = file.lower().endswith(".md")
    for number, written in enumerate(content.split("\n"), 1):
        shown = remove_invisible(written).expandtabs(_TAB_STOP)
        text = " ".join(shown.replace("**", "").replace("：", ":").split())
        is_remark = text.startswith("#") and not is_markdown
        if is_remark or _is_markup(text):
            continue
        indent = _measure_indent(shown)
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
            indent += 1
        span = Span(number, _measure_indent(written) + 1, number, len(written.rstrip()) + 1)
        level = len(text) - len(text.lstrip("#"))
        yield ListLine(text.lstrip("# "), Source(file, number), span, indent, level)


def _measure_indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _is_markup(text: str) -> bool:
    """Whether a line is blank, a rule, a code fence or an HTML comment."""
    is_comment = text.startswith("<!--") and text.endswith("-->")
    return not text.strip("-=_*#") or text.startswith("```") or is_comment


def _runs_on(line: ListLine, following: ListLine) -> bool:
    """Whether a line stops at a comma or inside brackets, and the next one begins nothing new."""
    if line.heading_level or len(line.text) >= _LONGEST_LINE:
        return False
    if following.heading_level or ":" in following.text:
        return False
    return line.text.endswith((",", ";")) or line.text.count("(") > line.text.count(")")


def _join_lines(line: ListLine, following: ListLine) -> ListLine:
    span = line.span
    if span and following.span:
        span = span._replace(end_line=following.span.end_line, end_column=following.span.end_column)
    return line._replace(text=f"{line.text} {following.text}", span=span)


def find_flaw(line: ListLine) -> Finding | None:
    """Why a line cannot be taken apart, if it cannot."""
    if len(line.text) > _LONGEST_LINE:
        return describe_unread(
            line, "'{text}' is not understood: it has more than {limit:,} characters", limit=_LONGEST_LINE
        )
    opened: list[str] = []
    for bracket in re.findall(r"[][()]", line.text):
        if bracket not in _OPENING_BRACKETS:
            opened.append(bracket)
        elif not opened or opened.pop() != _OPENING_BRACKETS[bracket]:
            return describe_unread(
                line, "'{text}' is not understood: its brackets do not match at '{bracket}'", bracket=bracket
            )
    if opened:
        return describe_unread(
            line, "'{text}' is not understood: a '{bracket}' is not closed", bracket=opened[-1]
        )
    return None


def describe_unread(line: ListLine, wording: LiteralString, **facts: Any) -> Finding:
    """An `unread-line` about all of a line. Its beginning is the fact `text`."""
    hint = "write `place: unit, unit`, or begin a remark with #"
    at = line.at._replace(span=line.span)
    return unread_line(wording, at, hint=hint, text=line.text[:LONGEST_QUOTE], **facts)
