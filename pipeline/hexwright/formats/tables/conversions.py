"""What a spreadsheet makes of text that it takes for a date, a time or a number.

The patterns differ in how sure they must be: 38448 may well be a unit's id, but as factors it is a date.
"""

import re
from collections.abc import Sequence

from hexwright.formats.words import SHORT_MONTHS

_ENGLISH = "|".join(SHORT_MONTHS)
_GERMAN = "mrz|mai|okt|dez"
# As spreadsheets shorten them in the other languages of western Europe.
_OTHER = (
    "mär|janv|févr|mars|avr|juin|juil|août|sept|déc|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out"
    "|mrt|mei|maj|des"
)
_MONTH = f"(?:{_ENGLISH}|{_GERMAN}|{_OTHER})"

_CONVERTED_NAME = re.compile(
    rf"""^(?:
        \d\d?-{_MONTH}\.?(?:-\d\d)?         # 07-Jan
      | {_MONTH}-\d\d                       # Jan-07
      | \d\d\.[ ]{_MONTH}                   # 07. Jan
      | \d[.,]\d\dE\+\d\d                   # 1.00E+05
      | \d\d?[/.]\d\d?[/.]20\d\d            # 1/7/2024
      | 20\d\d-\d\d-\d\d(?:[ ]00:00:00)?    # 2024-01-07
      | \d\d?:\d\d:00(?:[ ][AP]M)?          # 03:01:00
    )$""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_CONVERTED_FACTORS = re.compile(
    rf"""
        \d\d?[-/.]\d\d?[-/.]0\d                                     # 04.06.05
      | [34]\d{{4}}                                                 # 38448, in days since 1900
      | \d\d?:\d\d:00(?:[ ][ap]m)?                                  # 03:01:00
      | (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:[ T]\d\d:.*)?           # 2005-04-06
      | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d(?:[ ]\d\d?:.*)?           # 4/6/2005
      | \d\d?[-. ]+(?:{_ENGLISH}|{_GERMAN})[a-z]*(?:[-. ]+\d+)?     # 6-Apr, 6 April 2005
      | \d\d[-. ]+{_MONTH}\.?(?:[-. ]+\d+)?                         # 06-févr.
      | {_MONTH}[-. ]+\d+                                           # dic-05
    """,
    re.VERBOSE | re.IGNORECASE,
)

_TYPED_MONTH = f"(?:{_ENGLISH}|mai|okt|dez)[a-z]{{0,6}}"
_CONVERTIBLE = re.compile(
    rf"""
        \d+(?:[-/.:,]\d+)+                      # 4-6-5, 3:1, 37.20
      | [\d.]+(?:e[-+]?\d+|%|[ ]?[ap]m?)        # 1E5, 50%, 3 A
      | \d{{12,}}                               # shown with an exponent
      | \d+[ ]\d+/\d+                           # 1 1/2
      | \(\d+\)                                 # a negative number, to an accountant
      | [$£€]\d+
      | \d+[-/. ]*{_TYPED_MONTH}[-/. \d]*       # 1 Mar
      | {_TYPED_MONTH}[-/. ]*\d[-/. \d]*        # Mar 1
    """,
    re.VERBOSE | re.IGNORECASE,
)


def find_converted_names(cells: Sequence[str]) -> list[int]:
    """The indexes of the ids or names that look like dates or numbers made by a spreadsheet, as 07-Jan."""
    # One search of the whole column is much faster than one of each cell.
    if not _CONVERTED_NAME.search("\n".join(cells)):
        return []
    return [i for i, cell in enumerate(cells) if _CONVERTED_NAME.fullmatch(cell)]


def are_converted_factors(text: str) -> bool:
    """Whether a unit's factors, such as 4-6-5, have become a date or a time."""
    return bool(_CONVERTED_FACTORS.fullmatch(text))


def would_be_converted(text: str) -> bool:
    """Whether a spreadsheet would turn text into a date, a time or another number, with no way back."""
    return bool(_CONVERTIBLE.fullmatch(text))
