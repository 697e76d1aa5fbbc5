"""Keeping users' text plain in an engine that reads text as HTML, as a format or as code."""

import re
from collections.abc import Mapping

from hexwright.findings import CallError
from hexwright.formats.words import UNPRINTABLE
from hexwright.vassal.sequence import decode

GUARD = "\u200b"  # a zero-width space
_BREAKS = re.compile(r"\r\n|[\t\n\r\x85\u2028\u2029]")
_MAY_NEED_GUARD = re.compile(r"[&<\\]")
_ENTITY_START = re.compile(r"&(?=[#A-Za-z])")
_RESPELT_NUMBER = re.compile(r"\+[0-9.]+|-0[0-9]*|-?[0-9]*\.[0-9]*")
# Delimiters of the engine's formats, and what starts a property, code or HTML.
_MEANINGFUL = re.compile(r"[\\/;:,|${}<>\"&]")


def guard_text(text: str) -> str:
    """Text for a place that is not evaluated: a piece's name, a marker's value, a menu or a palette entry.

    A zero-width space goes before a leading <html>, after an & that chat would read as an entity, and after
    a final backslash. Line breaks and tabs become spaces; other control characters are refused.
    """
    # Most text has nothing to guard.
    if text.isprintable() and not _MAY_NEED_GUARD.search(text):
        return text
    text = _BREAKS.sub(" ", text)
    if unwritable := UNPRINTABLE.search(text):
        code = ord(unwritable.group())
        raise CallError(f"{text!r} holds the character U+{code:04X}, which a module cannot store")
    text = _ENTITY_START.sub("&" + GUARD, text)
    if text.lower().startswith("<html>"):
        text = GUARD + text
    if text.endswith("\\"):
        text += GUARD
    return text


def guard_piece_name(name: str) -> str:
    """A piece's name, with a zero-width space after one that an expression would respell, as +1 or 1.50."""
    return name + GUARD if is_respelt_number(name) else guard_text(name)


def is_respelt_number(text: str) -> bool:
    """Whether an expression may take the text for a number, and write that in another way."""
    return _RESPELT_NUMBER.fullmatch(text) is not None


def remove_guards(text: str) -> str:
    """The text without the zero-width spaces that `guard_text` adds."""
    return text.replace(GUARD, "")


def simplify_name(text: str) -> str:
    """A name for a map, board, zone, deck or side. The engine matches and evaluates these unescaped."""
    words = _MEANINGFUL.sub(" ", remove_guards(guard_text(text))).split()
    name = " ".join(words).strip("' ")
    if name in ("", "null"):  # Both stand for no name.
        return f"({name})"
    return name


def is_computed(text: str) -> bool:
    """Whether an evaluated field's value can be known only in play."""
    return "$" in text or is_beanshell(text)


def is_beanshell(text: str) -> bool:
    text = text.strip()
    return text.startswith("{") and text.endswith("}")


def split_format(format: str) -> list[tuple[str, bool]]:
    """Each part of a $name$ format, and whether it is a name. What follows an unpaired $ is plain text."""
    *parts, last = decode(format, "$")
    return [(part, i % 2 == 1) for i, part in enumerate(parts)] + [(last, False)]


def substitute(format: str, values: Mapping[str, str], *, keep_unknown: bool = True) -> str:
    """A $name$ format with its names replaced by their values.

    An unknown name is left as a bare word. Without `keep_unknown` it is dropped, as in what players see.
    """
    parts = decode(format, "$")
    for i in range(1, len(parts) - 1, 2):
        name = parts[i]
        parts[i] = values.get(name, name if keep_unknown else "")
    return "".join(parts)
