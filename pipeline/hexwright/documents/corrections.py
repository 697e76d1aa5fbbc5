"""The changes that errata ask for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.documents.wording import COMMENTARY, COUNT, NUMERAL, SUBJECT_REACH, Sentence, split_sentences
from hexwright.model.document import Block, Correction, CorrectionAction, Reference, Section
from hexwright.model.section_numbers import NUMBER


class _CorrectionForm(NamedTuple):
    """A way to word a correction. Its pattern may have the groups `old` and `new`, and two more:

    `old_unquoted` is a second place for the old text, and `added` is new text to be taken word for word."""

    action: CorrectionAction
    pattern: re.Pattern[str]


def _compile_form(action: CorrectionAction, pattern: str) -> _CorrectionForm:
    return _CorrectionForm(action, re.compile(pattern, re.I))


_OLD = r"[\"“‘'](?P<old>[^\"“”]+?)[\"”’'](?!\w)"
_NEW = r"[\"“‘'](?P<new>[^\"“”]+?)[\"”’'](?!\w)"
_UNQUOTED = r"[^\"“]"
_VALUE = r"[-+]?[0-9]+(?:[-./][0-9]+)*"
_OLD_VALUE = rf"(?P<old>{_VALUE})"
_NEW_VALUE = rf"(?P<new>{_VALUE})"
_WORD_START = r"(?<![\w.])"
_CLAUSE_START = r"(?:^|[-–—:] )"
_SHOULD_BE = (
    r"(?:should|ought to|must(?= read)) (?:instead |actually |now )?"
    r"(?:be(?: changed to| replaced (?:by|with)| to)?|have been|read|say):?"
)
_AND_NOT = r",? \(?(?:not|instead of|rather than)"

# Forms that correct something wherever they stand. The first form that fits is taken.
_FORMS_ANYWHERE = (
    # Change "X" to "Y"
    _compile_form(
        "replace",
        rf"\b(?:change|replace|amend)\b{_UNQUOTED}{{0,60}}{_OLD}{_UNQUOTED}{{0,40}}?"
        rf" (?:to(?: read)?|with|by):? {_NEW}",
    ),
    # "X" should be "Y"
    _compile_form("replace", rf"{_OLD}{_UNQUOTED}{{0,40}} {_SHOULD_BE} {_NEW}"),
    # It should be "Y", not "X"
    _compile_form("replace", rf"\b{_SHOULD_BE} {_NEW}{_AND_NOT} {_OLD}"),
    # It should read "Y"
    _compile_form("replace", rf"\bshould read:? {_NEW}"),
)
# With the forms that a rule may use too, and that count only in errata.
_FORMS_IN_ERRATA = (
    *_FORMS_ANYWHERE,
    # For "X" read "Y"
    _compile_form(
        "replace", rf"{_OLD},? (?:read|-+>|=>|→|becomes|is now|is (?:changed to|replaced (?:by|with))) {_NEW}"
    ),
    # "Y", not "X"
    _compile_form("replace", rf"{_NEW},? \(?(?:not|instead of|rather than|in place of) {_OLD}"),
    # 3 -> 4
    _compile_form("replace", rf"{_WORD_START}{_OLD_VALUE} ?(?:-+>|=>|→) ?{_NEW_VALUE}"),
    # It should be Y, not X
    _compile_form("replace", rf"\b{_SHOULD_BE} (?P<new>.+?){_AND_NOT} (?P<old>[^)]+)"),
    # 4 units, not 3
    _compile_form(
        "replace",
        rf"{_WORD_START}{_NEW_VALUE}[^,.;0-9]{{0,40}}"
        rf"(?:,? \(?(?:instead of|rather than)|(?:,| \() ?not) (?:\w+ )?{_OLD_VALUE}",
    ),
    # three units, not two
    _compile_form(
        "replace",
        rf"{_WORD_START}(?P<new>{NUMERAL})\b(?: (?!{NUMERAL}\b)[^\W\d]+){{0,3}}"
        rf"(?:,? \(?(?:instead of|rather than)|(?:,| \() ?not) (?P<old>{NUMERAL})(?=\)|$)",
    ),
    # It was changed from X to Y
    _compile_form(
        "replace", r"\b(?:change|correct|increase|reduce)(?:e?d)?\b.{0,80}? from (?P<old>.+?) to (?P<new>.+)"
    ),
    # Change the last sentence to "Y"
    _compile_form("replace", rf"\b(?:change|replace)\b{_UNQUOTED}{{0,80}} (?:to(?: read)?|with):? {_NEW}"),
    # Change X to Y
    _compile_form(
        "replace",
        rf"{_CLAUSE_START}(?:change (?P<old>.+?) to|replace (?P<old_unquoted>.+?) with) (?P<new>.+)",
    ),
    # The X shown on the map should be Y
    _compile_form(
        "replace",
        rf"{_CLAUSE_START}(?P<old>(?:(?! [-–—] |: ).){{1,70}}?)(?: (?:listed|shown|printed|given) .+?)?"
        rf" {_SHOULD_BE} (?P<new>.+?)(?: instead)?$",
    ),
    # Delete X
    _compile_form(
        "remove",
        rf"(?:^|[-–—:,] )(?:delete|remove|strike)\b(?:{_UNQUOTED}{{0,40}}{_OLD}|:? (?P<old_unquoted>.+))",
    ),
    # Add Y
    _compile_form(
        "add",
        r"(?:^|[-–—:,] |[\[(*])(?:add|insert|append)\b"
        rf"(?:{_UNQUOTED}{{0,60}}{_NEW}|[\])*:–— -]+(?P<added>.+))",
    ),
)
# Every form has one of these words, and most blocks have none.
_WORTH_READING = re.compile(
    r"should|ought|change|replace|amend|not |instead|rather|delete|remove|strike|add|insert|append|read"
    r"|correct|increase|reduce|becomes|is now|in place|[>→]",
    re.I,
)
# The rule that an entry opens with is no part of what it corrects.
_SUBJECT = re.compile(rf"(?:Rule |Section |Case |§)?[(\[]?{NUMBER}[)\].]? (?=[A-Z])")
_ERRATA = re.compile(r"\b(?:errat(?:a|um)|addend(?:a|um)|corrections?|amendments)\b", re.I)
# In "This should be a C", the pronoun is no wording that could be replaced.
_PRONOUN = re.compile(
    r"(?:this|that|these|those|it|they|them|there|which|he|she|both|each|all)(?: ones?)?", re.I
)
_FIGURE_AFTER_PLACE = re.compile(rf"(?:On|In|For|Under) .+, (?:the )?{_OLD_VALUE}")
# A quotation that is still open after this many characters was never closed. The forms are slow on more.
_LONGEST_STATEMENT = 1000
# The item that holds a nested one is looked for within this many blocks.
_PARENT_REACH = 20


def find_corrections(
    blocks: Sequence[Block], sections: Sequence[Section], references: Sequence[Reference], description: str
) -> Iterator[Correction]:
    """Each change that the text asks for. `description` is the document's title, subtitle and file name."""
    finder = _CorrectionFinder(blocks, sections, references, description)
    for index in range(len(blocks)):
        yield from finder.read_block(index)


class _CorrectionFinder:
    def __init__(
        self,
        blocks: Sequence[Block],
        sections: Sequence[Section],
        references: Sequence[Reference],
        description: str,
    ) -> None:
        self._blocks = blocks
        self._sections = sections
        self._is_all_errata = bool(_ERRATA.search(description))
        self._is_commentary = bool(COMMENTARY.search(description))
        self._references: dict[int, list[Reference]] = defaultdict(list)  # by block
        for reference in references:
            self._references[reference.block].append(reference)
        self._errata_sections: set[int] = set()
        for index, section in enumerate(sections):
            if _ERRATA.search(section.title) or section.parent in self._errata_sections:
                self._errata_sections.add(index)

    def read_block(self, index: int) -> Iterator[Correction]:
        block = self._blocks[index]
        forms = self._choose_forms(block)
        if not forms:
            return
        for statement in _split_statements(block.text):
            if correction := self._read_statement(index, statement, forms):
                yield correction

    def _choose_forms(self, block: Block) -> Sequence[_CorrectionForm]:
        """The wordings that count as a correction in this block: all in errata, and few or none elsewhere."""
        if block.kind in ("heading", "question", "contents"):
            return ()
        is_labelled = _ERRATA.search(block.text[:SUBJECT_REACH])
        is_errata = self._is_all_errata or is_labelled or block.section in self._errata_sections
        may_correct = is_errata or self._is_commentary or '"' in block.text or "“" in block.text
        if not may_correct or not _WORTH_READING.search(block.text):
            return ()
        return _FORMS_IN_ERRATA if is_errata else _FORMS_ANYWHERE

    def _read_statement(
        self, index: int, statement: Sentence, forms: Sequence[_CorrectionForm]
    ) -> Correction | None:
        """The correction that a statement in the block at `index` asks for, or None if no form fits."""
        subject = _SUBJECT.match(statement.text)
        start = subject.end() if subject else 0
        words = statement.text[start:_LONGEST_STATEMENT].rstrip(".")
        for action, pattern in forms:
            if match := pattern.search(words):
                old, new = _extract_old_and_new(match, action, statement.text)
                line_start = self._blocks[index].find_line_start(statement.offset)
                return Correction(
                    line=line_start.line,
                    where=line_start.where,
                    action=action,
                    target=self._find_target(index, statement.offset + start + match.end()),
                    old=old,
                    new=new,
                    text=statement.text,
                    block=index,
                )
        return None

    def _find_target(self, index: int, correction_end: int) -> str | None:
        """The number of the rule to be corrected, or None if none is named.

        It is the one that the entry opens with, or else the first that the item or heading above it cites."""
        for reference in self._references[index]:
            if reference.start < min(correction_end, SUBJECT_REACH):
                return reference.number
        for above in self._list_holders(index):
            if cited := self._references[above]:
                return cited[0].number
        return None

    def _list_holders(self, index: int) -> Iterator[int]:
        """The block that a nested item stands under, and then the one that opens its section."""
        block = self._blocks[index]
        for above in reversed(range(max(0, index - _PARENT_REACH), index)):
            if self._blocks[above].depth < block.depth:
                yield above
                break
        if block.section is not None:
            yield self._sections[block.section].block


def _split_statements(text: str) -> Iterator[Sentence]:
    """The sentences, with those inside one quotation kept together."""
    start = 0
    for sentence in split_sentences(text):
        statement = text[start : sentence.end]
        is_in_quotation = statement.count("“") > statement.count("”") or statement.count('"') % 2 == 1
        if not is_in_quotation or len(statement) > _LONGEST_STATEMENT:
            yield Sentence(start, statement)
            start = sentence.end + 1
    if start < len(text):
        yield Sentence(start, text[start:])


def _extract_old_and_new(
    match: re.Match[str], action: CorrectionAction, statement: str
) -> tuple[str | None, str | None]:
    """The wrong text and the right text. Either is None where the statement does not give it."""
    groups = match.groupdict()
    old = _trim_phrase(groups.get("old") or groups.get("old_unquoted"), statement)
    if old and _PRONOUN.fullmatch(old) and not re.search(f"[\"“‘']{re.escape(old)}", statement):
        old = None
    new = _trim_phrase(groups.get("new"), statement) or groups.get("added")
    # In "two hexes, not three", only the number changes, so the noun is dropped.
    if action == "replace" and old and new and re.fullmatch(COUNT, old) and re.match(f"{COUNT} ", new):
        new, _, _ = new.partition(" ")
    # In "On the Wagon counter, 0-3 should be 0-4", the words before the comma only say where.
    if old and new and re.fullmatch(_VALUE, new) and (figure := _FIGURE_AFTER_PLACE.fullmatch(old)):
        old = figure["old"]
    return old, new


def _trim_phrase(phrase: str | None, statement: str) -> str | None:
    """The phrase without its article and punctuation, unless it was quoted."""
    if phrase is None or re.search(f"[\"“‘']{re.escape(phrase)}", statement):
        return phrase
    return re.sub(r"^(?:the|an?) ", "", phrase, flags=re.I).strip('"“” .,')
