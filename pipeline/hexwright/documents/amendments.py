"""Each correction of a game's errata, paired with the characters of the rulebook that it changes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hexwright.documents.passages import Passage, SectionTexts, find_wording
from hexwright.documents.terms import gather_terms
from hexwright.documents.wording import COMMENTARY, COUNT, NUMERALS, split_sentences
from hexwright.model.document import Correction, Document

# placed      the characters that it changes are known
# made        the book has the new wording already
# unplaced    its section is known, and no more: it describes the change, or its wording is there twice
# no wording  it quotes words that its section lacks
# no section  no book has the section that it names
# other book  it is among corrections that mostly do not fit, and so is for another game or edition
AmendmentOutcome = Literal["placed", "made", "unplaced", "no wording", "no section", "other book"]

# With no section to go by, a sentence is the one meant only if it shares this many terms with the erratum.
_SHARED_TERMS = 3
# Fewer corrections than this are too few to tell which book they are for.
_FEW_CORRECTIONS = 4
_NAMED_SENTENCE = re.compile(r"\b(first|1st|last|final) sentence", re.I)
_FIGURE = re.compile(r"[-+]?[0-9]+(?:[-./][0-9]+)*")


class Amendment(NamedTuple):
    """A correction, and what it does to a book.

    If it is placed, `new` takes the place of `passage`. A removal has no `new`, and an addition has an empty
    passage at the end of its section."""

    errata: Document
    correction: Correction
    outcome: AmendmentOutcome
    target: str | None = None  # the number of the section that it names
    book: Document | None = None
    section: int | None = None
    passage: Passage | None = None
    new: str = ""


def pair_corrections(documents: Sequence[Document]) -> list[Amendment]:
    """What each correction in these documents does to the others, or to the rules of its own.

    One that names no section, and whose wording is not found, is left out: it may be about a map or a
    counter. No two passages overlap."""
    if not any(document.corrections for document in documents):
        return []
    books = [SectionTexts(document) for document in documents if not is_commentary(document)]
    amendments: list[Amendment] = []
    for errata in documents:
        paired = [_pair(errata, correction, books) for correction in errata.corrections]
        amendments += _set_aside_strangers([amendment for amendment in paired if amendment])
    return _drop_overlaps(amendments)


def is_commentary(document: Document) -> bool:
    """Whether its title or its file's name says that it is errata, an FAQ or the like."""
    return bool(COMMENTARY.search(f"{document.title} {document.file}".replace("_", " ")))


def _pair(errata: Document, correction: Correction, books: list[SectionTexts]) -> Amendment | None:
    """What the correction does to the book that it fits best."""
    target = correction.target or _find_own_number(errata, correction)
    blank = Amendment(errata, correction, "unplaced", target)
    tried = []
    for book in books:
        section = book.find_section(target) if target else _find_by_heading(errata, correction, book)
        if section is not None and correction.block not in _list_own_blocks(errata, book, section):
            tried.append(_pair_in_section(blank._replace(book=book.document, section=section), book))
    for outcome in ("placed", "made", "unplaced", "no wording"):
        for amendment in tried:
            if amendment.outcome == outcome:
                return amendment
    if not target:
        return _pair_anywhere(blank, books)
    others = [book.document for book in books if book.document is not errata and book.is_numbered]
    if others and correction.action != "add":
        return blank._replace(outcome="no section", book=others[0])
    return None


def _list_own_blocks(errata: Document, book: SectionTexts, section: int) -> Sequence[int]:
    return book.list_blocks(section) if book.document is errata else ()


def _find_own_number(errata: Document, correction: Correction) -> str | None:
    """The number that an entry opens with or stands under, where errata are numbered as their rules are."""
    section = errata.blocks[correction.block].section
    number = None if section is None else errata.sections[section].number
    return number if number and "." in number and is_commentary(errata) else None


def _find_by_heading(errata: Document, correction: Correction, book: SectionTexts) -> int | None:
    section = errata.blocks[correction.block].section
    return None if section is None else book.document.section_index(errata.sections[section].title)


def _pair_in_section(amendment: Amendment, book: SectionTexts) -> Amendment:
    correction = amendment.correction
    assert amendment.section is not None
    blocks = book.list_blocks(amendment.section)
    old, new = correction.old, correction.new or ""
    has_new = list(find_wording(book.document, blocks, new))
    if correction.action == "add":
        return _pair_addition(amendment, book, is_made=bool(has_new))
    if not old:
        return amendment._replace(outcome="made") if has_new else amendment
    # The new wording may hold the old, as "US/Guam" holds "US".
    passages = [
        passage
        for passage in find_wording(book.document, blocks, old)
        if not any(made.holds(passage) and made != passage for made in has_new)
    ]
    if passages:
        return _place(amendment, _choose_passage(correction, book.document, passages))
    if has_new:
        return amendment._replace(outcome="made")
    if amendment.target and _is_word_for_word(correction):
        return amendment._replace(outcome="no wording")
    return amendment


def _pair_addition(amendment: Amendment, book: SectionTexts, is_made: bool) -> Amendment:
    """Whole sentences go at the end of the section. Where a few words go, only a reader can tell."""
    new = amendment.correction.new or ""
    if is_made:
        return amendment._replace(outcome="made")
    is_sentence = new[:1].isupper() and (new.endswith(".") or amendment.correction.text.endswith(f"– {new}."))
    if not is_sentence or not amendment.target:
        return amendment
    blocks = book.document.blocks
    last = max(index for index, block in enumerate(blocks) if block.section == amendment.section)
    if blocks[last].kind not in ("paragraph", "item"):
        return amendment
    end = len(blocks[last].text)
    return amendment._replace(outcome="placed", passage=Passage(last, end, end), new=f" {new.rstrip('.')}.")


def _pair_anywhere(amendment: Amendment, books: list[SectionTexts]) -> Amendment | None:
    """The one sentence of any book that has the old wording, and is plainly what the erratum speaks of."""
    correction = amendment.correction
    found = []
    for book in books:
        if book.document is amendment.errata or not correction.old:
            continue
        for passage in find_wording(book.document, range(len(book.document.blocks)), correction.old):
            if _count_shared_terms(correction, book.document, passage) >= _SHARED_TERMS:
                found.append((book.document, passage))
    if len(found) != 1:
        return None
    [(document, passage)] = found
    return _place(amendment._replace(book=document, section=document.blocks[passage.block].section), passage)


def _place(amendment: Amendment, passage: Passage | None) -> Amendment:
    correction = amendment.correction
    # In "the stacking limit should be 4", the old wording is what the figure is of, and must stay.
    if passage is None or not _is_word_for_word(correction):
        return amendment
    assert amendment.book and correction.old
    # The passage was found without its closing mark.
    mark = correction.old[-1]
    if mark in ".,;" and amendment.book.blocks[passage.block].text.startswith(mark, passage.end):
        passage = passage._replace(end=passage.end + 1)
    return amendment._replace(outcome="placed", passage=passage, new=correction.new or "")


def _is_word_for_word(correction: Correction) -> bool:
    """Whether the old wording is quoted, or is a figure that gives way to another."""
    old, new = correction.old or "", correction.new or ""
    if re.search(f"[\"“‘']{re.escape(old)}[\"”’']", correction.text) and not old.endswith(("…", "...")):
        return correction.action == "remove" or bool(new)
    return all(_FIGURE.fullmatch(each) or each.casefold() in NUMERALS for each in (old, new))


def _choose_passage(correction: Correction, book: Document, passages: list[Passage]) -> Passage | None:
    """The only passage, or the one that the erratum points to or has most words of. None if in doubt."""
    if len(passages) == 1:
        return passages[0]
    if named := _NAMED_SENTENCE.search(correction.text):
        return passages[0] if named[1].lower() in ("first", "1st") else passages[-1]
    shared = {passage: _count_shared_terms(correction, book, passage) for passage in passages}
    best, second, *_ = sorted(passages, key=shared.__getitem__, reverse=True)
    return best if shared[best] > shared[second] else None


def _count_shared_terms(correction: Correction, book: Document, passage: Passage) -> int:
    """How many terms of the erratum are in the passage's sentence. What a figure counts is worth two."""
    text = book.blocks[passage.block].text
    sentence = next(each for each in split_sentences(text) if passage.start <= each.end)
    shared = gather_terms(correction.text) & gather_terms(sentence.text)
    next_word, *_ = text[passage.end :].split(maxsplit=1) or [""]
    is_count = re.fullmatch(COUNT, correction.old or "")
    return len(shared) + bool(is_count and shared & gather_terms(next_word))


def _set_aside_strangers(amendments: list[Amendment]) -> Iterator[Amendment]:
    """The amendments of one sheet, with those marked that are for another book.

    A series has one sheet for all its games, so each heading's corrections are judged by themselves."""
    by_heading: dict[int | None, list[Amendment]] = defaultdict(list)
    for amendment in amendments:
        by_heading[amendment.errata.blocks[amendment.correction.block].section].append(amendment)
    does_sheet_fit = _do_most_fit(amendments) is not False
    for group in by_heading.values():
        fits = _do_most_fit(group)
        if fits or (fits is None and does_sheet_fit):
            yield from group
        else:
            for stranger in group:
                yield Amendment(stranger.errata, stranger.correction, "other book", stranger.target)


def _do_most_fit(amendments: list[Amendment]) -> bool | None:
    """Whether half or more of those that can be tested fit the book. None if too few can."""
    fitting = misfits = 0
    for amendment in amendments:
        # An addition goes at the end of its section, whatever that says.
        is_appended = amendment.outcome == "placed" and amendment.correction.action == "add"
        fitting += amendment.outcome in ("placed", "made") and not is_appended
        misfits += amendment.outcome in ("no wording", "no section")
    return None if fitting + misfits < _FEW_CORRECTIONS else fitting >= misfits


def _drop_overlaps(amendments: list[Amendment]) -> list[Amendment]:
    """The amendments in order. Of two that change the same characters, the later keeps its place."""
    taken: dict[int, list[Passage]] = defaultdict(list)  # by the identity of the book
    backwards = []
    for amendment in reversed(amendments):
        passage, others = amendment.passage, taken[id(amendment.book)]
        if passage and any(map(passage.overlaps, others)):
            amendment = amendment._replace(outcome="unplaced", passage=None, new="")
        elif passage:
            others.append(passage)
        backwards.append(amendment)
    return backwards[::-1]
