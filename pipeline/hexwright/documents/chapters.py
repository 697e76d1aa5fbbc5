"""Titles whose number has no dot inside it, which only their place and look tell from list items."""

from bisect import bisect
from collections import Counter
from itertools import pairwise

from hexwright.documents.candidates import Numbered
from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import chapter_opening, is_title
from hexwright.model.section_numbers import canonical, chapter_of


def with_chapters(drafts: list[Draft], found: list[Numbered]) -> list[Numbered]:
    """Add titles such as "7. COMBAT"."""
    blocks = [entry.block for entry in found]
    firsts = [chapter_of(entry.number) for entry in found]
    taken = set(blocks)
    stated = {canonical(entry.number) for entry in found}
    titles = {
        index: entry
        for index in range(len(drafts))
        if index not in taken and (entry := _chapter(drafts, index))
    }
    chapters: list[Numbered] = []
    for index, entry in titles.items():
        draft, chapter = drafts[index], chapter_of(entry.number)
        at = bisect(blocks, index)
        before = firsts[at - 1] if at else 0
        if chapters and (not at or chapters[-1].block > blocks[at - 1]):
            before = chapter_of(chapters[-1].number)
        listed = draft.kind == "item" and any(
            near in titles and drafts[near].kind == "item" for near in (index - 1, index + 1)
        )
        # "2 Dice" counts something.
        dotted = bool(draft.marker) or draft.text[len(entry.number)] != " " or entry.rest.isupper()
        titled = draft.head.heading or draft.head.bold or (is_title(entry.rest) and not listed)
        last = not any(later in titles for later in range(index + 1, min(blocks[at : at + 1] or [0]))[:50])
        heads = before != chapter and chapter in firsts[at : at + 2] and (last or (titled and dotted))
        like_last = len(chapters) > 1 and _look(drafts, entry) == _look(drafts, chapters[-1])
        between = (
            titled
            and (dotted or (draft.head.heading and chapter == before + 1))
            and 0 < chapter - before <= 1 + like_last
            and all(chapter < n for n in firsts[at : at + 1])
        )
        # With no dotted numbers to go by, marked headings are taken at their word, slips and all.
        marked = not found and draft.head.heading and dotted
        if (heads or between or marked) and canonical(entry.number) not in stated:
            chapters.append(entry)
    for previous, following in pairwise(chapters[:]):
        # Where one chapter is missing, a lone title that looks like its neighbours' has a slip in its number.
        if chapter_of(following.number) - chapter_of(previous.number) == 2:
            inside = (titles[at] for at in range(previous.block + 1, following.block) if at in titles)
            alike = [entry for entry in inside if _look(drafts, entry) == _look(drafts, previous)]
            chapters += alike if len(alike) == 1 else []
    return sorted(found + chapters + _like_chapters(drafts, chapters, titles), key=lambda entry: entry.block)


def _like_chapters(
    drafts: list[Draft], chapters: list[Numbered], titles: dict[int, Numbered]
) -> list[Numbered]:
    """Marked headings with the chapters' look: those whose numbers fit, and a lone one that is a slip."""
    more = []
    taken = {entry.block for entry in chapters}
    places = sorted((entry.block, chapter_of(entry.number)) for entry in chapters)
    for look, count in Counter(_look(drafts, entry) for entry in chapters).items():
        if not look[0] or count < 2:
            continue
        slips = []
        for entry in (e for e in titles.values() if e.block not in taken and _look(drafts, e) == look):
            chapter = chapter_of(entry.number)
            at = bisect(places, (entry.block, chapter))
            if (places[at - 1][1] if at else 0) + 1 == chapter and all(
                chapter < later for _, later in places[at : at + 1]
            ):
                places.insert(at, (entry.block, chapter))
                more.append(entry)
            elif at:
                slips.append(entry)
        more += slips if len(slips) == 1 else []
    return more


def _look(drafts: list[Draft], entry: Numbered) -> tuple[int, bool, bool, bool]:
    draft = drafts[entry.block]
    return draft.head.heading, draft.head.bold, bool(draft.marker), entry.rest.isupper()


def _chapter(drafts: list[Draft], index: int) -> Numbered | None:
    draft = drafts[index]
    if draft.kind not in ("heading", "paragraph", "item") or len(draft.text) > 80:
        return None
    opened = chapter_opening(f"{draft.marker} {draft.text}".strip())
    titled = opened and (draft.head.heading or not opened[1].endswith((".", ",", ";", ":")))
    return Numbered(index, *opened) if opened and titled else None
