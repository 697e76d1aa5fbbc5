"""Names that are spelt in two ways. There is no dictionary: the document is compared with itself.

A "stem" is a name in lower case without its ending, and a "slip" is a misspelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hexwright.checks.documents.name_index import NameIndex
from hexwright.checks.documents.name_styles import check_initials, check_styles
from hexwright.checks.documents.spellings import (
    NameLikeness,
    compare_spellings,
    find_near_pairs,
    list_typing_slips,
    remove_accents,
)
from hexwright.documents.languages import find_language, has_capital_nouns
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

# Romania, Romanian and Romanians have one stem.
_ENDING = re.compile(r"(?<=ia)ns?$|(?<=[^s])s$")
_SHORTEST_NAME = 5
# One use of a stem, against this many of another, is a slip whichever letter was lost, added or moved.
_FEWEST_USES_AGAINST_ONE = 3
_LONG_STEM = 8
# A slip is made at most this often, and once more for every ten uses of the right spelling.
_MOST_SLIPS = 2
_USES_PER_SLIP = 10


class _NameSpelling(NamedTuple):
    """The words that have one stem."""

    stem: str
    forms: Counter[str]

    @property
    def uses(self) -> int:
        return self.forms.total()

    @property
    def word(self) -> str:
        """The commonest form."""
        [(word, _)] = self.forms.most_common(1)
        return word


@check("inconsistent-name", "warning", Input.DOCUMENT, on=Document)
def inconsistent_name(document: Document, found: Check) -> Iterator[Finding]:
    """One name is spelt in two ways.

    A reader may take them for two things, and a search finds only one. It is a warning where two long names
    differ by an accent, a doubled letter, two swapped letters or a letter such as o for u. Other near misses,
    such as Hamburg and Homburg, are notes, as are capitals and initials in the wrong order.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        The Red player wins by holding Kharkov.
        Units in Kharkov are always in supply.
      - Reinforcements arrive in Kharkiv.
      + Reinforcements arrive in Kharkov.
    """
    names = NameIndex(document)
    spellings = _group_by_stem(names)
    # In German, "Vorrat" and "Vorräte" look like names, and are one noun in two forms.
    nouns_are_names = has_capital_nouns(find_language(document.blocks))

    def measure_standing(spelling: _NameSpelling) -> tuple[int, int]:
        # Of two that are used equally often, the one further into its paragraph is taken for the slip.
        return spelling.uses, -names.first_places[min(spelling.forms)].offset

    for one, other in find_near_pairs(spellings):
        rare, usual = sorted((spellings[one], spellings[other]), key=measure_standing)
        likeness = NameLikeness.SAME if _is_mistyped(rare, usual) else compare_spellings(one, other)
        if nouns_are_names and _may_be_two_nouns(rare, usual, likeness):
            continue
        if severity := _weigh_pair(names, rare, usual, likeness):
            yield _report(names, rare, usual, "note" if nouns_are_names else severity, found)
    yield from check_initials(document, found)
    yield from check_styles(names, found)


def _group_by_stem(names: NameIndex) -> dict[str, _NameSpelling]:
    """The capitalised words that may be names, by their stems."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for name, uses in names.uses.items():
        if len(name) >= _SHORTEST_NAME and not name.isupper() and not names.is_ordinary_word(name):
            forms[_ENDING.sub("", name.casefold())][name] = uses
    return {stem: _NameSpelling(stem, counts) for stem, counts in forms.items()}


def _is_mistyped(rare: _NameSpelling, usual: _NameSpelling) -> bool:
    """Whether the rare spelling stands once, and is a slip of the fingers for a form of a common name."""
    if rare.uses > 1 or usual.uses < _FEWEST_USES_AGAINST_ONE:
        return False
    return any(rare.word in list_typing_slips(form) for form in usual.forms)


def _may_be_two_nouns(rare: _NameSpelling, usual: _NameSpelling, likeness: NameLikeness) -> bool:
    """Whether they differ as "Ausgabe" and "Aufgabe" do, or by an umlaut, as a plural does."""
    return likeness is not NameLikeness.SAME or remove_accents(rare.stem) == remove_accents(usual.stem)


def _weigh_pair(
    names: NameIndex, rare: _NameSpelling, usual: _NameSpelling, likeness: NameLikeness
) -> Severity | None:
    """How surely the rare spelling is a slip for the usual one, or None if it is not worth a note."""
    if likeness is NameLikeness.DIFFERENT or names.proper_names.isdisjoint(usual.forms):
        return None
    if likeness is NameLikeness.MAYBE and names.proper_names.isdisjoint(rare.forms):
        return None
    block = names.first_places[rare.word].block
    if _are_one_name(rare, usual, likeness):
        return "note" if block.kind == "row" or _may_be_meant(names, rare, usual) else "warning"
    # Two names in one paragraph are being told apart.
    if usual.word in block.text:
        return None
    is_outnumbered = rare.uses <= _MOST_SLIPS and usual.uses >= 2 * rare.uses
    return "note" if is_outnumbered else None


def _are_one_name(rare: _NameSpelling, usual: _NameSpelling, likeness: NameLikeness) -> bool:
    """Whether the two spellings are nearly sure to be of one name."""
    # Philip and Phillips, once each, differ by more than their stems do.
    if usual.uses == 1 and rare.word.endswith("s") != usual.word.endswith("s"):
        return False
    if likeness is NameLikeness.SAME:
        return True
    if rare.uses > 1 or usual.uses < _FEWEST_USES_AGAINST_ONE:
        return False
    shorter, longer = sorted((rare.stem, usual.stem), key=len)
    if len(shorter) == len(longer):
        return sorted(shorter) == sorted(longer)
    # Marne and Marines, or Refuge and Refugee, are short words that differ in their endings too.
    has_other_ending = longer.startswith(shorter) or rare.word[-1] != usual.word[-1]
    return len(shorter) >= _LONG_STEM or not has_other_ending


def _may_be_meant(names: NameIndex, rare: _NameSpelling, usual: _NameSpelling) -> bool:
    """Whether the rare spelling may be on purpose: it is used often, or only in a phrase ("Afrika Korps")."""
    # "Brazil (Brasil)" gives both spellings of the name.
    text = names.first_places[rare.word].block.text
    if f"{usual.word} ({rare.word})" in text or f"{rare.word} ({usual.word})" in text:
        return True
    # A difference only in accents is never taken to be on purpose.
    if remove_accents(rare.stem) == remove_accents(usual.stem):
        return False
    if rare.uses > _MOST_SLIPS + usual.uses / _USES_PER_SLIP:
        return True
    return _is_only_in_phrase(names, rare.word, usual.word)


def _is_only_in_phrase(names: NameIndex, rare: str, usual: str) -> bool:
    """Whether the rare word always has the same name after it, which the usual one never has."""
    next_names = names.next_names[rare]
    if names.uses[rare] < 2 or len(next_names) > 1:
        return False
    [next_name] = next_names
    return bool(next_name) and next_name not in names.next_names[usual]


def _report(
    names: NameIndex, rare: _NameSpelling, usual: _NameSpelling, severity: Severity, found: Check
) -> Finding:
    at = names.locate(rare.word)
    report = partial(
        found,
        name=rare.word,
        count=rare.uses,
        usual=usual.word,
        usual_count=usual.uses,
        related=[(names.locate(usual.word), f'"{usual.word}" is here')],
        key=f"{names.document.file} {sorted([rare.stem, usual.stem])}",
        severity=severity,
    )
    if usual.uses == 1:
        return report('"{name}" (once) is elsewhere spelt "{usual}" (once)', at)
    if rare.uses == 1:
        return report('"{name}" (once) is elsewhere spelt "{usual}" ({usual_count} times)', at)
    return report('"{name}" ({count} times) is elsewhere spelt "{usual}" ({usual_count} times)', at)
