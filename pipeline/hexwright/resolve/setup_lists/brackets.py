"""Cutting text apart, while what stands in brackets stays whole."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_DEPTH_CHANGES = {"(": 1, "[": 1, ")": -1, "]": -1}
# "9 May 1915 10:00" or "1915-05-09 10:00", at the start of a heading.
_DATE_AND_TIME = re.compile(r"[^:]{0,40}\b[0-9]{4}(?:[-/.][0-9]{1,2}){0,2},? (?:at )?[0-9]{1,2}:[0-5][0-9]\b")


class TextPart(NamedTuple):
    mark: str  # what stood between it and the part before
    text: str


class Labelled(NamedTuple):
    """`label: rest`."""

    label: str
    rest: str


class Bracketed(NamedTuple):
    """`before (inside)`."""

    before: str
    inside: str


def cut_at(marks: str, text: str) -> list[TextPart]:
    """The parts between those matches of the pattern `marks` that stand outside brackets."""
    parts = []
    mark, start = "", 0
    for separator in _find_outside_brackets(marks, text):
        parts.append(TextPart(mark, text[start : separator.start()]))
        mark, start = separator.group(), separator.end()
    return [*parts, TextPart(mark, text[start:])]


def join_parts(parts: Sequence[TextPart]) -> str:
    """The text that some parts in a row were cut from."""
    first, *others = parts
    return first.text + "".join(part.mark + part.text for part in others)


def split_at_colon(text: str) -> Labelled | None:
    """The two sides of the first colon outside brackets. That of a date's time does not count."""
    moment = _DATE_AND_TIME.match(text)
    colons = _find_outside_brackets(":", text)
    colon = next((colon for colon in colons if not moment or colon.start() >= moment.end()), None)
    if colon is None:
        return None
    return Labelled(text[: colon.start()].strip(), text[colon.end() :].strip())


def split_last_brackets(text: str) -> Bracketed | None:
    """What stands before the brackets that end a text, and what is in them."""
    if not text.endswith((")", "]")):
        return None
    depth = 0
    for i in reversed(range(len(text))):
        depth += _DEPTH_CHANGES.get(text[i], 0)
        if depth == 0:
            return Bracketed(text[:i].strip(), text[i + 1 : -1].strip())
    return None


def _find_outside_brackets(marks: str, text: str) -> Iterator[re.Match[str]]:
    """Each match of the pattern `marks` that stands in no brackets."""
    depth = 0
    for match in re.finditer(rf"[][()]|{marks}", text):
        if match.group() in _DEPTH_CHANGES:
            depth += _DEPTH_CHANGES[match.group()]
        elif depth == 0:
            yield match
