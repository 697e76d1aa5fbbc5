"""Lesser differences in how a name is written: its initials, its capitals, and the "th" of its number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.name_index import NameIndex
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import is_title
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

_LONG_NAME = r"(?:[A-Z][a-z]+ (?:(?:of|the|for|and) )*){2,5}[A-Z][a-z]+"
_NAME_WITH_INITIALS = re.compile(
    rf"(?P<name>{_LONG_NAME})(?: [(\[]| [-–—] )(?P<initials>[A-Z]{{3,6}})s?(?:[)\],;.:]| [-–—]|$)"
)
# A quick test, since the pattern above is slow.
_MAY_HAVE_INITIALS = re.compile(r"[(\[–—-] ?[A-Z]{3}")
_FIRST_LETTER = re.compile(r"\b[A-Z]")
# "5th SS", or "5 SS".
_NUMBERED_UNIT = re.compile(
    r"(?<![\w.-])(?P<number>[0-9]{1,3})(?P<suffix>st|nd|rd|th)? (?P<kind>[A-Z]{2,4})\b"
)
# "WALLS: ..." in the midst of a paragraph.
_LABEL_IN_CAPITALS = re.compile(r"[A-Z][A-Z &/’'-]*:")
_MOST_LISTED = 8


class _StylePair(NamedTuple):
    odd: str
    usual: str
    at: Source  # of the odd one


def check_initials(document: Document, found: Check) -> Iterator[Finding]:
    """Findings for initials that have a name's letters in the wrong order."""
    for block in document.blocks:
        if not _MAY_HAVE_INITIALS.search(block.text):
            continue
        for match in _NAME_WITH_INITIALS.finditer(block.text):
            written = match["initials"]
            letters = "".join(_FIRST_LETTER.findall(match["name"]))
            # The match may take in words before the name, and initials may leave out its last word.
            initials = letters[-len(written) :]
            if written not in letters and sorted(initials) == sorted(written):
                yield found(
                    'the initials of "{name}" are {initials}, not {written}',
                    locate_text(document, block, *match.span("initials")),
                    name=match["name"],
                    initials=initials,
                    written=written,
                    severity="note",
                )


def check_styles(names: NameIndex, found: Check) -> Iterator[Finding]:
    """One note for all the names that are written in two styles."""
    pairs = [*_find_capitals(names), *_find_bare_numbers(names.document)]
    if not pairs:
        return
    at, key = pairs[0].at, names.document.file
    listed = [f"{pair.odd} and {pair.usual}" for pair in pairs[:_MOST_LISTED]]
    if len(pairs) > _MOST_LISTED:
        yield found("written in two styles: {names}, …", at, names=listed, key=key, severity="note")
    else:
        yield found("written in two styles: {names}", at, names=listed, key=key, severity="note")


def _find_capitals(names: NameIndex) -> Iterator[_StylePair]:
    """The names that are written both in capitals and not, such as MOSCOW and Moscow."""
    for name, place in names.first_places.items():
        has_both_styles = name.isupper() and {name, name.title()} <= names.proper_names
        if not has_both_styles or names.is_ordinary_word(name):
            continue
        if not _is_label(place.block) and not _LABEL_IN_CAPITALS.match(place.block.text, place.offset):
            yield _StylePair(name, name.title(), names.locate(name))


def _is_label(block: Block) -> bool:
    """Whether it is a row or a caption, in which capitals are a matter of layout."""
    return block.kind == "row" or (block.kind != "heading" and is_title(block.text[:80]))


def _find_bare_numbers(document: Document) -> Iterator[_StylePair]:
    """The units whose numbers are written both with a suffix and without: "the 5th SS" and "the 5 SS"."""
    # For each unit, its first mention with a suffix and its first without.
    mentions: dict[tuple[str, str], dict[str, tuple[Block, re.Match[str]]]] = defaultdict(dict)
    for block in document.blocks:
        for match in _NUMBERED_UNIT.finditer(block.text):
            unit = (match["number"], match["kind"])
            if match["suffix"]:
                mentions[unit].setdefault("ordinal", (block, match))
            # With no "the" before it, a bare number counts something.
            elif block.text.endswith("the ", 0, match.start()):
                mentions[unit].setdefault("bare", (block, match))
    for styles in mentions.values():
        if "bare" in styles and "ordinal" in styles:
            block, bare = styles["bare"]
            _, ordinal = styles["ordinal"]
            yield _StylePair(bare.group(), ordinal.group(), locate_text(document, block, *bare.span()))
