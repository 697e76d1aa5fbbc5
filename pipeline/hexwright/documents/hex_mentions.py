"""The hexes and turns that a text names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.wording import COUNT, look_back, parse_count
from hexwright.formats.words import ORDINALS

# 0909, C4321, W-1204, 12.23 or AA7.
_LABEL = r"(?:[A-Z]{1,2}-?[0-9]{1,5}|[0-9]{3,6}|[0-9]{1,2}\.[0-9]{2})(?![\w%]|[.,][0-9])"
_LABELS = re.compile(rf"(?<![\w.,/$#]){_LABEL}")
_AFTER_HEX = re.compile(rf"\b(?i:hex(?:es)?):? #?(?:{_LABEL}(?:,? (?:and|or|to|through|thru|&) |, |[-–/]))*$")
_AFTER_PREPOSITION = re.compile(rf"\b(?:in|at|on|to|from|of) (?:{_LABEL}(?:,? (?:and|or) |, ))*$")
_NAME = r"[^\W\d_a-z][\w'’-]+(?: (?:(?:el|al|de|la|le|am|an|on) )?[^\W\d_a-z][\w'’-]+){0,2}"
_GLOSSED_NAME = re.compile(rf"(?<![\w'’-])(?P<name>{_NAME}) [(\[](?:hex )?$")
_REACH = 80
# A time of day, as in "at 0600 hours" and "on the 0630 turn", has the shape of a label.
_TIME = re.compile(
    r"(?:(?:[01][0-9]|2[0-4])[0-5][0-9](?: to | and |[-–])?){1,2}"
    r" ?(?:hours|hrs?|[ap]\.?m|(?:game[- ])?turns?(?! [0-9]))\b",
    re.I,
)
_TURN = re.compile(
    rf"\b(?:(?i:turn) #?|GT ?)(?P<count>{COUNT})(?![\w%]|[.:/][0-9])"
    rf"|\b(?:(?P<nth>[0-9]{{1,3}})(?:st|nd|rd|th)|(?P<ordinal>{'|'.join(ORDINALS)})) (?i:(?:game[- ])?turn)\b"
)
# In "each turn 20 points are spent", the number is not the turn's.
_ANY_TURN = re.compile(r"\b(?:each|every|per|a|one|that|this|the|next|same|may|to) (?:game[- ])?$", re.I)


class HexMention(NamedTuple):
    label: str
    start: int
    is_called_hex: bool  # as in "hex 0909"
    follows_preposition: bool
    name: str | None  # the Benghazi of "Benghazi (B4827)"


class TurnMention(NamedTuple):
    turn: int
    start: int


def find_hex_mentions(text: str) -> Iterator[HexMention]:
    """All that has the shape of a hex's label. Only a map can tell whether it is one."""
    for match in _LABELS.finditer(text):
        before = look_back(text, match.start(), _REACH)
        is_called_hex = "ex" in before.lower() and bool(_AFTER_HEX.search(before))
        if not is_called_hex and _TIME.match(text, match.start()):
            continue
        glossed = _GLOSSED_NAME.search(before) if text[match.end() : match.end() + 1] in (")", "]") else None
        yield HexMention(
            match[0],
            match.start(),
            is_called_hex=is_called_hex,
            follows_preposition=bool(_AFTER_PREPOSITION.search(before)),
            name=glossed["name"] if glossed else None,
        )


def find_turn_mentions(text: str) -> Iterator[TurnMention]:
    for match in _TURN.finditer(text):
        if match["count"]:
            if not _ANY_TURN.search(look_back(text, match.start(), _REACH)):
                yield TurnMention(parse_count(match["count"]), match.start())
        elif match["nth"]:
            yield TurnMention(int(match["nth"]), match.start())
        else:
            yield TurnMention(ORDINALS.index(match["ordinal"]) + 1, match.start())


def find_label_shape(label: str) -> str:
    """What the labels of one map share: 9999 for 0304, and A9999 for C4321."""
    shape = re.sub("[A-Za-z]+", "A", re.sub("[0-9]", "9", label))
    # Where letters count the columns, the rows go on from 9 to 10.
    return "A9" if shape == "A99" else shape
