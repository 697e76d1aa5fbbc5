"""VASSAL's one way of joining strings, which it nests at every level of its formats.

A delimiter within a field gets a backslash before it. A field that starts with a backslash, or that starts
and ends with an apostrophe, is put between apostrophes.

Every piece of every save passes through here, so each function has a quick way for text that needs neither.
"""

import functools
from collections.abc import Iterable, Sequence

# What follows each link of a chain: a tab, escaped once for each link before it.
_TABS = ["\\" * depth + "\t" for depth in range(200)]
# Longer digits are out of range, and Python is slow to convert, or refuses, thousands of them.
_MOST_DIGITS = 19
# Far more than the kinds of piece in a game.
_CACHED_STARTS = 1 << 10


def escape(field: str, delimiter: str) -> str:
    """One field as it is written. Backslashes are never doubled, so a final one swallows a delimiter."""
    escaped = field.replace(delimiter, "\\" + delimiter)
    first = field[:1]
    if first == "\\" or (first == "'" and field.endswith("'")):
        return f"'{escaped}'"
    return escaped


def encode(fields: Iterable[str], delimiter: str) -> str:
    """The fields joined by the delimiter, each escaped where it needs to be."""
    fields = list(fields)
    joined = delimiter.join(fields)
    if "'" not in joined and "\\" not in joined and joined.count(delimiter) == len(fields) - 1:
        return joined
    return delimiter.join([escape(field, delimiter) for field in fields])


def decode(text: str, delimiter: str) -> list[str]:
    """The fields of `text`. Empty text is one empty field."""
    fields = text.split(delimiter)
    if "\\" + delimiter in text:
        fields = _rejoin_escaped(fields, delimiter)
    if "'" in text:
        for i, field in enumerate(fields):
            if len(field) > 1 and field[0] == "'" == field[-1]:
                fields[i] = field[1:-1]
    return fields


def decode_first(text: str, delimiter: str, count: int) -> list[str]:
    """Exactly `count` fields: the first of `text`, and empty ones for any that it lacks."""
    fields = decode(text, delimiter)[:count]
    return fields + [""] * (count - len(fields))


def decode_list(text: str) -> list[str]:
    """The items of a comma list, in which empty text is no items."""
    return decode(text, ",") if text else []


def encode_chain(links: Sequence[str]) -> str:
    """The links nested as a piece's traits are: each is paired with all the rest, by a tab."""
    joints = len(links) - 1
    flat = "\t".join(links)
    if flat.count("\t") == joints and joints < len(_TABS) and not _may_need_quotes(flat):
        # The quick way: with nothing to quote, nesting only adds backslashes before each tab.
        parts = [""] * (len(links) + joints)
        parts[::2] = links
        parts[1::2] = _TABS[:joints]
        return "".join(parts)

    *outer, text = links
    for link in reversed(outer):
        text = encode((link, text), "\t")
    return text


def encode_chain_in_two(links: tuple[str, ...], shared: int, delimiter: str) -> tuple[str, str]:
    """A chain, escaped as a field, in two parts. This is quick for chains whose first `shared` links recur.

    The first part is those links, or is empty if they cannot be written without regard to the rest.
    """
    start = _encode_start(links[:shared], delimiter)
    rest = encode_chain(links[shared:])
    if not start or rest.startswith(("'", "\\")):
        return "", escape(encode_chain(links), delimiter)
    return start, escape(rest, delimiter).replace("\t", "\\" * shared + "\t")


def decode_chain(text: str, most: int) -> list[str]:
    """The links of a chain, but no more than `most`. The last keeps whatever is left."""
    if links := _decode_plain_chain(text, most):
        return links
    links = []
    while len(links) < most - 1:
        fields = decode(text, "\t")
        if len(fields) == 1:
            break
        link, text = fields[:2]
        links.append(link)
    return [*links, text]


def parse_integer(text: str, default: int = 0) -> int:
    """A field as the engine reads it: anything but a plain 32-bit integer, even 40.0, gives the default."""
    digits = text[1:] if text[:1] in ("-", "+") else text
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS and -(2**31) <= (number := int(text)) < 2**31:
        return number
    return default


def encode_flag(value: bool) -> str:
    return "true" if value else "false"


def _rejoin_escaped(parts: list[str], delimiter: str) -> list[str]:
    """The fields of a text that was split at every delimiter, escaped or not."""
    fields, unfinished = [], []
    last = parts.pop()
    for part in parts:
        if part.endswith("\\"):
            unfinished.append(part[:-1])
        else:
            fields.append(delimiter.join([*unfinished, part]))
            unfinished.clear()
    fields.append(delimiter.join([*unfinished, last]))
    return fields


@functools.lru_cache(_CACHED_STARTS)
def _encode_start(links: tuple[str, ...], delimiter: str) -> str:
    """The first links of a chain, up to where the next begins. Empty if any may need quotes."""
    flat = "\t".join(links)
    if flat.count("\t") != len(links) - 1 or _may_need_quotes(flat):
        return ""
    return escape(encode_chain([*links, ""]), delimiter)


def _may_need_quotes(flat: str) -> bool:
    """Whether any of some links, joined by bare tabs, starts with an apostrophe or a backslash."""
    return flat.startswith(("'", "\\")) or "\t'" in flat or "\t\\" in flat


def _decode_plain_chain(text: str, most: int) -> list[str] | None:
    """The links, found in one pass. None unless they are unquoted, and each is followed by its `_TABS`."""
    parts = text.split("\t")
    if len(parts) > most or text.startswith("'") or "\t'" in text:
        return None
    last = parts.pop()
    links = []
    for depth, part in enumerate(parts):
        link = part.rstrip("\\")
        if len(part) - len(link) != depth:
            return None
        links.append(link)
    links.append(last)
    return links
