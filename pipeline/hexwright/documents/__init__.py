"""Rulebooks, errata and FAQs. Each format gives lines; all that follows is the same for every format.

`assemble.py` lists the steps from lines to a Document, in order."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexwright.findings import Finding
    from hexwright.model.document import Document

SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".docx", ".pdf")


def read_document(path: Path, name: str, findings: list[Finding], encoding: str | None = None) -> Document:
    """The document in a file. Lesser faults are added to `findings`; an unreadable file raises FindingError.

    `name` is what findings call the file. A suffix that is not in SUFFIXES is read as plain text."""
    from hexwright.documents.assemble import assemble_document
    from hexwright.documents.formats import read_lines
    from hexwright.model.document import DocumentOrigin

    document = assemble_document(read_lines(path, name, findings, encoding), name)
    return document.model_copy(update={"origin": DocumentOrigin(path, encoding)})
