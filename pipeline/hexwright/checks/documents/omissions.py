"""Questions with no answer, and sections that lack the scope that their neighbours have."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_heading, locate_question
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document, Question, Section

_PLACEHOLDER_ANSWER = re.compile(
    r"[(\[<]?(?:tb[acd]|to ?do|(?:answer )?(?:pending|to (?:come|follow|be \w+ed))|[?.…]+|x{3,})[.)\]>]*",
    re.I,
)
_FOLLOW_UP_QUESTION = re.compile(r"(?:and|or|if (?:so|not|yes|no)|also|likewise|similarly)\b", re.I)
_ANSWERS_BOTH = re.compile(
    r"\b(?:(?:to|for|on) both|in both cases|both questions|(?:yes|no),? and (?:yes|no))\b", re.I
)
# Sections side by side should all have a scope if this many of them, and this share, have one.
_FEWEST_SCOPED = 2
_SCOPED_SHARE = 0.7


@check("unanswered-question", "warning", Input.DOCUMENT, on=Document)
def unanswered_question(document: Document, found: Check) -> Iterator[Finding]:
    """A question has no answer.

    The next thing is another question, a heading or the end of the text, or the answer is only "TBD". It is a
    note where two questions in a row may share one answer, and where nothing marks it as a question but its
    question mark.

    Example:
        $ hexwright check faq.txt
        == faq.txt
        Q: May a unit retreat across a river?
      + A: Only at a bridge.
        Q: May artillery pursue?
        A: No.
    """
    for question, following in zip_longest(document.questions, document.questions[1:]):
        if question.answer is not None and not _PLACEHOLDER_ANSWER.fullmatch(question.answer):
            continue
        is_sure = question.marked and not (following and _may_share_answer(document, question, following))
        at = locate_question(document, question)
        report = partial(found, question=shorten(question.question), severity=soften_unless(is_sure))
        if question.answer:
            yield report('"{question}" has no answer, only "{answer}"', at, answer=shorten(question.answer))
        else:
            yield report('"{question}" has no answer', at)


def _may_share_answer(document: Document, question: Question, following: Question) -> bool:
    """Whether the answer to the question straight after this one may be meant for both."""
    if following.first != question.first + 1:
        return False
    if _FOLLOW_UP_QUESTION.match(following.question) or _ANSWERS_BOTH.search((following.answer or "")[:40]):
        return True
    # The answers may come together after the questions: Q1, Q2, A1, A2.
    number = _read_label_number(document.blocks[question.first])
    later_blocks = document.blocks[following.first : following.last + 1]
    return bool(number) and any(
        block.kind == "answer" and _read_label_number(block) == number for block in later_blocks
    )


def _read_label_number(block: Block) -> str:
    """The digits of a label such as "Q12:", or "" if it has none."""
    return re.sub("[^0-9]", "", block.marker)


@check("unscoped-section", "note", Input.DOCUMENT, on=Document)
def unscoped_section(document: Document, found: Check) -> Iterator[Finding]:
    """A section does not say what it applies to, though most of those beside it do.

    Readers cannot tell whether it is for every game or scenario, or whether its "applies to" was lost.

    Example:
        $ hexwright check options.md
        == options.md
        # Optional Rules
        ## Fog (applies to: North)
        Guns may not fire.
        ## Ice (applies to: North)
        Lakes may be crossed.
        ## Dust (applies to: South)
        Aircraft may not fly.
      - ## Mud
      + ## Mud (applies to: North & South)
        Roads are closed.
    """
    by_parent: dict[int | None, list[Section]] = defaultdict(list)
    for section in document.sections:
        is_title = section.block == 0 and not section.applies_to
        if not is_title:
            by_parent[section.parent].append(section)
    for siblings in by_parent.values():
        unscoped = [section for section in siblings if not section.applies_to]
        if len(siblings) - len(unscoped) < max(_FEWEST_SCOPED, _SCOPED_SHARE * len(siblings)):
            continue
        for section in unscoped:
            at = locate_heading(document, section)
            yield found('"{section}" has no "applies to"', at, section=shorten(section.label))
