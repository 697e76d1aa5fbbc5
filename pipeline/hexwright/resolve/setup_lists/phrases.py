"""The set phrases of printed lists: turns, headings, counts and states. None of this knows the game."""

import re
from typing import NamedTuple

from hexwright.formats.dates import parse_moment
from hexwright.formats.words import ORDINALS, SMALL_NUMBER, parse_small_number
from hexwright.resolve.setup_lists.brackets import cut_at, join_parts, split_last_brackets

# No heading is longer, and the patterns below are slow on pages of text.
LONGEST_HEADING = 200

_ARRIVALS = r"(?:reinforcements?|arrivals?)(?: schedule)?"
_AT_START = r"at[- ]start(?: forces| units)?|start|(?:initial )?(?:set[- ]?up|deployment|placement)"
_GAME_TURN = r"(?:game[- ]?)?turn"
_TURN_WORD = rf"(?:{_GAME_TURN}|gt)"

_ARRIVALS_BEFORE = rf"(?:{_ARRIVALS}[ ,]+(?:on |for )?)?"
_ARRIVALS_AFTER = rf"(?: {_ARRIVALS})?"
_NUMBER_AND_GLOSS = rf" ?(?P<number>{SMALL_NUMBER})\b(?: ?\(.*\))?"
_ORDINAL = rf"(?P<number>[0-9]{{1,4}})(?:st|nd|rd|th)|(?P<word>{'|'.join(ORDINALS)})"
# Reinforcements on Turn 2 (July 1941); Turn Spring
_TURN = re.compile(
    rf"{_ARRIVALS_BEFORE}{_TURN_WORD}(?:{_NUMBER_AND_GLOSS}| (?P<name>.+?)){_ARRIVALS_AFTER}", re.IGNORECASE
)
# 2nd turn; Third Game-Turn arrivals
_NTH_TURN = re.compile(rf"(?:{_ORDINAL}) {_GAME_TURN}{_ARRIVALS_AFTER}", re.IGNORECASE | re.ASCII)
# Turn 2, 0101
_TURN_AND_MORE = re.compile(
    rf"(?P<turn>{_TURN_WORD} ?{SMALL_NUMBER})\b[-–—, ]*(?P<more>.+)", re.IGNORECASE | re.ASCII
)
_ENTER_AT = re.compile(r"^(?:(?:enter|arrive)s? )?(?:at|in|on) ", re.IGNORECASE)
_POINTED_TO = re.compile(r"\b(?:at|on|to|via|near|hex(?:es)?) (?P<word>[\w.]*\w)", re.IGNORECASE)
_YEAR = re.compile(r"\b[0-9]{4}\b")
_MONTH_OR_TWO_MARKS = re.compile(r"[^\W\d]{3}|(?P<mark>[-/.]).+(?P=mark)")
# German reinforcements; Initial set-up
_STAGE = re.compile(rf"(?:(?P<owner>.+?) )??(?:(?P<arrivals>{_ARRIVALS})|{_AT_START})", re.IGNORECASE)

_COUNT = rf"(?P<count>{SMALL_NUMBER})"
_TIMES = r"[x×*] |×|x(?=[0-9(])"
_COUNTED_FORMS = (
    re.compile(rf"{_COUNT} ?(?:{_TIMES})\s*(?P<item>.+)", re.IGNORECASE),  # 3 x Militia
    re.compile(rf"{_COUNT} (?P<item>\(?[0-9]+\)?[-–].+)"),  # three 2-6 Inf
    re.compile(r"(?P<item>.+) \(?[x×] ?(?P<count>[0-9]{1,6})\)?", re.IGNORECASE),  # Militia (x3)
)
_STATE = re.compile(r"reduced|flipped|full|hidden|revealed|[0-9]{1,2} steps?", re.IGNORECASE)


class TurnAndMore(NamedTuple):
    turn: str
    more: str  # a place, or only a help to the reader


class StageHeading(NamedTuple):
    """A heading that says whether units are there at the start, or come later."""

    owner: str | None
    is_later: bool


class UnitAndPlace(NamedTuple):
    unit: str
    place: str


class CountedItem(NamedTuple):
    number: int
    text: str


def parse_turn(label: str) -> str | None:
    """The number, the name or the date of the turn that a heading gives. None if it gives no turn."""
    if match := _TURN.fullmatch(label[:LONGEST_HEADING]):
        return match["name"] or str(parse_small_number(match["number"]))
    if match := _NTH_TURN.fullmatch(label[:LONGEST_HEADING]):
        return match["number"] or str(ORDINALS.index(match["word"].lower()) + 1)
    return label if _is_date(label) else None


def _is_date(label: str) -> bool:
    """Whether it is a date that cannot be a hex or a range: a year, with a month's name or two separators."""
    if not _YEAR.search(label) or not _MONTH_OR_TWO_MARKS.search(label):
        return False
    try:
        parse_moment(label)
    except ValueError:
        return False
    return True


def split_after_turn(label: str) -> TurnAndMore | None:
    """`Turn 2` and `0101`, from `Turn 2, 0101` or `Turn 2 (enter at 0101)`."""
    match = _TURN_AND_MORE.fullmatch(label[:LONGEST_HEADING])
    if match is None:
        return None
    more = match["more"]
    brackets = split_last_brackets(more)
    if brackets and not brackets.before:
        more = brackets.inside
    return TurnAndMore(match["turn"], _ENTER_AT.sub("", more))


def list_words_pointed_to(text: str) -> list[str]:
    """The words that follow one such as `at` or `via`."""
    return [match["word"] for match in _POINTED_TO.finditer(text)]


def parse_stage(label: str) -> StageHeading | None:
    """What a heading such as `German reinforcements` or `At start` says."""
    match = _STAGE.fullmatch(label[:LONGEST_HEADING])
    if match is None:
        return None
    return StageHeading(match["owner"], is_later=bool(match["arrivals"]))


def split_unit_and_place(item: str) -> UnitAndPlace | None:
    """The two parts of `1st Army at 0101` or `1st Army (0101)`. The second may yet prove to be no place."""
    *before, last = cut_at(" at | in ", item.removesuffix("."))
    if before:
        return UnitAndPlace(join_parts(before), last.text)
    if brackets := split_last_brackets(last.text):
        return UnitAndPlace(brackets.before, brackets.inside)
    return None


def split_count(item: str) -> CountedItem | None:
    """How many of what an item asks for, if it has a count."""
    for form in _COUNTED_FORMS:
        if match := form.fullmatch(item):
            return CountedItem(parse_small_number(match["count"]), match["item"])
    return None


def is_state(text: str) -> bool:
    """Whether it is words such as `reduced` or `hidden, 2 steps`."""
    return all(_STATE.fullmatch(part.strip()) for part in text.split(","))
