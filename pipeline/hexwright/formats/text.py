"""Files as bytes or text, however the user's editor saved them."""

import codecs
import os
import unicodedata
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.limits import TEXT_BYTES, Limit


@check("assumed-encoding", "note", Input.FILE)
def assumed_encoding() -> None:
    """A file is not UTF-8, and was read as Windows-1252.

    That is right for what Excel and Notepad save in western Europe and the Americas. If accented letters
    come out wrong, save the file as UTF-8, or state its `encoding` where game.yaml names it.
    """


_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, name: str, limit: Limit) -> bytes:
    """`name` is what findings call the file."""
    with path.open("rb") as file:
        limit.enforce(size := os.fstat(file.fileno()).st_size, Source(name))
        # A device or a pipe has no size to ask for.
        data = file.read((size or limit.most) + 1)
    limit.enforce(len(data), Source(name))
    return data


def read_text(
    path: Path, name: str, findings: list[Finding], encoding: str | None = None, limit: Limit = TEXT_BYTES
) -> str:
    return decode(read_bytes(path, name, limit), name, findings, encoding)


def decode(data: bytes, name: str, findings: list[Finding], encoding: str | None = None) -> str:
    """Text in composed form with "\\n" line ends. Short files defeat guessing, so the order is fixed."""
    known = next((codec for bom, codec in _BOMS if data.startswith(bom)), None) or encoding or _utf16(data)
    try:
        text = data.decode(known or "utf-8")
    except UnicodeDecodeError as error:
        at = Source(name, data.count(b"\n", 0, error.start) + 1)
        text = _fallback(data, at, known, findings)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # DOS programs end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        at = Source(name, text.count("\n", 0, text.index("\0")) + 1)
        raise FindingError(malformed_file("this is not a text file", at))
    return unicodedata.normalize("NFC", text)


def _utf16(data: bytes) -> str | None:
    """UTF-16 with no mark gives itself away by the zeros beside its Latin letters."""
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 and even.count(0) < len(even) / 10:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and odd.count(0) < len(odd) / 10:
        return "utf-16-be"
    return None


def _fallback(data: bytes, at: Source, known: str | None, findings: list[Finding]) -> str:
    hint = "save it as UTF-8"
    if known:
        raise FindingError(malformed_file(f"this is not valid {known} text", at, hint=hint))
    if b"\0" in data:
        raise FindingError(malformed_file("this is not a text file", Source(at.file)))
    lenient = data.decode("utf-8", "replace")
    bad = lenient.count("\ufffd")
    if sum(not letter.isascii() for letter in lenient) - bad >= bad:
        raise FindingError(malformed_file("this file mixes UTF-8 with another encoding", at, hint=hint))
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        raise FindingError(malformed_file("this is neither UTF-8 nor Windows-1252", at, hint=hint)) from None
    findings.append(assumed_encoding("not UTF-8, so read as Windows-1252", at))
    return text
