"""Where the words of a typed line stand."""

import re

from hexwright.documents.lines import LineLayout, PlacedWord

# As in print, a space is half the type's size, and a line a fifth more than that size.
_SIZE = 2
_LINE_STEP = 2.4
# Tabs are set anywhere, so each is taken to begin a column, far from the last.
_TAB_WIDTH = 1000
# Stars for bold type, and the lines of a box, are no words.
_WORD = re.compile(r"[^\s\u2500-\u257f]+")
_BOLD = re.compile(r"\*\*(\S[^*]*)\*\*")


def lay_out_typed(typed: str, number: int) -> LineLayout:
    """The layout of the line with this number, in characters."""
    words = []
    for tabs, part in enumerate(_BOLD.sub(r"  \1  ", typed).split("\t")):
        start = tabs * _TAB_WIDTH
        words += [
            PlacedWord(word[0], start + word.start(), start + word.end()) for word in _WORD.finditer(part)
        ]
    return LineLayout(words, number * _LINE_STEP, _SIZE)
