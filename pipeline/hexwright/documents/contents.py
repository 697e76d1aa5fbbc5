"""Tables of contents, which repeat the numbers and titles of sections."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hexwright.documents.candidates import Numbered
from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import CONTENTS, is_title
from hexwright.model.section_numbers import canonical, sort_key


def without_contents(drafts: list[Draft], found: list[Numbered]) -> list[Numbered]:
    """Contents are a run of bare titles whose numbers turn up again."""
    counts = Counter(canonical(entry.number) for entry in found)
    for start, end in _title_runs(drafts, found):
        run = found[start:end]
        numbers = [canonical(entry.number) for entry in run]
        announced = any(CONTENTS.fullmatch(d.text) for d in drafts[max(0, run[0].block - 2) : run[0].block])
        paged = all(re.search(r" [0-9]{1,3}$", entry.rest) for entry in run)
        # A few titles in a row also stand where a chapter opens, or where charts are printed elsewhere.
        restarts = any(canonical(entry.number) in numbers for entry in found[end : end + 1])
        descends = all(len(b) > len(a) for a, b in pairwise(sort_key(number, True) for number in numbers))
        styled = all(drafts[entry.block].head.heading for entry in run) and not paged
        placed = announced or (not descends and not styled and (len(run) >= 7 or restarts or start == 0))
        repeated = sum(counts[number] > 1 for number in numbers) >= 0.6 * len(run)
        if len(run) >= 3 - announced and placed and (repeated or (announced and paged)):
            counts.subtract(numbers)
            for draft in drafts[run[0].block : run[-1].block + 1]:
                draft.kind = "contents"
    _mark_announced(drafts)
    return [entry for entry in found if drafts[entry.block].kind != "contents" and entry.opens]


def _title_runs(drafts: list[Draft], found: list[Numbered]) -> Iterator[tuple[int, int]]:
    """Slices of `found` that are rising titles with no prose between them."""
    start = 0
    for index, entry in enumerate(found):
        last = found[max(0, index - 1)]
        between = drafts[last.block + 1 : entry.block]
        rising = any(sort_key(entry.number, d) > sort_key(last.number, d) for d in (False, True))
        texts = (last.rest, entry.rest, *(draft.text for draft in between[:4]))
        if index and (not rising or len(between) > 3 or any(map(_is_prose, texts))):
            yield start, index
            start = index
    if found:
        yield start, len(found)


def _mark_announced(drafts: list[Draft]) -> None:
    """Under "Contents", titles with page numbers, and titles that come again as headings."""
    for index, heading in enumerate(drafts):
        if CONTENTS.fullmatch(heading.text):
            last = {_bare(draft.text): at for at, draft in enumerate(drafts) if len(draft.text) < 100}
            seen = set()
            for at in range(index + 1, len(drafts)):
                draft, bare = drafts[at], _bare(drafts[at].text)
                if draft.kind != "contents" and (
                    bare in seen or last.get(bare, at) <= at or draft.head.heading
                ):
                    return
                seen.add(bare)
                draft.kind = "contents"
            return


def _bare(text: str) -> str:
    return re.sub(r"[\W\d]+", "", text).casefold()


def _is_prose(text: str) -> bool:
    return len(text) > 100 or (text.endswith((".", ":")) and not is_title(text))
