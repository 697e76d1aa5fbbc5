"""Blocks that hold two things: a rule run into the one before it, or a question with its answer."""

import re
from collections import Counter
from collections.abc import Iterator

from hexwright.documents.lines import Line
from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import VERDICT, is_finished, is_title, opening
from hexwright.model.document import BlockKind
from hexwright.model.section_numbers import NUMBER, canonical, is_next

_ANSWER = re.compile(r"(?<=[?.)] )(?:A|Answer|ANSWER)[0-9]{0,3}: |(?<=\? )A[.)] ")
_QUESTION = re.compile(r"(?<=[.!] )(?:Q|Question|QUESTION)[0-9]{0,3}: ")
_RUN_IN = re.compile(rf"(?<= )([(\[]?)({NUMBER})[)\]]? (?=\w)")
_CITES = re.compile(r"\b(?:see|cf|e\.g|i\.e|exc(?:eption)?s?|also|rules?|cases?|sections?|ref)[.:] $", re.I)
_COLUMNS = re.compile(r"(?:Q|Questions?) \| (?:A|Answers?|Ruling)", re.I)


def _cut(draft: Draft, at: int, kind: BlockKind, marker: str = "") -> Draft:
    """Take the text from `at` off the draft. It opens with the marker, if there is one."""
    places = [(0, draft.head.line, draft.head.where), *draft.wraps]
    _, line, where = [place for place in places if place[0] <= at][-1]
    start = at + len(marker)
    rest = Draft(kind, draft.text[start:], Line("", line, where), marker.strip())
    rest.wraps = [(wrap[0] - start, *wrap[1:]) for wrap in places if wrap[0] > start]
    draft.text, draft.wraps = draft.text[:at].rstrip(), [wrap for wrap in draft.wraps if wrap[0] < at]
    return rest


def split_rules(drafts: list[Draft]) -> Iterator[Draft]:
    """Converters lose the break before a rule. Its number then stands in a paragraph, and opens none."""
    openings = [opening(draft.text) if draft.kind != "contents" else None for draft in drafts]
    stated = {canonical(opened[0]) for opened in openings if opened}
    brackets = Counter(draft.text[0] for draft, opened in zip(drafts, openings, strict=True) if opened)
    last = None
    for draft, opened in zip(drafts, openings, strict=True):
        last = opened[0] if opened else last
        text, start = draft.text, 0
        for match in (
            _RUN_IN.finditer(text) if last and draft.kind in ("paragraph", "heading", "item") else ()
        ):
            bracket, number = match.groups()
            # In a book that brackets no rule's number, "(4.2)" after a full stop cites.
            if canonical(number) in stated or (bracket and brackets[bracket] < 3):
                continue
            before, after = text[start : match.start()], text[match.end() : match.end() + 200]
            label, colon, _ = after.partition(":")
            titled = bool(bracket and colon and len(label) < 60 and is_title(label))
            parted = (is_finished(before.rstrip()) and not _CITES.search(before[-14:])) or (
                bracket and draft.head.heading
            )
            begins = after.count(" ") >= 3 and (after[0].isupper() or (bracket and colon))
            if begins and bool(parted) + titled + is_next(last or "", number) >= 2:
                rest = _cut(draft, match.start() - start, "paragraph")
                yield draft
                draft, start, last = rest, match.start(), number
                stated.add(canonical(number))
        yield draft


def split_exchanges(drafts: list[Draft]) -> Iterator[Draft]:
    """Questions and their answers may share a paragraph, or be the two columns of a table."""
    labelled = any(draft.kind == "answer" or _ANSWER.search(draft.text) for draft in drafts if draft.marker)
    tabled = False
    for index, draft in enumerate(drafts):
        if tabled and draft.kind == "row" and len(draft.head.cells) == 2:
            kinds: tuple[BlockKind, ...] = ("question", "answer")
            for kind, cell in zip(kinds, draft.head.cells, strict=True):
                yield Draft(kind, cell, draft.head, f"{kind[0].upper()}:")
            continue
        tabled = draft.kind == "row" and bool(_COLUMNS.fullmatch(draft.text))
        while mark := _next_mark(draft):
            rest = _cut(draft, mark.start(), "answer" if draft.kind == "question" else "question", mark[0])
            yield draft
            draft = rest
        yield draft
        following = (other.kind for other in drafts[index + 1 : index + 8])
        answered = next((kind for kind in following if kind in ("question", "answer")), "") == "answer"
        at = draft.text.rfind("? ") + 2
        # Where other answers are labelled, what follows the question mark may only explain the question.
        runs_on = VERDICT.match(draft.text, at) or (not labelled and draft.text.endswith((".", "!")))
        if draft.kind == "question" and not answered and at > 1 and runs_on:
            yield _cut(draft, at, "paragraph")


def _next_mark(draft: Draft) -> re.Match[str] | None:
    if draft.kind not in ("question", "answer"):
        return None
    return (_ANSWER if draft.kind == "question" else _QUESTION).search(draft.text)
