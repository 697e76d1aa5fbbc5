"""Counts and totals that their own lists contradict."""

from collections.abc import Iterator

from hexwright.checks.documents.introduced_lists import find_labelled_list, find_marked_lists
from hexwright.checks.documents.list_counts import ListComparison
from hexwright.checks.documents.section_counts import check_subsections
from hexwright.checks.documents.sentence_counts import (
    check_inline_lists,
    check_parts_with_total,
    check_words_against_figures,
)
from hexwright.checks.documents.table_totals import check_table_totals
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document


@check("count-mismatch", "warning", Input.DOCUMENT, on=Document)
def count_mismatch(document: Document, found: Check) -> Iterator[Finding]:
    """A stated count or total disagrees with its list.

    "Three phases:" is followed by four items or four numbered subsections, the parts of a total do not add up
    to it, or a number is given in words and in figures that differ. One of the two was probably edited
    without the other.

    Example:
        $ hexwright check rules.txt
        == rules.txt
      - A turn has three phases:
      + A turn has four phases:
        - Weather
        - Movement
        - Combat
        - Supply
    """
    for listing in find_marked_lists(document):
        if mismatch := ListComparison(document, listing, found).find_mismatch():
            yield mismatch
    for table in document.tables:
        yield from check_table_totals(document, document.blocks[table.first : table.last + 1], found)
    for index, block in enumerate(document.blocks):
        labelled = find_labelled_list(document, index)
        if labelled and (mismatch := ListComparison(document, labelled, found).find_mismatch()):
            yield mismatch
        if block.kind not in ("row", "contents"):
            yield from check_parts_with_total(document, block, found)
            yield from check_words_against_figures(document, block, found)
            yield from check_inline_lists(document, block, found)
    yield from check_subsections(document, found)
