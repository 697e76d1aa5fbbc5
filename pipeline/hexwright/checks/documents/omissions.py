"""Things that the text promises and does not give."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.documents._quote import quote, quote_end
from hexwright.documents.wording import CONTENTS, is_finished, is_title
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document, Question, Section

_ANNOUNCES = re.compile(r"\b(?:as follows|the following(?:(?: \w+)? \w+s)?|listed below)\.$", re.I)
_PICTURE = re.compile(
    r"\b(?:figure|diagram|picture|illustrat\w+|shown?|symbols?|icons?|sample|looks?|like this|here|example"
    r"|chart"
    r"|table|markers?|counters?)\b",
    re.I,
)
_HEADED_PARTS = re.compile(
    r"\b(?:phases|steps|segments|stages|sequence|order|sections|rules|scenarios|types|kinds)\b", re.I
)
_PLACEHOLDER = re.compile(
    r"[(\[<]?(?:tb[acd]|to ?do|(?:answer )?(?:pending|to (?:come|follow|be \w+ed))|[?.…]+|x{3,})[.)\]>]*",
    re.I,
)
_FOLLOW_UP = re.compile(r"(?:and|or|if (?:so|not|yes|no)|also|likewise|similarly)\b", re.I)
_BOTH = re.compile(
    r"\b(?:(?:to|for|on) both|in both cases|both questions|(?:yes|no),? and (?:yes|no))\b", re.I
)


@check("empty-lead-in", "warning", Input.DOCUMENT, on=Document)
def empty_lead_in(document: Document, found: Check) -> Iterator[Finding]:
    """A sentence announces a list, and none follows.

    It ends in a colon or "as follows", and the next thing is another section or the end of the text. Lists
    are often lost when text is copied from a web page or PDF. It is a note where a picture may have stood
    there, or where the headings that follow may be the list."""
    blocks = document.blocks
    completed = {
        block.text
        for block, after in itertools.pairwise(blocks)
        if after.kind == "item" and after.section == block.section
    }
    for index, block in enumerate(blocks):
        after = blocks[index + 1] if index + 1 < len(blocks) else None
        if block.kind == "heading" and CONTENTS.fullmatch(block.text):
            if (
                not any(b.kind == "contents" for b in blocks)
                and after
                and after.kind == "heading"
                and after.text != block.text
            ):
                yield found(f"{quote(block.text)} has no entries", document.source(block), severity="note")
        elif block.kind in ("paragraph", "answer", "item") and (
            block.text.endswith(":") or _ANNOUNCES.search(block.text[-50:])
        ):
            at = document.source(block, len(block.text) - 1)
            if after is None or after.section != block.section or after.kind == "question":
                sure = _is_empty(document, block, after)
                if (
                    sure is not None
                    and len(block.text.split()) > 2
                    and not is_title(block.text.partition(" (")[0])
                ):
                    sure = sure or block.text in completed
                    follows = f"the next thing is {quote(after.text, 40)}" if after else "the text ends"
                    message = f"{quote_end(block.text)} announces a list, but {follows}"
                    yield found(
                        message, at, severity=None if sure else "note", key=f"{document.file} {block.text}"
                    )
            elif (
                re.search(r"\btable:$", block.text[-7:], re.I)
                and after.kind == "paragraph"
                and len(after.text) > 150
            ):
                yield found(f"{quote_end(block.text)} is followed by prose, not a table", at, severity="note")


def _is_empty(document: Document, block: Block, after: Block | None) -> bool | None:
    """True if it surely is, False if it may be, and None if the sections that follow are its list."""
    sentence = block.text[-160:].rpartition(". ")[2]
    sure = block.text.endswith((":", "as follows.")) and not _PICTURE.search(sentence)
    if after is None or after.section is None or after.section == block.section:
        return sure
    following = document.sections[after.section]
    current = None if block.section is None else document.sections[block.section]
    if following.number:
        numbered = [index for index in document.lineage(block.section) if document.sections[index].number]
        if current is None or not numbered or numbered[0] in document.lineage(after.section):
            return None
        # The heading between may have been lost.
        if following.number.count(".") > (document.sections[numbered[0]].number or "").count("."):
            return False
        # In a book of bare numbered cases, the next cases may be the list.
        sibling = following.parent == current.parent and not following.title
        return sure and not (sibling and re.search(r"\b(?:rules|cases|restrictions)\b", sentence))
    if current is None or block.section in document.lineage(after.section):
        return None
    if following.styled and current.styled and following.level < current.level:
        return sure
    peers = not current.number and current.block > 0
    return sure and peers and not _HEADED_PARTS.search(sentence) and _is_full(document, following)


def _is_full(document: Document, section: Section) -> bool:
    """Whether a heading has sentences under it, unlike a short entry of a list that was taken for one."""
    body = document.blocks[section.block + 1 : section.block + 2]
    return any(
        block.kind != "heading" and is_finished(block.text) and len(block.text.split()) >= 7 for block in body
    )


@check("unanswered-question", "warning", Input.DOCUMENT, on=Document)
def unanswered_question(document: Document, found: Check) -> Iterator[Finding]:
    """A question has no answer.

    The next thing is another question, a heading or the end of the text, or the answer is only "TBD". It is a
    note where two questions in a row may share one answer, and where nothing marks it as a question but its
    question mark."""
    for question, following in itertools.zip_longest(document.questions, document.questions[1:]):
        if question.answer is None or _PLACEHOLDER.fullmatch(question.answer):
            sure = question.marked and not (following and _share_answer(document, question, following))
            message = f"{quote(question.question)} has no answer"
            if question.answer:
                message += f", only {quote(question.answer)}"
            yield found(message, document.source(question), severity=None if sure else "note")


def _share_answer(document: Document, question: Question, following: Question) -> bool:
    if following.first != question.first + 1:
        return False
    # "Q1, Q2, A1, A2".
    number = re.sub("[^0-9]", "", document.blocks[question.first].marker)
    marks = (b.marker for b in document.blocks[following.first : following.last + 1] if b.kind == "answer")
    return bool(
        _FOLLOW_UP.match(following.question)
        or _BOTH.search((following.answer or "")[:40])
        or (number and any(re.sub("[^0-9]", "", mark) == number for mark in marks))
    )


@check("unscoped-section", "note", Input.DOCUMENT, on=Document)
def unscoped_section(document: Document, found: Check) -> Iterator[Finding]:
    """A section does not say what it applies to, though most of those beside it do.

    Readers cannot tell whether it is for every game or scenario, or whether its "applies to" was lost."""
    families: dict[int | None, list[Section]] = defaultdict(list)
    for section in document.sections:
        if section.block or section.applies_to:
            families[section.parent].append(section)
    for family in families.values():
        scoped = sum(bool(section.applies_to) for section in family)
        for section in family if scoped >= max(2, 0.7 * len(family)) else ():
            if not section.applies_to:
                yield found(f'{quote(section.label)} has no "applies to"', document.source(section))
