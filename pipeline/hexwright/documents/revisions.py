"""The dated revisions of a document."""

import datetime
import re
from collections.abc import Iterator, Sequence

from hexwright.documents.wording import MONTH, SHORT_LINE
from hexwright.formats.words import MONTHS, find_month
from hexwright.model.document import Block, Revision

_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_YEAR_FIRST = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}"
_YEAR_LAST = r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{4}|[0-9]{2})"
_WITH_MONTH_NAME = rf"(?:{_DAY}[ -])?{MONTH}\.?,?[ -](?:{_DAY},? )?[0-9]{{4}}"
_DATE = rf"(?P<date>{_YEAR_FIRST}|{_YEAR_LAST}|{_WITH_MONTH_NAME})\b"

_VERSION_WORD = r"(?:(?:version|ver\.?|v\.?|rev(?:ision|\.)?) ?)?"
_VERSION = r"[0-9]+(?:\.[0-9]+)*[a-z]?"
_DIVIDER = r"[-–—:,|() ]+"
# "v1.2 (12 May 2031): Added wells", or with the version after the date, or with none.
_ENTRY = re.compile(
    rf"(?:{_VERSION_WORD}(?P<version_before>{_VERSION}){_DIVIDER})??"
    rf"{_DATE}"
    rf"(?:{_DIVIDER}(?=v){_VERSION_WORD}(?P<version_after>{_VERSION}))?"
    r"[-–—:,|). ]*(?P<text>.*)",
    re.I,
)
_STAMP = re.compile(rf"(?:last )?(?:updated|revised)(?: on)?:? {_DATE}[-–—:,. ]*(?P<text>.*)", re.I)
_HISTORY_HEADING = re.compile(
    r"\b(?:(?:revision|version|change|document|update) ?(?:history|log)|revisions)\b"
    r"|^(?:changes|updates|history):?$",
    re.I,
)
# A longer line that speaks of revisions may be a sentence that is wrapped before a date.
_LONGEST_HEADING_LINE = 29
_MOST_BLOCKS_IN_ENTRY = 199
_YEAR_DIGITS = 4


def find_revisions(blocks: Sequence[Block]) -> Iterator[Revision]:
    """Dated entries under a heading such as "Revision History", and stamps such as "Updated 3 May 2020"."""
    in_history = False
    for index, block in enumerate(blocks):
        if in_history and (entry := _ENTRY.fullmatch(block.text)):
            version = entry["version_before"] or entry["version_after"]
            yield _make_revision(block, entry["date"], version, _gather_text(blocks, index, entry["text"]))
        elif stamp := _STAMP.fullmatch(block.text):
            yield _make_revision(block, stamp["date"], None, stamp["text"])
        elif _opens_history(block):
            in_history = True
        elif in_history and block.kind == "heading":
            # What looks like a heading under a date is that entry's text.
            in_history = _is_only_date(blocks[index - 1].text)


def _opens_history(block: Block) -> bool:
    is_short_line = len(block.text) < SHORT_LINE and block.kind != "contents"
    return is_short_line and bool(_HISTORY_HEADING.search(block.text))


def opens_revision(text: str, above: str) -> bool:
    """Whether a line is a dated entry of a history, rather than the rest of the line above."""
    is_under_heading = len(above) <= _LONGEST_HEADING_LINE and _HISTORY_HEADING.search(above)
    if not above.endswith(".") and not is_under_heading:
        return False
    return bool(_ENTRY.fullmatch(text))


def _gather_text(blocks: Sequence[Block], index: int, own_text: str) -> str:
    """An entry's text, or else that of the next block, with the items that stand under it."""
    entry = blocks[index]
    lines = [own_text] if own_text else []
    for block in blocks[index + 1 : index + 1 + _MOST_BLOCKS_IN_ENTRY]:
        is_nested = block.kind == "item" and (entry.kind != "item" or block.depth > entry.depth)
        if _ENTRY.fullmatch(block.text) or (lines and not is_nested):
            break
        lines.append(block.text)
    return "\n".join(lines)


def _is_only_date(text: str) -> bool:
    entry = _ENTRY.fullmatch(text)
    return entry is not None and not entry["text"]


def _make_revision(block: Block, date: str, version: str | None, text: str) -> Revision:
    return Revision(
        line=block.line,
        where=block.where,
        date=date,
        iso_date=_convert_to_iso(date),
        version=version,
        text=text,
    )


def _convert_to_iso(date: str) -> str | None:
    """The date as YYYY-MM-DD or YYYY-MM, or None if it could be two dates or is none."""
    figures = re.findall("[0-9]+", date)
    name = re.search(MONTH, date, re.I)
    if not name:
        return _convert_figures(*figures)
    month = find_month(name.group().casefold())
    *days, year = map(int, figures)
    if month is None:
        return None
    if not days:
        return f"{year:04}-{month:02}"
    return _format_day(year, month, days[0])


def _convert_figures(first: str, second: str, third: str) -> str | None:
    """A date in three figures as YYYY-MM-DD, or None if its century or its day and month are in doubt."""
    if len(first) == _YEAR_DIGITS:
        return _format_day(int(first), int(second), int(third))
    month, day = sorted((int(first), int(second)))
    could_swap = month != day and day <= len(MONTHS)
    if len(third) != _YEAR_DIGITS or could_swap:
        return None
    return _format_day(int(third), month, day)


def _format_day(year: int, month: int, day: int) -> str | None:
    """YYYY-MM-DD, or None if there is no such day."""
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return None
