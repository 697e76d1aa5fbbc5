"""The numbered sections, and their runs.

A run, or `sequence`, is a series of sections whose numbers count up together. A book that starts again at 1
has two, and its charts may be in none. A stray is a section that breaks the order of its run, and a slip is
a stray whose number was only mistyped."""

import re
from itertools import groupby

from hexwright.documents.candidates import NumberedBlock, drop_amounts, drop_card_lists, find_candidates
from hexwright.documents.chapters import add_chapters
from hexwright.documents.contents import mark_contents
from hexwright.documents.displaced import find_displaced
from hexwright.documents.drafts import BlockDraft
from hexwright.documents.wording import COMMENTARY, SHORT_LINE, is_title
from hexwright.model.section_numbers import NUMBER, drop_letter, find_rising_chain, measure_order, parse_key

_BACK_MATTER = re.compile(
    r"\b(?:index|notes|charts|tables|summary|examples|changes|history|reference|aids?)\b", re.I
)
_CHART_TITLE = re.compile(r"\b(?:table|chart)$", re.I)
# "Retreats (continued)", or "(Change) ...".
_RESTATED_RULE = re.compile(
    r"\bcont(?:inued|['’]?d|\.)|^\(?(?:change|correction|clarification|addition)\b[):]", re.I
)
_NUMBER_AFTER_TITLE = re.compile(rf"(?P<title>[A-Z][^.:()\[\]]{{1,60}}) [(\[](?P<number>{NUMBER})[)\]]")

# Numbers have an order of their own if this share of them follow the one before.
_ORDERLY = 0.7
# More wrong numbers in a row than this are not slips.
_MOST_SLIPS = 5
# The sections that it takes to make a run of their own. It takes fewer under a heading, or from 1.
_FEWEST_FROM_ONE_UNDER_HEADING = 2
_FEWEST_FROM_ONE = 3
_FEWEST_UNDER_HEADING = _MOST_SLIPS + 1
_FEWEST_UNANNOUNCED = 20
# This bounds the work on a text that is all short runs.
_MOST_RUNS = 50


def find_numbered_sections(drafts: list[BlockDraft], description: str) -> tuple[list[NumberedBlock], bool]:
    """The blocks that open numbered sections, and whether the numbering is decimal (7.62 lies under 7.6).

    It also marks the drafts that are contents. `description` is the title, subtitle and file name."""
    is_commentary = bool(COMMENTARY.search(description))
    entries = drop_amounts(find_candidates(drafts))
    mark_contents(drafts, entries)
    entries = [entry for entry in entries if entry.can_open and drafts[entry.block].kind != "contents"]
    entries = drop_card_lists(entries)
    if not entries and not is_commentary:
        entries = _find_numbers_after_titles(drafts)

    decimal = _is_decimal(entries)
    entries = add_chapters(drafts, entries)
    for entry in entries:
        entry.key = parse_key(entry.number, decimal)
    # Errata open their entries with the numbers of another book's rules.
    if is_commentary and not _count_up_from_one(entries):
        return [], decimal
    _assign_sequences(drafts, entries, sequence=0)
    return _drop_restatements(entries), decimal


def _find_numbers_after_titles(drafts: list[BlockDraft]) -> list[NumberedBlock]:
    """Titles such as "Stacking (4.2)". They cite another book's rules, unless they count up from 1."""
    entries = []
    for index, draft in enumerate(drafts):
        if draft.kind in ("heading", "paragraph") and (match := _NUMBER_AFTER_TITLE.fullmatch(draft.text)):
            key = parse_key(match["number"], decimal=False)
            entries.append(NumberedBlock(index, match["number"], match["title"], key=key))
    return entries if _count_up_from_one(entries) else []


def _is_decimal(entries: list[NumberedBlock]) -> bool:
    """Whether more of the numbers are in order as decimals than as dotted numbers."""
    as_decimal = [parse_key(entry.number, decimal=True) for entry in entries]
    as_dotted = [parse_key(entry.number, decimal=False) for entry in entries]
    return measure_order(as_decimal) > measure_order(as_dotted)


def _is_orderly(entries: list[NumberedBlock]) -> bool:
    return measure_order([entry.key for entry in entries]) >= _ORDERLY


def _count_up_from_one(entries: list[NumberedBlock]) -> bool:
    return len(entries) >= _FEWEST_FROM_ONE and entries[0].chapter <= 1 and _is_orderly(entries)


def _assign_sequences(drafts: list[BlockDraft], entries: list[NumberedBlock], sequence: int) -> int:
    """Set the `sequence` of each entry, and return the first number of a run that is still unused.

    Entries get the one that is given, but for strays that make runs of their own or belong to none."""
    for entry in entries:
        entry.sequence = sequence
    next_free = sequence + 1
    keys = [entry.key for entry in entries]
    rising = find_rising_chain(keys)
    # Sections on a displaced page belong to this run, however orderly they are by themselves.
    chain = set(rising).union(
        *(stretch.indexes for stretch in find_displaced([entry.number for entry in entries], keys, rising))
    )
    for in_order, group in groupby(range(len(entries)), lambda index: index in chain):
        if in_order:
            continue
        indexes = list(group)
        start, end = min(indexes), max(indexes) + 1
        strays = entries[start:end]
        after_last_in_order = entries[start - 1].block + 1 if start else 0
        headings = _join_headings(drafts[after_last_in_order : entries[start].block])
        if next_free < _MOST_RUNS and _is_own_run(strays, is_announced=bool(headings) or start == 0):
            next_free = _assign_sequences(drafts, strays, next_free)
        else:
            _release_from_order(strays, headings, ends_book=end == len(entries))
    return next_free


def _join_headings(drafts: list[BlockDraft]) -> str:
    """The text of those drafts that look like headings, as one string to search."""
    headings = []
    for draft in drafts:
        if draft.heading_level or (len(draft.text) < SHORT_LINE and is_title(draft.text)):
            headings.append(draft.text)
    return " ".join(headings)


def _is_own_run(strays: list[NumberedBlock], is_announced: bool) -> bool:
    """Whether numbers that break the order are a scenario book or the like, with an order of its own.

    `is_announced` is whether they come under a heading, or open the text."""
    chapter, *levels = strays[0].key
    starts_from_one = drop_letter(chapter) <= 1 and max(levels, default=0) <= 1
    if starts_from_one:
        fewest = _FEWEST_FROM_ONE_UNDER_HEADING if is_announced else _FEWEST_FROM_ONE
    else:
        fewest = _FEWEST_UNDER_HEADING if is_announced else _FEWEST_UNANNOUNCED
    return len(strays) >= fewest and _is_orderly(strays)


def _release_from_order(strays: list[NumberedBlock], headings: str, ends_book: bool) -> None:
    """Clear the `sequence` of the strays that are charts, addenda or the like. The rest stay, as slips.

    `headings` is the text of the headings just before them."""
    is_jumble = len(strays) > _MOST_SLIPS and not _is_orderly(strays)
    is_back_matter = _BACK_MATTER.search(headings) and (ends_book or len(strays) > 1)
    releases_all = is_jumble or is_back_matter or COMMENTARY.search(headings)
    for entry in strays:
        is_chart = ends_book and _CHART_TITLE.search(entry.rest)
        if releases_all or is_chart or _RESTATED_RULE.search(entry.rest[:80]):
            entry.sequence = None


def _drop_restatements(entries: list[NumberedBlock]) -> list[NumberedBlock]:
    """The entries, less those in no run that repeat a number. A chart may have a number of its own."""
    defined = {entry.normal_number for entry in entries if entry.sequence is not None}
    kept = []
    for entry in entries:
        if entry.sequence is not None or entry.normal_number not in defined:
            defined.add(entry.normal_number)
            kept.append(entry)
    return kept
