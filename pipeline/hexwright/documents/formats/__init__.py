"""A reader for each format, imported only when a file needs it."""

from pathlib import Path

from hexwright.documents.lines import Line, pipe_tables
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.text import decode, read_bytes
from hexwright.limits import FILE_BYTES, ROWS, TEXT_BYTES


@check("no-text", "error", Input.DOCUMENT, waivable=False)
def no_text() -> None:
    """A document, or some of its pages, holds no text to read.

    A scanned PDF is a picture of each page. Run it through text recognition (OCRmyPDF is free), or ask the
    publisher for the original. Where only some pages are pictures, it is a note, and the rest is read.
    """


_WORD_PROCESSORS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")


def read_lines(path: Path, name: str, findings: list[Finding], encoding: str | None) -> list[Line]:
    suffix = path.suffix.lower()
    data = read_bytes(path, name, FILE_BYTES if suffix in (".pdf", ".docx") else TEXT_BYTES)
    if data.startswith(_WORD_PROCESSORS):
        message = "this is an old Word or RTF file, or one locked with a password"
        raise FindingError(malformed_file(message, Source(name), hint="save it as DOCX, with no password"))
    if suffix == ".pdf":
        from hexwright.documents.formats.pdf import pdf_lines

        lines = pdf_lines(data, name, findings)
    elif suffix == ".docx":
        from hexwright.documents.formats.docx import docx_lines

        lines = docx_lines(data, name)
    elif suffix in (".html", ".htm"):
        from hexwright.documents.formats.html import declared_encoding, html_lines

        lines = html_lines(decode(data, name, findings, encoding or declared_encoding(data)))
    elif suffix in (".md", ".markdown"):
        from hexwright.documents.formats.markdown import markdown_lines

        lines = markdown_lines(decode(data, name, findings, encoding))
    else:
        from hexwright.documents.formats.plain import plain_lines

        lines = plain_lines(decode(data, name, findings, encoding))
    lines = pipe_tables(lines)
    if not any(line.text for line in lines):
        raise FindingError(no_text("this document holds no text", Source(name)))
    ROWS._replace(name="lines in a document").enforce(len(lines), Source(name))
    return lines
