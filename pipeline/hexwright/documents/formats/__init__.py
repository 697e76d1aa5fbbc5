"""A reader for each format, imported only when a file needs it."""

import unicodedata
from pathlib import Path

from hexwright.documents.formats.no_text import no_text
from hexwright.documents.formats.struck import clear_struck_text
from hexwright.documents.lines import FileLines, read_pipe_tables
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.text import decode, decode_as_written, read_bytes
from hexwright.limits import FILE_BYTES, ROWS, TEXT_BYTES

# How a .doc file, or a locked .docx, begins; and how an RTF file does.
_OLD_WORD_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"{\\rtf")


def read_lines(path: Path, name: str, findings: list[Finding], encoding: str | None) -> FileLines:
    """The lines of a document, of which at least one has text. Raises FindingError if it cannot be read."""
    suffix = path.suffix.lower()
    data = read_bytes(path, name, FILE_BYTES if suffix in (".pdf", ".docx") else TEXT_BYTES)
    if data.startswith(_OLD_WORD_SIGNATURES):
        raise FindingError(
            malformed_file(
                "this is an old Word or RTF file, or one locked with a password",
                Source(name),
                hint="save it as DOCX, with no password",
            )
        )
    lines, typed = _read_format(data, suffix, name, findings, encoding)
    lines = clear_struck_text(read_pipe_tables(lines), name, findings)
    if not any(line.text for line in lines):
        raise FindingError(no_text("this document holds no text", Source(name)))
    ROWS._replace(name="lines in a document").enforce(len(lines), Source(name))
    return FileLines(lines, typed)


def _read_format(
    data: bytes, suffix: str, name: str, findings: list[Finding], encoding: str | None
) -> FileLines:
    if suffix == ".pdf":
        from hexwright.documents.formats.pdf import read_pdf

        return FileLines(read_pdf(data, name, findings))
    if suffix == ".docx":
        from hexwright.documents.formats.docx import read_docx

        return FileLines(read_docx(data, name))
    if suffix in (".html", ".htm"):
        from hexwright.documents.formats.html import find_declared_encoding, read_html
        from hexwright.documents.formats.html_struck import strike_unseen_html

        page = decode(data, name, findings, encoding or find_declared_encoding(data))
        return FileLines(read_html(strike_unseen_html(page)))

    as_written = decode_as_written(data, name, findings, encoding)
    typed = tuple(as_written.split("\n"))
    text = unicodedata.normalize("NFC", as_written)
    if suffix in (".md", ".markdown"):
        from hexwright.documents.formats.markdown import read_markdown

        return FileLines(read_markdown(text), typed)
    from hexwright.documents.formats.plain import read_plain_text

    return FileLines(read_plain_text(text), typed)
