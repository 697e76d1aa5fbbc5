"""Tables of contents, which repeat the numbers and titles of sections."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from hexwright.documents.candidates import NumberedBlock
from hexwright.documents.drafts import BlockDraft
from hexwright.documents.wording import CONTENTS, is_title
from hexwright.model.section_numbers import parse_key

_ENDS_IN_PAGE_NUMBER = re.compile(r" [0-9]{1,3}$")
_LONGEST_ENTRY = 100
# This many unnumbered lines may stand between two numbered entries, and this many under the heading.
_MOST_BLOCKS_BETWEEN = 3
_HEADING_REACH = 2
# The entries that it takes to make contents: under the heading "Contents", with none, and in mid-text.
_FEWEST_ANNOUNCED = 2
_FEWEST_UNANNOUNCED = 3
_FEWEST_IN_MID_TEXT = 7
# This share of the numbers must turn up again.
_REPEATED_SHARE = 0.6


def mark_contents(drafts: list[BlockDraft], entries: list[NumberedBlock]) -> None:
    """Set the kind of the drafts that are a table of contents: titles in a row, whose numbers come again."""
    uses = Counter(entry.normal_number for entry in entries)
    groups = _group_titles(drafts, entries)
    for titles, following in zip_longest(groups, groups[1:], fillvalue=list[NumberedBlock]()):
        first, last = titles[0].block, titles[-1].block
        numbers = [entry.normal_number for entry in titles]
        come_again = sum(uses[number] > 1 for number in numbers) >= _REPEATED_SHARE * len(titles)
        if _is_under_contents_heading(drafts, first):
            is_contents = len(titles) >= _FEWEST_ANNOUNCED and (come_again or _have_page_numbers(titles))
        else:
            opens_text = titles is groups[0]
            then_starts_again = bool(following) and following[0].normal_number in numbers
            heads_text = opens_text or then_starts_again
            is_contents = come_again and _may_be_contents(drafts, titles, heads_text)
        if is_contents:
            # So that the sections themselves do not seem to come again too.
            uses.subtract(numbers)
            for draft in drafts[first : last + 1]:
                draft.kind = "contents"
    _mark_unnumbered_entries(drafts)


def _group_titles(drafts: list[BlockDraft], entries: list[NumberedBlock]) -> list[list[NumberedBlock]]:
    """The entries, in groups of titles whose numbers rise, with no prose between them."""
    if not entries:
        return []
    groups = [entries[:1]]
    for before, entry in pairwise(entries):
        if _is_next_title(drafts, before, entry):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _is_next_title(drafts: list[BlockDraft], before: NumberedBlock, entry: NumberedBlock) -> bool:
    """Whether `entry` may follow `before` in the contents: close by, with no prose, and a higher number."""
    between = drafts[before.block + 1 : entry.block]
    if len(between) > _MOST_BLOCKS_BETWEEN:
        return False
    if any(map(_is_prose, (before.rest, entry.rest, *(draft.text for draft in between)))):
        return False
    return any(
        parse_key(entry.number, decimal) > parse_key(before.number, decimal) for decimal in (False, True)
    )


def _is_prose(text: str) -> bool:
    return len(text) > _LONGEST_ENTRY or (text.endswith((".", ":")) and not is_title(text))


def _is_under_contents_heading(drafts: list[BlockDraft], index: int) -> bool:
    return any(CONTENTS.fullmatch(draft.text) for draft in drafts[max(0, index - _HEADING_REACH) : index])


def _have_page_numbers(titles: list[NumberedBlock]) -> bool:
    return all(_ENDS_IN_PAGE_NUMBER.search(entry.rest) for entry in titles)


def _may_be_contents(drafts: list[BlockDraft], titles: list[NumberedBlock], heads_text: bool) -> bool:
    """Whether titles with no "Contents" over them may be contents, and not headings that lack their text.

    `heads_text` is whether they are the text's first numbers, or the numbering starts again after them."""
    if len(titles) < (_FEWEST_UNANNOUNCED if heads_text else _FEWEST_IN_MID_TEXT):
        return False
    # A chapter opens with its title, that of its first section, and that of the first subsection.
    depths = [len(parse_key(entry.number, decimal=True)) for entry in titles]
    if all(outer < inner for outer, inner in pairwise(depths)):
        return False
    are_marked_headings = all(drafts[entry.block].heading_level for entry in titles)
    return not are_marked_headings or _have_page_numbers(titles)


def _mark_unnumbered_entries(drafts: list[BlockDraft]) -> None:
    """Mark the lines under the first "Contents", for as long as each comes again later in the text."""
    heading = next((index for index, draft in enumerate(drafts) if CONTENTS.fullmatch(draft.text)), None)
    if heading is None:
        return
    last_uses = {}
    for index, draft in enumerate(drafts):
        if len(draft.text) < _LONGEST_ENTRY:
            last_uses[_keep_letters(draft.text)] = index

    listed = set()
    for index in range(heading + 1, len(drafts)):
        draft = drafts[index]
        title = _keep_letters(draft.text)
        is_entry = title not in listed and last_uses.get(title, index) > index and not draft.heading_level
        if draft.kind != "contents" and not is_entry:
            return
        listed.add(title)
        draft.kind = "contents"


def _keep_letters(text: str) -> str:
    return re.sub(r"[\W\d]+", "", text).casefold()
