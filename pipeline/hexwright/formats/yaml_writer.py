"""Plain data into YAML that `formats.yaml` reads back as the very same text.

PyYAML's writer would quote every number, since ours are text, and would leave bare the letters that our
reader tidies. Nor can it put a mapping on one line only where that fits.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence

# What YAML holds, with every scalar as text. A tree that was read from a file is such data too.
Plain = str | Sequence["Plain"] | Mapping[str, "Plain"]

_WIDTH = 110
_INDENT = "  "
# Text that means itself without quotes, even between brackets.
_BARE = re.compile(r"(?:[\w$(/+]|-(?=\w))(?:[\w$()/+.'!=<>*&%@ -]*[^\s,:#?\[\]{}])?")


def write_yaml(data: Sequence[Plain] | Mapping[str, Plain], spread: Collection[str] = ()) -> str:
    """A list or a mapping, with each item on one line if it fits, and otherwise spread over several.

    A list under one of the keys in `spread` always has a line for each item.
    """
    if not data:
        return write_inline(data) + "\n"
    return "".join(f"{line}\n" for line in _write_block(data, _WIDTH, spread))


def _write_block(
    data: Sequence[Plain] | Mapping[str, Plain], width: int, spread: Collection[str]
) -> Iterator[str]:
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield from _write_entry(key, value, width, spread)
        return
    for item in data:
        first, *rest = _write_item(item, width - len(_INDENT), spread)
        yield f"- {first}"
        yield from (_INDENT + line for line in rest)


def _write_entry(key: str, value: Plain, width: int, spread: Collection[str]) -> Iterator[str]:
    if not _must_spread(key, value, spread):
        line = f"{_write_text(key)}: {write_inline(value)}"
        if isinstance(value, str) or not value or len(line) <= width:
            yield line
            return
    yield f"{_write_text(key)}:"
    yield from (_INDENT + line for line in _write_block(value, width - len(_INDENT), spread))


def _must_spread(key: str, value: Plain, spread: Collection[str]) -> bool:
    if isinstance(value, Mapping):
        return any(isinstance(value.get(inner), list) for inner in spread)
    return isinstance(value, list) and any(key in spread or isinstance(item, Mapping) for item in value)


def _write_item(item: Plain, width: int, spread: Collection[str]) -> Iterator[str]:
    is_one_entry = isinstance(item, Mapping) and len(item) == 1
    line = "" if is_one_entry else write_inline(item)
    if isinstance(item, str) or not item or (len(line) <= width and not is_one_entry):
        yield line
    else:
        yield from _write_block(item, width, spread)


def write_inline(data: Plain) -> str:
    if isinstance(data, str):
        return _write_text(data)
    if isinstance(data, Mapping):
        entries = [f"{_write_text(key)}: {write_inline(value)}" for key, value in data.items()]
        return "{" + ", ".join(entries) + "}"
    return "[" + ", ".join(map(write_inline, data)) + "]"


def _write_text(text: str) -> str:
    is_composed = unicodedata.is_normalized("NFC", text)
    if not is_composed or not text.isprintable():
        return '"' + "".join(_escape(letter, keep_unicode=is_composed) for letter in text) + '"'
    if _BARE.fullmatch(text) and text != "null":
        return text
    return "'" + text.replace("'", "''") + "'"


def _escape(letter: str, *, keep_unicode: bool) -> str:
    if letter == '"':
        return '\\"'
    # An accent that follows an escape such as \n would be composed with its last letter.
    is_mark = unicodedata.category(letter).startswith("M")
    if keep_unicode and letter.isprintable() and letter != "\\" and not is_mark:
        return letter
    return letter.encode("unicode_escape").decode()
