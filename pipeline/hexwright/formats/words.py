"""Words as people type them."""

import re

_WHOLE_NUMBER = re.compile(r"0*(?P<digits>[0-9]+)(?:[.,]0{1,2})?")

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
SHORT_MONTHS = tuple(month[:3] for month in MONTHS)

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# The pattern of a count, in digits or as a word up to twelve.
SMALL_NUMBER = rf"(?ai:[0-9]{{1,6}}|{'|'.join(_NUMBER_WORDS)})"


def parse_small_number(text: str) -> int:
    """The value of a text that matches SMALL_NUMBER."""
    return int(text) if text.isdigit() else _NUMBER_WORDS.index(text.lower()) + 1


def find_month(word: str) -> int | None:
    """The number, from 1, of the month that a word names in full or by at least its first three letters."""
    if len(word) < 3:
        return None
    for number, month in enumerate(MONTHS, 1):
        if month.lower().startswith(word.lower()):
            return number
    return None


def fold(name: str) -> str:
    """A name without its letter case and extra spaces, so that two spellings of it compare equal."""
    return " ".join(name.casefold().split())


def fold_value(text: str) -> str:
    """What is left of a value that a typist or a spreadsheet has respelt: 007 and 7.0 are both 7."""
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number["digits"]
    return fold(text)
