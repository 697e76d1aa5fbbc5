"""`dice`, `keys` and a scenario's `sides` in game.yaml."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hexwright.model.base import Spec
from hexwright.model.play import Dice
from hexwright.model.values import Many, Name, Whole, lower
from hexwright.vassal.shortcuts import parse_shortcut

# As in 2d6+1.
_ROLL = re.compile(r"(?P<number>[1-9]\d?)?d(?P<sides>[1-9]\d{0,2})(?P<plus>[-+]\d{1,3})?")
NO_KEY = "no"
# Their window is a row of pictures, and each die lists all its faces in the module.
_MOST_FACED_DICE, _MOST_FACES = 16, 100


def _check_roll(text: str) -> str:
    if not _ROLL.fullmatch(text):
        raise ValueError("should be dice such as d10, 2d6 or 1d10-1")
    return text


def parse_roll(text: str) -> Dice:
    """The dice of a roll that has been checked, named as it is written."""
    parts = _ROLL.fullmatch(text)
    assert parts is not None
    return Dice(text, int(parts["number"] or 1), int(parts["sides"]), int(parts["plus"] or 0))


def _read_keystroke(text: str) -> str:
    shortcut = parse_shortcut(text)
    if shortcut is None:
        raise ValueError("should be a keystroke such as Ctrl+J, Ctrl+Shift+2 or F5")
    return shortcut or NO_KEY


DiceNotation = Annotated[str, BeforeValidator(lower), AfterValidator(_check_roll)]
Keystroke = Annotated[Name, AfterValidator(_read_keystroke)]


class FaceSpec(Spec):
    """A face of a die."""

    shorthand = "text"

    text: Name | None = None
    """What the chat calls it. The name of a picture's file stands for that picture."""
    image: Name | None = None


class DiceSpec(Spec):
    """A button that rolls dice."""

    shorthand = "roll"

    roll: DiceNotation | None = None
    """Numbered dice, such as d10, 2d6 or 1d10-1."""
    faces: Annotated[tuple[FaceSpec, ...], Field(max_length=_MOST_FACES)] = ()
    """Instead of `roll`: the words or pictures on a die."""
    count: Annotated[Whole, Field(ge=1, le=_MOST_FACED_DICE)] | None = None
    """How many dice with faces are rolled. With `ask`, the most that can be."""
    name: Name | None = None
    ask: bool = False
    """Whether the player says how many to roll."""
    key: Keystroke | None = None

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if bool(self.roll) == bool(self.faces):
            raise ValueError("should have either a `roll`, such as 2d6, or `faces`")
        if self.roll and self.count:
            raise ValueError("should give their number in the `roll`, such as 3d6, and have no `count`")
        return self


class KeysSpec(Spec):
    """Other keystrokes for the toolbar, or `no` for none."""

    next: Keystroke | None = None
    """Goes on to the next phase or turn."""
    back: Keystroke | None = None
    charts: Keystroke | None = None
    odds: Keystroke | None = None
    """Works out the odds for the selected units."""
    roll: Keystroke | None = None
    """Rolls for the battle last worked on."""


class SeatSpec(Spec):
    """A side of a scenario."""

    shorthand = "nations"

    nations: Many[Name] = ()
    """For a side that the game does not have, the nations that it plays."""
