"""Section numbers that repeat, or stand where they do not belong."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hexwright.checks.documents._quote import quote
from hexwright.checks.documents._runs import Run, is_step, runs
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.model.document import Document, Section
from hexwright.model.section_numbers import (
    Key,
    canonical,
    follows,
    orderliness,
    spell,
    successors,
)

# Two sections that open with this many of the same words are one, pasted twice.
_COPIED_WORDS = 25


class _Stray(NamedTuple):
    section: Section
    before: Section | None
    twin: Section | None  # the section that has the better claim to its number
    hint: str | None
    sure: bool


@check("duplicate-section", "error", Input.DOCUMENT, on=Document)
def duplicate_section(document: Document, found: Check) -> Iterator[Finding]:
    """Two sections have the same number.

    A reference to that number could mean either. The hint gives the number that fits between the section's
    neighbours, or says that one is a copy of the other. Contents, charts, addenda, card lists and a part that
    starts again at 1 are not counted. In a text whose numbers follow no order, such as a list of amendments,
    this is a note."""
    for stray in _strays(document):
        if stray.twin:
            number = stray.section.number
            yield found(
                f"{number} is also the number of {_named(document, stray.twin)}",
                document.source(stray.section),
                hint=stray.hint,
                related=[(document.source(stray.twin), f"the other {stray.twin.number}")],
                key=f"{document.file} {number} {document.blocks[stray.section.block].text[:120]}",
                severity=None if stray.sure else "note",
            )


@check("misplaced-section", "warning", Input.DOCUMENT, on=Document)
def misplaced_section(document: Document, found: Check) -> Iterator[Finding]:
    """A section's number is out of order, or the numbering skips.

    Readers will not find the rule where its number says. It is a warning where another number fits the place
    exactly. It is a note where none does, or where a number is only skipped, as it is after a rule is cut."""
    for stray in _strays(document):
        if not stray.twin:
            after = f" after {stray.before.number}" if stray.before else ""
            yield found(
                f"{stray.section.number} is out of order{after}",
                document.source(stray.section),
                hint=stray.hint,
                severity=None if stray.sure and stray.hint else "note",
            )
    decimal = document.numbering == "decimal"
    for sections, keys, chain in _numbered_runs(document):
        taken = set(keys)
        # Rules for one game of a series keep the series' numbers, and so skip on purpose.
        if (1 - orderliness([keys[index] for index in chain])) * len(chain) > 2.5 + len(chain) / 40:
            continue
        for first, second, third in zip(chain, chain[1:], [*chain[2:], None], strict=False):
            before, key = keys[first], keys[second]
            if second != first + 1 or is_step(sections[first], sections[second]):
                continue
            mended = (before[0], *key[1:])
            # The last number of a book rises whatever slip it has.
            if third is None and key[0] > before[0] + 1 and follows(before, mended):
                message = f"{sections[second].number} is out of order after {sections[first].number}"
                hint = f"it should probably be {spell(mended, decimal, sections[second].number)}"
                yield found(message, document.source(sections[second]), hint=hint)
                continue
            missing = max((k for k in successors(before) if k < key and k not in taken), default=None)
            if missing and len(missing) == len(key) and (sections[second].number or "")[-1].isdigit():
                alone = third is None or not follows(key, keys[third]) or len(keys[third]) < len(key)
                yield found(
                    f"{sections[second].number} follows {sections[first].number}, "
                    f"with no {spell(missing, decimal)} between them",
                    document.source(sections[second]),
                    hint=f"should it be {spell(missing, decimal)}?" if alone else None,
                    severity="note",
                )


def _numbered_runs(document: Document) -> list[Run]:
    if numbered := runs(document):
        return numbered
    raise Skip("the document has no numbered sections")


def _strays(document: Document) -> Iterator[_Stray]:
    decimal = document.numbering == "decimal"
    for sections, keys, chain in _numbered_runs(document):
        in_order = set(chain)
        sure = orderliness([keys[index] for index in chain]) >= 0.5 or len(chain) < 2
        owners = {canonical(sections[index].number or ""): sections[index] for index in chain}
        limits = iter([*(keys[index] for index in chain), None])
        limit, last = next(limits), None
        copied = None
        for index, section in enumerate(sections):
            if index in in_order:
                limit, last = next(limits), keys[index]
                continue
            before, passed = sections[index - 1] if index else None, bisect(chain, index)
            twin = owners.setdefault(canonical(section.number or ""), section)
            if twin is section and before and is_step(before, section) and index - 1 in in_order:
                continue
            # The last section of a pasted page is cut short, and runs on into other text.
            enough = 4 if before and before is copied else _COPIED_WORDS
            if twin is not section and _start_alike(document, section, twin, enough):
                copied = section
                yield _Stray(section, before, twin, "one is a copy of the other; keep one", sure)
                continue
            peers = {
                len(keys[at])
                for at in chain[max(0, passed - 30) : passed + 10]
                if _look(document, sections[at]) == _look(document, section)
            }
            fitting = _fitting(keys[index], last, limit, peers, decimal)
            hint = f"it should probably be {spell(fitting, decimal, section.number)}" if fitting else None
            if not fitting and twin is before:
                hint = _hint_for_pair(keys, index, decimal)
            last = fitting or last
            yield _Stray(section, before, None if twin is section else twin, hint, sure)


def _start_alike(document: Document, one: Section, other: Section, enough: int) -> bool:
    """Whether their words are the same, up to `enough` of them or to the end of the shorter."""
    pairs = zip(_words(document, one)[:enough], _words(document, other), strict=False)
    return all(first == second for first, second in pairs)


def _words(document: Document, section: Section) -> list[str]:
    blocks = document.blocks[section.block : section.block + _COPIED_WORDS]
    own = takewhile(lambda block: block.section == blocks[0].section, blocks)
    return re.findall(r"\w[\w.]*\w|\w", " ".join(block.text for block in own).casefold())


def _look(document: Document, section: Section) -> tuple[str, bool, bool]:
    """What sections of one level tend to share."""
    return document.blocks[section.block].kind, bool(section.title), section.title.isupper()


def _fitting(key: Key, last: Key | None, limit: Key | None, levels: set[int], decimal: bool) -> Key | None:
    """The best number between `last` and `limit`. `levels` are those of sections with this one's look."""
    if last is None:
        return (*limit[:-1], limit[-1] - 1) if limit and limit[-1] > 1 else None
    options = [option for option in successors(last) if limit is None or option < limit]
    if decimal:
        options = [option for option in options if len(option) == 1 or option[-1] <= 9]

    def fills(option: Key) -> bool:
        if limit is None or not follows(option, limit):
            return False
        return not follows(last, limit) or (limit[: len(option)] == option and limit != (*last, 1))

    def merit(option: Key) -> tuple[bool, bool, bool, int]:
        return fills(option), option[1:] == key[1:], len(option) in levels, -abs(len(option) - len(key))

    best = max(options, key=merit, default=None)
    return (
        best
        if best
        and (fills(best) or (len(best) in (len(key), *levels) and len(best) <= max(len(key), len(last))))
        else None
    )


def _hint_for_pair(keys: list[Key], index: int, decimal: bool) -> str:
    key = keys[index]
    lower, higher = ((*key[:-1], key[-1] + step) for step in (-1, 1))
    if index > 1 and key[-1] > 1 and keys[index - 2] < lower:
        return f"the first of the two should probably be {spell(lower, decimal)}"
    return f"it should probably be {spell(higher, decimal)}, with those after it moved up by one"


def _named(document: Document, section: Section) -> str:
    text = document.blocks[section.block].text.partition(section.number or "")[2].lstrip("]).: ")
    return quote(section.title or text, 45) if section.title or text else "an earlier section"
