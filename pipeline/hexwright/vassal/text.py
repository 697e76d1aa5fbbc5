"""Keeping users' text plain in an engine that reads text as HTML, as a format or as code."""

import re
from collections.abc import Mapping

from hexwright.findings import CallError
from hexwright.vassal.sequence import decode

GUARD = "\u200b"
_BREAKS = re.compile(r"\r\n|[\t\n\r\x85\u2028\u2029]")
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ENTITY = re.compile(r"&(?=[#A-Za-z])")


def plain(text: str) -> str:
    """Text for a place that is not evaluated: a piece's name, a marker's value, a menu or a palette entry.

    A zero-width space goes before a leading <html>, after an & that chat would read as an entity, and after
    a final backslash. Line breaks and tabs become spaces; other control characters are refused.
    """
    if text.isalnum():
        return text
    text = _BREAKS.sub(" ", text)
    if bad := _UNWRITABLE.search(text):
        raise CallError(f"{text!r} holds the character U+{ord(bad[0]):04X}, which a module cannot store")
    text = _ENTITY.sub("&" + GUARD, text)
    if text[:6].lower() == "<html>":
        text = GUARD + text
    return text + GUARD if text.endswith("\\") else text


def literal(text: str) -> str:
    """Text for a field that is evaluated once, such as a report format or a label, or for a part of one."""
    text = plain(text).replace("$", "\\$")
    # Braces start code, numbers lose their zeros, quotes are stripped, and the rest turn on HTML in chat.
    if re.match(r"\s*(?:[{'|!?~`-]|\+?\d+\s*$)", text):
        return GUARD + text
    return text


def unguarded(text: str) -> str:
    """What `plain` was given."""
    return text.replace(GUARD, "")


def simple_name(text: str) -> str:
    """A name for a map, board, zone, deck or side. The engine matches and evaluates these unescaped."""
    name = " ".join(re.sub(r"[\\/;:,|${}<>\"&]", " ", unguarded(plain(text))).split()).strip("' ")
    return name if name not in ("", "null") else f"({name})"


def is_computed(text: str) -> bool:
    """Whether an evaluated field's value can be known only in play."""
    return "$" in text or is_beanshell(text)


def is_beanshell(text: str) -> bool:
    text = text.strip()
    return text.startswith("{") and text.endswith("}")


def substitute(format: str, values: Mapping[str, str], *, keep_unknown: bool = True) -> str:
    """Fill in a $name$ format. An unknown name stands for itself, or in text that players see for nothing."""
    parts = decode(format, "$")
    for n in range(1, len(parts) - 1, 2):
        parts[n] = values.get(parts[n], parts[n] if keep_unknown else "")
    return "".join(parts)
