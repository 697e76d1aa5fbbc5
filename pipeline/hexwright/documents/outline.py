"""The tree of sections, numbered and not."""

import re

from hexwright.documents.candidates import Numbered
from hexwright.documents.paragraphs import Draft
from hexwright.documents.wording import CONTENTS, SCOPE, VERDICT, is_finished, is_title, opening
from hexwright.model.document import Section
from hexwright.model.section_numbers import Key

_RUN_IN = re.compile(r"(.{2,70}?)(?::|\.(?= [A-Z])| [-–—] )")


def outline(drafts: list[Draft], numbered: list[Numbered]) -> list[Section]:
    """Also settles which drafts are headings."""
    numbers = {entry.block: entry for entry in numbered}
    _find_headings(drafts, numbers)
    sections: list[Section] = []
    # The open sections: index, key (empty if unnumbered) and the level that the file gives (0 if none).
    stack: list[tuple[int, Key, int]] = []
    for index, draft in enumerate(drafts):
        entry = numbers.get(index)
        if not entry and draft.kind != "heading":
            continue
        key, rank = entry.key if entry else (), draft.head.heading
        while stack and not _holds(stack, key, rank):
            stack.pop()
        text = entry.rest if entry else draft.text
        after = drafts[index + 1].text if index + 1 < len(drafts) else ""
        scope = SCOPE.search(text[:300]) or SCOPE.match(after)
        names = re.split(r", (?:and |& )?| & | and |; ", scope[1] or scope[2]) if scope else []
        text = SCOPE.sub("", text).strip()
        section = Section(
            line=draft.head.line,
            where=draft.head.where,
            number=entry.number if entry else None,
            title=text.rstrip(": ") if draft.kind == "heading" else _run_in_title(text),
            block=index,
            parent=stack[-1][0] if stack else None,
            level=len(stack) + 1,
            styled=bool(rank),
            sequence=entry.sequence if entry else None,
            applies_to=tuple(name.strip() for name in names if name.strip()),
        )
        stack.append((len(sections), key, rank))
        sections.append(section)
    return sections


def _holds(stack: list[tuple[int, Key, int]], key: Key, rank: int) -> bool:
    """Whether the innermost open section holds a new one."""
    _, open_key, open_rank = stack[-1]
    if key and open_key:
        return len(open_key) < len(key) and (key[: len(open_key)] == open_key or len(stack) < len(key) > 2)
    if key:
        return 0 < open_rank < rank and not any(entry[1] for entry in stack)
    if rank and open_rank:
        return open_rank < rank
    return bool(open_key or open_rank)


def _run_in_title(text: str) -> str:
    match = _RUN_IN.match(text)
    return match[1] if match and is_title(match[1]) else ""


def _find_headings(drafts: list[Draft], numbers: dict[int, Numbered]) -> None:
    for index, draft in enumerate(drafts):
        if entry := numbers.get(index):
            if draft.kind == "item" and not opening(draft.text):
                draft.text, draft.marker = f"{draft.marker} {draft.text}", ""
            heading = draft.kind == "heading" or _is_bare_title(SCOPE.sub("", entry.rest).strip())
            draft.kind, draft.depth = "heading" if heading else "paragraph", 0
        elif draft.kind == "paragraph" and CONTENTS.fullmatch(draft.text):
            draft.kind = "heading"
    # A file that marks its unnumbered headings has marked them all.
    marked = sum(bool(d.head.heading) for index, d in enumerate(drafts) if index not in numbers) >= 3
    for index in reversed(range(len(drafts))):
        plain = drafts[index].kind == "paragraph" and index not in numbers
        if plain and _looks_like_heading(drafts, index, marked):
            drafts[index].kind = "heading"


def _is_bare_title(text: str) -> bool:
    if (
        len(text) >= 90
        or text.startswith("See ")
        or ". " in text.replace("vs. ", "")
        or (": " in text and (is_finished(text) or "," in text))
    ):
        return False
    return is_title(text) or (len(text.split()) <= 8 and not is_finished(text))


def _looks_like_heading(drafts: list[Draft], index: int, marked: bool) -> bool:
    draft = drafts[index]
    text = SCOPE.sub("", draft.text).strip()
    if not 1 < len(text) <= 90 or not text[0].isupper() or text[-1] in ".,;" or index + 1 == len(drafts):
        return False
    if drafts[index + 1].kind == "answer" or (drafts[index - 1].kind == "question" and VERDICT.match(text)):
        return False
    if text != draft.text or (draft.head.bold and not draft.wraps and text[-1] != ":"):
        return True
    if index == 0:
        return not is_finished(text)
    if (
        marked
        or draft.wraps
        or (text[-1] == ":" and not text.isupper())
        or re.search(r": .*[0-9]|[=|]", text)
    ):
        return False
    before, after = drafts[index - 1], drafts[index + 1]
    body = (
        after.kind in ("question", "item", "row", "heading")
        or is_finished(after.text)
        or len(after.text) > 60
    )
    # The last of a column of short lines is not the heading of what comes next.
    in_list = (
        before.kind == "paragraph" and not is_finished(before.text) and len(before.text) < 60 and index > 2
    )
    if (
        not body
        or (in_list and not draft.head.gap)
        or (before.text.endswith(":") and after.kind == "heading")
    ):
        return False
    plain = len(text.split()) <= 6 and not re.search(r"[,:!?0-9]", text) and not before.text.endswith(":")
    return is_title(text) or (plain and after.kind != "heading")
