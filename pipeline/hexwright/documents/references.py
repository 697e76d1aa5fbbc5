"""Where each cross-reference points: to a section here, to none, or into another book.

Citations are judged together by their "style": plain, in square brackets, or with one book's name. A "hit" is
a cited number that has a section here. A style with few hits is "foreign": it cites another book."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.documents.citations import Citation, find_citations
from hexwright.documents.cues import compile_cues
from hexwright.documents.languages import find_language
from hexwright.documents.section_lookup import SectionLookup
from hexwright.documents.wording import COMMENTARY
from hexwright.model.document import Block, Reference, ReferenceOutcome, Section
from hexwright.model.section_numbers import drop_letter, have_same_letter, is_placeholder, parse_chapter

_SUPPLEMENT = re.compile(
    rf"{COMMENTARY.pattern}"
    r"|\b(?:house rules?|variants?|expansion|supplement|exclusive|specific|play ?book|excerpt|extract)\b",
    re.I,
)

# A style of citing is one of these two, or else the name of a book.
_PLAIN_STYLE = ""
_SQUARE_STYLE = "["
# A name is the book's own if it is cited with this many numbers, and this share of them are here.
_FEWEST_FOR_OWN_NAME = 4
_OWN_NAME_HITS = 0.8
# A style with no name is judged only on this many numbers. In a supplement another book is likelier.
_FEWEST_TO_JUDGE = 8
_FEWEST_TO_JUDGE_IN_SUPPLEMENT = 3
# It means another book if it finds less than the first share; or the second, in a book that cites its name.
_FOREIGN_HITS = 0.5
_FOREIGN_HITS_BESIDE_OWN_NAME = 0.7

# A whole book may leave its introduction unnumbered, but starts no later than this chapter.
_LATEST_FIRST_CHAPTER = 2
# It may cite a few numbers in chapters that it lacks, or one for every five that it has, by mistake.
_FEW_SLIPS = 3
_HITS_PER_SLIP = 5


class _LookedUpCitation(NamedTuple):
    citation: Citation
    block: int
    section: int | None  # the section here that has its number

    @property
    def style(self) -> str:
        if self.citation.book:
            return self.citation.book.casefold()
        return _SQUARE_STYLE if self.citation.in_square_brackets else _PLAIN_STYLE


def resolve_references(
    blocks: Sequence[Block], sections: Sequence[Section], description: str, decimal: bool
) -> list[Reference]:
    """Every reference in the blocks. `description` is the document's title, subtitle and file name."""
    lookup = SectionLookup(blocks, sections, decimal)
    adds_to_book = is_supplement(description)
    all_cited = list(_look_up_citations(blocks, sections, lookup))
    foreign_styles = _find_foreign_styles(all_cited, lookup, adds_to_book)
    cited_here = [cited for cited in all_cited if cited.style not in foreign_styles]
    is_whole_book = not adds_to_book and _is_whole_book(cited_here, lookup)

    references = []
    for cited in all_cited:
        if points := _decide_outcome(cited, lookup, cited.style in foreign_styles, is_whole_book):
            references.append(_make_reference(cited, blocks[cited.block], points))
    return references


def is_supplement(description: str) -> bool:
    """Whether a text with this title adds to another book, as errata or a playbook do."""
    return bool(_SUPPLEMENT.search(description))


def _look_up_citations(
    blocks: Sequence[Block], sections: Sequence[Section], lookup: SectionLookup
) -> Iterator[_LookedUpCitation]:
    """Each citation outside the contents, with its section. Bare numbers that have none are left out."""
    own_numbers = {section.block: section.number for section in sections}
    cues = compile_cues(find_language(blocks))
    chapter_letter = ""
    for index, block in enumerate(blocks):
        if own_number := own_numbers.get(index):
            chapter_letter = own_number[0] if own_number[0].isalpha() else ""
        if block.kind == "contents":
            continue
        citations = list(find_citations(block, own_number, cues))
        found = [
            _LookedUpCitation(each, index, lookup.find(each.number, chapter_letter)) for each in citations
        ]
        # Some maps number their hexes 12.23. Where one is named so, any number may be another.
        names_hexes = any(cited.citation.strength == "hex" and cited.section is None for cited in found)
        for cited in found:
            if names_hexes and not cited.citation.is_cued:
                continue
            if cited.section is not None or cited.citation.strength != "bare":
                yield cited


def _decide_outcome(
    cited: _LookedUpCitation, lookup: SectionLookup, is_foreign: bool, is_whole_book: bool
) -> ReferenceOutcome | None:
    """Where the citation points, or None if it is no reference after all."""
    citation = cited.citation
    if cited.section is None and is_placeholder(citation.number):
        return "nowhere"
    if is_foreign:
        return "outside"
    if cited.section is not None:
        return "here"
    # In a rulebook, a number that opens a block and is no section's is a rule that was not read as one.
    if citation.strength == "label" and lookup.chapters:
        return None
    if lookup.has_chapter_of(citation.number):
        return "nowhere"
    # Chapters with another letter are bound apart, even from a whole book.
    chapter = parse_chapter(citation.number)
    has_its_letter = any(have_same_letter(chapter, other) for other in lookup.chapters)
    if has_its_letter and (is_whole_book or citation.book):
        return "nowhere"
    return "outside"


def _make_reference(cited: _LookedUpCitation, block: Block, points: ReferenceOutcome) -> Reference:
    citation = cited.citation
    line_start = block.find_line_start(citation.start)
    return Reference(
        line=line_start.line,
        where=line_start.where,
        number=citation.number,
        range_from=citation.range_from,
        book=citation.book,
        block=cited.block,
        start=citation.start,
        end=citation.end,
        sure=citation.strength in ("sure", "label"),
        points=points,
        section=cited.section if points == "here" else None,
    )


def _find_foreign_styles(
    all_cited: list[_LookedUpCitation], lookup: SectionLookup, adds_to_book: bool
) -> set[str]:
    """The styles of citing that mean another book, as shown by how seldom they find a section here."""
    hits = _tally_hits(all_cited)
    names = {cited.style for cited in all_cited if cited.citation.book}
    own_names = {name for name in names if _is_own_name(hits[name])}
    foreign = names - own_names
    # A book that names itself in most of its references means another by the rest.
    if sum(len(hits[name]) for name in own_names) > len(hits[_PLAIN_STYLE]):
        foreign.add(_PLAIN_STYLE)

    fewest = _FEWEST_TO_JUDGE_IN_SUPPLEMENT if adds_to_book else _FEWEST_TO_JUDGE
    for style in (_PLAIN_STYLE, _SQUARE_STYLE):
        if _means_other_book(hits[style], lookup, fewest, has_own_name=bool(own_names)):
            foreign.add(style)
    return foreign


def _tally_hits(all_cited: list[_LookedUpCitation]) -> dict[str, dict[str, bool]]:
    """For each style, the numbers that are surely cited in it, and whether each is here."""
    hits: dict[str, dict[str, bool]] = defaultdict(dict)
    for cited in all_cited:
        if cited.citation.strength == "sure":
            hits[cited.style][cited.citation.number] = cited.section is not None
    return hits


def _means_other_book(hits: dict[str, bool], lookup: SectionLookup, fewest: int, has_own_name: bool) -> bool:
    """Whether a style that names no book finds too few of its sections here."""
    if has_own_name and _seldom_hits(hits, fewest, _FOREIGN_HITS_BESIDE_OWN_NAME):
        return True
    in_own_chapters = {number: hit for number, hit in hits.items() if lookup.has_chapter_of(number)}
    return _seldom_hits(in_own_chapters, fewest, _FOREIGN_HITS)


def _is_own_name(hits: dict[str, bool]) -> bool:
    """Whether a name that is cited with these numbers is this book's own, since most of them are here."""
    return len(hits) >= _FEWEST_FOR_OWN_NAME and sum(hits.values()) / len(hits) >= _OWN_NAME_HITS


def _seldom_hits(hits: dict[str, bool], fewest: int, share: float) -> bool:
    """Whether at least `fewest` numbers are cited, and less than this share of them are here."""
    return len(hits) >= fewest and sum(hits.values()) / len(hits) < share


def _is_whole_book(cited_here: list[_LookedUpCitation], lookup: SectionLookup) -> bool:
    """Whether this is a complete book, so that a chapter that it lacks is nowhere else either."""
    if len(lookup.chapters) < 2 or drop_letter(min(lookup.chapters)) > _LATEST_FIRST_CHAPTER:
        return False
    numbers_here, in_absent_chapters = set(), set()
    for citation, _, section in cited_here:
        if section is not None:
            numbers_here.add(citation.number)
        if citation.strength == "sure" and not lookup.has_chapter_of(citation.number):
            in_absent_chapters.add(citation.number)
    most_slips = max(1, min(_FEW_SLIPS, len(numbers_here)), len(numbers_here) / _HITS_PER_SLIP)
    return len(in_absent_chapters) <= most_slips
