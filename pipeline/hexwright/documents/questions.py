"""Questions and answers: parted where they share a block, found where they have no label, and paired."""

import re
from collections.abc import Iterator, Sequence

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.wording import SHORT_LINE, VERDICT
from hexwright.model.document import Block, Question

_INNER_ANSWER_LABEL = re.compile(r"(?<=[?.)] )(?:A|Answer|ANSWER)[0-9]{0,3}: |(?<=\? )A[.)] ")
_INNER_QUESTION_LABEL = re.compile(r"(?<=[.!] )(?:Q|Question|QUESTION)[0-9]{0,3}: ")
_TABLE_HEAD = re.compile(r"(?:Q|Questions?) \| (?:A|Answers?|Ruling)", re.I)
_FAQ = re.compile(r"\b(?:faqs?|q ?(?:&|and) ?a|questions)\b", re.I)
# A labelled answer is looked for within this many blocks of its question.
_ANSWER_REACH = 7
_LIST_MARKER_CHARACTERS = "0123456789.)-*+• "


def split_questions_from_answers(drafts: list[BlockDraft]) -> list[BlockDraft]:
    """The drafts, each cut where a question and an answer share a paragraph or a table's row."""
    has_labelled_answers = any(map(_holds_labelled_answer, drafts))
    parts: list[BlockDraft] = []
    in_table = False
    for index, draft in enumerate(drafts):
        if in_table and draft.kind == "row" and len(draft.first_line.cells) == 2:
            question, answer = draft.first_line.cells
            parts.append(BlockDraft("question", question, draft.first_line, "Q:"))
            parts.append(BlockDraft("answer", answer, draft.first_line, "A:"))
            continue
        in_table = draft.kind == "row" and bool(_TABLE_HEAD.fullmatch(draft.text))
        parts += _split_at_labels(draft)
        last = parts[-1]
        if last.kind == "question" and not _is_answer_next(drafts, index):
            offset = _find_unlabelled_answer(last.text, has_labelled_answers)
            if offset is not None:
                parts.append(last.cut_off(offset, "paragraph"))
    return parts


def _holds_labelled_answer(draft: BlockDraft) -> bool:
    if not draft.marker:
        return False
    return draft.kind == "answer" or bool(_INNER_ANSWER_LABEL.search(draft.text))


def _split_at_labels(draft: BlockDraft) -> list[BlockDraft]:
    """The draft, cut at each "A:" inside a question and each "Q:" inside an answer."""
    parts = [draft]
    while True:
        if draft.kind == "question" and (label := _INNER_ANSWER_LABEL.search(draft.text)):
            draft = draft.cut_off(label.start(), "answer", label.group())
        elif draft.kind == "answer" and (label := _INNER_QUESTION_LABEL.search(draft.text)):
            draft = draft.cut_off(label.start(), "question", label.group())
        else:
            return parts
        parts.append(draft)


def _is_answer_next(drafts: list[BlockDraft], index: int) -> bool:
    """Whether a labelled answer comes before the next question."""
    for later in drafts[index + 1 : index + 1 + _ANSWER_REACH]:
        if later.kind in ("question", "answer"):
            return later.kind == "answer"
    return False


def _find_unlabelled_answer(question: str, has_labelled_answers: bool) -> int | None:
    """The offset of the answer that follows the last question mark, if one does."""
    asked, mark, rest = question.rpartition("? ")
    if not mark:
        return None
    # Where other answers are labelled, a sentence after the question mark may only explain the question.
    if VERDICT.match(rest) or (not has_labelled_answers and rest.endswith((".", "!"))):
        return len(asked + mark)
    return None


def mark_unlabelled_questions(drafts: list[BlockDraft], description: str, numbered_blocks: set[int]) -> None:
    """Make questions of the blocks in an FAQ that end in a question mark.

    `description` is the document's title, subtitle and file name, which may show that it is all an FAQ."""
    has_labels = any(draft.kind == "question" for draft in drafts)
    is_all_faq = bool(_FAQ.search(description))
    in_faq = is_all_faq
    for index, draft in enumerate(drafts):
        asks = draft.text.endswith("?")
        if _is_faq_heading(draft):
            in_faq = True
        elif index in numbered_blocks:
            # A numbered section ends a rulebook's FAQ, unless it is a question itself.
            in_faq = is_all_faq or (in_faq and asks)
        elif in_faq and asks and _is_new_question(draft, drafts[index - 1] if index else None, has_labels):
            draft.kind = "question"


def _is_faq_heading(draft: BlockDraft) -> bool:
    if len(draft.text) >= SHORT_LINE or draft.kind == "contents" or draft.text.endswith((".", "?")):
        return False
    return bool(_FAQ.search(draft.text))


def _is_new_question(draft: BlockDraft, before: BlockDraft | None, has_labels: bool) -> bool:
    """Whether a block that ends in a question mark opens a question, and is not more of the one before."""
    if draft.kind not in ("paragraph", "heading", "item"):
        return False
    if before and before.kind == "question":
        # Text under a question that is a heading, or that has a label, belongs to that question.
        if before.heading_level > draft.heading_level:
            return False
        if has_labels and before.marker:
            return False
    # Where other questions have "Q:", one without must stand out by its type.
    return not has_labels or draft.first_line.is_styled


def collect_questions(blocks: Sequence[Block], drafts: Sequence[BlockDraft]) -> Iterator[Question]:
    """Each question with its answer. `drafts` are those that the blocks were made of."""
    for index, block in enumerate(blocks):
        if block.kind != "question":
            continue
        last = _find_end_of_answer(blocks, index)
        # What comes before a labelled answer is still the question.
        labelled = (at for at in range(index, last + 1) if blocks[at].kind == "answer")
        answer_start = next(labelled, index + 1)
        answer = "\n".join(map(_show_block, blocks[answer_start : last + 1])).strip()
        has_label = bool(block.marker.strip(_LIST_MARKER_CHARACTERS))
        yield Question(
            line=block.line,
            where=block.where,
            first=index,
            last=last,
            marked=has_label or drafts[index].first_line.is_styled,
            question="\n".join(part.text for part in blocks[index:answer_start]),
            answer=answer or None,
        )


def _find_end_of_answer(blocks: Sequence[Block], question: int) -> int:
    """The index of the last block before the next question, heading or section."""
    for index in range(question + 1, len(blocks)):
        block = blocks[index]
        if block.kind in ("question", "heading", "contents") or block.section != blocks[question].section:
            return index - 1
    return len(blocks) - 1


def _show_block(block: Block) -> str:
    if block.kind == "figure" and not block.text:
        return "(figure)"
    return block.text
