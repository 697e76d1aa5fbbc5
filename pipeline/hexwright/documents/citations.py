"""The numbers that cite a section, told from amounts, versions and dates by the words around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from hexwright.documents.cues import NumberCues
from hexwright.documents.languages import UNSPACED, narrow
from hexwright.documents.wording import look_back
from hexwright.model.document import Block
from hexwright.model.section_numbers import NUMBER

# How surely a number cites a section:
#   sure     the words around it say so
#   likely   it is written as references are, but amounts are written so too
#   bare     nothing shows it, so it is a reference only if the section exists
#   label    it opens a block, and names the rule that the block amends or adds
#   hex      the words before it call it a hex
CitationStrength = Literal["sure", "likely", "bare", "label", "hex"]

# Not a price, and not the tail of a longer number, a time or a word.
_DOTTED_NUMBER = re.compile(
    rf"(?=[A-Z0-9][0-9.])(?<![^\W{UNSPACED}])(?<![$£€])(?<![^.]\.)(?<!^\.)(?<![0-9][,:])"
    rf"{NUMBER}(?![0-9]|\.[0-9]|[A-Za-z])"
)
_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}")
# 3.5 may be half of 7, but nothing in a game comes to 3.7.
_USUAL_AMOUNT = re.compile(r"[0-9]+\.(?:5|50|25|75|33+|6+7?)|0\.0*[1-9][0-9]*")
# "4.2" in a table is as often a value, and "12.34" in a sentence seldom is.
_LONGEST_VALUE_IN_TABLE = 3
_LONGEST_VALUE_IN_PROSE = 4

# Between two numbers.
_LIST_JOINER = re.compile(r"[,;]? ?(?:and/or|and|or|&|/|,|;) ?(?:[Cc]ase )?")
_SHORT_RANGE_END = re.compile(r"[-–](?P<digits>\.?[0-9]{1,3})(?![0-9\w]|\.[0-9])")

# After a reference.
_AFTER_REFERENCE = re.compile(
    r"[.,;:)…–。-]| \(|$| (?:above|below|and|or|for|to|is|are|applies|as|if|when|but|through)\b"
)
_AFTER_BRACKETED = re.compile(rf"[)\],;/–-]|\.\)| (?:and|&|or|to|[-–]) | [A-Z]| ?[{UNSPACED}]")
_AFTER_LABEL = re.compile(r"[)\]:.]? ?[-–—(\[“\"A-Z]|[)\]] |[,/]|$")

# Around a quantity.
_TALK_OF_ARITHMETIC = re.compile(
    r"\b(?:half|halv|divid|round(?:ed|ing|s up|s down)|multipl|averag|quarter|fraction)", re.I
)
_SENTENCE_OF_MEASURES = re.compile(
    r"\b(?:ratio|average|price|scale|began|lasts?|between)\b(?:[^.]|\.[0-9])*$", re.I
)

# The name of another book.
_BOOK_ADJECTIVE = (
    r"(?:series|standard|basic|base(?: game)?|core|original|main|parent|system|exclusive|living)"
)
_BOOK_NOUN = r"(?:rule ?books?|rules|manual|booklet|play ?book|scenario book|game|module)"
_INITIALS = r"[A-Z][A-Z0-9]{1,5}|[A-Z][a-z]{1,2}[A-Z]{1,2}"
_NAME_BEFORE = rf"(?i:{_BOOK_ADJECTIVE} (?:rule|{_BOOK_NOUN})|play ?book|scenario book|rule ?book)"
_BOOK_BEFORE = re.compile(
    rf"(?:\b(?P<initials>{_INITIALS})(?: [Rr]ules?| [Ss]ection)?"
    rf"|\b(?P<name>{_NAME_BEFORE})(?:,? (?:section|rule|case))?)[,:]? [(\[]?$"
)
_NAME_AFTER = rf"(?i:{_BOOK_ADJECTIVE} {_BOOK_NOUN}|play ?book|scenario book)"
_TITLE_AFTER = rf"(?:[A-Z][\w’']* ){{1,4}}(?i:{_BOOK_NOUN})"
_BOOK_AFTER = re.compile(rf"[)\]]? (?:of|in|from) (?:the )?(?P<name>{_NAME_AFTER}|{_TITLE_AFTER})\b")
_WORDS_BEFORE_INITIALS = re.compile(r"(?P<words>(?:\w+[ -]){1,6})\(\w+, $")
_WORD_IN_CAPITALS = re.compile("SEE|RULES?|CASE|EXC?|NOTE|ADD|AND|OR|PER|IN|TO|NOT|ALSO")


@dataclass(slots=True)
class Citation:
    """A section number in a block's text, before it is looked up. `start` and `end` are offsets there."""

    number: str
    start: int
    end: int
    strength: CitationStrength
    book: str | None = None  # the name or initials of a book, where the text gives them
    in_square_brackets: bool = False
    is_cued: bool = False  # a word such as "see" announces it
    range_from: str | None = None  # where it ends a range, the number that starts it


def find_citations(block: Block, own_number: str | None, cues: NumberCues) -> Iterator[Citation]:
    """The block's citations. `own_number` is that of the section that it opens, which cites nothing."""
    text = narrow(block.text)
    yield from _find_dotted_citations(text, block.kind == "row", own_number, cues)
    for match in cues.whole_number.finditer(text):
        if own_number and match.start() == 0:
            continue
        book = _find_book_after(text, match.end())
        yield Citation(match["number"], match.start("number"), match.end(), "sure", book, is_cued=True)


def _find_dotted_citations(
    text: str, in_table: bool, own_number: str | None, cues: NumberCues
) -> Iterator[Citation]:
    last = None
    for match in _DOTTED_NUMBER.finditer(text):
        if own_number and match.start() == text.find(own_number):
            continue
        citation = _NumberInText(match, in_table, cues).read_after(last)
        if citation is None:
            continue
        yield citation
        last = citation
        if range_end := _read_short_range_end(text, citation):
            yield range_end
            last = range_end


class _NumberInText:
    """A dotted number, with the words on either side of it."""

    def __init__(self, match: re.Match[str], in_table: bool, cues: NumberCues) -> None:
        self.text = match.string
        self.in_table = in_table
        self.cues = cues
        self.number = match.group()
        self.start, self.end = match.span()
        self.before = look_back(self.text, self.start, reach=45)
        self.after = self.text[self.end : self.end + 60]

    def read_after(self, last: Citation | None) -> Citation | None:
        """The citation that the number is, if any. `last` is the one before it in the block."""
        between = self.text[last.end : self.start] if last else ""
        if last and self.cues.range_joiner.fullmatch(between):
            citation = self._read_joined(last, range_from=last.number)
        elif last and _LIST_JOINER.fullmatch(between):
            citation = self._read_joined(last, range_from=None)
        else:
            citation = self._read_alone()
        if citation:
            citation.book = _find_book_after(self.after, 0) or citation.book
        return citation

    def _read_joined(self, last: Citation, range_from: str | None) -> Citation | None:
        """The citation of a later number in a list or a range, or None if it is a quantity.

        It takes its strength and its book from `last`, the citation before it."""
        if self.cues.after_quantity.match(self.after):
            return None
        citation = replace(last, number=self.number, start=self.start, end=self.end, range_from=range_from)
        if range_from and citation.strength == "bare" and not _USUAL_AMOUNT.fullmatch(self.number):
            citation.strength = "likely"
        return citation

    def _read_alone(self) -> Citation | None:
        """The citation of a number that is joined to no earlier one, or None if it is a date or quantity."""
        # A cue is a word such as "see" or "rule", which announces a reference.
        is_cued = bool(
            self.cues.before_reference.search(self.before[-22:])
            or self.cues.after_reference.match(self.after)
        )
        is_quantity = not is_cued and self.cues.before_quantity.search(self.before[-18:])
        if is_quantity or _DATE.fullmatch(self.number):
            return None
        if not is_cued and (self.cues.after_quantity.match(self.after) or self.before.endswith("#")):
            return None
        book = self._find_book_before()
        strength = self._weigh(is_cued, names_book=book is not None)
        if strength is None:
            return None
        in_square_brackets = self.before.rfind("[") > self.before.rfind("]")
        return Citation(self.number, self.start, self.end, strength, book, in_square_brackets, is_cued)

    def _find_book_before(self) -> str | None:
        """The name or initials of a book just before the number, if there are any."""
        book = _BOOK_BEFORE.search(self.before)
        if not book:
            return None
        if book["name"]:
            return book["name"]
        # "the ZOC (4.2)" names a term, and "(XYZ 4.2)" a book.
        if _WORD_IN_CAPITALS.fullmatch(book["initials"]) or self.before.endswith(("(", "[")):
            return None
        return None if self._abbreviates_term(book["initials"]) else book["initials"]

    def _abbreviates_term(self, initials: str) -> bool:
        """Whether the initials are those of the words before them, as in "victory points (VP, 2.1)"."""
        term = _WORDS_BEFORE_INITIALS.search(self.before)
        if not term or re.search(rf"(?i:{_BOOK_NOUN}) $", term["words"]):
            return False
        letters = "".join(word[0] for word in re.findall(r"\w+", term["words"]))
        return letters.upper().endswith(initials.upper())

    def _weigh(self, is_cued: bool, names_book: bool) -> CitationStrength | None:
        """How surely the number cites a section, or None if it is a quantity after all."""
        # A bracket may stand before it.
        opens_block = self.start <= 1 and not self.in_table
        if opens_block:
            return "label" if _AFTER_LABEL.match(self.after) else "bare"
        if is_cued:
            return "sure"
        if self.cues.before_hex.search(self.before[-20:]):
            return "hex"
        may_be_amount = bool(_USUAL_AMOUNT.fullmatch(self.number)) and not names_book
        if may_be_amount and self.number.startswith("0"):
            return None
        if may_be_amount and _TALK_OF_ARITHMETIC.search(self.before + self.after[:30]):
            # "Halved (3.5)" gives the result, unless there is such a section.
            return "bare" if self._opens_brackets() else None
        if self._opens_brackets() or self._closes_brackets():
            return self._weigh_in_brackets()
        if self.in_table:
            return "bare"
        return self._weigh_in_sentence(names_book, may_be_amount)

    def _opens_brackets(self) -> bool:
        return self.before.endswith(("(", "[")) and bool(_AFTER_BRACKETED.match(self.after))

    def _closes_brackets(self) -> bool:
        return self.before.endswith(("; ", ", ")) and self.after.startswith((")", "]"))

    def _weigh_in_brackets(self) -> CitationStrength | None:
        """The strength of a number that opens or closes brackets, or None if it is a quantity."""
        # "The 7.62 mm rifle (7.62)" repeats a quantity.
        for earlier in re.finditer(rf"(?<![0-9.]){re.escape(self.number)}", self.before):
            if self.cues.after_quantity.match(self.before, earlier.end()):
                return None
        if self.in_table and len(self.number) <= _LONGEST_VALUE_IN_TABLE:
            return "likely"
        return "sure"

    def _weigh_in_sentence(self, names_book: bool, may_be_amount: bool) -> CitationStrength:
        """The strength of a number in running text, with no cue before it and no bracket beside it."""
        # No amount has two dots.
        if names_book or self.number.count(".") > 1:
            return "sure"
        if self.cues.preposition.search(self.before[-10:]) and _AFTER_REFERENCE.match(self.after):
            return "likely" if may_be_amount or self._may_be_measure() else "sure"
        is_unlike_value = len(self.number) > _LONGEST_VALUE_IN_PROSE or self.number[0].isalpha()
        if is_unlike_value or self.before.endswith((" in ", " under ")):
            return "likely"
        return "bare"

    def _may_be_measure(self) -> bool:
        """Whether it stands as in "a ratio from 1.1 to 1.4"."""
        if not self.before.endswith(("from ", "to ", "of ", "by ", "and ")):
            return False
        return bool(_SENTENCE_OF_MEASURES.search(look_back(self.text, self.start, reach=80)))


def _find_book_after(text: str, offset: int) -> str | None:
    book = _BOOK_AFTER.match(text, offset)
    return book["name"] if book else None


def _read_short_range_end(text: str, first: Citation) -> Citation | None:
    """The end of a range that is cut short, written out: 11.6041-42 ends at 11.6042, and 7.2-.4 at 7.4.

    None if `first` starts no such range."""
    short = _SHORT_RANGE_END.match(text, first.end)
    stem, _, first_digits = first.number.rpartition(".")
    if not short or not first_digits.isdigit():
        return None
    digits = short["digits"].removeprefix(".")
    if not short["digits"].startswith("."):
        digits = first_digits[: -len(digits)] + digits
    if int(digits) <= int(first_digits):
        return None
    start, end = short.span("digits")
    return replace(first, number=f"{stem}.{digits}", start=start, end=end, range_from=first.number)
