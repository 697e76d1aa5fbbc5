"""Counts that are contradicted by the number of sections that follow."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.documents.count_claims import (
    LARGEST_MISCOUNT,
    PARTIAL_LIST,
    CountClaim,
    find_claims,
    presents_things,
)
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import split_sentences
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check
from hexwright.model.document import Document, Section

# All that may follow the count. A sentence that goes on to name the things is its own list.
_END_AFTER_CLAIM = re.compile(
    r"(?: of (?P<kind>[\w-]+(?: (?!as |in )[\w-]+)??))?"
    r"(?:,? (?:as follows|(?:as |which are )?\w+ed below|in (?:this|the following) order))?[.:]"
)
_COVERS_TWO_THINGS = re.compile(" and | or |/|&")


def check_subsections(document: Document, found: Check) -> Iterator[Finding]:
    """Findings for a count at the end of a section's own text that its numbered subsections contradict."""
    for parent, children in _group_subsections(document).items():
        first = children[0]
        lead_in = document.blocks[first.block - 1]
        if lead_in.kind != "paragraph" or lead_in.section != parent or len(children) < 2:
            continue
        *_, sentence = split_sentences(lead_in.text)
        claim = _find_only_claim(sentence.text)
        if claim and (severity := _weigh_mismatch(sentence.text, claim, children)):
            yield found(
                '"{claim}" are announced, but {count} subsections follow',
                locate_text(document, lead_in, sentence.offset + claim.start, sentence.offset + claim.end),
                claim=shorten(claim.text),
                stated=claim.stated,
                count=len(children),
                related=[(document.source(first), "the first is here")],
                severity=severity,
            )


def _group_subsections(document: Document) -> dict[int, list[Section]]:
    """The numbered subsections of each section, by its index. Those that follow no order are left out."""
    by_parent: dict[int, list[Section]] = defaultdict(list)
    for section in document.sections:
        if section.number and section.parent is not None and section.sequence is not None:
            by_parent[section.parent].append(section)
    return by_parent


def _find_only_claim(sentence: str) -> CountClaim | None:
    """The sentence's count of things, if it has just one, and a whole list of them could follow."""
    claims = find_claims(sentence)
    if len(claims) != 1 or PARTIAL_LIST.search(sentence):
        return None
    [claim] = claims
    if claim.is_measure or not presents_things(sentence[: claim.start]):
        return None
    return claim


def _weigh_mismatch(sentence: str, claim: CountClaim, children: list[Section]) -> Severity | None:
    """How surely the subsections contradict the claim, or None if they need not."""
    ending = _END_AFTER_CLAIM.fullmatch(sentence, claim.end)
    if not ending:
        return None
    *_, noun = (ending["kind"] or claim.things).casefold().split()
    titles_with_noun = sum(noun.removesuffix("s") in child.title.casefold() for child in children)
    is_right = claim.stated in (titles_with_noun, len(children))
    counts_something_else = abs(claim.stated - len(children)) > LARGEST_MISCOUNT
    if is_right or counts_something_else:
        return None

    # Subsections on other matters may follow those that are counted, and one may cover two.
    introduces_them = sentence.endswith(":")
    are_all_counted = titles_with_noun == len(children) or (introduces_them and len(children) < claim.stated)
    if are_all_counted and not any(_COVERS_TWO_THINGS.search(child.title) for child in children):
        return "warning"
    return "note" if introduces_them and titles_with_noun < 2 else None
