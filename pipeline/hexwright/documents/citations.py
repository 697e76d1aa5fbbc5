"""Telling the numbers that cite a section from amounts, versions and dates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hexwright.model.document import Block
from hexwright.model.section_numbers import NUMBER

_NUMBER = re.compile(rf"(?<![\w$£€])(?<![^.]\.)(?<!^\.)(?<![0-9][,:])({NUMBER})(?![0-9]|\.[0-9]|[A-Za-z])")
_WHOLE = re.compile(
    r"(?:\b(?:[Ss]ee (?:[Ss]ection|[Rr]ule|[Cc]hapter))|§) ?([0-9]{1,3})(?![0-9\w]|[.,][0-9])"
)
_SHORT_END = re.compile(r"[-–](\.?[0-9]{1,3})(?![0-9\w]|\.[0-9])")
_CUE = re.compile(
    r"(?:\b(?:see(?: also)?|per|cf|rules?|(?:sub)?sections?|cases?|paragraphs?|para|chapters?|refer to|exc"
    r"(?:eption)?"
    r"|according to|(?:describ|explain|defin|detail|list|outlin|specifi|not|cover|stat|discuss)ed (?:in"
    r"|under|at)"
    r"|(?:as|given|found|shown) in)[.:,]?|§§?|\.{4}"
    r"|\bsee (?-i:[A-Z][\w-]+)(?: [\w-]+)?[,:]) ?[(\[#]?$",
    re.I,
)
_PREPOSITION = re.compile(r"\b(?:in|under|number|table|chart|also|with|by|to|from|of|and|using) $", re.I)
_AFTER_CITATION = re.compile(
    r"[.,;:)…–-]| \(|$| (?:above|below|and|or|for|to|is|are|applies|as|if|when|but|through)\b"
)
_VALUE = re.compile(r"[0-9]+\.(?:5|50|25|75|33+|6+7?)|0\.0*[1-9][0-9]*")
_RECKONING = re.compile(
    r"\b(?:half|halv|divid|round(?:ed|ing|s up|s down)|multipl|averag|quarter|fraction)", re.I
)
_MEASURING = re.compile(r"\b(?:ratio|average|price|scale|began|lasts?|between)\b(?:[^.]|\.[0-9])*$", re.I)
_QUANTITY_BEFORE = re.compile(
    r"(?:\b(?:version|ver|v|edition|rev|revision|release|figure|fig|diagram|vassal|times|(?:multipli"
    r"|divid)ed by"
    r"|average(?: of)?|ratio(?: of)?|factor of)\.?:? ?\(?|(?:\bx|[×=+*÷~≈<>]) ?|(?:^|[ (])[-−])$",
    re.I,
)
_QUANTITY_AFTER = re.compile(
    r" ?(?:[%°×=÷″]|[x*+] ?[0-9]|:1|to 1\b|[\"”] (?:x|by)\b)|[ -](?:mm|cm|km|m|kg|inch(?:es)?|miles?|met"
    r"(?:er|re)s?"
    r"|kilomet\w+|tons?|hours?|days?|weeks?|months?|years?|million|billion|percent|times|points?|hexes"
    r"|[A-Z]Ps?"
    r"|pounders?|rounded|rounds|movement points)\b"
)
_JOINER = re.compile(r"[,;]? ?(?:and/or|and|or|&|/|,|;) ?(?:[Cc]ase )?")
_RANGE = re.compile(r" ?(?:[-–—]|to|through|thru) ?")
_BOOK_NAME = r"(?:series|standard|basic|base(?: game)?|core|original|main|parent|system|exclusive|living)"
_BOOK = r"(?:rule ?books?|rules|manual|booklet|play ?book|scenario book|game|module)"
_BOOK_BEFORE = re.compile(
    rf"(?:\b([A-Z][A-Z0-9]{{1,5}}|[A-Z][a-z]{{1,2}}[A-Z]{{1,2}})(?: [Rr]ules?| [Ss]ection)?"
    rf"|\b((?i:{_BOOK_NAME} (?:rule|{_BOOK})|play ?book|scenario book|rule ?book))(?:,? (?:section|rule"
    r"|case))?)[,:]? [(\[]?$"
)
_BOOK_AFTER = re.compile(
    rf"[)\]]? (?:of|in|from) (?:the )?((?i:{_BOOK_NAME} {_BOOK}|play ?book|scenario book)|"
    rf"(?:[A-Z][\w’']* ){{1,4}}(?i:{_BOOK}))\b"
)
_NOT_BOOKS = re.compile("SEE|RULES?|CASE|EXC?|NOTE|ADD|AND|OR|PER|IN|TO|NOT|ALSO")


@dataclass(slots=True)
class Citation:
    number: str
    block: int
    start: int
    end: int
    strength: Literal["sure", "likely", "bare", "label"]
    book: str | None = None
    square: bool = False
    range_from: str | None = None


def citations(block: Block, index: int, own_number: str | None) -> Iterator[Citation]:
    text = block.text
    last: Citation | None = None
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        if own_number and start == text.find(own_number):
            continue
        before, after = text[max(0, start - 45) : start], text[end : end + 60]
        cited = Citation(match[1], index, start, end, "bare")
        between = text[last.end : start] if last else "."
        if last and (_RANGE.fullmatch(between) or _JOINER.fullmatch(between)):
            cited.strength, cited.book, cited.square = last.strength, last.book, last.square
            cited.range_from = last.number if _RANGE.fullmatch(between) else None
            if _QUANTITY_AFTER.match(after):
                continue
            if cited.range_from and cited.strength == "bare" and not _VALUE.fullmatch(cited.number):
                cited.strength = "likely"
        elif not _judge(cited, before, after, block):
            continue
        if named := _BOOK_AFTER.match(after):
            cited.book = named[1]
        yield (last := cited)
        if (short := _SHORT_END.match(text, end)) and (number := _range_end(cited.number, short[1])):
            last = Citation(
                number, index, *short.span(1), cited.strength, cited.book, cited.square, cited.number
            )
            yield last
    for match in _WHOLE.finditer(text):
        if not (own_number and match.start() == 0):
            named = _BOOK_AFTER.match(text, match.end())
            yield Citation(match[1], index, *match.span(1), "sure", named[1] if named else None)


def _judge(cited: Citation, before: str, after: str, block: Block) -> bool:
    """Set how surely a number cites a section. False if it is a quantity, a version or a date."""
    cued = _CUE.search(before[-22:])
    if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}", cited.number):
        return False
    if _QUANTITY_BEFORE.search(before[-18:]) or (
        not cued and (_QUANTITY_AFTER.match(after) or before[-1:] == "#")
    ):
        return False
    book = _BOOK_BEFORE.search(before)
    initials = bool(book and book[1])
    # "the ZOC (4.2)" names a term, and "(XYZ 4.2)" a book.
    if book and not (initials and (_NOT_BOOKS.fullmatch(book[1]) or before[-1] in "([")):
        cited.book = book[1] or book[2]
    cited.square = before.rfind("[") > before.rfind("]")
    enclosed = before.endswith(("(", "[")) and re.match(
        r"[)\],;/–-]|\.\)| (?:and|&|or|to|[-–]) | [A-Z]", after
    )
    closing = re.search(r"[;,] $", before) and after.startswith((")", "]"))
    # 3.5 may be half of 7, but nothing in a game comes to 3.7.
    value = _VALUE.fullmatch(cited.number) and not cited.book
    if cited.start <= 1 and block.kind != "row":
        # What opens an item or a paragraph names the rule that it amends, or that it adds.
        cited.strength = "label" if re.match(r"[)\]:.]? ?[-–—(\[“\"A-Z]|[)\]] |[,/]|$", after) else "bare"
    elif cued:
        cited.strength = "sure"
    elif value and (cited.number[0] == "0" or _RECKONING.search(before + after[:30])):
        return bool(enclosed) and cited.number[0] != "0"
    elif enclosed or closing:
        # "The 7.62 mm rifle (7.62)".
        twins = re.finditer(rf"(?<![0-9.]){re.escape(cited.number)}", before)
        if any(_QUANTITY_AFTER.match(before, twin.end()) for twin in twins):
            return False
        cited.strength = "likely" if block.kind == "row" and len(cited.number) <= 3 else "sure"
    elif block.kind == "row":
        cited.strength = "bare"
    elif cited.book or cited.number.count(".") > 1:
        cited.strength = "sure"
    elif _PREPOSITION.search(before[-10:]) and _AFTER_CITATION.match(after):
        measured = _MEASURING.search(block.text[max(0, cited.start - 80) : cited.start]) and before.endswith(
            ("from ", "to ", "of ", "by ", "and ")
        )
        cited.strength = "likely" if value or measured else "sure"
    elif len(cited.number) > 4 or cited.number[0].isalpha() or before.endswith((" in ", " under ")):
        cited.strength = "likely"
    return True


def _range_end(first: str, short: str) -> str | None:
    """11.6041-42 ends at 11.6042, and 7.2-.4 at 7.4."""
    stem, _, tail = first.rpartition(".")
    digits = short.lstrip(".")
    if not tail.isdigit():
        return None
    end = digits if short[0] == "." or len(digits) >= len(tail) else tail[: -len(digits)] + digits
    return f"{stem}.{end}" if int(end) > int(tail) else None
