"""What a sentence says of where a unit sets up, or when it arrives."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hexwright.board.location import Location
from hexwright.documents.hex_mentions import find_hex_mentions, find_turn_mentions
from hexwright.documents.name_finder import NameFinder
from hexwright.documents.wording import COMMENTARY
from hexwright.model.document import Block, Document
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement, Scenario

PLACING_VERB = re.compile(
    r"\b(?:sets?[- ]?up|start(?:s|ing)?|begins?|deploy(?:s|ed)?|placed|place(?= the)"
    r"|arriv(?:es?|al)|enters?|entry|appears?|comes? in)\b",
    re.I,
)
# With these, a sentence gives a choice, a condition or a limit, and no one hex or turn.
_HEDGE = re.compile(
    r"\b(?:may|can|could|if|unless|when|whenever|within|adjacent|next to|near|or|before|after|until|except"
    r"|north|south|east|west|withdraw\w*|remov\w+|by turn)\b(?! [A-Z])|\?"
)
# With these, a sentence or a heading tells of some games only, or of what no longer holds.
_PROVISO = re.compile(
    r"\b(?:if|unless|when(?:ever)?|until|except|provided|suppos\w+|assum\w+|otherwise"
    r"|option(?:al|ally|s)?|variants?|alternat\w+|house rules?"
    r"|previously|formerly|originally|historically|used to)\b"
    r"|\bin the (?:first|1st|old|earlier|previous|original) (?:edition|printing|version)\b",
    re.I,
)
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')
_CLAUSE_START = re.compile(r"[,;()] ?| but | and ")
_DENIAL = re.compile(r"\b(?:not|never|no longer|instead of|rather than)\b|n[’']t\b|\bfrom (?:hex )?$", re.I)
_BEFORE_PLACE = re.compile(r"\b(?:in|at|on|to|from|not|of|than|but) (?:the )?$", re.I)
# A unit follows its verb in "Place the Wagon" and in "the set-up hex of the Wagon".
_BEFORE_OBJECT = re.compile(
    r"(?:^|[).:–—-] )(?:place|set up|deploy) (?:the )?$|\b(?:hex|turn) (?:of|for) (?:the )?$", re.I
)
# "Supply for the Wagon starts on turn 3" is not about the Wagon's start.
_BEFORE_OWNER = re.compile(r"\b(?:of|for|to|from|with|by|against|on) (?:the )?$", re.I)
_BLANK = "_"
# All that may stand between a unit's name and its hex or turn.
_PLACING_WORDS = re.compile(
    rf"{PLACING_VERB.pattern}|\([^()]*\)|['’]s\b|n['’]t\b"
    r"|\b(?:the|a|an|and|both|all|should|must|shall|will|is|are|be|been|do|does|not|no longer|now"
    r"|actually|instead|also|at|in|on|to|from|as|during|hex|turn|game|play|map"
    r"|units?|counters?|reinforcements?|scenario|changed|corrected)\b",
    re.I,
)
_BETWEEN_UNITS = re.compile(r"(?: \([^()]*\))?(?:,| and|, and| &) (?:the )?", re.I)
_TURN_AFTER_VERB = re.compile(r"\bturn (?:of [\w ]+ )?(?:should be|is(?: now)?) ([0-9]{1,2})\b")
_TURN_AFTER_DENIAL = re.compile(r"\b(?:not|instead of|rather than) ([0-9]{1,2})\b")


class UnitStatement(NamedTuple):
    unit: Unit
    column: Literal["hex", "turn"]
    new: str  # a label, a place's name or a turn's number
    old: str | None  # what the sentence says is wrong


class _StatedValue(NamedTuple):
    text: str
    start: int


class StatementReader:
    """Reads sentences with a game's names for its units and places."""

    def __init__(self, game: Game) -> None:
        self._game = game
        units = [unit for unit in game.units.values() if unit.version_of is None]
        self.units = NameFinder((name, unit) for unit in units for name in (unit.name, *unit.aliases))
        self._places = NameFinder((name, name) for name in game.location_parser.place_names)

    def read(self, sentence: str) -> Iterator[UnitStatement]:
        """The hex and the turn that a sentence gives to its units, where it leaves no doubt of them."""
        verb = PLACING_VERB.search(sentence)
        if verb is None or _HEDGE.search(sentence) or has_condition(sentence):
            return
        units, rest = self._find_subjects(sentence, verb.start())
        if not units:
            return
        hexes, turns = list(self._find_hexes(rest)), list(_find_turns(rest))
        first = min((value.start for value in (*hexes, *turns)), default=0)
        if not _says_only_placing(rest[rest.index(_BLANK) : first]):
            return
        for statement in (_settle("hex", rest, hexes), _settle("turn", rest, turns)):
            if statement:
                yield from (UnitStatement(unit, *statement) for unit in units)

    def _find_subjects(self, sentence: str, verb_start: int) -> tuple[list[Unit], str]:
        """The units that the sentence is about, and the sentence with their names blanked out."""
        subjects: list[Unit] = []
        rest, end = sentence, None
        for span, units in self.units.find(sentence):
            if end is None:
                before = sentence[: span.start]
                is_first = span.start <= verb_start and not _BEFORE_OWNER.search(before)
                is_subject = is_first or _BEFORE_OBJECT.search(before)
            else:
                is_subject = _BETWEEN_UNITS.fullmatch(sentence, end, span.start)
            if len(units) > 1 or not is_subject:
                return [], sentence
            subjects += units
            end = span.end
            rest = rest[: span.start] + _BLANK * (span.end - span.start) + rest[span.end :]
        return subjects, rest

    def _find_hexes(self, sentence: str) -> Iterator[_StatedValue]:
        glossed = set()
        for mention in find_hex_mentions(sentence):
            if self._game.location_parser.exact(mention.label) or mention.is_called_hex:
                glossed.add(mention.name)
                yield _StatedValue(
                    mention.label, mention.start - len(f"{mention.name} (" if mention.name else "")
                )
        for span, (name, *_) in self._places.find(sentence):
            if (
                _BEFORE_PLACE.search(sentence[: span.start])
                and sentence[span.start : span.end] not in glossed
            ):
                yield _StatedValue(name, span.start)

    def has_value(self, scenario: Scenario, placement: Placement, column: str, value: str) -> bool:
        """Whether a piece is in this hex or place, or arrives on this turn."""
        if column == "turn":
            return (placement.turn or scenario.start) == int(value)
        locations = self.locate(value)
        return placement.location in locations or bool(
            placement.area and placement.area.locations & locations
        )

    def locate(self, text: str) -> set[Location]:
        """All that a label or a place's name may mean."""
        parser = self._game.location_parser
        return {each for reading in parser.readings(text) for each in parser.widen(text, reading)}


def has_condition(text: str) -> bool:
    """Whether words outside its quotations, such as "if both agree", keep it to some games."""
    return bool(_PROVISO.search(_QUOTATION.sub("", text)))


def stands_under_condition(document: Document, block: Block) -> bool:
    """Whether a heading above it is one such as "Optional rules"."""
    titles = [document.sections[index].title for index in document.lineage(block.section)]
    # "Errata and Variants" heads both.
    return any(has_condition(title) and not COMMENTARY.search(title) for title in titles)


def _says_only_placing(words: str) -> bool:
    """Whether they say that a unit is put on the map, and not that it "begins to starve" or "enters hex"."""
    if re.search(r"\benters? (?:hex )?$", words):
        return False
    return not any(map(str.isalnum, _PLACING_WORDS.sub("", words)))


def _find_turns(sentence: str) -> Iterator[_StatedValue]:
    turns = [_StatedValue(str(mention.turn), mention.start) for mention in find_turn_mentions(sentence)]
    turns += [_StatedValue(match[1], match.start(1)) for match in _TURN_AFTER_VERB.finditer(sentence)]
    yield from turns
    if turns and (denied := _TURN_AFTER_DENIAL.search(sentence, turns[0].start)):
        yield _StatedValue(denied[1], denied.start(1))


def _settle(
    column: Literal["hex", "turn"], sentence: str, values: list[_StatedValue]
) -> tuple[Literal["hex", "turn"], str, str | None] | None:
    """The column with its right value and its wrong one, if the sentence affirms exactly one."""
    affirmed, denied = [], []
    for value in values:
        *_, clause = _CLAUSE_START.split(sentence[: value.start])
        if _DENIAL.search(clause):
            denied.append(value.text)
        else:
            affirmed.append(value.text)
    if len(affirmed) != 1 or len(denied) > 1:
        return None
    return column, affirmed[0], denied[0] if denied else None
