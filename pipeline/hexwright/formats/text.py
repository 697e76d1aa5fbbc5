"""Files as bytes or text, however the user's editor saved them."""

import os
import re
import unicodedata
from itertools import islice
from pathlib import Path
from typing import Any

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.limits import TEXT_BYTES, Limit


@check("assumed-encoding", "note", Input.FILE)
def assumed_encoding() -> None:
    """A file is not UTF-8, and was read as Windows-1252.

    That is right for what Excel and Notepad save in western Europe and the Americas. If accented letters
    come out wrong, save the file as UTF-8, or state its `encoding` where game.yaml names it. The finding
    shows a word as it was read, and is a warning where the words are plainly garbled.

    Example:
        == russians.csv (saved as cp1251)
        id,name
        luga,Лужская группа
        == game.yaml
      - units: [units.csv, russians.csv]
      + units: [units.csv, {file: russians.csv, encoding: cp1251}]
    """


# With no sample to judge by, the first encoding that fits is taken. A sample of a table of symbols can look
# more like Chinese than like what it is.
_WITHOUT_ZEROS: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "cp1252"], "steps": 1, "chunk_size": 0}
# Only UTF-16 and UTF-32 have zeros in text, and their byte order may have to be judged.
_WITH_ZEROS: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"],
    "threshold": 1,
}
_BYTE_ORDER_MARK = "\ufeff"
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_DOS_END_OF_FILE = "\x1a"
_SAVE_AS_UTF_8 = "save it as UTF-8"
_NAME_THE_ENCODING = (
    "save it as UTF-8, or add `encoding:` where game.yaml names it, such as cp1250 for central Europe, "
    "cp1251 for Cyrillic or cp932 for Japanese"
)
_WORD = re.compile(r"[A-Za-z\x80-\uffff]{1,40}")
_MOST_WORDS_JUDGED = 200
# Sound words that are shorter, or have a smaller share of accents, look like a mess too: été and Töölö.
_SHORTEST_TELLING_WORD, _TELLING_SHARE = 4, 0.7
# charset-normalizer's measure of mess. Russian, Greek and Chinese words that are misread get 0.33 or more.
_GARBLED = 0.2
# No western word has a sign such as these within it, or five accented letters in a row.
_NO_WESTERN_WORD = re.compile("[A-Za-z][„‚†‡ˆ‰ƒ³¹£¥¤¦§¬¯±¶¸¼¾][a-z]|[À-ÖØ-öø-ÿ]{5}")


def read_bytes(path: Path, name: str, limit: Limit) -> bytes:
    """A file's content, if it is within the limit. `name` is what findings call the file."""
    at = Source(name)
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        limit.enforce(size, at)
        # A device or a pipe has no size to ask for.
        data = file.read((size or limit.most) + 1)
    limit.enforce(len(data), at)
    return data


def read_text(
    path: Path, name: str, findings: list[Finding], encoding: str | None = None, limit: Limit = TEXT_BYTES
) -> str:
    """A file's content, as `decode` gives it."""
    return decode(read_bytes(path, name, limit), name, findings, encoding)


def decode(data: bytes, name: str, findings: list[Finding], encoding: str | None = None) -> str:
    """Text with "\\n" line ends, in which a letter and its accent are one character."""
    return unicodedata.normalize("NFC", decode_as_written(data, name, findings, encoding))


def decode_as_written(data: bytes, name: str, findings: list[Finding], encoding: str | None = None) -> str:
    """Text with "\\n" line ends, and with each character in the column that it has in the file."""
    text = data.decode(find_encoding(data, name, findings, encoding))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip(_BYTE_ORDER_MARK).removesuffix(_DOS_END_OF_FILE)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FindingError(malformed_file("this is not a text file", Source(name, line)))
    return text


def find_encoding(data: bytes, name: str, findings: list[Finding], encoding: str | None) -> str:
    """The encoding of its byte order mark, or else `encoding`, or else UTF-8, UTF-16 or Windows-1252.

    Taking it for Windows-1252 adds a note to `findings`. Raises FindingError if no encoding fits.
    """
    from charset_normalizer import from_bytes

    settings = _WITH_ZEROS if b"\0" in data else _WITHOUT_ZEROS
    match = from_bytes(data, preemptive_behaviour=False, **settings).best()
    # A byte order mark is written with the file, so it is surer than what game.yaml says.
    if encoding and not (match and match.bom):
        _require_encoding(data, name, encoding)
        return encoding
    if match and match.encoding in ("utf_16", "utf_32"):
        # Named with its byte order, it is written back in that order.
        return match.encoding + ("_le" if data.startswith(b"\xff\xfe") else "_be")
    if match and match.encoding != "cp1252":
        return match.encoding
    if b"\0" in data:
        raise FindingError(malformed_file("this is not a text file", Source(name)))
    # Almost any bytes pass for Windows-1252, so damaged UTF-8 must be ruled out first.
    as_utf_8 = data.decode("utf-8", "replace")
    readable_start, _, _ = as_utf_8.partition(_UNREADABLE)
    at = Source(name, readable_start.count("\n") + 1)
    if _is_mostly_readable(as_utf_8):
        raise FindingError(
            malformed_file("this file mixes UTF-8 with another encoding", at, hint=_SAVE_AS_UTF_8)
        )
    if match is None:
        raise FindingError(
            malformed_file("this is neither UTF-8 nor Windows-1252", at, hint=_NAME_THE_ENCODING)
        )
    findings.append(_describe_assumption(str(match), name))
    return match.encoding


def _describe_assumption(text: str, name: str) -> Finding:
    """The finding for a text read as Windows-1252, with the word that shows best whether that was right."""
    beyond_ascii = (word for word in _WORD.finditer(text) if not word[0].isascii())
    words = list(islice(beyond_ascii, _MOST_WORDS_JUDGED))
    shown = max(words, key=lambda word: _count_beyond_ascii(word[0]))
    return assumed_encoding(
        "not UTF-8, so read as Windows-1252, which gives '{word}'",
        Source(name, text.count("\n", 0, shown.start()) + 1),
        hint=f"if that is wrong, {_NAME_THE_ENCODING}",
        severity="warning" if _are_garbled([word[0] for word in words]) else None,
        formerly="not UTF-8, so read as Windows-1252",
        word=shown[0],
    )


def _are_garbled(words: list[str]) -> bool:
    """Whether a word cannot be western, or charset-normalizer finds a mess in those mostly beyond ASCII.

    It is shown no others, since ids and figures would hide the mess, and rows of symbols would look like one.
    """
    from charset_normalizer import from_bytes

    if any(map(_NO_WESTERN_WORD.search, words)):
        return True
    telling = []
    for word in words:
        is_mostly_foreign = _count_beyond_ascii(word) >= _TELLING_SHARE * len(word)
        if is_mostly_foreign and len(word) >= _SHORTEST_TELLING_WORD and any(map(str.isalpha, word)):
            telling.append(word)
    sample = " ".join(telling).encode("cp1252")
    return from_bytes(sample, cp_isolation=["cp1252"], threshold=_GARBLED).best() is None


def _count_beyond_ascii(text: str) -> int:
    return sum(not letter.isascii() for letter in text)


def _require_encoding(data: bytes, name: str, encoding: str) -> None:
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        at = Source(name, data.count(b"\n", 0, error.start) + 1)
        raise FindingError(
            malformed_file("this is not valid {encoding} text", at, hint=_SAVE_AS_UTF_8, encoding=encoding)
        ) from None


def _is_mostly_readable(as_utf_8: str) -> bool:
    """Whether a text read as UTF-8 has at least as many sound characters beyond ASCII as unreadable ones."""
    unreadable = as_utf_8.count(_UNREADABLE)
    readable = _count_beyond_ascii(as_utf_8) - unreadable
    return readable >= unreadable
