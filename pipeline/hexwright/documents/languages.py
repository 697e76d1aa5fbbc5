"""The language of a text, and patterns made from its words in languages.toml."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import product

from hexwright.model.document import Block

ENGLISH = "English"
# The letters of Chinese and Japanese, for use inside a pattern's square brackets. They have no capitals, and
# their words have no spaces between them.
UNSPACED = "\u3005\u3040-\u30ff\u3400-\u9fff"

_WORDS: dict[str, dict[str, str]] = tomllib.loads(
    files("hexwright.documents").joinpath("languages.toml").read_text("utf-8")
)
_UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_WORD_OR_LETTER = re.compile(rf"[{UNSPACED}]|[^\W\d{UNSPACED}]+")
_NARROW_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "【】〔〕、〜", "[][],~"
)
_WIDE_FORM = re.compile("[\uff01-\uff5e【】〔〕、〜]")
# The start of this many blocks, from all over a text, is enough to tell its language.
_SAMPLE_BLOCKS = 100
_SAMPLE_LENGTH = 200


def find_language(blocks: Sequence[Block]) -> str:
    """The language whose common words the blocks use most, or English if they use none."""
    sample = " ".join(block.text[:_SAMPLE_LENGTH] for block in blocks[:: len(blocks) // _SAMPLE_BLOCKS + 1])
    uses = Counter(_WORD_OR_LETTER.findall(sample.lower()))
    return max(_WORDS, key=lambda language: sum(uses[word] for word in _list_entries(language, "common")))


@cache
def match_words(kind: str, language: str | None = None) -> str:
    """A pattern for the words of one kind in English and in a language, or with none, in every language."""
    entries = set()
    for each in (ENGLISH, language) if language else _WORDS:
        entries.update(_list_entries(each, kind))
    # The longer of two comes first, so that "see also" is not read as "see".
    patterns = [_write_pattern(entry) for entry in sorted(entries, key=lambda entry: (-len(entry), entry))]
    return f"(?i:{'|'.join(patterns)})" if patterns else "(?!)"


def has_capital_nouns(language: str) -> bool:
    return "capitals" in _WORDS[language]


@cache
def list_words(kind: str, language: str) -> tuple[str, ...]:
    """The words and phrases of one kind in English and in a language, in lower case, the longest first."""
    phrases: set[str] = set()
    for entry in (*_list_entries(ENGLISH, kind), *_list_entries(language, kind)):
        choices = [word.split("/") for word in entry.lower().split()]
        phrases.update(map(" ".join, product(*choices)))
    return tuple(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))


def _list_entries(language: str, kind: str) -> list[str]:
    return [entry.strip() for entry in _WORDS[language].get(kind, "").split(",") if entry.strip()]


def _write_pattern(entry: str) -> str:
    """The pattern of an entry, which matches no part of a longer word."""
    words = [f"(?:{re.escape(word).replace('/', '|')})" for word in entry.split()]
    start = r"\b" if _is_spaced_letter(entry[0]) else ""
    end = r"(?![^\W\d])" if _is_spaced_letter(entry[-1]) else ""
    return start + "[ ]".join(words) + end


def _is_spaced_letter(character: str) -> bool:
    return character.isalnum() and not is_unspaced(character)


def is_unspaced(text: str) -> bool:
    """Whether it starts with a letter of Chinese or Japanese."""
    return bool(_UNSPACED_LETTER.match(text))


def narrow(text: str) -> str:
    """The text with plain digits, letters and marks for the wide ones of East Asia. Offsets stay the same."""
    return text.translate(_NARROW_FORMS) if not text.isascii() and _WIDE_FORM.search(text) else text
