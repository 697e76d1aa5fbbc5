"""The `state` of a set-up's row: `reduced, Disrupted, Fatigue 2, facing NE`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from hexwright.board.bearings import COMPASS, find_nearest_bearing, measure_bearing, parse_compass
from hexwright.board.location import Location
from hexwright.board.places import PlaceError
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest, respell_whole_span
from hexwright.formats.words import fold
from hexwright.model.piece_types import PieceNumber
from hexwright.model.pieces import FRESH, PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.resolve.place_finder import PlaceFinder

# Fatigue 2; Fatigue: 2; Morale=-1
_NAME_AND_AMOUNT = re.compile(r"(?P<name>.+?) ?[:=]? ?(?P<amount>[-+−]?[0-9]{1,9})")
_FACING = re.compile(r"fac(?:ing|es)\b ?[:=]? ?(?:(?:towards?|to|hex) )*(?P<target>.*)")
_FACING_NUMBER = re.compile(r"[1-9][0-9]{0,2}")
_SEPARATOR = re.compile(r"([,;|])")
# A name may hold a comma, but hardly more parts than this.
_MOST_PARTS_OF_NAME = 4
_MOST_WORDS_OF_PART = 5
# Stands for the place of a row whose mistake has been reported.
UNREAD_PLACE = Location.off_map("")
# A longer list is no help in a one-line hint.
_MOST_FACINGS_LISTED = 12


@check("unknown-state", "error", Input.SETUP)
def unknown_state() -> None:
    """A set-up gives a unit a state that it does not have.

    `reduced` needs a unit with a reduced side or more than one step, a number of steps must be one that it
    has, and only a block or a hidden counter can be `revealed`. A condition, a number, a named back or a
    facing must be one that the unit's type has.

    Example:
        == units.csv
        id,nation,factors,reduced
      - guards,Arland,4-4,
      + guards,Arland,4-4,2-4
        == setup.csv
        unit,hex,state
        guards,0202,reduced
    """


class _ImpossibleState(Exception):
    """A part of a state is none that the unit can be in."""

    def __init__(self, hint: str, meant: str | None = None) -> None:
        self.hint = hint
        self.meant = meant


class StateReader:
    """Reads the states of one unit."""

    def __init__(self, unit: Unit, finder: PlaceFinder) -> None:
        self._unit = unit
        self._type = unit.piece_type
        self._finder = finder
        self._steps = _name_steps(unit)
        self._conditions = {fold(condition.name): condition.name for condition in self._type.conditions}
        self._numbers = {fold(number.name): number for number in self._type.numbers}

    def read(self, row: SetupRow, location: Location | None, findings: list[Finding]) -> PieceState:
        """The state that a row gives a piece in this location. Each wrong part is added to `findings`."""
        state = FRESH
        for part in self._split(row.state or ""):
            try:
                state = self._apply(state, part, location)
            except _ImpossibleState as impossible:
                # The part may be something that a mistake in its type has lost, which has been reported.
                if self._type.is_whole:
                    findings.append(self._describe(row, part, impossible))
        return state

    def _split(self, text: str) -> Iterator[str]:
        """The folded parts of a state. Factors and names may have a comma of their own."""
        if fold(text) in self._steps:
            yield fold(text)
            return
        # Parts and the marks between them alternate.
        pieces = _SEPARATOR.split(text)
        start = 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + 2 * _MOST_PARTS_OF_NAME - 1), start + 1, -2)
            end = next((end for end in ends if self._is_name("".join(pieces[start:end]))), start + 1)
            if part := fold("".join(pieces[start:end])):
                yield part
            start = end + 1

    def _is_name(self, text: str) -> bool:
        name = fold(text)
        is_back = name == fold(self._type.back or "")
        return is_back or name in self._conditions or self._find_amount(name) is not None

    def _apply(self, state: PieceState, part: str, location: Location | None) -> PieceState:
        """The state with one more part of it set. Raises _ImpossibleState."""
        if part in self._conditions:
            return self._add_condition(state, self._conditions[part])
        if part in ("revealed", "hidden") and self._type.is_concealed:
            return state._replace(is_revealed=part == "revealed")
        if part in self._steps:
            return state._replace(steps_lost=self._steps[part])
        if amount := self._find_amount(part):
            return self._set_number(state, *amount)
        if self._type.can_turn and (facing := _FACING.fullmatch(part)):
            return state._replace(facing=self._read_facing(facing["target"], location))
        if self._type.can_turn and parse_compass(part) is not None:
            return state._replace(facing=self._read_facing(part, location))
        badged = [one.name for one in self._type.conditions if one.text and fold(one.text) == part]
        if len(badged) == 1:
            return self._add_condition(state, *badged)
        raise self._suggest(part)

    def _add_condition(self, state: PieceState, condition: str) -> PieceState:
        held = {*state.conditions, condition}
        return state._replace(conditions=tuple(name for name in self._conditions.values() if name in held))

    def _find_amount(self, part: str) -> tuple[PieceNumber, int] | None:
        """The number that `Fatigue 2` names, and its value."""
        match = _NAME_AND_AMOUNT.fullmatch(part)
        if match is None or match["name"] not in self._numbers:
            return None
        return self._numbers[match["name"]], int(match["amount"].replace("−", "-"))

    def _set_number(self, state: PieceState, number: PieceNumber, value: int) -> PieceState:
        if not number.least <= value <= number.most:
            raise _ImpossibleState(f"{number.name} runs from {number.least} to {number.most}")
        return state.with_numbers(self._type, dict(state.numbers) | {number.name: value})

    def _read_facing(self, target: str, location: Location | None) -> int:
        """The index of the facing that a number, a compass direction or a hex gives."""
        if _FACING_NUMBER.fullmatch(target) and int(target) <= self._type.facings:
            return int(target) - 1
        bearing = parse_compass(target)
        if bearing is None:
            bearing = self._find_bearing(target, location)
        facing = find_nearest_bearing(bearing, self._type.bearings)
        if facing is None:
            raise _ImpossibleState(f"that lies halfway between two facings; {self._facing_hint}")
        return facing

    def _find_bearing(self, target: str, location: Location | None) -> float:
        """The bearing from the unit to another hex of its map."""
        if location == UNREAD_PLACE:
            return self._type.bearings[0]
        if location is None or not location.is_on_map:
            raise _ImpossibleState(f"it is in no hex from which to face another; {self._facing_hint}")
        others = []
        with suppress(PlaceError):
            others = list(self._finder.parser.locations(target, location.map))
        if len(others) != 1 or others == [location] or others[0].map != location.map:
            meant = nearest(target, self._type.directions) if target.isalpha() else None
            raise _ImpossibleState(f"did you mean 'facing {meant}'?" if meant else self._facing_hint)
        board = self._finder.boards[location.map]
        return measure_bearing(board.center(location.label), board.center(others[0].label))

    @cached_property
    def _facing_hint(self) -> str:
        count = self._type.facings
        directions = self._type.directions if count <= _MOST_FACINGS_LISTED else COMPASS[::2]
        return f"it can face 1 to {count}, {', '.join(directions)}, or another hex"

    def _suggest(self, part: str) -> _ImpossibleState:
        """What a part that is not known may have been meant as."""
        if parts := self._split_at_spaces(part.split()):
            return _ImpossibleState(f"put a comma between its parts: '{', '.join(parts)}'")
        words, patterns = ["full"], []
        if len(self._unit.faces) > 1 and not self._unit.has_named_back:
            words.append("reduced")
            patterns.append(f"1 to {len(self._unit.faces)} steps")
        own_words = [*filter(None, [self._type.back]), *self._conditions.values()]
        if self._type.is_concealed:
            patterns.append("revealed")
        meant = nearest(part, [*words, *own_words, *({"revealed"} & set(patterns))])
        if meant in own_words:
            return _ImpossibleState(f"did you mean '{meant}'?", meant)

        with_values = [number.name for number in self._type.numbers]
        if self._type.can_turn:
            with_values.append("facing")
        name, _, value = part.rpartition(" ")
        if name and (misspelt := nearest(name, with_values)) and fold(misspelt) != name:
            return _ImpossibleState(f"did you mean '{misspelt} {value}'?", f"{misspelt} {value}")
        choices = [*words, *patterns, *own_words, *(f"{name} and a number" for name in with_values)]
        return _ImpossibleState(f"it can be: {', '.join(choices)}", meant)

    def _split_at_spaces(self, words: list[str]) -> list[str]:
        """The states that some words give one after another, or none if they are not all states."""
        parts, start = [], 0
        while start < len(words):
            ends = range(min(len(words), start + _MOST_WORDS_OF_PART), start, -1)
            end = next((end for end in ends if self._is_state(" ".join(words[start:end]))), None)
            if end is None:
                return []
            parts.append(" ".join(words[start:end]))
            start = end
        return parts if len(parts) > 1 else []

    def _is_state(self, part: str) -> bool:
        if part in ("revealed", "hidden") and self._type.is_concealed:
            return True
        facing = _FACING.fullmatch(part)
        is_facing = self._type.can_turn and facing is not None and len(facing["target"].split()) == 1
        return is_facing or part in self._steps or self._is_name(part)

    def _describe(self, row: SetupRow, part: str, impossible: _ImpossibleState) -> Finding:
        at = row.at("state")
        return unknown_state(
            "{unit} cannot be '{state}'",
            at,
            hint=impossible.hint,
            fix=respell_whole_span(part, impossible.meant, at) if impossible.meant else None,
            related=[(self._unit.origin.at("id"), "the unit is defined here")],
            unit=self._unit.name,
            state=part,
        )


def list_state_words(units: Iterable[Unit]) -> frozenset[str]:
    """The folded names of the states that the units' types give them."""
    words: set[str] = set()
    for piece_type in {unit.piece_type for unit in units}:
        words.update(map(fold, piece_type.state_names))
        if piece_type.can_turn:
            words.add("facing")
    return frozenset(words)


def names_state(part: str, words: frozenset[str]) -> bool:
    """Whether a text is one of these folded words, with or without a value after it."""
    part = fold(part)
    amount = _NAME_AND_AMOUNT.fullmatch(part)
    if part in words or (amount and amount["name"] in words):
        return True
    return "facing" in words and _FACING.fullmatch(part) is not None


def _name_steps(unit: Unit) -> dict[str, int]:
    """Which face a unit shows, for each word that a `state` may use: "2 steps", "2-4", "reduced".

    Where two are spelt alike, factors win over a count, and a stronger face over a weaker.
    """
    count = len(unit.faces)
    steps_lost: dict[str, int] = {}
    if unit.piece_type.back:
        steps_lost[fold(unit.piece_type.back)] = count - 1
    for lost in range(unit.full_steps):
        left = unit.full_steps - lost
        steps_lost |= dict.fromkeys((f"{left}", f"{left}.0", f"{left} step", f"{left} steps"), lost)
    for lost, face in reversed(list(enumerate(unit.faces))):
        if face.factors:
            steps_lost[fold(face.factors)] = lost
    steps_lost |= dict.fromkeys(("full", "front"), 0)
    if count > 1:
        steps_lost |= dict.fromkeys(("reduced", "flipped", "back"), 1)
    return steps_lost
