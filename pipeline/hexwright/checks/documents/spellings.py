"""Whether two words that are spelt nearly alike are one name."""

import enum
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

# Letters that transliterations swap, each pair in the order of the alphabet.
_SWAPPED_LETTERS = ("iy", "ck", "vw", "sz", "ij", "kq", "fv", "bv")
_SWAPPED_VOWELS = ("ou", "ae", "ei", "ao", "ai", "eo")
# No English ending is a vowel and one of these.
_FOREIGN_LAST_LETTERS = tuple("vkfzj")
# The last letters of a word are its grammar.
_ENDING_LENGTH = 2

# Short words are all near each other. A name needs this many letters for any slip to be told, more for one in
# a vowel, and more still for one in its first vowel.
_SHORTEST_NAME = 6
_SHORTEST_WITH_OTHER_VOWEL = 7
_SHORTEST_WITH_OTHER_FIRST_VOWEL = 10

# Words are compared by this many letters. More words than this that are all alike are a series, not slips.
_MOST_LETTERS = 40
_MOST_ALIKE = 7


class NameLikeness(enum.Enum):
    SAME = enum.auto()  # nearly sure to be one name
    MAYBE = enum.auto()
    DIFFERENT = enum.auto()


def remove_accents(word: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )


def find_near_pairs(words: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs that become the same when each loses its accents and at most one letter."""
    by_remainder: dict[str, list[str]] = defaultdict(list)
    for word in sorted(words):
        plain = remove_accents(word)[:_MOST_LETTERS]
        for remainder in {plain, *(plain[:i] + plain[i + 1 :] for i in range(len(plain)))}:
            by_remainder[remainder].append(word)
    pairs: set[tuple[str, str]] = set()
    for alike in by_remainder.values():
        if len(alike) <= _MOST_ALIKE:
            pairs.update(combinations(alike, 2))
    return sorted(pairs)


def compare_spellings(one: str, other: str) -> NameLikeness:
    """How likely a near pair of words in lower case is to be one name."""
    shorter, longer = sorted((remove_accents(one), remove_accents(other)), key=len)
    if shorter == longer:
        return NameLikeness.SAME
    # The index of the first letter that differs.
    at = next((i for i in range(len(shorter)) if shorter[i] != longer[i]), len(shorter))
    # Prussia is not Russia.
    if at == 0 or len(longer) < _SHORTEST_NAME:
        return NameLikeness.DIFFERENT
    if len(shorter) < len(longer):
        return _weigh_added_letter(longer, at)
    if shorter[at + 1 :] == longer[at + 1 :]:
        return _weigh_changed_letter(shorter, at, longer[at])
    are_transposed = shorter == longer[:at] + longer[at + 1] + longer[at] + longer[at + 2 :]
    if not are_transposed:
        return NameLikeness.DIFFERENT
    return NameLikeness.MAYBE if _is_in_ending(shorter, at) else NameLikeness.SAME


def list_typing_slips(name: str) -> list[str]:
    """The slips that no grammar and no other name explains, such as "Moslesm", "Russiians" and "Weasl"."""
    if len(name) < _SHORTEST_NAME:
        return []
    slips = []
    for at in range(1, len(name) - 1):
        slips.append(name[:at] + name[at + 1] + name[at] + name[at + 2 :])
        slips.append(name[:at] + name[at] + name[at:])
    # "Russias" and "Russians" are two words.
    if not name.endswith(("s", "d")):
        slips.append(name[:-2] + name[-1])
    return slips


def _is_in_ending(word: str, at: int) -> bool:
    return at >= len(word) - _ENDING_LENGTH


def _weigh_added_letter(longer: str, at: int) -> NameLikeness:
    """The likeness of a word to itself without the letter at `at`."""
    letter = longer[at]
    if letter == longer[at - 1]:
        # A doubled vowel or last letter makes another word: Marshal, Marshall.
        is_inner_consonant = letter not in "aeiou" and at < len(longer) - 1
        return NameLikeness.SAME if is_inner_consonant else NameLikeness.MAYBE
    # Tobruk, Tobruck.
    if longer[at:] in ("ck", "sk"):
        return NameLikeness.SAME
    return NameLikeness.DIFFERENT if _is_in_ending(longer, at) else NameLikeness.MAYBE


def _weigh_changed_letter(word: str, at: int, other_letter: str) -> NameLikeness:
    """The likeness of a word to itself with `other_letter` in place of the letter at `at`."""
    letters = "".join(sorted(word[at] + other_letter))
    if letters in _SWAPPED_LETTERS:
        return NameLikeness.SAME
    if _is_in_ending(word, at):
        # Kharkov, Kharkiv.
        is_foreign = set(letters) <= set("aeiouy") and word.endswith(_FOREIGN_LAST_LETTERS)
        return NameLikeness.SAME if is_foreign else NameLikeness.DIFFERENT
    # The first vowel tells Hamburg from Homburg, and only o and u are swapped there: Romania, Rumania.
    is_telling_vowel = letters != "ou" and not re.search("[aeiouy]", word[:at])
    shortest = _SHORTEST_WITH_OTHER_FIRST_VOWEL if is_telling_vowel else _SHORTEST_WITH_OTHER_VOWEL
    if letters in _SWAPPED_VOWELS and len(word) >= shortest:
        return NameLikeness.SAME
    return NameLikeness.MAYBE
