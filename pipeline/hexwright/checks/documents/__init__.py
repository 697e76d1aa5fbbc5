"""Checks on rulebooks, errata and FAQs."""

from collections.abc import Sequence

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.misread import downgrade_if_misread
from hexwright.checks.registry import run_checks
from hexwright.findings import Finding, Report
from hexwright.model.document import Document


def check_documents(documents: Sequence[Document], known_places: frozenset[str] = frozenset()) -> Report:
    """Check one document, or all those of one game, whose references may point into each other."""
    report = Report.joined(check_document(document, documents, known_places) for document in documents)
    return Report(findings=tuple(sorted(report.findings, key=_rank_by_place)), skipped=report.skipped)


def check_document(
    document: Document, documents: Sequence[Document], known_places: frozenset[str] = frozenset()
) -> Report:
    """Check one of several documents, whose references may point into the others."""
    in_set = DocumentInSet(document, documents, known_places)
    report = Report.joined(run_checks(subject, "documents", document.file) for subject in (document, in_set))
    findings = downgrade_if_misread(in_set, list(report.findings))
    return Report(findings=tuple(sorted(findings, key=_rank_by_place)), skipped=report.skipped)


def _rank_by_place(finding: Finding) -> tuple[str, int, list[int]]:
    """A key for the order of the text, in which "page 9" comes before "page 10"."""
    words = (finding.where or "").replace(",", " ").split()
    return finding.file, finding.line or 0, [int(word) for word in words if word.isdecimal()]
