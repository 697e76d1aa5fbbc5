"""`piece_types` in game.yaml."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from hexwright.model.base import Spec
from hexwright.model.values import ByName, Color, Many, Name, Whole, lower

# Stands in the JSON Schema where that of a trait is to be referred to.
TRAIT_PLACEHOLDER = "a trait"
NO = ("no", "false", "off", "none")
CORNERS = ("corners", "corner", "6 corners", "vertex", "vertices")
# A spreadsheet may save 6 as 6.0.
_COUNT = re.compile(r"(?P<digits>[0-9]{1,4})([.,]0{1,2})?")
# One for each degree. A player could not tell finer ones apart.
MOST_FACINGS = 360
# VASSAL works out the outline of every hex in range whenever the piece is drawn.
LONGEST_RANGE = 100
_SPAN = re.compile(r"(?P<least>[-+]?[0-9]{1,7}) ?(?:[-–]|\.\.|to) ?(?P<most>[-+]?[0-9]{1,7})")


def _refuse_span(value: Any) -> Any:
    """The value, unless it is one such as 0-3, which Pydantic would read as -3."""
    if isinstance(value, str) and (span := _SPAN.fullmatch(value)):
        raise ValueError(
            f"should be one number; write limits as {{min: {span['least']}, max: {span['most']}}}"
        )
    return value


NumberValue = Annotated[Whole, Field(ge=-1_000_000, le=1_000_000), BeforeValidator(_refuse_span)]


def parse_count(text: str, most: int) -> int | None:
    """The count in a text, which is 0 for "no". None if it holds anything else."""
    if lower(text) in NO:
        return 0
    count = _COUNT.fullmatch(text.strip())
    return int(count["digits"]) if count and int(count["digits"]) <= most else None


class _TraitSchema:
    """Gives the JSON Schema the fields of every trait. The resolver reads them, once it knows the base."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"$comment": TRAIT_PLACEHOLDER}


def _read_no_as_zero(value: Any) -> Any:
    return 0 if lower(value) in NO else value


def _read_facing(value: Any) -> Any:
    """The count of facings, or "corners"."""
    if lower(value) in CORNERS:
        return "corners"
    count = parse_count(value, MOST_FACINGS) if isinstance(value, str) else None
    if count is None:
        raise ValueError(f"should be a count up to {MOST_FACINGS}, such as 6, or else corners")
    return count


def _read_no_as_none(value: Any) -> Any:
    return None if lower(value) in NO else value


class ConditionSpec(Spec):
    """Something that a piece either is or is not, such as Disrupted."""

    image: Name | None = None
    """A picture to lay over the middle of the piece, in place of a drawn badge."""
    color: Color | None = None
    """The badge's colour."""
    text: Name | None = None
    """The badge's letters. By default they are the initials."""
    key: Name | None = None
    """The keystroke that sets and clears it."""


class NumberSpec(Spec):
    """A number that is kept on a piece, such as fatigue."""

    shorthand = "start"

    start: NumberValue | None = None
    """By default 0, or the nearest value within the limits."""
    min: NumberValue | None = None
    """By default 0."""
    max: NumberValue | None = None
    """By default 99."""


class CommandSpec(Spec):
    """Other words or another key for a command."""

    shorthand = "text"

    text: Name | None = None
    key: Name | None = None


class PieceTypeSpec(Spec):
    """How a kind of piece behaves. A unit names its type in the column `kind`."""

    shorthand = "like"

    like: Name | None = None
    """The type whose behaviours it has as well as its own. By default, counter."""
    back: Name | None = None
    """What its back is called, such as Fired. A piece that shows a named back has lost no step."""
    conditions: ByName[ConditionSpec] = {}
    """Things that it either is or is not, each shown by a badge."""
    numbers: ByName[NumberSpec] = {}
    """Numbers that are kept on it, each with its start."""
    facing: Annotated[int | Literal["corners"], BeforeValidator(_read_facing)] | None = None
    """How many ways it can face. 6 is each side of its hex, and `corners` each corner."""
    hidden: bool | None = None
    """Whether only its own side sees it, until it is revealed."""
    label: bool | None = None
    """Whether players can type a text on it."""
    range: Annotated[Whole, Field(ge=0, le=LONGEST_RANGE), BeforeValidator(_read_no_as_zero)] | None = None
    """How many hexes around it can be shaded."""
    layer: Name | None = None
    """The drawing layer that it lies in."""
    fixed: bool | None = None
    """Whether it stays put when a stack is moved."""
    takes_control: bool | None = None
    """With `no`, as for aircraft, it does not give its side the control of a hex."""
    places: Many[Name] = ()
    """Units that its menu can put on the map."""
    sends: Many[Name] = ()
    """Boxes that its menu can send it to."""
    eliminated_to: Name | None = None
    """The box that it goes to when it is eliminated."""
    commands: dict[Name, Annotated[CommandSpec | None, BeforeValidator(_read_no_as_none)]] = {}
    """By a command's usual menu text, its new text and key, or `no` to leave it out."""
    traits: Many[Annotated[Any, _TraitSchema()]] = ()
    """Any of VASSAL's own traits."""
