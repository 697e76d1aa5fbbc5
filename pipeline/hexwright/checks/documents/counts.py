"""Counts and totals that their own lists contradict."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from hexwright.checks.documents._quote import quote
from hexwright.checks.registry import check
from hexwright.findings import Check, Finding
from hexwright.model.document import Block, Document
from hexwright.read.documents.wording import COUNT, NUMERAL, count_value, sentences

_ALONE = r"(?<![\w./+–-])(?<![0-9],)"
_COUNT = re.compile(rf"{_ALONE}({COUNT})(?: \([0-9]+\))?(?= )")
# A count with the plural that it counts: "three distinct phases".
_COUNTED = re.compile(
    rf"{_ALONE}({COUNT})(?: \([0-9]+\))? ((?:(?!(?:of|or|to|and|in|per|is"
    rf"|for)\b)[\w'’-]+ ){{0,3}}?[A-Za-z-]+(?<![sui'’])s)\b"
)
_NOT_A_TOTAL = re.compile(
    r"\b(?:up to|at least|at most|than|within|every|each|any|first|last|next|other|further|additional"
    r"|another|or|to|turns?"
    r"|of up|maximum of|minimum of|choose|select|pick|costs?|spends?|pays?|rolls?|draws?|moves?|after|for"
    r"|by|per|if|when|scenario|phase|step|level)\s$",
    re.I,
)
_MEASURES = re.compile(
    r"\b(?:hexes|spaces|turns|players|sides|[A-Z]+Ps|points|columns|times|days|weeks|months|years|miles"
    r"|dice)$"
)
_PRESENTS = re.compile(
    r"\b(?:following|these|there (?:are|exist)|are (?:only )?|ha(?:s|ve)|(?:consists?|composed|made up|one"
    r"|each|any|all) of|into|in|contains?|includes?|comprises?|uses?|through|offers?|exist|the|with)(?: the"
    r"| only| just)? ?$|^$",
    re.I,
)
_OTHER_SUBJECT = re.compile(
    r"\b(?:(?:by|to|if|when|either|may|must|can|unless|that):$|(?:these|the following) \w|have |with:|each "
    r"|receives?\b)"
)
_PARTIAL = re.compile(
    r"\b(?:including|such as|for example|e\.g|among|some|except|but|etc|plus|notably)\b", re.I
)
_QUANTITY = re.compile(
    rf"({COUNT})(?: ?[x×])? (?![-–—=]|or |to |hex)|[^:]{{1,40}}(?::| [-–—]) ({COUNT})(?: [^0-9]*|\.?)$"
)
_RESTATED = re.compile(rf"(?<![\w-])(?<!hundred )(?<!and )({NUMERAL}) \(([0-9]{{1,2}})\)", re.I)
_BREAKDOWN = re.compile(r" ?(?:\(([^()]+)\)|: ([^.:;()]+)(?:\.|$))")
_LETTERED = re.compile(r"\w{1,3}[.)] ")
_LABEL = re.compile(r"[A-Z][^:.]{1,40}: ")
_REMARK = re.compile(r"(?:[\w’']+ )?(?:notes?|examples?|ex|exceptions?|important)\b", re.I)
_REST = re.compile(r"\b(?:the rest|remain(?:der|ing)|the others?|all others?)\b", re.I)
# A label with its number: "Blocks (31):", "Counters (60 in all)" or "Total: 31 blocks".
_HEADED = re.compile(
    rf"(?:[^.:()]|\.[0-9]){{1,40}}s \(({COUNT})(?: total| in all| in total)?\):?"
    rf"|Total:? ({COUNT})(?: [a-z]+)?:?"
)
_PART = rf"{COUNT}(?: (?!and\b|or\b|of\b|for\b|per\b|each\b|to\b)[A-Za-z-]+){{1,3}}"
_SUMMED = re.compile(
    rf"{_ALONE}({_PART}(?:, {_PART}){{0,12}},? and {_PART})"
    rf"(?:,? (?:for a total of|making a total of|totall?ing) ({COUNT})( [A-Za-z]+)?"
    rf"|(?: \(|, )({COUNT})( [A-Za-z]+)? (?:in all|in total|total)\b)(?![0-9]|[-.,:/][0-9])"
)
_PIECES = re.compile(" (?:units|counters|pieces|blocks|cards|markers)")
_TOTAL = re.compile(r"(?:grand )?totals?\b:?", re.I)


@check(Document, "count-mismatch", "warning")
def count_mismatch(document: Document, found: Check) -> Iterator[Finding]:
    """A stated count or total disagrees with its list.

    "Three phases:" is followed by four, the parts of a total do not add up to it, or a number is given in
    words and in figures that differ. One of the two was probably edited without the other."""
    for first, last in _lists(document):
        yield from _list(document, first, last, found)
    for span in document.tables:
        yield from _table(document, document.blocks[span.first : span.last + 1], found)
    for index, block in enumerate(document.blocks):
        if block.kind == "paragraph" and block.text.endswith(":"):
            yield from _labelled(document, index, found)
        if block.kind not in ("row", "contents") and ("total" in block.text or "in all" in block.text):
            yield from _summed(document, block, found)
        if block.kind not in ("row", "contents") and ("(" in block.text or ":" in block.text):
            yield from _inline(document, block, found)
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
    amounts = [_amount(item.text) for item in items]
    if _TOTAL.match(items[-1].text) and None not in amounts and len(items) > 2:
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
    numbers = [count_value(match[1]) for match in _COUNT.finditer(lead.text)]
    claims = [match for match in _COUNTED.finditer(sentence) if _is_claim(sentence, match)]
    if claims and claims[-1].end() == len(sentence) - 1:
        claims = claims[-1:]
    if len(claims) != 1 or _PARTIAL.search(sentence) or len(items) in numbers:
        return
    claim, stated = claims[0], count_value(claims[0][1])
    if not sentence.endswith(":") and not re.search(r"\b(?:follow\w*|below|there are)\b", sentence, re.I):
        return
    # "Resolve the 2 hits by:" lists ways, not hits.
    if _OTHER_SUBJECT.search(sentence, claim.end()):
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
    elif _PRESENTS.search(sentence[: claim.start()]) and not _MEASURES.search(claim[2]) and stated <= 20:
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


def _is_claim(sentence: str, match: re.Match[str]) -> bool:
    return count_value(match[1]) > 1 and not _NOT_A_TOTAL.search(
        sentence[max(0, match.start() - 14) : match.start()]
    )


def _amount(text: str) -> int | None:
    match = _QUANTITY.match(text)
    return count_value(match[1] or match[2]) if match else None


def _summed(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Parts with their total after them: "5 horse, 4 foot and 2 guns, for a total of 11"."""
    for match in _SUMMED.finditer(block.text):
        parts = [count_value(count[1]) for count in _COUNT.finditer(match[1])]
        stated, noun = count_value(match[2] or match[4]), match[3] or match[5]
        # The total may be of their strengths, or take in what the sentence has counted already.
        same = noun and (_PIECES.fullmatch(noun) or match[1].endswith(noun))
        earlier = _COUNT.search(block.text[: match.start()].rpartition(". ")[2]) or block.text.endswith(
            (", ", "plus "), 0, match.start()
        )
        if 0 < abs(stated - sum(parts)) <= max(2, stated / 5) and (same or not noun) and not earlier:
            message = f"the total is given as {stated}, but its parts add up to {sum(parts)}"
            at = document.source(block, match.start())
            yield found(message, at, severity=None if same or len(parts) > 2 else "note")


def _inline(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    text = block.text
    for match in _RESTATED.finditer(text):
        if count_value(match[1]) != int(match[2]):
            yield found(
                f"{quote(match[0])} gives two different numbers", document.source(block, match.start())
            )
    for claim in _COUNTED.finditer(text):
        kinds = re.match(r" of [\w -]{1,30}?(?=:| \()", text[claim.end() : claim.end() + 40])
        listed = _BREAKDOWN.match(text, claim.end() + (kinds.end() if kinds else 0))
        if not listed or not _is_claim(text, claim):
            continue
        body, stated = listed[1] or listed[2], count_value(claim[1])
        if text.endswith("one of ", 0, claim.start()):
            body = re.sub(r",? or ", ", ", body)
        parts = re.split(r",? and |, | & ", body)
        if (
            len(parts) < 2
            or _PARTIAL.search(body)
            or re.search(r"\b(?:or|each|per|see|if|which|of|for)\b|/", body)
        ):
            continue
        amounts = [_amount(part) for part in parts]
        at = document.source(block, claim.start())
        if None not in amounts and len(parts) != stated and len(_COUNT.findall(body)) == len(parts):
            total = sum(filter(None, amounts))
            if total != stated and stated / 2 <= total <= stated * 2 and not _MEASURES.search(claim[2]):
                yield found(f"{quote(claim[0])} are announced, but their parts add up to {total}", at)
        elif (
            not re.search("[0-9]", body)
            and not any(amounts)
            and max(len(part.split()) for part in parts) <= 3
        ):
            # "Air and Naval" may be one entry, unless it ends a list of single words.
            plain = re.fullmatch(r"[\w-]+(?:, [\w-]+)+,? and [\w-]+", body)
            possible = range(len(parts) if plain else body.count(", ") + 1, len(parts) + 1)
            announces = _PRESENTS.search(text[max(0, claim.start() - 30) : claim.start()])
            if (
                stated not in possible
                and announces
                and abs(stated - len(parts)) <= 2
                and not _MEASURES.search(claim[2])
            ):
                sure = not any(part.endswith("s") for part in parts) or kinds or len(parts) > stated
                message = f"{quote(claim[0])} are announced, but {len(parts)} are named"
                yield found(message, at, severity=None if sure and not listed[1] else "note")


def _table(document: Document, rows: Sequence[Block], found: Check) -> Iterator[Finding]:
    totals = [row for row in rows if _TOTAL.fullmatch(row.cells[0])]
    if totals != [rows[-1]] or any(len(row.cells) != len(rows[-1].cells) for row in rows):
        return
    for column, cell in enumerate(rows[-1].cells):
        cells = [row.cells[column].replace(",", "") for row in rows[:-1]]
        values = [Fraction(c) for c in cells if re.fullmatch(r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,4})?", c)]
        words = [c for c in cells[1:] if not re.fullmatch(r"[-+–—]?[0-9.]*", c)]
        if len(values) < 2 or words or not re.fullmatch("[0-9]{1,9}", cell.replace(",", "")):
            continue
        stated = int(cell.replace(",", ""))
        # The head of a column may be a number too, and a column of unit costs is weighted by another.
        if stated not in (sum(values), sum(values[1:]) if re.match("[0-9]", cells[0]) else None):
            message = f"the total is given as {stated}, but its column adds up to {float(sum(values)):g}"
            close = stated / 2 <= sum(values) <= stated * 2
            yield found(message, document.source(rows[-1]), severity=None if close else "note")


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
