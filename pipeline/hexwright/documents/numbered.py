"""The numbered sections, and their runs: a book may start again at 1, and its charts follow no order."""

import re
from itertools import groupby

from hexwright.documents.candidates import Numbered, candidates, without_enumerations, without_values
from hexwright.documents.chapters import with_chapters
from hexwright.documents.contents import without_contents
from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import COMMENTARY, is_title
from hexwright.model.section_numbers import NUMBER, backbone, canonical, orderliness, sort_key

_ASIDE = re.compile(
    r"\b(?:index|notes|charts|tables|summary|examples|changes|history|reference"
    r"|aids?)\b",
    re.I,
)
_RESTATED = re.compile(
    r"\bcont(?:inued|['’]?d|\.)|^\(?(?:change|correction|clarification|addition)\b[):]", re.I
)
_TRAILING = re.compile(rf"([A-Z][^.:()\[\]]{{1,60}}) [(\[]({NUMBER})[)\]]")
# More wrong numbers in a row than this are not slips.
_SLIPS = 5
_MOST_PARTS = 50


def numbered_sections(drafts: list[Draft], title: str) -> tuple[list[Numbered], bool]:
    """The blocks that open numbered sections, and whether the numbering is decimal. Marks the contents."""
    found = without_contents(drafts, without_values(candidates(drafts)))
    found = without_enumerations(found) or _numbered_last(drafts, title)
    decimal = _is_decimal([entry.number for entry in found])
    found = with_chapters(drafts, found)
    for entry in found:
        entry.key = sort_key(entry.number, decimal)
    if COMMENTARY.search(title) and not _stands_alone(found):
        return [], decimal
    _sequence(drafts, found, 0)
    defined = {canonical(entry.number) for entry in found if entry.sequence is not None}
    kept = []
    for entry in found:
        # A chart may define a number, but an addendum only cites one.
        if entry.sequence is not None or canonical(entry.number) not in defined:
            defined.add(canonical(entry.number))
            kept.append(entry)
    return kept, decimal


def _numbered_last(drafts: list[Draft], title: str) -> list[Numbered]:
    """Titles such as "Stacking (4.2)". They cite another book's rules, unless they count up from 1."""
    matches = ((index, _TRAILING.fullmatch(draft.text)) for index, draft in enumerate(drafts))
    found = [
        Numbered(index, match[2], match[1], key=sort_key(match[2], False))
        for index, match in matches
        if match and drafts[index].kind in ("heading", "paragraph")
    ]
    return found if _stands_alone(found) and not COMMENTARY.search(title) else []


def _is_decimal(numbers: list[str]) -> bool:
    decimal, dotted = (orderliness([sort_key(number, d) for number in numbers]) for d in (True, False))
    return decimal > dotted


def _stands_alone(found: list[Numbered]) -> bool:
    """Whether errata or an FAQ number their own sections, rather than open entries with the rule's number."""
    keys = [entry.key for entry in found]
    return len(keys) >= 3 and keys[0][0] <= 1 and orderliness(keys) >= 0.7


def _sequence(drafts: list[Draft], found: list[Numbered], sequence: int) -> int:
    """Give each entry its run of numbers, and return the next one free."""
    chain = set(backbone([entry.key for entry in found]))
    free = sequence + 1
    for entry in found:
        entry.sequence = sequence
    for on_chain, group in groupby(range(len(found)), chain.__contains__):
        indexes = list(group)
        if on_chain:
            continue
        run = [found[index] for index in indexes]
        since = found[indexes[0] - 1].block + 1 if indexes[0] else 0
        titles = (d.text for d in drafts[since : run[0].block] if d.head.heading or _is_short_title(d.text))
        headings = " ".join(titles)
        if free < _MOST_PARTS and _is_new_part(run, bool(headings) or not indexes[0]):
            free = _sequence(drafts, run, free)
            continue
        ends = indexes[-1] + 1 == len(found)
        jumbled = len(run) > _SLIPS and orderliness([entry.key for entry in run]) < 0.7
        announced = COMMENTARY.search(headings) or (_ASIDE.search(headings) and (ends or len(run) > 1))
        for entry in run:
            chart = ends and re.search(r"\b(?:table|chart)$", entry.rest, re.I)
            if jumbled or announced or chart or _RESTATED.search(entry.rest[:80]):
                entry.sequence = None
    return free


def _is_short_title(text: str) -> bool:
    return len(text) < 60 and is_title(text)


def _is_new_part(run: list[Numbered], headed: bool) -> bool:
    """Whether numbers that break the order are a scenario book or the like, with an order of its own."""
    keys = [entry.key for entry in run]
    restarts = keys[0][0] % 1000 <= 1 and max(keys[0][1:], default=0) <= 1
    fewest = (2 if headed else 3) if restarts else (_SLIPS + 1 if headed else 4 * _SLIPS)
    return len(run) >= fewest and orderliness(keys) >= 0.7
