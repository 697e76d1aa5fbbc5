"""Cross-references: finding them among other numbers, and telling where they point."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hexwright.model.document import Block, Reference, Section
from hexwright.model.section_numbers import NUMBER, canonical, sort_key
from hexwright.read.documents.wording import COMMENTARY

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
_SUPPLEMENT = re.compile(
    rf"{COMMENTARY.pattern}|\b(?:house rules?|variants?|expansion|supplement|exclusive|specific|play ?book"
    r"|excerpt|extract)\b",
    re.I,
)


@dataclass(slots=True)
class _Found:
    number: str
    block: int
    start: int
    end: int
    strength: Literal["sure", "likely", "bare", "label"]
    book: str | None = None
    square: bool = False
    range_from: str | None = None


class Targets:
    """The sections of a document, by every number that leads to them."""

    def __init__(self, blocks: Sequence[Block], sections: Sequence[Section], decimal: bool) -> None:
        self.by_number: dict[str, int] = {}
        ordered = sorted(enumerate(sections), key=lambda pair: pair[1].sequence is None)
        numbered = [(index, section.number) for index, section in ordered if section.number]
        for index, number in numbered:
            self.by_number.setdefault(canonical(number), index)
        for index, number in numbered:
            # 4.2 is there if 4.2.1 is, heading or no heading.
            while number := _parent(number, decimal):
                self.by_number.setdefault(canonical(number), index)
        for block in blocks:
            step = block.marker.strip("().")
            if block.kind == "item" and step.isdigit() and block.section is not None:
                # Step 3 of a procedure in 4.2 is cited as 4.2.3.
                holder = canonical(sections[block.section].number or "")
                if "." in holder:
                    self.by_number.setdefault(f"{holder}.{step}", block.section)
        self.chapters = {chapter(number) for _, number in numbered}

    def find(self, number: str, within: str = "") -> int | None:
        """`within` is the letter of the citing chapter, which a reference inside it may leave out."""
        plain = re.sub("[a-z]$", "", number)
        spellings = (number, plain, within + plain)
        return next((self.by_number[s] for s in map(canonical, spellings) if s in self.by_number), None)


def chapter(number: str) -> int:
    return sort_key(number, False)[0]


def _parent(number: str, decimal: bool) -> str:
    if number[-1].islower() or (decimal and re.fullmatch(r"[^.]+\.[0-9]{2,}", number)):
        return number[:-1]
    return number.rpartition(".")[0]


def references(
    blocks: Sequence[Block], sections: Sequence[Section], title: str, decimal: bool
) -> list[Reference]:
    targets = Targets(blocks, sections, decimal)
    openers = {section.block: section.number for section in sections if section.number}
    found: list[tuple[_Found, int | None]] = []
    letter = ""
    for index, block in enumerate(blocks):
        if number := openers.get(index):
            letter = number[0] if number[0].isalpha() else ""
        if block.kind != "contents":
            for cited in _scan(block, index, number):
                target = targets.find(cited.number, letter)
                if target is not None or cited.strength != "bare":
                    found.append((cited, target))
    foreign = _foreign_styles(found, targets, title)
    own = [(cited, target) for cited, target in found if _style(cited) not in foreign]
    whole = _is_whole(own, targets, title)
    result = []
    for cited, target in found:
        points: Literal["here", "nowhere", "outside"] = "outside"
        if not cited.number.strip("0.") and target is None:
            points = "nowhere"
        elif _style(cited) in foreign:
            target = None
        elif target is not None:
            points = "here"
        elif cited.strength == "label" and targets.chapters:
            continue
        elif chapter(cited.number) in targets.chapters or (
            (whole or cited.book) and _same_lettering(cited.number, targets)
        ):
            points = "nowhere"
        line, where = blocks[cited.block].place(cited.start)
        result.append(
            Reference(
                line=line,
                where=where,
                number=cited.number,
                range_from=cited.range_from,
                book=cited.book,
                block=cited.block,
                start=cited.start,
                end=cited.end,
                sure=cited.strength in ("sure", "label"),
                points=points,
                section=target,
            )
        )
    return result


def _same_lettering(number: str, targets: Targets) -> bool:
    return any(chapter(number) // 1000 == known // 1000 for known in targets.chapters)


def _scan(block: Block, index: int, own_number: str | None) -> Iterator[_Found]:
    text = block.text
    last: _Found | None = None
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        if own_number and start == text.find(own_number):
            continue
        before, after = text[max(0, start - 45) : start], text[end : end + 60]
        cited = _Found(match[1], index, start, end, "bare")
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
            last = _Found(
                number, index, *short.span(1), cited.strength, cited.book, cited.square, cited.number
            )
            yield last
    for match in _WHOLE.finditer(text):
        if not (own_number and match.start() == 0):
            named = _BOOK_AFTER.match(text, match.end())
            yield _Found(match[1], index, *match.span(1), "sure", named[1] if named else None)


def _judge(cited: _Found, before: str, after: str, block: Block) -> bool:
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


def _style(cited: _Found) -> str:
    return cited.book.casefold() if cited.book else "[" if cited.square else ""


def _foreign_styles(found: list[tuple[_Found, int | None]], targets: Targets, title: str) -> set[str]:
    """The ways of citing that point into another book, shown by how seldom they find a section here."""
    hits: dict[str, dict[str, bool]] = defaultdict(dict)
    for cited, target in found:
        if cited.strength == "sure":
            hits[_style(cited)][cited.number] = target is not None
    rate = {style: sum(numbers.values()) / len(numbers) for style, numbers in hits.items()}
    books = {_style(cited) for cited, _ in found if cited.book}
    own = {book for book in books if len(hits[book]) >= 4 and rate[book] >= 0.8}
    foreign = books - own
    # A book that names itself in most of its references means another by the rest.
    if sum(len(hits[book]) for book in own) > len(hits[""]):
        foreign.add("")
    for style in ("", "["):
        near = [hit for number, hit in hits[style].items() if chapter(number) in targets.chapters]
        least = 3 if _SUPPLEMENT.search(title) else 8
        if (len(near) >= least and sum(near) < 0.5 * len(near)) or (
            own and len(hits[style]) >= least and rate[style] < 0.7
        ):
            foreign.add(style)
    return foreign


def _is_whole(own: list[tuple[_Found, int | None]], targets: Targets, title: str) -> bool:
    """Whether this is a complete book, so that a chapter that it lacks is nowhere else either."""
    if len(targets.chapters) < 2 or min(targets.chapters) % 1000 > 2 or _SUPPLEMENT.search(title):
        return False
    resolved = {cited.number for cited, target in own if target is not None}
    beyond = {c.number for c, _ in own if c.strength == "sure" and chapter(c.number) not in targets.chapters}
    return len(beyond) <= max(1, min(3, len(resolved)), len(resolved) / 5)
