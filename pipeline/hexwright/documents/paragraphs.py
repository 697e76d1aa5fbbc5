"""Lines to blocks: hard wraps and hyphenation are undone."""

import re
from collections import Counter

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.languages import is_unspaced
from hexwright.documents.line_breaks import LineBreak, measure_wrap_widths
from hexwright.documents.lines import SOFT_HYPHEN, TextLine
from hexwright.documents.markers import nest_items, start_draft
from hexwright.documents.openings import parse_chapter_opening, parse_opening
from hexwright.model.document import LineStart
from hexwright.model.section_numbers import NUMBER

# An entry of the contents that was wrapped before its dots, or run into the next.
_JOINED_CONTENTS_ENTRY = re.compile(rf"{NUMBER} [^.]{{1,80}}\.{{8,}} ?[0-9]{{1,3}}(?: |$)")
_LEADS_TO_REFERENCE = re.compile(
    r"(?:[,(\[]|\b(?:see(?: also)?|to|in|of|per|under|by|with|from|and|or)(?: rules?| sections?| cases?)?)$",
    re.I,
)
_LETTERS = r"[^\W\d_]+"
_WORD = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*")
_BEFORE_HYPHEN = re.compile(rf"(?P<letters>{_LETTERS})-$")
_AFTER_HYPHEN = re.compile(_LETTERS)
# Half of a hyphenated word is a word by itself if it has this many letters, and the text uses it this often.
_SHORTEST_WORD = 3
_FEWEST_USES = 3


def join_lines(lines: list[TextLine]) -> list[BlockDraft]:
    """The blocks that the lines make, with wrapped lines joined and the items of lists nested."""
    vocabulary = Counter(_WORD.findall(" ".join(line.text for line in lines).lower()))
    widths = measure_wrap_widths(lines)
    forward_references = _find_forward_references(lines)
    drafts: list[BlockDraft] = []
    last_number = "0"
    for index, line in enumerate(lines):
        draft = start_draft(line, drafts)
        if drafts:
            line_break = LineBreak(drafts[-1], lines[index - 1], draft, widths[index - 1])
            # A reference to the next section has the number that is due, so the order must not count here.
            if line_break.is_wrap(None if index in forward_references else last_number):
                _append_line(line_break.block, line, vocabulary)
                continue
        drafts.append(draft)
        last_number = _find_number(draft, last_number) or last_number

    for draft in drafts:
        draft.text = draft.text.removesuffix(SOFT_HYPHEN)
        if _JOINED_CONTENTS_ENTRY.match(draft.text):
            draft.kind = "contents"
    nest_items(drafts)
    return drafts


def _find_number(draft: BlockDraft, last_number: str) -> str | None:
    """The number of the section or chapter that a new draft seems to open."""
    opening = parse_opening(draft.text, last_number)
    if not opening and draft.first_line.text.isupper():
        opening = parse_chapter_opening(draft.first_line.text)
    return opening.number if opening else None


def _find_forward_references(lines: list[TextLine]) -> set[int]:
    """The indexes of lines whose number follows words such as "go to", and opens another line further on."""
    references = set()
    later_numbers = set()
    for index in reversed(range(1, len(lines))):
        if opening := parse_opening(lines[index].text):
            if opening.number in later_numbers and _LEADS_TO_REFERENCE.search(lines[index - 1].text[-25:]):
                references.add(index)
            later_numbers.add(opening.number)
    return references


def _append_line(draft: BlockDraft, line: TextLine, vocabulary: Counter[str]) -> None:
    """Add a wrapped line to the draft. A heading that goes on in plain type becomes a paragraph."""
    text = _prepare_to_join(draft.text, line.text, vocabulary)
    if draft.kind == "heading" and not line.heading:
        draft.kind = "paragraph"
    draft.wraps.append(LineStart(len(text), line.line, line.where))
    draft.text = text + line.text


def _prepare_to_join(before: str, after: str, vocabulary: Counter[str]) -> str:
    """`before`, with a space added or a hyphen taken off, as `after` needs."""
    if not before or before.endswith(SOFT_HYPHEN):
        return before.removesuffix(SOFT_HYPHEN)
    if is_unspaced(before[-1]) and is_unspaced(after):
        return before
    mark_touches_word = before[-2:-1].isalnum()
    if mark_touches_word and before.endswith(("/", "–")):
        return before
    if mark_touches_word and before.endswith("-"):
        if _is_split_word(before, after, vocabulary):
            return before.removesuffix("-")
        # "Two- and three-step units" keeps its space.
        if not after.startswith(("and ", "or ")):
            return before
    return f"{before} "


def _is_split_word(before: str, after: str, vocabulary: Counter[str]) -> bool:
    """Whether a hyphen at a line's end only splits a word, as in "move-ment", and so should go.

    `vocabulary` counts the document's own words, and serves as the dictionary."""
    left, right = _BEFORE_HYPHEN.search(before[-40:]), _AFTER_HYPHEN.match(after)
    if not left or not right:
        return False
    # As in "Anti-Tank".
    if after[0].isupper() and not left["letters"].isupper():
        return False
    start, end = left["letters"].lower(), right.group().lower()
    uses_whole, uses_hyphenated = vocabulary[start + end], vocabulary[f"{start}-{end}"]
    if uses_whole or uses_hyphenated:
        return uses_whole >= uses_hyphenated
    both_are_words = all(
        len(half) >= _SHORTEST_WORD and vocabulary[half] >= _FEWEST_USES for half in (start, end)
    )
    return start != "non" and not both_are_words
