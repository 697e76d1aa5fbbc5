"""What the look of a text says about it: endings, titles, sentences and counts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.languages import is_unspaced, match_words
from hexwright.formats.words import MONTHS, ONE_TO_NINE, SHORT_MONTHS

_TEENS = (
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def _spell_numerals() -> list[str]:
    """The words for 0 to 99, in order."""
    words = ["zero", *ONE_TO_NINE, *_TEENS]
    for ten in _TENS:
        words += [ten, *(f"{ten}-{unit}" for unit in ONE_TO_NINE)]
    return words


NUMERALS = {word: value for value, word in enumerate(_spell_numerals())}

# Parts for other patterns. The longer of two words comes first, so that "sixty" is not read as "six". Looking
# at the first letters before trying the words makes a search several times as quick.
_NUMERAL_STARTS = "|".join(sorted({word[:2] for word in NUMERALS}))
NUMERAL = (
    rf"(?=[efnostz])(?={_NUMERAL_STARTS})"
    rf"(?:(?:{'|'.join(_TENS)})(?:-(?:{'|'.join(ONE_TO_NINE)}))?|{'|'.join((*_TEENS, *ONE_TO_NINE))}|zero)"
)
COUNT = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})|[0-9]{{1,5}}|(?i:{NUMERAL}))"
MONTH = f"(?:{'|'.join((*MONTHS, 'Sept', *SHORT_MONTHS))})"

# Headings of text that talks about rules, and so repeats their numbers.
COMMENTARY = re.compile(
    r"\b(?:errat(?:a|um)|addend(?:a|um)|corrections|clarifications?|amendments"
    r"|faqs?|q ?(?:&|and) ?a|questions)\b",
    re.I,
)
# A word that opens an answer.
VERDICT = re.compile(r"(?:yes|no|nope|never|always|correct|only|neither|both)\b", re.I)
CONTENTS = re.compile(rf"{match_words('contents')} ?[:：]?")
# "(applies to North & South)", or a line that opens "Applies to:".
SCOPE = re.compile(
    r"[(\[](?:applies|applicable)(?: only)? to:? (?P<bracketed>[^()\[\]]+)[)\]]"
    r"|^Appl(?:ies|icable)(?: only)? to: ?(?P<labelled>[^.]+)",
    re.I,
)
# A line that is shorter than this may be a title, and one that is longer is prose.
SHORT_LINE = 60
# A number that starts within this many characters of an entry of errata is the rule that the entry is about.
SUBJECT_REACH = 30

_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”’)\]]* (?=[\"“(\[]?[A-Z])|[。！？][”」）]* ?(?=[^”」）])")
_ABBREVIATION = re.compile(r"(?:\b[A-Za-z]|\b(?:vs|cf|No|St|Mt|Gen|Vol|Ex|EX|Fig))\.$")
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_MINOR_WORD = re.compile("a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|v|vs|with|per|via|de|von")
_MOST_TITLE_WORDS = 12
_TITLE_CAPITALS = 0.75
# With no capitals to go by, a title is a few characters that hold no clause.
_LONGEST_UNSPACED_TITLE = 20
_UNSPACED_CLAUSE_END = re.compile("[。，；：]")


class Sentence(NamedTuple):
    offset: int
    text: str

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


def look_back(text: str, offset: int, reach: int) -> str:
    """The `reach` characters before an offset. A pattern that ends in `$` is slow on a whole paragraph."""
    return text[max(0, offset - reach) : offset]


def keep_last_sentence(text: str) -> str:
    """What follows the last full stop in the text."""
    _, _, last = text.rpartition(". ")
    return last


def is_finished(text: str) -> bool:
    """Whether it ends with a sentence's last mark, or a colon."""
    return text.rstrip("\"”’')]*）」").endswith((".", "!", "?", ":", "…", "。", "！", "？", "："))


def is_title(text: str) -> bool:
    """Whether it is short, and has capitals on nearly all its main words."""
    if is_unspaced(text):
        return len(text) <= _LONGEST_UNSPACED_TITLE and not _UNSPACED_CLAUSE_END.search(text)
    words = [word for word in _WORD.findall(text) if not _MINOR_WORD.fullmatch(word)]
    if not 0 < len(words) <= _MOST_TITLE_WORDS:
        return False
    return sum(word[0].isupper() for word in words) >= _TITLE_CAPITALS * len(words)


def opens_with_title(text: str) -> bool:
    """Whether it is a title up to its first bracket, as in "Zones of Control (see also 4.2)"."""
    before_bracket, _, _ = text.partition(" (")
    return is_title(before_bracket)


def split_sentences(text: str) -> Iterator[Sentence]:
    """The sentences with their offsets; always at least one. An abbreviation such as "vs." ends none."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(look_back(text, end.start(), reach=5)):
            yield Sentence(start, text[start : end.end()].removesuffix(" "))
            start = end.end()
    yield Sentence(start, text[start:])


def parse_count(text: str) -> int:
    """The value of a match of COUNT."""
    if text[0].isdigit():
        return int(text.replace(",", ""))
    return NUMERALS.get(text.casefold(), 0)
