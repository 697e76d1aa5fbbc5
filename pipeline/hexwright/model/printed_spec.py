"""The keys of game.yaml for what is printed on a map: boxes, tracks and the turn record."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from hexwright.limits import CORNERS, PRINTED_CELLS
from hexwright.model.base import Spec
from hexwright.model.values import Many, Name, Pixel, Whole

Spot = tuple[Pixel, Pixel]
Length = Annotated[float, Field(gt=0, le=1_000_000)]

# What `reinforcements` says for pieces that wait on the cell of their turn.
TURN_RECORD = "turn record"
# The key under which a lone value of `reinforcements` is kept.
EVERYONE = "*"


def _key_by_owner(value: Any) -> Any:
    return value if isinstance(value, dict) else {EVERYONE: value}


_TEXT = {"type": "string"}
WaitingPlaces = Annotated[
    dict[Name, Name],
    BeforeValidator(_key_by_owner),
    WithJsonSchema({"anyOf": [_TEXT, {"type": "object", "additionalProperties": _TEXT}]}),
]


class BoxSpec(Spec):
    """A holding box, or a place off the map. With a `rect` or a `polygon` it is printed on a map."""

    nation: Name | None = None
    map: Name | None = None
    """The map that it is printed on. Leave it out if there is only one."""
    rect: tuple[Pixel, Pixel, Length, Length] | None = None
    """Its left, top, width and height, in pixels of the map's image."""
    polygon: Annotated[tuple[Spot, ...], Field(min_length=3, max_length=CORNERS.most)] | None = None
    """Its corners, in pixels of the map's image."""


class PrintedSpec(Spec):
    """Numbered cells that are printed on a map. Positions are the centres of cells, in pixels."""

    map: Name | None = None
    """Leave it out if there is only one."""
    first: Spot | None = None
    last: Spot | None = None
    via: dict[Whole, Spot] = {}
    """The cells at which it bends, by their numbers."""
    per_row: Annotated[Whole, Field(ge=2)] | None = None
    """How many cells are in a row, if it runs in rows."""
    snake: bool = False
    """Whether every other row runs backwards."""
    cells: Annotated[tuple[Spot, ...], Field(max_length=PRINTED_CELLS.most)] = ()
    """Every cell in order, in place of `first` and `last`."""
    size: tuple[Length, Length] | None = None
    """The width and height of a cell. By default it is a square that reaches the next cell."""
    marker: Many[Name] = ()
    """An image, or one of the units. With `digits`, one for each marker from ×1 up."""


class PrintedTrackSpec(PrintedSpec):
    """Where a track is printed."""

    shorthand = "like"

    like: Name | None = None
    """Another track, whose cells this one shares."""
    name: Name | None = None
    """What the cells are called before their numbers, if not as the track is."""
    digits: Annotated[Whole, Field(ge=1, le=4)] = 1
    """2 for a ×1 and a ×10 marker on cells from 0 to 9, and 3 for a ×100 marker too."""
