"""Errata against the book that they correct."""

from collections.abc import Iterator

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.quoting import shorten
from hexwright.documents.amendments import Amendment, pair_corrections
from hexwright.documents.passages import find_wording
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check


@check("misfit-correction", "warning", Input.DOCUMENT, on=DocumentInSet)
def misfit_correction(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """An erratum does not fit the rulebook.

    The section that it names is not there, or has neither the old wording nor the new. Check the errata and
    the rulebook in one command, or list both under a game's `documents`. Where most corrections under a
    heading do not fit, they are taken to be for another game or edition, and get one note. Words to delete
    that are not there are a note too.

    Example:
        $ hexwright check errata.txt rules.txt
        == rules.txt
        4.1 Movement
        A unit moves up to four hexes.
        4.2 Stacking
        A hex holds up to three units.
        == errata.txt
        Errata
      - In 4.1, change "three units" to "two units".
      + In 4.2, change "three units" to "two units".
    """
    errata = subject.document
    if not errata.corrections:
        return
    own = [each for each in pair_corrections(subject.documents) if each.errata is errata]
    # A reference that was followed into a book, and found nothing there, is a `dangling-reference`.
    reported = {followed.reference.number for followed in subject.references if followed.book}
    for amendment in own:
        at, book = errata.source(amendment.correction), amendment.book
        if book and amendment.outcome == "no wording":
            yield _report_wording(amendment, at, found)
        elif book and amendment.outcome == "no section" and amendment.target not in reported:
            yield found(
                "it corrects {section}, and {book} has no such section",
                at,
                hint=_say_where_wording_is(amendment),
                section=amendment.target,
                book=book.file,
            )
    if strangers := [each for each in own if each.outcome == "other book"]:
        yield found(
            "{count} of its corrections seem to be for another game or edition, and were not used",
            errata.source(strangers[0].correction),
            severity="note",
            key=errata.file,
            count=len(strangers),
        )


def _report_wording(amendment: Amendment, at: Source, found: Check) -> Finding:
    book = amendment.book
    assert book is not None and amendment.section is not None
    return found(
        '{section} does not say "{old}"',
        at,
        hint=_say_where_wording_is(amendment),
        related=[(book.source(book.sections[amendment.section]), f"{amendment.target} is here")],
        # A later printing may have made the deletion already.
        severity="note" if amendment.correction.action == "remove" else None,
        section=amendment.target,
        old=shorten(amendment.correction.old or ""),
    )


def _say_where_wording_is(amendment: Amendment) -> str | None:
    """A hint that names the only section which has the old wording."""
    book = amendment.book
    assert book is not None
    passages = find_wording(book, range(len(book.blocks)), amendment.correction.old or "")
    match list({book.blocks[passage.block].section for passage in passages}):
        case [int(section)]:
            return f"those words are in {book.sections[section].label}"
    return None
