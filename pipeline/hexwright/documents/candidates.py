"""Blocks that open with what may be a section number, less those where it is an amount or a card's."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import is_title, opening
from hexwright.model.section_numbers import Key, canonical, chapter_of, is_next

_VALUE = re.compile(r"[0-9]{1,2}\.(?:0|50?|25|75)")


@dataclass(slots=True)
class Numbered:
    block: int
    number: str
    rest: str
    opens: bool = True  # false for a list item, which can only be an entry of the contents
    key: Key = ()
    sequence: int | None = None


def candidates(drafts: list[Draft]) -> list[Numbered]:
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


def _stood_alone(draft: Draft, entry: Numbered) -> bool:
    first_line = draft.text[: draft.wraps[0][0]] if draft.wraps else draft.text
    return first_line.strip() == entry.number and not draft.head.heading


def without_values(found: list[Numbered]) -> list[Numbered]:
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


def without_enumerations(found: list[Numbered]) -> list[Numbered]:
    """In a card list, "10.2" is card 10 with the value 2: the first part counts up and the second wanders."""
    runs: list[list[Numbered]] = []
    last = 0
    for entry in found:
        chapter = chapter_of(entry.number)
        if not runs or not 0 < chapter - last <= 3 or entry.number.count(".") > 1:
            runs.append([])
        runs[-1].append(entry)
        last = chapter
    kept = []
    for run in runs:
        wandering = sum(not entry.number.endswith((".0", ".1")) for entry in run)
        firsts = (chapter_of(entry.number) for entry in run)
        counting = sum(b - a == 1 for a, b in pairwise(firsts)) >= 0.8 * (len(run) - 1)
        if not (len(run) >= 5 and counting and wandering >= 0.6 * len(run)):
            kept += run
    return kept
