"""Counts and totals that their own lists contradict."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from hexwright.checks.documents._claims import (
    BARE_COUNT,
    COUNTED,
    MEASURES,
    PARTIAL,
    PRESENTS,
    TOTAL,
    amount,
    is_claim,
)
from hexwright.checks.documents._quote import quote
from hexwright.checks.documents._totals import in_sentence, in_table, summed
from hexwright.documents.wording import COUNT, count_value, sentences
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document, Section

_OTHER_SUBJECT = re.compile(
    r"\b(?:(?:by|to|if|when|either|may|must|can|unless|that):$|(?:these|the following) \w|have |with:|each "
    r"|receives?\b)"
)
# A phrase that only says where or when, "In each of two zones, he may:", unless its noun is one for entries.
_SETTING = re.compile(
    r"(?:^|: |, (?:or |and )?)(?:in|into|on|at|from|against|with|during) "
    r"(?:(?:each|any|one|all|either|both) of )?(?:the )?$",
    re.I,
)
_ENTRIES = re.compile(
    r"(?:case|way|situation|circumstance|condition|instance|step|stage|phase|segment)s\b"
    r"|s (?:\w+ed )?(?:below|that follow)",
    re.I,
)
_POINTS_ON = re.compile(
    r"(?: of (?P<kind>[\w-]+(?: (?!as |in )[\w-]+)??))?"
    r"(?:,? (?:as follows|(?:as |which are )?\w+ed below|in (?:this|the following) order))?[.:]"
)
_LETTERED = re.compile(r"\w{1,3}[.)] ")
_LABEL = re.compile(r"[A-Z][^:.]{1,40}: ")
_REMARK = re.compile(r"(?:[\w’']+ )?(?:notes?|examples?|ex|exceptions?|important)\b", re.I)
_REST = re.compile(r"\b(?:the rest|remain(?:der|ing)|the others?|all others?)\b", re.I)
# A label with its number: "Blocks (31):", "Counters (60 in all)" or "Total: 31 blocks".
_HEADED = re.compile(
    rf"(?:[^.:()]|\.[0-9]){{1,40}}s \(({COUNT})(?: total| in all| in total)?\):?"
    rf"|Total:? ({COUNT})(?: [a-z]+)?:?"
)


@check("count-mismatch", "warning", Input.DOCUMENT, on=Document)
def count_mismatch(document: Document, found: Check) -> Iterator[Finding]:
    """A stated count or total disagrees with its list.

    "Three phases:" is followed by four items or four numbered subsections, the parts of a total do not add up
    to it, or a number is given in words and in figures that differ. One of the two was probably edited
    without the other."""
    for first, last in _lists(document):
        yield from _list(document, first, last, found)
    for span in document.tables:
        yield from in_table(document, document.blocks[span.first : span.last + 1], found)
    for index, block in enumerate(document.blocks):
        if block.kind == "paragraph" and block.text.endswith(":"):
            yield from _labelled(document, index, found)
        if block.kind not in ("row", "contents") and ("total" in block.text or "in all" in block.text):
            yield from summed(document, block, found)
        if block.kind not in ("row", "contents") and ("(" in block.text or ":" in block.text):
            yield from in_sentence(document, block, found)
    yield from _subsections(document, found)
    yield from _components(document, found)


def _lists(document: Document) -> list[tuple[int, int]]:
    """The first and last block of each list. One goes on past a paragraph if its numbers do."""
    blocks = document.blocks
    joined: list[tuple[int, int]] = []
    for span in document.lists:
        first, last = joined[-1] if joined else (0, 0)
        tops = (
            block
            for block in reversed(blocks[max(first, last - 50) : last + 1])
            if block.marker and not block.depth
        )
        before, after = next(tops, blocks[last]), blocks[span.first]
        if joined and before.section == after.section and _ordinal(before) + 1 == _ordinal(after) > 1:
            joined[-1] = (first, span.last)
        else:
            joined.append((span.first, span.last))
    return joined


def _ordinal(item: Block) -> int:
    mark = item.marker.strip("().").lower()
    return int(mark) if mark.isdecimal() else ord(mark) - 96 if re.fullmatch("[a-n]", mark) else 0


def _list(document: Document, first: int, last: int, found: Check) -> Iterator[Finding]:
    blocks = document.blocks
    for lead in range(max(0, first - 1), last):
        title = blocks[lead].kind == "heading" and not blocks[lead].text.endswith((":", ")"))
        nothing_under = lead >= first and blocks[lead + 1].depth <= blocks[lead].depth
        if (
            blocks[lead].kind in ("row", "contents")
            or nothing_under
            or (title and blocks[lead].text[:5] != "Total")
        ):
            continue
        depth = blocks[lead + 1].depth
        end = next(
            (at for at in range(lead + 1, last + 1) if blocks[at].marker and blocks[at].depth < depth),
            last + 1,
        )
        items = [block for block in blocks[lead + 1 : end] if block.kind == "item" and block.depth == depth]
        # A list that goes on after a paragraph cannot be counted.
        rest = [b for b in blocks[last + 1 : last + 12] if b.section == blocks[lead].section]
        resumed = next((at for at, b in enumerate(rest) if b.kind == "item"), None)
        open_ended = (
            end > last and resumed is not None and not (resumed and rest[resumed - 1].text.endswith(":"))
        )
        # Converters take the last entry of a list for a heading.
        cut = any(
            _LETTERED.match(section.title) and not section.number and section.block == end
            for section in document.sections[(blocks[lead].section or 0) :][:2]
        )
        # Mixed markers, or a scrap of a sentence after the list, show that an entry was misread.
        deeper = [b for b in blocks[lead + 1 : end] if b.depth > depth]
        open_ended |= len(deeper) == 1 or any(b.text[:1].islower() for b in rest[:1] if end > last)
        if any(_REST.match(block.text) for block in (*items[-1:], *rest[:1])):
            continue
        if len(items) > 1 and not cut:
            yield from _announced(document, blocks[lead], items, open_ended, found)


def _labelled(document: Document, index: int, found: Check) -> Iterator[Finding]:
    """A list with no bullets: paragraphs that each open with a label, and fill the rest of their section."""
    lead = document.blocks[index]
    rest = [block for block in document.blocks[index + 1 : index + 30] if block.section == lead.section]
    items = [block for block in rest if not _REMARK.match(block.text)]
    if len(items) > 1 and all(block.kind == "paragraph" and _LABEL.match(block.text) for block in items):
        yield from _announced(document, lead, items, False, found)


def _announced(
    document: Document, lead: Block, items: list[Block], open_ended: bool, found: Check
) -> Iterator[Finding]:
    parts = list(sentences(lead.text))
    amounts = [amount(item.text) for item in items]
    if TOTAL.match(items[-1].text) and None not in amounts and len(items) > 2:
        stated, total = amounts[-1], sum(filter(None, amounts[:-1]))
        if stated != total:
            yield found(
                f"the total is given as {stated}, but the list adds up to {total}", document.source(items[-1])
            )
        return
    if (headed := _HEADED.fullmatch(lead.text)) and None not in amounts and not open_ended:
        stated, total = count_value(headed[1] or headed[2]), sum(filter(None, amounts))
        if stated not in (total, len(items)) and stated / 2 <= total <= stated * 2:
            message = f"{quote(lead.text)} gives {stated}, but the list adds up to {total}"
            yield found(
                message, document.source(lead), related=[(document.source(items[0]), "the list starts here")]
            )
        return
    offset, sentence = parts[-1]
    numbers = [count_value(match[1]) for match in BARE_COUNT.finditer(lead.text)]
    claims = [match for match in COUNTED.finditer(sentence) if is_claim(sentence, match)]
    if claims and claims[-1].end() == len(sentence) - 1:
        claims = claims[-1:]
    if len(claims) != 1 or PARTIAL.search(sentence) or len(items) in numbers:
        return
    claim, stated = claims[0], count_value(claims[0][1])
    if not sentence.endswith(":") and not re.search(r"\b(?:follow\w*|below|there are)\b", sentence, re.I):
        return
    # "Resolve the 2 hits by:" lists ways, not hits.
    if _OTHER_SUBJECT.search(sentence, claim.end()):
        return
    named = sentence[claim.start() : claim.end() + 20]
    if _SETTING.search(sentence[: claim.start()]) and not _ENTRIES.search(named):
        return
    at = document.source(lead, offset + claim.start())
    related = [(document.source(items[0]), "the list starts here")]
    if None not in amounts:
        total = sum(filter(None, amounts))
        others = [*numbers[:8], *[1] * len(re.findall(r"\band (?:the|an?)\b", lead.text)[:2])]
        if not any(sum(some) == total for size in (1, 2, 3) for some in combinations(others, size)):
            message = f"{quote(claim[0])} are announced, but the list adds up to {total}"
            # "12 points to spend:" is followed by prices.
            prices = re.search(r"\b(?:spend|buy|purchase|choose)\b", sentence)
            close = stated / 2 <= total <= stated * 2 and not open_ended and not prices
            yield found(message, at, related=related, severity=None if close else "note")
    elif PRESENTS.search(sentence[: claim.start()]) and not MEASURES.search(claim[2]) and stated <= 20:
        # One entry may name two things: "Roads and Trails: ...".
        paired = sum(
            bool(re.match(r"[^:.]{0,30}(?: and | or |/| & )[^:.]{0,30}(?::|$)", item.text)) for item in items
        )
        grouped = len(items) < stated and (any(amounts) or stated <= len(items) + paired)
        remarks = sum(bool(_REMARK.match(item.text)) for item in items)
        if not (open_ended and len(items) < stated) and len(items) - remarks != stated:
            message = f"{quote(claim[0])} are announced, but the list has {len(items)}"
            direct = sentence.endswith(":") or re.search(r"\b(?:follow|below)", sentence)
            sure = abs(stated - len(items)) <= 2 and direct and not grouped
            yield found(message, at, related=related, severity=None if sure else "note")


def _subsections(document: Document, found: Check) -> Iterator[Finding]:
    """A count at the end of a section's own text, and the numbered subsections that come next."""
    families: dict[int, list[Section]] = defaultdict(list)
    for section in document.sections:
        if section.number and section.parent is not None and section.sequence is not None:
            families[section.parent].append(section)
    for parent, children in families.items():
        lead = document.blocks[children[0].block - 1]
        if lead.kind != "paragraph" or lead.section != parent or len(children) < 2:
            continue
        offset, sentence = list(sentences(lead.text))[-1]
        claims = [match for match in COUNTED.finditer(sentence) if is_claim(sentence, match)]
        if len(claims) != 1 or PARTIAL.search(sentence) or MEASURES.search(claims[0][2]):
            continue
        claim, stated = claims[0], count_value(claims[0][1])
        # A sentence that goes on to name the things is its own list.
        ending = _POINTS_ON.fullmatch(sentence, claim.end())
        if not ending or not PRESENTS.search(sentence[: claim.start()]):
            continue
        noun = (ending["kind"] or claim[2]).split()[-1].casefold().removesuffix("s")
        named = sum(noun in child.title.casefold() for child in children)
        if stated in (named, len(children)) or abs(stated - len(children)) > 2:
            continue
        # Subsections on other matters may follow those that are counted, and one may cover two.
        paired = any(re.search(" and | or |/|&", child.title) for child in children)
        colon = sentence.endswith(":")
        sure = not paired and (named == len(children) or (colon and len(children) < stated))
        if sure or (colon and named < 2):
            yield found(
                f"{quote(claim[0])} are announced, but {len(children)} subsections follow",
                document.source(lead, offset + claim.start()),
                related=[(document.source(children[0]), "the first is here")],
                severity=None if sure else "note",
            )


def _components(document: Document, found: Check) -> Iterator[Finding]:
    """A section named after a component, with a heading for each of them."""
    for component in document.components:
        for index, section in enumerate(document.sections):
            if " " in section.title and component.name.casefold().endswith(section.title.casefold()):
                headings = sum(other.parent == index for other in document.sections)
                if headings != component.count and abs(headings - component.count) <= component.count / 4:
                    yield found(
                        f"the components list {component.count} {component.name}, but this has {headings} "
                        "headings",
                        document.source(section),
                        related=[(document.source(component), "they are listed here")],
                        severity="note",
                    )
