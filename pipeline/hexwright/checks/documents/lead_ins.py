"""Lists that are announced, and do not follow. A lead-in is the sentence that announces one."""

import enum
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, zip_longest

from hexwright.checks.documents.contents import check_empty_contents
from hexwright.checks.documents.quoting import shorten, shorten_from_start
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.checks.documents.topics import find_rule
from hexwright.documents.wording import is_finished, is_title, keep_last_sentence
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document, Section
from hexwright.model.section_numbers import can_follow, parse_key

_ANNOUNCEMENT = re.compile(r"\b(?:as follows|the following(?:(?: \w+)? \w+s)?|listed below)\.$", re.I)
_ANNOUNCES_PICTURE = re.compile(
    r"\b(?:figure|diagram|picture|illustrat\w+|shown?|symbols?|icons?|sample|looks?|like this|here|example"
    r"|chart|table|markers?|counters?)\b",
    re.I,
)
_ANNOUNCES_HEADINGS = re.compile(
    r"\b(?:phases|steps|segments|stages|sequence|order|sections|rules|scenarios|types|kinds)\b", re.I
)
_ANNOUNCES_CASES = re.compile(r"\b(?:rules|cases|restrictions)\b")
_ASIDE = re.compile(r" \([^()]*\)")
_TITLE_THEN_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z][a-z]+ [a-z]")

# Fewer words before a colon are a label.
_FEWEST_LEAD_IN_WORDS = 3
_FEWEST_SENTENCE_WORDS = 7


class _ListAbsence(enum.Enum):
    CERTAIN = enum.auto()
    POSSIBLE = enum.auto()
    NOT_MISSING = enum.auto()  # the sections that follow are the list, or the lead-in is only a label


@check("empty-lead-in", "warning", Input.DOCUMENT, on=Document)
def empty_lead_in(document: Document, found: Check) -> Iterator[Finding]:
    """A sentence announces a list, and none follows.

    It ends in a colon or "as follows", and the next thing is another section or the end of the text. Lists
    are often lost when text is copied from a web page or PDF. It is a note where a picture may have stood
    there, or where the headings that follow may be the list.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        5.2 Retreats
        A unit may not retreat into these hexes:
      + - A hex that the enemy holds.
      + - A lake.
        5.3 Pursuit
        The winner may enter the empty hex.
    """
    blocks = document.blocks
    # A sentence that has a list in one place surely needs one in another.
    texts_with_lists = set()
    for block, item in pairwise(blocks):
        if item.kind == "item" and item.section == block.section:
            texts_with_lists.add(block.text)

    for block, after in zip_longest(blocks, blocks[1:]):
        if after and _is_empty_label(document, block, after):
            yield _report_missing_list(document, block, after, True, found)
            continue
        if not _is_lead_in(block):
            continue
        if after is None or after.section != block.section or after.kind == "question":
            absence = _weigh_absence(document, block, after)
            if absence is not _ListAbsence.NOT_MISSING:
                is_sure = absence is _ListAbsence.CERTAIN or block.text in texts_with_lists
                yield _report_missing_list(document, block, after, is_sure, found)
    yield from check_empty_contents(document, found)


def _is_empty_label(document: Document, block: Block, after: Block) -> bool:
    """Whether it is such as "EXCEPTIONS:" in a numbered rule, and the next rule of its chapter follows."""
    is_label = block.kind in ("heading", "paragraph") and block.text.endswith(":") and block.text.isupper()
    if not is_label or block.section is None or after.section is None or after.section == block.section:
        return False
    # The label's own level says nothing, since converters give all headings one.
    earlier = (document.sections[index] for index in range(block.section, -1, -1))
    rule = next((section for section in earlier if section.number), None)
    if rule is None or document.blocks[rule.block] is block:
        return False
    before, following = (
        parse_key(section.number or "", document.is_decimal)
        for section in (rule, document.sections[after.section])
    )
    return 1 < len(following) <= len(before) and can_follow(before, following)


def _is_lead_in(block: Block) -> bool:
    if block.kind not in ("paragraph", "answer", "item"):
        return False
    return block.text.endswith(":") or bool(_ANNOUNCEMENT.search(block.text[-50:]))


def _weigh_absence(document: Document, lead_in: Block, after: Block | None) -> _ListAbsence:
    """How surely the list is missing, where the lead-in ends its section, its answer or the text."""
    sentence = keep_last_sentence(lead_in.text[-160:])
    if len(lead_in.text.split()) < _FEWEST_LEAD_IN_WORDS or _is_only_title(lead_in.text):
        return _ListAbsence.NOT_MISSING
    is_sure = lead_in.text.endswith((":", "as follows.")) and not _ANNOUNCES_PICTURE.search(sentence)

    if after is not None and after.section is not None and after.section != lead_in.section:
        if lead_in.section is None or _is_subsection(document, lead_in.section, after.section):
            return _ListAbsence.NOT_MISSING
        if _may_open_list(document, lead_in.section, document.sections[after.section], sentence):
            is_sure = False
    return _ListAbsence.CERTAIN if is_sure else _ListAbsence.POSSIBLE


def _is_only_title(text: str) -> bool:
    """Whether it is a title with a colon. "Reset. Prepare the Turn:" is a title, and then a sentence."""
    return is_title(_ASIDE.sub("", text)) and not _TITLE_THEN_SENTENCE.search(text)


def _is_subsection(document: Document, current: int, following: int) -> bool:
    """Whether the following section lies under the current one, as the entries of its list would."""
    if not document.sections[following].number:
        return current in document.lineage(following)
    # Unnumbered headings hold no numbered sections, so they are looked past.
    holder = find_rule(document, document.blocks[document.sections[current].block])
    return holder is None or holder in document.lineage(following)


def _may_open_list(document: Document, current_index: int, following: Section, sentence: str) -> bool:
    """Whether the following section may be the list's first entry, though it is no subsection.

    `current_index` is the lead-in's section, and `sentence` its last sentence."""
    current = document.sections[current_index]
    holder = find_rule(document, document.blocks[current.block])
    if following.number and holder is not None:
        # If it is deeper, the heading between may have been lost.
        is_deeper = following.number.count(".") > (document.sections[holder].number or "").count(".")
        is_next_case = following.parent == current.parent and not following.title
        return is_deeper or (is_next_case and bool(_ANNOUNCES_CASES.search(sentence)))
    if following.styled and current.styled and following.level < current.level:
        return False
    # The levels of headings that were only inferred are flat, so the next may belong under this one.
    if current.number or current.block == 0 or _ANNOUNCES_HEADINGS.search(sentence):
        return True
    return not _has_sentences(document, following)


def _has_sentences(document: Document, section: Section) -> bool:
    """Whether a heading has a sentence under it, unlike a short entry of a list that was taken for one."""
    if section.block + 1 == len(document.blocks):
        return False
    body = document.blocks[section.block + 1]
    return (
        body.kind != "heading" and is_finished(body.text) and len(body.text.split()) >= _FEWEST_SENTENCE_WORDS
    )


def _report_missing_list(
    document: Document, lead_in: Block, after: Block | None, is_sure: bool, found: Check
) -> Finding:
    at = _locate_last_word(document, lead_in)
    report = partial(
        found,
        lead_in=shorten_from_start(lead_in.text),
        severity=soften_unless(is_sure),
        key=f"{document.file} {lead_in.text}",
    )
    if after is None:
        return report('"{lead_in}" announces a list, but the text ends', at)
    return report(
        '"{lead_in}" announces a list, but the next thing is "{next}"', at, next=shorten(after.text, 40)
    )


def _locate_last_word(document: Document, block: Block) -> Source:
    last_line = block.find_line_start(len(block.text) - 1)
    return locate_text(document, block, max(last_line.offset, block.text.rfind(" ") + 1))
