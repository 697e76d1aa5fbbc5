"""Counts that are contradicted inside one sentence or one table."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from hexwright.checks.documents._claims import (
    ALONE,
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
from hexwright.documents.wording import COUNT, NUMERAL, count_value
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

_RESTATED = re.compile(rf"(?<![\w-])(?<!hundred )(?<!and )({NUMERAL}) \(([0-9]{{1,2}})\)", re.I)
_BREAKDOWN = re.compile(r" ?(?:\(([^()]+)\)|: ([^.:;()]+)(?:\.|$))")
_PART = rf"{COUNT}(?: (?!and\b|or\b|of\b|for\b|per\b|each\b|to\b)[A-Za-z-]+){{1,3}}"
_SUMMED = re.compile(
    rf"{ALONE}({_PART}(?:, {_PART}){{0,12}},? and {_PART})"
    rf"(?:,? (?:for a total of|making a total of|totall?ing) ({COUNT})( [A-Za-z]+)?"
    rf"|(?: \(|, )({COUNT})( [A-Za-z]+)? (?:in all|in total|total)\b)(?![0-9]|[-.,:/][0-9])"
)
_PIECES = re.compile(" (?:units|counters|pieces|blocks|cards|markers)")


def summed(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Parts with their total after them: "5 horse, 4 foot and 2 guns, for a total of 11"."""
    for match in _SUMMED.finditer(block.text):
        parts = [count_value(count[1]) for count in BARE_COUNT.finditer(match[1])]
        stated, noun = count_value(match[2] or match[4]), match[3] or match[5]
        # The total may be of their strengths, or take in what the sentence has counted already.
        same = noun and (_PIECES.fullmatch(noun) or match[1].endswith(noun))
        earlier = BARE_COUNT.search(block.text[: match.start()].rpartition(". ")[2]) or block.text.endswith(
            (", ", "plus "), 0, match.start()
        )
        if 0 < abs(stated - sum(parts)) <= max(2, stated / 5) and (same or not noun) and not earlier:
            message = f"the total is given as {stated}, but its parts add up to {sum(parts)}"
            at = document.source(block, match.start())
            yield found(message, at, severity=None if same or len(parts) > 2 else "note")


def in_sentence(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    text = block.text
    for match in _RESTATED.finditer(text):
        # In "his forts plus three (6)" the figure is the result.
        reckoned = text.endswith(
            ("plus ", "less ", "minus ", "times ", "divided by ", "multiplied by "), 0, match.start()
        )
        if count_value(match[1]) != int(match[2]) and not reckoned:
            yield found(
                f"{quote(match[0])} gives two different numbers", document.source(block, match.start())
            )
    for claim in COUNTED.finditer(text):
        kinds = re.match(r" of [\w -]{1,30}?(?=:| \()", text[claim.end() : claim.end() + 40])
        listed = _BREAKDOWN.match(text, claim.end() + (kinds.end() if kinds else 0))
        if not listed or not is_claim(text, claim):
            continue
        body, stated = listed[1] or listed[2], count_value(claim[1])
        if text.endswith("one of ", 0, claim.start()):
            body = re.sub(r",? or ", ", ", body)
        parts = re.split(r",? and |, | & ", body)
        if (
            len(parts) < 2
            or PARTIAL.search(body)
            or re.search(r"\b(?:or|each|per|see|if|which|of|for)\b|/", body)
        ):
            continue
        amounts = [amount(part) for part in parts]
        at = document.source(block, claim.start())
        if None not in amounts and len(parts) != stated and len(BARE_COUNT.findall(body)) == len(parts):
            total = sum(filter(None, amounts))
            if total != stated and stated / 2 <= total <= stated * 2 and not MEASURES.search(claim[2]):
                yield found(f"{quote(claim[0])} are announced, but their parts add up to {total}", at)
        elif (
            not re.search("[0-9]", body)
            and not any(amounts)
            and max(len(part.split()) for part in parts) <= 3
        ):
            # "Air and Naval" may be one entry, unless it ends a list of single words.
            plain = re.fullmatch(r"[\w-]+(?:, [\w-]+)+,? and [\w-]+", body)
            possible = range(len(parts) if plain else body.count(", ") + 1, len(parts) + 1)
            announces = PRESENTS.search(text[max(0, claim.start() - 30) : claim.start()])
            if (
                stated not in possible
                and announces
                and abs(stated - len(parts)) <= 2
                and not MEASURES.search(claim[2])
            ):
                sure = not any(part.endswith("s") for part in parts) or kinds or len(parts) > stated
                message = f"{quote(claim[0])} are announced, but {len(parts)} are named"
                yield found(message, at, severity=None if sure and not listed[1] else "note")


def in_table(document: Document, rows: Sequence[Block], found: Check) -> Iterator[Finding]:
    totals = [row for row in rows if TOTAL.fullmatch(row.cells[0])]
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
