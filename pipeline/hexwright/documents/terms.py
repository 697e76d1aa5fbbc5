"""The words that tell what a passage is about, in a form in which their endings do not matter."""

import re
from functools import lru_cache
from itertools import pairwise

from hexwright.documents.wording import NUMERALS
from hexwright.formats.words import fold

_WORD = re.compile(r"[^\W\d_]{2,}")
_ENDING = re.compile(r"(?:ies|ing|ed|es|(?<!s)s|e|y)$")
# A stem keeps this many letters at least, so that "red" and "ring" stay whole.
_SHORTEST_STEM = 3
# And this many at most, so that "Germany" meets "German", and "defence" meets "defender".
_LONGEST_STEM = 5
_SPELLINGS = {"armour": "armor", "dice": "die"}
_PLURAL_INITIALS = re.compile("[^aeiou]{2}s|[aeiou]ps")
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        """an the and or but not no nor of in on at to by for from with into as if then else than that this
        these those it its they them their he his she her is are was were be been has have had do does may
        must can cannot will shall should would each every any all some per so such only also when where while
        which who there here up out more less most least other otherwise yes none""",
    )
)


def list_terms(text: str) -> list[str]:
    """The stems of the text's words, in order, without numerals and words such as "the".

    Last come the initials of each kind of points, so that "victory points" meets "VP"."""
    stems = [stem for word in _WORD.findall(text) if (stem := _find_stem(word))]
    return stems + [f"{kind[0]}p" for kind, noun in pairwise(stems) if noun == "point"]


def gather_terms(text: str) -> frozenset[str]:
    return frozenset(list_terms(text))


@lru_cache(maxsize=20_000)
def _find_stem(word: str) -> str | None:
    word = fold(word)
    if word in _EMPTY_WORDS or word in NUMERALS:
        return None
    word = _SPELLINGS.get(word, word)
    if _PLURAL_INITIALS.fullmatch(word):
        return word[:-1]
    stem = _ENDING.sub("", word)
    return (stem if len(stem) >= _SHORTEST_STEM else word)[:_LONGEST_STEM]
