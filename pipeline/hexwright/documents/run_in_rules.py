"""Rules that a converter ran into the paragraph before them, so that their numbers open no block."""

import re
from collections import Counter
from collections.abc import Iterator

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.openings import parse_opening
from hexwright.documents.wording import SHORT_LINE, is_finished, is_title
from hexwright.model.section_numbers import NUMBER, is_next, normalize_number

_INNER_NUMBER = re.compile(rf"(?<= )(?P<bracket>[(\[]?)(?P<number>{NUMBER})[)\]]? (?=\w)")
# A full stop or colon that leads to a reference, and ends no sentence.
_LEADS_TO_REFERENCE = re.compile(
    r"\b(?:see|cf|e\.g|i\.e|exc(?:eption)?s?|also|rules?|cases?|sections?|ref)[.:] $", re.I
)
# In a book that opens fewer rules than this with a bracket, "(4.2)" after a full stop is a reference.
_FEWEST_BRACKETED_RULES = 3
_FEWEST_RULE_WORDS = 4
# Of three signs: a sentence ends before the number, a label follows it, and it is the next in order.
_FEWEST_SIGNS = 2


def split_run_in_rules(drafts: list[BlockDraft]) -> list[BlockDraft]:
    """The drafts, each cut where another rule starts inside it."""
    openings = [None if draft.kind == "contents" else parse_opening(draft.text) for draft in drafts]
    splitter = _RuleSplitter()
    for draft, opening in zip(drafts, openings, strict=True):
        if opening:
            splitter.known_numbers.add(normalize_number(opening.number))
            splitter.first_characters[draft.text[0]] += 1

    parts: list[BlockDraft] = []
    for draft, opening in zip(drafts, openings, strict=True):
        if opening:
            splitter.last_number = opening.number
        if splitter.last_number and draft.kind in ("paragraph", "heading", "item"):
            parts += splitter.split(draft)
        else:
            parts.append(draft)
    return parts


class _RuleSplitter:
    """Cuts drafts at the rules inside them, and keeps track of the section numbers that it has met."""

    def __init__(self) -> None:
        self.known_numbers: set[str] = set()  # those that open a block
        self.first_characters: Counter[str] = Counter()  # of the blocks that they open
        self.last_number = ""  # of the latest rule; empty before the first

    def split(self, draft: BlockDraft) -> Iterator[BlockDraft]:
        """The parts of the draft, one for each rule. The draft itself is cut short, and is the first."""
        text = draft.text
        start = 0
        for match in _INNER_NUMBER.finditer(text):
            if self._is_new_number(match) and self._opens_rule(match, draft, text[start : match.start()]):
                rest = draft.cut_off(match.start() - start, "paragraph")
                yield draft
                draft = rest
                start = match.start()
                self.last_number = match["number"]
                self.known_numbers.add(normalize_number(self.last_number))
        yield draft

    def _is_new_number(self, match: re.Match[str]) -> bool:
        """Whether no block has this number yet, and it is written as this book's rules are."""
        if normalize_number(match["number"]) in self.known_numbers:
            return False
        return not match["bracket"] or self.first_characters[match["bracket"]] >= _FEWEST_BRACKETED_RULES

    def _opens_rule(self, match: re.Match[str], draft: BlockDraft, before: str) -> bool:
        """Whether a number inside the draft starts a new rule. `before` is the draft's text up to it."""
        after = match.string[match.end() : match.end() + 200]
        label, colon, _ = after.partition(":")
        is_bracketed = bool(match["bracket"])
        may_have_label = is_bracketed and bool(colon)
        if len(after.split(" ")) < _FEWEST_RULE_WORDS or not (after[0].isupper() or may_have_label):
            return False
        after_sentence = is_finished(before.rstrip()) and not _LEADS_TO_REFERENCE.search(before[-14:])
        after_heading = is_bracketed and bool(draft.heading_level)
        signs = (
            after_sentence or after_heading,
            may_have_label and len(label) < SHORT_LINE and is_title(label),
            is_next(self.last_number, match["number"]),
        )
        return signs.count(True) >= _FEWEST_SIGNS
