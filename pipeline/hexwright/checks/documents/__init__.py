"""Checks on rulebooks, errata and FAQs."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexwright.checks.documents.doubt import tempered
from hexwright.checks.registry import run_checks
from hexwright.findings import Finding, Report, Skipped
from hexwright.model.document import Document


@dataclass(frozen=True)
class Shelved:
    """A document, and all the documents of its game, itself among them."""

    document: Document
    shelf: Sequence[Document]


def check_documents(documents: Sequence[Document]) -> Report:
    """Check one document, or all those of one game, whose references may point into each other."""
    findings: list[Finding] = []
    skipped: list[Skipped] = []
    for document in documents:
        own, shelved = (
            run_checks(s, "documents", document.file) for s in (document, Shelved(document, documents))
        )
        findings += tempered(document, documents, [*own.findings, *shelved.findings])
        skipped += own.skipped + shelved.skipped
    return Report(findings=tuple(sorted(findings, key=_place)), skipped=tuple(skipped))


def _place(finding: Finding) -> tuple[str, list[int]]:
    where = (finding.where or "").replace(",", " ").split()
    return finding.file, [finding.line or 0, *(int(word) for word in where if word.isdecimal())]
