"""A place that the documents put in two hexes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.documents.hex_mentions import find_hex_mentions, find_label_shape
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.formats.words import fold
from hexwright.model.document import Document

# Four digits in brackets may be a year, so a label here has a letter, a leading zero, or is no year.
_GLOSS = re.compile(r"[(\[](?:hex |(?!1[0-9]{3}|20[0-9]{2}))[A-Z]?[0-9]{4}[)\]]")
_OPENING_WORD = re.compile(r"^(?:The|In|At|On|To|From|If|And) ")
# A name that stands beside more hexes than this is a kind of thing, such as Airfield.
_MOST_HEXES = 2


class _Gloss(NamedTuple):
    name: str
    label: str
    document: Document
    at: Source


@check("contradicted-mention", "warning", Input.DOCUMENT, on=DocumentInSet)
def contradicted_mention(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """A document puts a place or a unit elsewhere than the game does, or than it does itself.

    "Benghazi (B4827)" is compared with the game's places, or else with the other mentions of Benghazi. A
    sentence that gives a unit its hex, its turn or its factors is compared with the game's tables. If that
    sentence is an erratum, `hexwright rules draft` writes the patch.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        4.1 Supply
        Supplies land at Benghazi (A4827).
        4.2 Victory
      - Whoever holds Benghazi (B4827) wins.
      + Whoever holds Benghazi (A4827) wins.
    """
    by_name: dict[tuple[str, str], list[_Gloss]] = defaultdict(list)
    for document in sorted(subject.documents, key=lambda document: document.file):
        for gloss in _find_glosses(document):
            if fold(gloss.name) not in subject.known_places:
                by_name[fold(gloss.name), find_label_shape(gloss.label)].append(gloss)
    for glosses in by_name.values():
        counts = Counter(gloss.label for gloss in glosses)
        if not 1 < len(counts) <= _MOST_HEXES:
            continue
        [(usual_label, _)] = counts.most_common(1)
        usual = next(gloss for gloss in glosses if gloss.label == usual_label)
        for gloss in glosses:
            if gloss.label != usual_label and gloss.document is subject.document:
                yield found(
                    "{place} is at {hex} here, and at {other} elsewhere",
                    gloss.at,
                    related=[(usual.at, f"{usual.name} ({usual.label})")],
                    severity=None if _is_one_slip(gloss.label, usual_label) else "note",
                    place=gloss.name,
                    hex=gloss.label,
                    other=usual_label,
                )


def _find_glosses(document: Document) -> Iterator[_Gloss]:
    """Each name with a hex in brackets, but for those that errata correct."""
    corrections = {correction.block for correction in document.corrections}
    for index, block in enumerate(document.blocks):
        if index in corrections or not _GLOSS.search(block.text):
            continue
        for mention in find_hex_mentions(block.text):
            is_label = mention.is_called_hex or _GLOSS.match(block.text, mention.start - 1)
            if mention.name and is_label:
                name = _OPENING_WORD.sub("", mention.name)
                yield _Gloss(name, mention.label, document, document.source(block, mention.start))


def _is_one_slip(label: str, other: str) -> bool:
    """Whether one is a mistyping of the other. A large place rightly has hexes side by side."""
    if label[:-4] == other[:-4] and label[-4:].isdigit() and other[-4:].isdigit():
        columns, rows = (
            abs(int(label[part]) - int(other[part])) for part in (slice(-4, -2), slice(-2, None))
        )
        if max(columns, rows) <= 1:
            return False
    return sum(a != b for a, b in zip(label, other, strict=False)) == 1 or sorted(label) == sorted(other)
