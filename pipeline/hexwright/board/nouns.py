"""What messages call a location: a hex or a space."""

import re
from collections.abc import Iterable

from hexwright.board.board import Board

# Not the name of a fact, as in {hex}, nor of a key, as in `hexes`.
_WORD_HEX = re.compile(r"(?<![{`])\bhex(?P<plural>es)?\b")


def name_kind_of_place(boards: Iterable[Board], is_label: bool) -> str:
    """What an unknown place would have been on these boards: "hex", "space or place"."""
    nouns = sorted({board.noun for board in boards if any(board)}) or ["hex"]
    if is_label:
        return " or ".join(nouns)
    return f"{', '.join(nouns)} or place"


def name_location(boards: Iterable[Board]) -> str:
    """What messages call a location on these boards: "space" if they have only those, or else "hex"."""
    return "space" if {board.noun for board in boards if any(board)} == {"space"} else "hex"


def adapt_wording(wording: str, boards: Iterable[Board]) -> str:
    """Our own words about hexes, made to speak of spaces if the boards have only those."""
    noun = name_location(boards)
    if noun == "hex":
        return wording
    return _WORD_HEX.sub(lambda word: f"{noun}s" if word["plural"] else noun, wording)
