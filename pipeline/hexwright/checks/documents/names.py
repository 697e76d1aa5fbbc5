"""Names that are spelt in two ways. There is no dictionary: the document is compared with itself."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from hexwright.documents.wording import is_title
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document

_WORD = re.compile(r"[^\W\d_]{4,}")
_ENDING = re.compile(r"(?<=ia)ns?$|(?<=[^s])s$")
_INITIALS = re.compile(
    r"((?:[A-Z][a-z]+ (?:(?:of|the|for|and) )*){2,5}[A-Z][a-z]+)(?: \(| [-–—] )([A-Z]{3,6})(?:\)| [-–—])"
)
_UNIT = re.compile(r"(?<![\w.-])([0-9]{1,3})(st|nd|rd|th)? ([A-Z]{2,4})\b")
# Letters that transliterations swap.
_ALIKE = ("iy", "ck", "vw", "sz", "ij", "kq", "fv", "bv")
_VOWELS = ("ou", "ae", "ei", "ao", "ai", "eo")

_Place = tuple[Block, int]


@check("inconsistent-name", "warning", Input.DOCUMENT, on=Document)
def inconsistent_name(document: Document, found: Check) -> Iterator[Finding]:
    """One name is spelt in two ways.

    A reader may take them for two things, and a search finds only one. It is a warning where two long names
    differ by an accent, a doubled letter, two swapped letters or a letter such as o for u. Other near misses,
    such as Hamburg and Homburg, are notes, as are capitals and initials in the wrong order."""
    names, places, common, proper = _names(document)
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in names.items():
        if not name.isupper() and name.casefold() not in common and len(name) >= 5:
            families[_ENDING.sub("", name.casefold())][name] += count
    for pair in _neighbours(list(families)):
        sure = _is_variant(*pair)
        if sure is None:
            continue
        rare, usual = sorted((families[stem] for stem in pair), key=lambda f: (f.total(), -places[min(f)][1]))
        odd, normal = (family.most_common(1)[0][0] for family in (rare, usual))
        if proper.isdisjoint(usual) or (proper.isdisjoint(rare) and not sure):
            continue
        # One long word against many of another is a slip, whichever letter it is.
        dropped = len(pair[0]) != len(pair[1]) and min(map(len, pair)) >= 8
        sure = sure or (dropped and rare.total() == 1 and usual.total() >= 3)
        # Philip and Phillips differ by more than their stems do.
        sure = sure and (usual.total() > 1 or odd.endswith("s") == normal.endswith("s"))
        # Two names in one sentence are being told apart.
        if normal in places[odd][0].text and not sure:
            continue
        # A spelling that is used often, or only in one phrase, may be right: "Afrika Korps" in Africa.
        accent = _unaccented(pair[0]) == _unaccented(pair[1])
        settled = not accent and (
            rare.total() > 2 + usual.total() / 10 or _in_one_phrase(document, odd, normal)
        )
        if sure or (rare.total() <= 2 and usual.total() >= 2 * rare.total()):
            yield found(
                f'"{odd}" ({_times(rare.total())}) is elsewhere spelt "{normal}" ({_times(usual.total())})',
                document.source(*places[odd]),
                related=[(document.source(*places[normal]), f'"{normal}" is here')],
                key=f"{document.file} {sorted(pair)}",
                severity=None if sure and not settled and places[odd][0].kind != "row" else "note",
            )
    yield from _initials(document, found)
    styles = [*_capitals(document, [n for n in names if n in proper], places, common), *_ordinals(document)]
    if styles:
        listed = ", ".join(style for style, _ in styles[:8]) + (", …" if len(styles) > 8 else "")
        yield found(f"written in two styles: {listed}", styles[0][1], key=document.file, severity="note")


def _names(document: Document) -> tuple[Counter[str], dict[str, _Place], set[str], set[str]]:
    """Capitalised words; where each first stands; those seen in lower case; those seen in mid-sentence."""
    names: Counter[str] = Counter()
    places: dict[str, _Place] = {}
    common: set[str] = set()
    proper: set[str] = set()
    for block in document.blocks:
        text = block.text
        for match in _WORD.finditer(text) if block.kind != "contents" else ():
            word, start = match[0], match.start()
            if word[0].islower():
                common.add(word.casefold())
            elif not (word.isupper() and text.isupper()):
                names[word] += 1
                places.setdefault(word, (block, start))
                # Any word has a capital at the start of a sentence.
                if (start > 1 and text[start - 2] not in ".!?:") or block.kind in ("row", "item"):
                    proper.add(word)
    return names, places, common, proper


def _neighbours(stems: list[str]) -> list[tuple[str, str]]:
    """Pairs that become the same when each loses at most one letter."""
    buckets: dict[str, list[str]] = defaultdict(list)
    for stem in sorted(stems):
        plain = _unaccented(stem)[:40]
        for shorter in {plain, *(plain[:at] + plain[at + 1 :] for at in range(len(plain)))}:
            buckets[shorter].append(stem)
    return sorted(
        {pair for bucket in buckets.values() if len(bucket) < 8 for pair in combinations(bucket, 2)}
    )


def _is_variant(one: str, other: str) -> bool | None:
    """True for what is nearly sure to be one name, False for what may be, and None for two names."""
    a, b = sorted(map(_unaccented, (one, other)), key=len)
    if a == b:
        return True
    at = next((at for at in range(len(a)) if a[at] != b[at]), len(a))
    # Prussia is not Russia, and short words are all near each other.
    if at == 0 or len(b) < 6:
        return None
    if len(a) < len(b):
        if b[at] == b[at - 1]:
            return b[at] not in "aeiou" and at < len(a)
        if b[at:] == "ck" or b[at:] == "sk":
            return True
        return False if at < len(a) - 1 else None
    # The last letters of a word are its grammar, unless a transliteration swaps them: Kharkov, Kharkof.
    ending = at >= len(a) - 2
    if a[at + 1 :] == b[at + 1 :]:
        letters = "".join(sorted(a[at] + b[at]))
        if ending:
            # No English ending is a vowel and one of these: Kharkov, Kharkiv.
            foreign = set(letters) <= set("aeiouy") and a[-1] in "vkfzj"
            return True if letters in _ALIKE or foreign else None
        # The first vowel tells Hamburg from Homburg, and only o and u are swapped there: Romania, Rumania.
        first = len(a) < 10 and letters != "ou" and not re.search("[aeiouy]", a[:at])
        return letters in _ALIKE or (letters in _VOWELS and len(a) >= 7 and not first)
    swapped = a[at : at + 2] == b[at : at + 2][::-1] and a[at + 2 :] == b[at + 2 :]
    return not ending if swapped else None


def _in_one_phrase(document: Document, odd: str, normal: str) -> bool:
    after = re.compile(rf"\b{odd}\b( [A-Z]\w+)?")
    partners = [
        partner for block in document.blocks if odd in block.text for partner in after.findall(block.text)
    ]
    if len(partners) < 2 or len(set(partners)) > 1 or not partners[0]:
        return False
    return not any(normal + partners[0] in block.text for block in document.blocks)


def _unaccented(word: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _initials(document: Document, found: Check) -> Iterator[Finding]:
    for block in document.blocks:
        for match in _INITIALS.finditer(block.text) if re.search(r"[(–—-] ?[A-Z]{3}", block.text) else ():
            initials = "".join(re.findall(r"\b[A-Z]", match[1]))[-len(match[2]) :]
            if initials != match[2] and sorted(initials) == sorted(match[2]):
                message = f'the initials of "{match[1]}" are {initials}, not {match[2]}'
                yield found(message, document.source(block, match.start(2)), severity="note")


def _capitals(
    document: Document, names: list[str], places: dict[str, _Place], common: set[str]
) -> Iterator[tuple[str, Source]]:
    for name in names:
        block = places[name][0]
        label = block.kind == "row" or (block.kind != "heading" and is_title(block.text[:80]))
        if name.isupper() and name.title() in names and name.casefold() not in common and not label:
            yield f"{name} and {name.title()}", document.source(*places[name])


def _ordinals(document: Document) -> Iterator[tuple[str, Source]]:
    seen: dict[tuple[str, str], dict[bool, tuple[str, Source]]] = defaultdict(dict)
    for block in document.blocks:
        for match in _UNIT.finditer(block.text):
            if match[2] or block.text.endswith("the ", 0, match.start()):
                seen[match[1], match[3]].setdefault(
                    bool(match[2]), (match[0], document.source(block, match.start()))
                )
    for forms in seen.values():
        if len(forms) == 2:
            yield f"{forms[False][0]} and {forms[True][0]}", forms[False][1]
