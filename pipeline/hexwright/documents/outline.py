"""Headings, and the tree of sections, numbered and not.

A heading's "scope" is its note of what it applies to, as in "Fog (applies to: North)"."""

import re
from typing import NamedTuple

from hexwright.documents.candidates import NumberedBlock
from hexwright.documents.drafts import BlockDraft
from hexwright.documents.languages import is_unspaced
from hexwright.documents.openings import parse_opening
from hexwright.documents.wording import CONTENTS, SCOPE, SHORT_LINE, VERDICT, is_finished, is_title
from hexwright.model.document import Section
from hexwright.model.section_numbers import SectionKey

# The title that opens a rule's paragraph: "Stacking: Three units ...".
_RUN_IN_TITLE = re.compile(r"(?P<title>.{2,70}?)(?:[:：]|\.(?= [A-Z])| [-–—] )")
_NAME_SEPARATOR = re.compile(r", (?:and |& )?| & | and |; ")
# "Range: 3", or a formula.
_STATES_VALUE = re.compile(r": .*[0-9]|[=|]")

_LONGEST_HEADING = 90
# A heading with no capitals on its words may have this many of them: more if its number vouches for it.
_MOST_WORDS_UNNUMBERED = 6
_MOST_WORDS_NUMBERED = 8
# A file that marks this many of its unnumbered headings has marked them all.
_FEWEST_MARKED_HEADINGS = 3
# The title, a subtitle and the first heading are short lines in a row, and yet no list.
_TITLE_BLOCKS = 3


def mark_headings(drafts: list[BlockDraft], numbered: dict[int, NumberedBlock]) -> None:
    """Set the kind of the drafts that are headings. `numbered` has those that open sections, by index."""
    marked_headings = 0
    for index, draft in enumerate(drafts):
        if index in numbered:
            _settle_numbered(draft, numbered[index])
            continue
        if draft.heading_level:
            marked_headings += 1
        if draft.kind == "paragraph" and CONTENTS.fullmatch(draft.text):
            draft.kind = "heading"

    all_marked = marked_headings >= _FEWEST_MARKED_HEADINGS
    # Backwards, since it counts whether the next block is a heading. The last block heads nothing.
    for index in reversed(range(len(drafts) - 1)):
        draft = drafts[index]
        if draft.kind == "paragraph" and index not in numbered and _is_heading(drafts, index, all_marked):
            draft.kind = "heading"


def _settle_numbered(draft: BlockDraft, entry: NumberedBlock) -> None:
    """Make a block that opens a numbered section a heading or a paragraph."""
    if draft.kind == "item" and not parse_opening(draft.text):
        # The chapter's number was taken for a list's marker.
        draft.text = f"{draft.marker} {draft.text}"
        draft.marker = ""
    if draft.kind != "heading":
        draft.kind = "heading" if _is_only_title(_remove_scope(entry.rest)) else "paragraph"
    draft.depth = 0


def _remove_scope(text: str) -> str:
    return SCOPE.sub("", text).strip()


def _is_only_title(text: str) -> bool:
    """Whether what follows a section's number is a title, with none of the rule's text."""
    if len(text) >= _LONGEST_HEADING or text.startswith("See ") or ". " in text.replace("vs. ", ""):
        return False
    if is_unspaced(text):
        return is_title(text)
    if ": " in text and (is_finished(text) or "," in text):
        return False
    return is_title(text) or (len(text.split()) <= _MOST_WORDS_NUMBERED and not is_finished(text))


def _is_heading(drafts: list[BlockDraft], index: int, all_marked: bool) -> bool:
    """Whether a paragraph with no number is a heading that the file does not mark as one.

    `all_marked` is whether the file seems to mark its headings, so that wording alone makes none."""
    before, draft, after = drafts[index - 1], drafts[index], drafts[index + 1]
    text = _remove_scope(draft.text)
    if index == 0:
        # Nothing stands before the first block, and the last one must not be taken for that.
        before = draft
    if not _could_be_heading(text) or _is_part_of_question_or_answer(before, text, after):
        return False
    has_scope = text != draft.text
    is_bold_line = draft.first_line.bold and not draft.wraps and not text.endswith(":")
    if has_scope or is_bold_line:
        return True
    # The first block is the document's title, unless it is a sentence.
    if index == 0:
        return not is_finished(text)
    if all_marked or draft.wraps or _is_label(text):
        return False
    if index >= _TITLE_BLOCKS and _ends_column_of_lines(before, draft):
        return False
    return _heads_next_block(before, text, after)


def _could_be_heading(text: str) -> bool:
    return 1 < len(text) <= _LONGEST_HEADING and text[0].isupper() and not text.endswith((".", ",", ";"))


def _is_part_of_question_or_answer(before: BlockDraft, text: str, after: BlockDraft) -> bool:
    """Whether a short line is the end of a question, or a curt answer."""
    return after.kind == "answer" or (before.kind == "question" and bool(VERDICT.match(text)))


def _is_label(text: str) -> bool:
    """Whether it is such as "Allied units:" or "Range: 3", which belong to the text around them."""
    return (text.endswith(":") and not text.isupper()) or bool(_STATES_VALUE.search(text))


def _ends_column_of_lines(before: BlockDraft, draft: BlockDraft) -> bool:
    """Whether it is the last of several short lines, which are a list with no bullets."""
    is_short_line = (
        before.kind == "paragraph" and len(before.text) < SHORT_LINE and not is_finished(before.text)
    )
    return is_short_line and not draft.first_line.gap


def _heads_next_block(before: BlockDraft, text: str, after: BlockDraft) -> bool:
    """Whether a short line with this text reads as the heading of the block after it."""
    # After a colon it is more likely the first entry of a list.
    is_announced = before.text.endswith(":")
    if after.kind == "heading":
        return is_title(text) and not is_announced
    has_body = (
        after.kind in ("question", "item", "row") or is_finished(after.text) or len(after.text) > SHORT_LINE
    )
    is_plain_phrase = len(text.split()) <= _MOST_WORDS_UNNUMBERED and not re.search("[,:!?0-9]", text)
    return has_body and (is_title(text) or (is_plain_phrase and not is_announced))


class _OpenSection(NamedTuple):
    position: int  # in the list of sections
    key: SectionKey  # empty if it has no number
    heading_level: int  # 0 if the file gives none


def build_outline(drafts: list[BlockDraft], numbered: dict[int, NumberedBlock]) -> list[Section]:
    """A section for each heading and each numbered block, with the section that holds it."""
    sections: list[Section] = []
    stack: list[_OpenSection] = []
    for index, draft in enumerate(drafts):
        entry = numbered.get(index)
        if not entry and draft.kind != "heading":
            continue
        number, text, key, sequence = None, draft.text, SectionKey(), None
        if entry:
            number, text, key, sequence = entry.number, entry.rest, entry.key, entry.sequence

        new = _OpenSection(len(sections), key, draft.heading_level)
        while stack and not _can_hold(stack, new):
            stack.pop()
        section = Section(
            line=draft.first_line.line,
            where=draft.first_line.where,
            number=number,
            title=_find_title(draft, text),
            block=index,
            parent=stack[-1].position if stack else None,
            level=len(stack) + 1,
            styled=bool(draft.heading_level),
            sequence=sequence,
            applies_to=_find_scope(text, drafts[index + 1].text if index + 1 < len(drafts) else ""),
        )
        stack.append(new)
        sections.append(section)
    return sections


def _can_hold(stack: list[_OpenSection], new: _OpenSection) -> bool:
    """Whether a new section lies under the last of `stack`, the open sections from the outermost in."""
    outer = stack[-1]
    if new.key and outer.key:
        if len(outer.key) >= len(new.key):
            return False
        # A subsection with a slip in its number, 4.3.1 under 4.2, stays where it stands.
        is_deep_stray = len(new.key) > max(2, len(stack))
        return new.key[: len(outer.key)] == outer.key or is_deep_stray
    if new.key:
        # Only a heading above all the numbered sections, such as the title of a part, holds one.
        return 0 < outer.heading_level < new.heading_level and not any(section.key for section in stack)
    if new.heading_level and outer.heading_level:
        return outer.heading_level < new.heading_level
    # Headings that have no number and were only inferred have no levels, so none holds another.
    return bool(outer.key or outer.heading_level)


def _find_title(draft: BlockDraft, text: str) -> str:
    """The title in a section's first block, whose text after the number is `text`; or ""."""
    text = _remove_scope(text)
    if draft.kind == "heading":
        return text.rstrip(":： ")
    run_in = _RUN_IN_TITLE.match(text)
    return run_in["title"] if run_in and is_title(run_in["title"]) else ""


def _find_scope(heading: str, next_text: str) -> tuple[str, ...]:
    """The names in an "applies to" in the heading, or just under it."""
    scope = SCOPE.search(heading[:300]) or SCOPE.match(next_text)
    if not scope:
        return ()
    names = _NAME_SEPARATOR.split(scope["bracketed"] or scope["labelled"])
    return tuple(name.strip() for name in names if name.strip())
