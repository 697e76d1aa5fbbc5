"""Words as people type them."""

import re
import unicodedata

_WHOLE_NUMBER = re.compile(r"0*(?P<digits>[0-9]+)(?:[.,]0{1,2})?")
# Control characters, and what no file of text can hold.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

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

ONE_TO_NINE = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBER_WORDS = (*ONE_TO_NINE, "ten", "eleven", "twelve")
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


def fold_file_name(name: str) -> str:
    """A name without what systems differ in: Windows ignores letter case, and macOS decomposes accents."""
    return unicodedata.normalize("NFC", name).casefold()


def fold_value(text: str) -> str:
    """What is left of a value that a typist or a spreadsheet has respelt: 007 and 7.0 are both 7."""
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number["digits"]
    return fold(text)
