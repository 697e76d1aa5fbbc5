"""Passages that stand twice."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import eq

from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.repeated_sentences import (
    FEWEST_TELLING_WORDS,
    PassageCopy,
    PlacedSentence,
    RepeatedPassage,
    find_repeats,
    reduce_to_words,
)
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

# A repeat is prose if it has this many words, and a finished sentence of nearly as many.
_FEWEST_WORDS = 8
_FEWEST_SENTENCE_WORDS = 7
# The words that it takes for a warning. The further apart the copies, the likelier it is that both are meant.
_FEWEST_WORDS_CLOSE_BY = 15
_FEWEST_WORDS_IN_ONE_SECTION = 30
_FEWEST_WORDS_UNDER_HEADING = 40
_MOST_SENTENCES_CLOSE_BY = 2
# Where two pasted copies meet, this many sentences may be broken or joined.
_MOST_SENTENCES_AT_JOINT = 3
# The words that it takes for a note. A long book restates parts of its paragraphs as a matter of course.
_FEWEST_WORDS_FOR_NOTE = 20
_FEWEST_WORDS_FOR_NOTE_ON_PART = 30
_LONG_BOOK_BLOCKS = 300
# How many blocks after a copy are searched for headings, and counted as its continuation.
_HEADING_REACH = 30
_CONTINUATION_REACH = 200


@check("repeated-passage", "warning", Input.DOCUMENT, on=Document)
def repeated_passage(document: Document, found: Check) -> Iterator[Finding]:
    """A passage stands twice, word for word.

    Usually it was pasted twice, and one copy has since been edited or cut short: the hint says which is the
    fuller. It is a warning where the copies are back to back or in one section, or one breaks off. Rules are
    also restated on purpose, so a repeat in another section is a note.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        5.3 Pursuit
        The winner may enter the empty hex at no cost.
      - The winner may enter the empty hex at no cost.
        Artillery never pursues.
    """
    for repeat in find_repeats(document):
        if not _is_prose(repeat):
            continue
        is_accident = _is_accident(document, repeat)
        if is_accident or _is_worth_a_note(document, repeat):
            yield found(
                '{count} words are repeated, starting "{start}"',
                _locate_sentence(document, repeat.second.opening),
                count=repeat.word_count,
                start=shorten(repeat.second.opening.text, 50),
                hint=_compare_copies(document, repeat) if is_accident else None,
                related=[(_locate_sentence(document, repeat.first.opening), "the first copy starts here")],
                key=f"{document.file} {repeat.first.opening.words}",
                severity=soften_unless(is_accident),
            )
    for before, block in pairwise(document.blocks):
        if before.kind == block.kind == "heading" and before.text == block.text:
            at = locate_text(document, block)
            yield found(
                'the heading "{heading}" stands twice', at, heading=shorten(block.text), severity="note"
            )


def _is_prose(repeat: RepeatedPassage) -> bool:
    """Whether the passage is long enough to matter, and has a whole sentence among its labels."""
    if repeat.word_count < _FEWEST_WORDS:
        return False
    return any(
        sentence.text.endswith((".", ":", "?", "!", "。")) and sentence.word_count >= _FEWEST_SENTENCE_WORDS
        for sentence in repeat.first.sentences
    )


def _is_accident(document: Document, repeat: RepeatedPassage) -> bool:
    """Whether the second copy is nearly sure not to be meant."""
    if _breaks_off(document, repeat) or _repeats_heading_nearby(document, repeat):
        return True
    # Two questions may well have one answer.
    if document.blocks[repeat.first.opening.block].kind == "answer":
        return False
    return (
        not repeat.between or _is_pasted_twice(document, repeat) or _repeats_within_section(document, repeat)
    )


def _is_pasted_twice(document: Document, repeat: RepeatedPassage) -> bool:
    """Whether the copies are back to back, once the broken sentences at their ends are counted with them.

    Text that is pasted by its lines starts and ends in mid-sentence. What then parts the copies is the rest
    of the passage: first its end, which also follows the second copy, and then its start."""
    if len(repeat.between) > _MOST_SENTENCES_AT_JOINT:
        return False
    joint = " ".join(sentence.words for sentence in repeat.between).replace(" ", "")
    if repeat.word_count + sum(sentence.word_count for sentence in repeat.between) < _FEWEST_WORDS_CLOSE_BY:
        return False
    opening, ending = repeat.first.opening, repeat.second.ending
    earlier = document.blocks[max(0, opening.block - _MOST_SENTENCES_AT_JOINT) : opening.block]
    later = document.blocks[ending.block + 1 : ending.block + 1 + _MOST_SENTENCES_AT_JOINT]
    before = _keep_letters(
        *(block.text for block in earlier), document.blocks[opening.block].text[: opening.offset]
    )
    after = _keep_letters(document.blocks[ending.block].text[ending.end :], *(block.text for block in later))
    shared_start = sum(takewhile(bool, map(eq, joint, after)))
    return before.endswith(joint[shared_start:])


def _keep_letters(*texts: str) -> str:
    """The texts as sentences are compared, and with no spaces, since a word may be broken at the joint."""
    return reduce_to_words(" ".join(texts)).replace(" ", "")


def _breaks_off(document: Document, repeat: RepeatedPassage) -> bool:
    """Whether the passage has a heading and ends in a colon, and after one of the copies comes nothing."""
    has_heading = any(sentence.is_heading for sentence in repeat.first.sentences)
    if not has_heading or not repeat.first.ending.text.endswith(":"):
        return False
    return any(_count_words_after(document, copy, repeat) == 0 for copy in (repeat.first, repeat.second))


def _repeats_within_section(document: Document, repeat: RepeatedPassage) -> bool:
    """Whether the copies are whole blocks of one section, and too long to be repeated on purpose there."""
    first, second = document.blocks[repeat.first.opening.block], document.blocks[repeat.second.opening.block]
    if first.section != second.section:
        return False
    if not _are_whole_blocks(document, repeat):
        return False
    if any(map(_tells_cases_apart, repeat.between)):
        return False
    is_close = second.kind == "paragraph" and len(repeat.between) <= _MOST_SENTENCES_CLOSE_BY
    return repeat.word_count >= (_FEWEST_WORDS_CLOSE_BY if is_close else _FEWEST_WORDS_IN_ONE_SECTION)


def _tells_cases_apart(sentence: PlacedSentence) -> bool:
    """Whether it is such as "Scenario 2" or "Allied:", which makes the copies parallel cases."""
    return sentence.is_heading or sentence.word_count < FEWEST_TELLING_WORDS or sentence.text.endswith(":")


def _repeats_heading_nearby(document: Document, repeat: RepeatedPassage) -> bool:
    """Whether both copies open with a heading, and no heading between gives the second a new setting."""
    if not repeat.first.opening.is_heading or repeat.word_count < _FEWEST_WORDS_UNDER_HEADING:
        return False
    if len(repeat.between) > len(repeat.first.sentences):
        return False
    # A heading between is no new setting if it comes again itself, in the copies or after them.
    last_block = repeat.second.ending.block
    repeated = {sentence.words for sentence in repeat.first.sentences}
    repeated.update(
        reduce_to_words(block.text) for block in document.blocks[last_block : last_block + _HEADING_REACH]
    )
    return all(sentence.words in repeated for sentence in repeat.between if sentence.is_heading)


def _is_worth_a_note(document: Document, repeat: RepeatedPassage) -> bool:
    if len(document.blocks) >= _LONG_BOOK_BLOCKS and not _are_whole_blocks(document, repeat):
        return repeat.word_count >= _FEWEST_WORDS_FOR_NOTE_ON_PART
    return repeat.word_count >= _FEWEST_WORDS_FOR_NOTE


def _are_whole_blocks(document: Document, repeat: RepeatedPassage) -> bool:
    for copy in (repeat.first, repeat.second):
        if copy.opening.offset > 0 or copy.ending.end != len(document.blocks[copy.ending.block].text):
            return False
    return True


def _compare_copies(document: Document, repeat: RepeatedPassage) -> str:
    """A hint that says which copy to keep."""
    words_after_first = _count_words_after(document, repeat.first, repeat)
    words_after_second = _count_words_after(document, repeat.second, repeat)
    lead = words_after_first - words_after_second
    if lead > 0:
        return f"the first copy is the fuller: it goes on for {lead} more words"
    if lead < 0:
        return f"the second copy is the fuller: it goes on for {-lead} more words"
    return "the copies are the same; keep one"


def _count_words_after(document: Document, copy: PassageCopy, repeat: RepeatedPassage) -> int:
    """How many words follow a copy: in the rest of its block, or of the section that it opens."""
    ending, second_opening = copy.ending, repeat.second.opening
    # The rest of this block holds the second copy, and so does not belong to the first.
    if ending.block == second_opening.block and ending.offset < second_opening.offset:
        return 0
    block = document.blocks[ending.block]
    count = len(block.text[ending.end :].split())
    if not repeat.first.opening.is_heading and not ending.text.endswith(":"):
        return count
    # The list under a numbered heading may be its subsections.
    is_numbered = block.section is not None and document.sections[block.section].number
    rule = block.section if is_numbered else None
    for index in range(ending.block + 1, min(len(document.blocks), ending.block + _CONTINUATION_REACH)):
        after = document.blocks[index]
        is_inside = after.section == block.section or rule in document.lineage(after.section)
        if not is_inside or index == second_opening.block:
            break
        count += len(after.text.split())
    return count


def _locate_sentence(document: Document, sentence: PlacedSentence) -> Source:
    return locate_text(document, document.blocks[sentence.block], sentence.offset, sentence.end)
