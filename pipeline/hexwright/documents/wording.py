"""What the look of English text says about it: openings, endings, titles, sentences and counts."""

import re
from collections.abc import Iterator

from hexwright.model.section_numbers import NUMBER, is_next

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMERALS = {word: value for value, word in enumerate(f"{_ONES} sixteen seventeen eighteen nineteen".split())}
NUMERALS |= {
    f"{ten}{'-' + unit if value else ''}": 10 * tens + value
    for tens, ten in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
    for value, unit in enumerate(_ONES.split()[:10])
}
NUMERAL = "|".join(sorted(NUMERALS, key=len, reverse=True))
COUNT = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})|[0-9]{{1,5}}|(?i:{NUMERAL}))"

# Headings of text that talks about rules, and so repeats their numbers.
COMMENTARY = re.compile(
    r"\b(?:errat(?:a|um)|addend(?:a|um)|corrections|clarifications?|faqs?|q ?(?:&|and) ?a|questions"
    r"|amendments)\b",
    re.I,
)
VERDICT = re.compile(r"(?:yes|no|nope|never|always|correct|only|neither|both)\b", re.I)
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
CONTENTS = re.compile(r"(?:table of )?contents:?|t a b l e o f c o n t e n t s", re.I)
SCOPE = re.compile(
    r"[(\[](?:applies|applicable)(?: only)? to:? ([^()\[\]]+)[)\]]|^Appl(?:ies|icable)"
    r"(?: only)? to: ?([^.]+)",
    re.I,
)

_OPENING = re.compile(
    rf"(?:[♦◆►*†] ?)?(?:(?:§|Rule|RULE|Section|SECTION|Case|Art\.|Article) ?)?"
    rf"(?:\[({NUMBER})\]|\(({NUMBER})\)|({NUMBER})(?![0-9]|\.[0-9]))(?:[.:]|\)(?= [A-Z]))?(?: ?[-–—]"
    r"(?![0-9]))? ?"
)
_CHAPTER = re.compile(
    r"(?:(?:Chapter|CHAPTER|Section|SECTION|§) ?)?([A-Z]?[0-9]{1,3})(?:[.:)]|(?: [-–—])? ) ?(?=[A-Z])"
)
_MEASURE = re.compile(r"(?:MPs?|VPs?|CM|MM|MB|x|X)\b|[\"”] ")
_AMOUNT = re.compile(r"[0-9]+\.(?:50?|25|75)")
_PREDICATE = re.compile(r"(?:is|are|and|or|to|of|in|through|above|below|applies|does|for|also)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”’)\]]* (?=[\"“(\[]?[A-Z])")
_ABBREVIATION = re.compile(r"(?:\b[A-Za-z]|\b(?:vs|cf|No|St|Mt|Gen|Vol|Ex|EX|Fig))\.$")
_SMALL = re.compile("a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|v|vs|with|per|via|de|von")


def opening(text: str, after: str | None = None) -> tuple[str, str] | None:
    """The section number that opens the text, and the rest. "4.2 inches" and "4.2). Then" open nothing.

    The rest may start in lower case only if the number comes straight `after` the given one."""
    match = _OPENING.match(text)
    if not match:
        return None
    number, rest = match[1] or match[2] or match[3], text[match.end() :]
    if not rest:
        return (number, rest) if text in (number, f"[{number}]", f"§{number}") else None
    # "1.5 MP" is an amount, and "4.2 MP Costs" a title.
    amount = _AMOUNT.fullmatch(number) and match[3] and not (after and is_next(after, number))
    measure = _MEASURE.match(rest) and (amount or not re.match(r"[MV]Ps? [A-Z][a-z]", rest))
    if measure or text.startswith(f"({number}).") or not (match[0][-1] == " " or rest[:2].isalpha()):
        return None
    first = rest.lstrip("♦◆►*† \"“'‘([")[:1]
    counted = re.match(r"[0-9]+(?:st|nd|rd|th|[-–][0-9]+)? [A-Z]", rest)
    expected = (
        after and first.isalnum() and not text[:2].isalpha() and not match[2] and is_next(after, number)
    )
    # A title may open with a sign, or with a name such as "d'Artois".
    label = re.match(r"[^\w\s]+ [A-Z][^:.]{1,40}:|[a-z]{1,3}['’ -][A-Z][^:.]{1,40}:", rest)
    titled = label and (match[1] or match[2])
    if not first or first.isupper() or counted or titled or (expected and not _PREDICATE.match(rest)):
        return number, rest
    return None


def chapter_opening(text: str) -> tuple[str, str] | None:
    """The same for a number with no dot inside it, which may as well be a count or a list item's."""
    match = _CHAPTER.match(text)
    return (match[1], text[match.end() :]) if match else None


def is_finished(text: str) -> bool:
    return text.rstrip("\"”’')]*").endswith((".", "!", "?", ":", "…"))


def is_title(text: str) -> bool:
    """Short, and with capitals on nearly all its main words."""
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", text) if not _SMALL.fullmatch(word)]
    return 0 < len(words) <= 12 and sum(word[0].isupper() for word in words) >= 0.75 * len(words)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(text[max(0, end.start() - 5) : end.start()]):
            yield start, text[start : end.end() - 1]
            start = end.end()
    yield start, text[start:]


def count_value(text: str) -> int:
    """The value of a match of COUNT."""
    return int(text.replace(",", "")) if text[0].isdigit() else NUMERALS.get(text.casefold(), 0)
