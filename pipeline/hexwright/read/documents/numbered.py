"""Which numbers open sections, as opposed to those in contents, card lists, charts and addenda."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from hexwright.model.section_numbers import NUMBER, Key, backbone, canonical, is_next, orderliness, sort_key
from hexwright.read.documents.paragraphs import Draft
from hexwright.read.documents.wording import COMMENTARY, CONTENTS, chapter_opening, is_title, opening

_ASIDE = re.compile(
    r"\b(?:index|notes|charts|tables|summary|examples|changes|history|reference"
    r"|aids?)\b",
    re.I,
)
_RESTATED = re.compile(
    r"\bcont(?:inued|['’]?d|\.)|^\(?(?:change|correction|clarification|addition)\b[):]", re.I
)
_TRAILING = re.compile(rf"([A-Z][^.:()\[\]]{{1,60}}) [(\[]({NUMBER})[)\]]")
_VALUE = re.compile(r"[0-9]{1,2}\.(?:0|50?|25|75)")
# More wrong numbers in a row than this are not slips.
_SLIPS = 5
_MOST_PARTS = 50


@dataclass(slots=True)
class Numbered:
    block: int
    number: str
    rest: str
    opens: bool = True  # false for a list item, which can only be an entry of the contents
    key: Key = ()
    sequence: int | None = None


def numbered_sections(drafts: list[Draft], title: str) -> tuple[list[Numbered], bool]:
    """The blocks that open numbered sections, and whether the numbering is decimal. Marks the contents."""
    found = _without_contents(drafts, _without_values(_candidates(drafts)))
    found = _without_enumerations(found) or _numbered_last(drafts, title)
    decimal = _is_decimal([entry.number for entry in found])
    found = _with_chapters(drafts, found, decimal)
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


def _candidates(drafts: list[Draft]) -> list[Numbered]:
    found: list[Numbered] = []
    for index, draft in enumerate(drafts):
        text = draft.text.replace(" | ", " ", 1) if len(draft.head.cells) == 2 else draft.text
        opened = opening(text, found[-1].number if found else None)
        if opened and draft.kind in ("heading", "paragraph", "item", "row") and (opened[1] or text[0] != "["):
            found.append(Numbered(index, *opened))
    # A number alone on its line is as often an entry of an index, or a caption.
    steps = [False, *(is_next(before.number, after.number) for before, after in pairwise(found)), False]
    found = [
        e for at, e in enumerate(found) if steps[at] or steps[at + 1] or not _stood_alone(drafts[e.block], e)
    ]
    # Some books set their rules as a list or as a table. Errata look the same, but skip about.
    listed = [entry for entry in found if drafts[entry.block].kind in ("item", "row")]
    numbers = Counter(canonical(entry.number) for entry in found)
    fitting = {after.block for before, after in pairwise(found) if is_next(before.number, after.number)}
    own = sum(entry.block in fitting and numbers[canonical(entry.number)] == 1 for entry in listed)
    for entry in listed if own < max(2, 0.6 * len(listed)) else ():
        entry.opens = False
    return [entry for entry in found if entry.opens or is_title(entry.rest)]


def _numbered_last(drafts: list[Draft], title: str) -> list[Numbered]:
    """Titles such as "Stacking (4.2)". They cite another book's rules, unless they count up from 1."""
    matches = ((index, _TRAILING.fullmatch(draft.text)) for index, draft in enumerate(drafts))
    found = [
        Numbered(index, match[2], match[1], key=sort_key(match[2], False))
        for index, match in matches
        if match and drafts[index].kind in ("heading", "paragraph")
    ]
    return found if _stands_alone(found) and not COMMENTARY.search(title) else []


def _without_values(found: list[Numbered]) -> list[Numbered]:
    """Lines such as "0.5 Road" and "1.5 Woods" give amounts: the numbering goes on past them."""
    runs: list[list[Numbered]] = []
    for entry in found:
        last = runs[-1][-1] if runs else None
        if last and entry.block == last.block + 1 and all(_VALUE.fullmatch(e.number) for e in (last, entry)):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    kept: list[Numbered] = []
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if kept and not all(entry.number.endswith(".0") for entry in run):
            before = kept[-1].number
            amounts = len(run) > 1 or run[0].number in ("0.5", "0.25", "0.75")
            after = following[0].number if following else None
            # The last of the run may be the chapter that comes next.
            own = run[-1:] if len(run) > 2 and is_next(before, run[-1].number) else []
            passed = own or not after or is_next(before, after)
            if amounts and passed and not is_next(before, run[0].number):
                run = own
        kept += run
    return kept


def _stood_alone(draft: Draft, entry: Numbered) -> bool:
    first_line = draft.text[: draft.wraps[0][0]] if draft.wraps else draft.text
    return first_line.strip() == entry.number and not draft.head.heading


def _without_contents(drafts: list[Draft], found: list[Numbered]) -> list[Numbered]:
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


def _without_enumerations(found: list[Numbered]) -> list[Numbered]:
    """In a card list, "10.2" is card 10 with the value 2: the first part counts up and the second wanders."""
    runs: list[list[Numbered]] = []
    last = 0
    for entry in found:
        chapter = sort_key(entry.number, False)[0]
        if not runs or not 0 < chapter - last <= 3 or entry.number.count(".") > 1:
            runs.append([])
        runs[-1].append(entry)
        last = chapter
    kept = []
    for run in runs:
        wandering = sum(not entry.number.endswith((".0", ".1")) for entry in run)
        keys = [sort_key(entry.number, False) for entry in run]
        counting = sum(b[0] - a[0] == 1 for a, b in pairwise(keys)) >= 0.8 * (len(run) - 1)
        if not (len(run) >= 5 and counting and wandering >= 0.6 * len(run)):
            kept += run
    return kept


def _is_decimal(numbers: list[str]) -> bool:
    decimal, dotted = (orderliness([sort_key(number, d) for number in numbers]) for d in (True, False))
    return decimal > dotted


def _with_chapters(drafts: list[Draft], found: list[Numbered], decimal: bool) -> list[Numbered]:
    """Add titles such as "7. COMBAT", which only their place tells from the items of a list."""
    blocks = [entry.block for entry in found]
    firsts = [sort_key(entry.number, decimal)[0] for entry in found]
    taken = set(blocks)
    stated = {canonical(entry.number) for entry in found}
    titles = {
        index: entry
        for index in range(len(drafts))
        if index not in taken and (entry := _chapter(drafts, index))
    }
    chapters: list[Numbered] = []
    for index, entry in titles.items():
        draft, chapter = drafts[index], sort_key(entry.number, False)[0]
        at = bisect(blocks, index)
        before = firsts[at - 1] if at else 0
        if chapters and (not at or chapters[-1].block > blocks[at - 1]):
            before = sort_key(chapters[-1].number, False)[0]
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
            and dotted
            and 0 < chapter - before <= 1 + like_last
            and all(chapter < n for n in firsts[at : at + 1])
        )
        # With no dotted numbers to go by, marked headings are taken at their word, slips and all.
        marked = not found and draft.head.heading and (dotted or chapter == before + 1)
        if (heads or between or marked) and canonical(entry.number) not in stated:
            chapters.append(entry)
    for previous, following in pairwise(chapters[:]):
        # Where one chapter is missing, a lone title that looks like its neighbours' has a slip in its number.
        if sort_key(following.number, False)[0] - sort_key(previous.number, False)[0] == 2:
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
    places = sorted((entry.block, sort_key(entry.number, False)) for entry in chapters)
    for look, count in Counter(_look(drafts, entry) for entry in chapters).items():
        if not look[0] or count < 2:
            continue
        slips = []
        for entry in (e for e in titles.values() if e.block not in taken and _look(drafts, e) == look):
            key = sort_key(entry.number, False)
            at = bisect(places, (entry.block, key))
            if (places[at - 1][1][0] if at else 0) + 1 == key[0] and all(
                key < k for _, k in places[at : at + 1]
            ):
                places.insert(at, (entry.block, key))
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
