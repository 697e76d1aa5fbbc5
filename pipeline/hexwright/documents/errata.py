"""Corrections, and the dated revisions of a document."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from hexwright.documents.wording import COMMENTARY, COUNT, MONTH, sentences
from hexwright.model.document import Block, Correction, Reference, Revision, Section
from hexwright.model.section_numbers import NUMBER

Action = Literal["replace", "add", "remove"]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"[0-9]{{4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}}|[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.](?:[0-9]{{4}}"
    rf"|[0-9]{{2}})"
    rf"|(?:{_DAY}[ -])?{MONTH}\.?,?[ -](?:{_DAY},? )?[0-9]{{4}}"
)
_VERSION = r"(?:(?:version|ver\.?|v\.?|rev(?:ision|\.)?) ?)?([0-9]+(?:\.[0-9]+)*[a-z]?)"
_DIVIDER = r"[-–—:,|() ]+"
_ENTRY = re.compile(
    rf"(?:{_VERSION}{_DIVIDER})??({_DATE})\b(?:{_DIVIDER}(?=v){_VERSION})?[-–—:,|). ]*(.*)", re.I
)
_HISTORY = re.compile(
    r"\b(?:(?:revision|version|change|document|update) ?(?:history|log)|revisions)\b|^(?:changes|updates"
    r"|history):?$",
    re.I,
)
_STAMP = re.compile(rf"(?:last )?(?:updated|revised)(?: on)?:? ({_DATE})\b[-–—:,. ]*(.*)", re.I)

_OLD, _NEW = (rf"[\"“‘'](?P<{name}>[^\"“”]+?)[\"”’'](?!\w)" for name in ("old", "new"))
_VALUE = r"[-+]?[0-9]+(?:[-./][0-9]+)*"
_SHOULD = (
    r"(?:should|ought to|must(?= read)) (?:instead |actually |now )?"
    r"(?:be(?: changed to| replaced (?:by|with)| to)?|have been|read|say):?"
)
# Forms that correct something wherever they stand.
_PLAIN: list[tuple[Action, str]] = [
    (
        "replace",
        rf"\b(?:change|replace|amend)\b[^\"“]{{0,60}}{_OLD}[^\"“]{{0,40}}? (?:to(?: read)?|with|by):? {_NEW}",
    ),
    ("replace", rf"{_OLD}[^\"“]{{0,40}} {_SHOULD} {_NEW}"),
    ("replace", rf"\b{_SHOULD} {_NEW},? \(?(?:not|instead of|rather than) {_OLD}"),
    ("replace", rf"\bshould read:? {_NEW}"),
]
# Forms that a rule may use too, and so count only in errata.
_LOOSE: list[tuple[Action, str]] = [
    ("replace", rf"{_OLD},? (?:read|-+>|=>|→|becomes|is now|is (?:changed to|replaced (?:by|with))) {_NEW}"),
    ("replace", rf"{_NEW},? \(?(?:not|instead of|rather than|in place of) {_OLD}"),
    ("replace", rf"(?<![\w.])(?P<old>{_VALUE}) ?(?:-+>|=>|→) ?(?P<new>{_VALUE})"),
    ("replace", rf"\b{_SHOULD} (?P<new>.+?),? \(?(?:not|instead of|rather than) (?P<old>[^)]+)"),
    (
        "replace",
        rf"(?<![\w.])(?P<new>{_VALUE})[^,.;0-9]{{0,40}}(?:,? \(?(?:instead of|rather than)|(?:,| \() ?not) "
        rf"(?:\w+ )?(?P<old>{_VALUE})",
    ),
    ("replace", r"\b(?:change|correct|increase|reduce)(?:e?d)?\b.{0,80}? from (?P<old>.+?) to (?P<new>.+)"),
    ("replace", rf"\b(?:change|replace)\b[^\"“]{{0,80}} (?:to(?: read)?|with):? {_NEW}"),
    ("replace", r"(?:^|[-–—:] )(?:change (?P<old>.+?) to|replace (?P<was>.+?) with) (?P<new>.+)"),
    (
        "replace",
        rf"(?:^|[-–—:] )(?P<old>(?:(?! [-–—] |: ).){{1,70}}?)(?: (?:listed|shown|printed"
        rf"|given) .+?)? {_SHOULD} "
        r"(?P<new>.+?)(?: instead)?$",
    ),
    ("remove", rf"(?:^|[-–—:,] )(?:delete|remove|strike)\b(?:[^\"“]{{0,40}}{_OLD}|:? (?P<was>.+))"),
    ("add", rf"(?:^|[-–—:,] |[\[(*])(?:add|insert|append)\b(?:[^\"“]{{0,60}}{_NEW}|[\])*:–— -]+(?P<now>.+))"),
]
_FORMS = [(action, re.compile(form, re.I)) for action, form in _PLAIN + _LOOSE]
_HINT = re.compile(
    r"should|ought|change|replace|amend|not |instead|rather|delete|remove|strike|add|insert|append|read"
    r"|correct|increase|reduce|becomes|is now|in place|[>→]",
    re.I,
)
# The rule that an entry opens with is no part of what it corrects.
_SUBJECT = re.compile(rf"(?:Rule |Section |Case |§)?[(\[]?{NUMBER}[)\].]? (?=[A-Z])")
_ERRATA = re.compile(r"\b(?:errat(?:a|um)|addend(?:a|um)|corrections?|amendments)\b", re.I)


def corrections(
    blocks: Sequence[Block], sections: Sequence[Section], references: Sequence[Reference], title: str
) -> Iterator[Correction]:
    cited: dict[int, list[Reference]] = defaultdict(list)
    for reference in references:
        cited[reference.block].append(reference)
    in_errata: list[bool] = []
    for section in sections:
        in_errata.append(
            bool(_ERRATA.search(section.title)) or (section.parent is not None and in_errata[section.parent])
        )
    for index, block in enumerate(blocks):
        if block.kind in ("heading", "question", "contents") or not _HINT.search(block.text):
            continue
        loose = (
            _ERRATA.search(title)
            or _ERRATA.search(block.text[:30])
            or (block.section is not None and in_errata[block.section])
        )
        if not loose and not COMMENTARY.search(title) and not re.search('["“]', block.text):
            continue
        for offset, sentence in _statements(block.text):
            subject = _SUBJECT.match(sentence)
            start = subject.end() if subject else 0
            for action, form in _FORMS if loose else _FORMS[: len(_PLAIN)]:
                if match := form.search(sentence[start:1000].rstrip(".")):
                    old, new = _sides(match.groupdict(), action, sentence)
                    line, where = block.place(offset)
                    yield Correction(
                        line=line,
                        where=where,
                        action=action,
                        target=_target(blocks, sections, cited, index, offset + start + match.end()),
                        old=old,
                        new=new,
                        text=sentence,
                        block=index,
                    )
                    break


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Sentences, with those inside one quotation kept together."""
    start = 0
    for offset, sentence in sentences(text):
        whole = text[start : offset + len(sentence)]
        if (whole.count("“") <= whole.count("”") and whole.count('"') % 2 == 0) or len(whole) > 1000:
            yield start, whole
            start = offset + len(sentence) + 1
    if start < len(text):
        yield start, text[start:]


def _target(
    blocks: Sequence[Block],
    sections: Sequence[Section],
    cited: dict[int, list[Reference]],
    index: int,
    end: int,
) -> str | None:
    """The rule that the entry opens with, or else that of the item or heading above it."""
    if opening := [r for r in cited[index] if r.start < min(end, 30)]:
        return opening[0].number
    block = blocks[index]
    above = [at for at in range(max(0, index - 20), index) if blocks[at].depth < block.depth][-1:]
    if block.section is not None:
        above.append(sections[block.section].block)
    return next((cited[at][0].number for at in above if cited[at]), None)


def _sides(parts: dict[str, str | None], action: Action, sentence: str) -> tuple[str | None, str | None]:
    """The old and the new. In "two hexes, not three", the hexes belong to both and so to neither."""
    old = _phrase(parts.get("old") or parts.get("was"), sentence)
    new = _phrase(parts.get("new"), sentence) or parts.get("now")
    if action == "replace" and old and new and re.fullmatch(COUNT, old) and re.match(f"{COUNT} ", new):
        new = new.split()[0]
    return old, new


def _phrase(text: str | None, sentence: str) -> str | None:
    if text is None or re.search(f"[\"“‘']{re.escape(text)}", sentence):
        return text
    return re.sub(r"^(?:the|an?) ", "", text, flags=re.I).strip('"“” .,')


def revisions(blocks: Sequence[Block]) -> Iterator[Revision]:
    """Dated entries under a heading such as "Revision History", and stamps such as "Updated 3 May 2020"."""
    inside = False
    for index, block in enumerate(blocks):
        entry = _ENTRY.fullmatch(block.text) if inside else None
        if entry:
            text = [entry[4]] if entry[4] else []
            for after in blocks[index + 1 : index + 200]:
                nested = after.kind == "item" and (block.kind != "item" or after.depth > block.depth)
                if _ENTRY.fullmatch(after.text) or (text and not nested):
                    break
                text.append(after.text)
            yield _revision(block, entry[2], entry[1] or entry[3], "\n".join(text))
        elif stamp := _STAMP.fullmatch(block.text):
            yield _revision(block, stamp[1], None, stamp[2])
        elif len(block.text) < 60 and block.kind != "contents" and _HISTORY.search(block.text):
            inside = True
        elif block.kind == "heading" and not (index and _is_bare_date(blocks[index - 1].text)):
            inside = False


def _is_bare_date(text: str) -> bool:
    entry = _ENTRY.fullmatch(text)
    return entry is not None and not entry[4]


def opens_revision(text: str, above: str) -> bool:
    """Whether a line is a dated entry of a history, rather than the rest of the line above."""
    parted = above.endswith(".") or (len(above) < 30 and _HISTORY.search(above))
    return bool(parted and _ENTRY.fullmatch(text))


def _revision(block: Block, date: str, version: str | None, text: str) -> Revision:
    return Revision(
        line=block.line, where=block.where, date=date, iso_date=_iso(date), version=version, text=text
    )


def _iso(date: str) -> str | None:
    digits = re.findall("[0-9]+", date)
    numbers = [int(part) for part in digits]
    if named := re.search(MONTH, date, re.I):
        month = _MONTHS.index(named[0].casefold()[:3]) + 1
        if len(numbers) == 1:
            return f"{numbers[0]:04}-{month:02}"
        year, day = numbers[-1], numbers[0]
    elif len(digits[0]) == 4:
        year, month, day = numbers
    elif len(digits[2]) == 4 and (max(numbers[:2]) > 12 or numbers[0] == numbers[1]):
        year, month, day = numbers[2], min(numbers[:2]), max(numbers[:2])
    else:
        return None
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return None
