"""Messages from their wordings and facts. A wording is a format string, with more formats:

{names}              A, B, C
{names:and}          A, B and C; or with `or`
{names: or }         A or B or C: text that ends in a space stands between them all
{count:hex|hexes}    the first word where the count, or the length of a list, is 1, and else the second
"""

import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwright.findings import Fact


def listed(items: Iterable[object], word: str = "and") -> str:
    """ "A, B and C"."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}"


def list_first(names: Sequence[str], most: int) -> str:
    """The names with commas between. Of more than `most`, only the first: "A, B and 3 more"."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def count_things(count: int, noun: str) -> str:
    """A count with its noun: "1 piece", "1,200 pieces"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def cut_to_length(text: str, length: int, mark: str = "…") -> str:
    """The text, or as much of its start as fits in `length` along with the mark."""
    return text if len(text) <= length else text[: length - len(mark)] + mark


def mask_unprintable(text: str) -> str:
    """The text with a question mark for each character that cannot be printed."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, tuple) else value
            return one if count == 1 else many
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if isinstance(value, tuple) and format_spec.endswith(" "):
            return format_spec.join(map(str, value))
        if isinstance(value, tuple):
            return ", ".join(format(item, format_spec) for item in value)
        return format(value, format_spec)


def fill_in(wording: str, facts: Mapping[str, Fact]) -> str:
    """The message. With no facts, the wording is taken as it stands."""
    return _Formatter().vformat(wording, (), facts) if facts else wording
