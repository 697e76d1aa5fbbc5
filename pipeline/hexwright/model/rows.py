"""The rows of each kind of table. A field is a column."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hexwright.model.base import Located
from hexwright.model.values import SHORT_MONTH, Color, Cost, Name, Number, Prose, Whole, lower

_DATE = re.compile(
    r"\d\d?[-/.]\d\d?[-/.]0\d|[34]\d{4}|\d\d?:\d\d:00( [ap]m)?"
    r"|(19|20)\d\d[-/.]\d\d?[-/.]\d\d?([ T]\d\d:.*)?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d( \d\d?:.*)?"
    r"|\d\d?[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mai|okt|dez)[a-z]*([-. ]+\d+)?"
    rf"|\d\d[-. ]+({SHORT_MONTH})\.?([-. ]+\d+)?|({SHORT_MONTH})[-. ]+\d+",
    re.IGNORECASE,
)
_COUNTS = "qty|quantity|copies"


def _not_a_date(text: str) -> str:
    if _DATE.fullmatch(text):
        raise ValueError(
            "looks like factors that a spreadsheet has turned into a date; "
            "format the column as text and type them again"
        )
    return text


def _barred(value: Any) -> Any:
    return [part.strip() for part in value.split("|")] if isinstance(value, str) else value


def _count(value: Any) -> Any:
    return None if lower(value) in ("unlimited", "∞") else value


Factors = Annotated[Name, AfterValidator(_not_a_date)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_barred)]
Count = Annotated[Whole, Field(ge=1, le=10_000)]
PieceId = Annotated[Whole, Field(ge=1, lt=2_000_000_000)]


class Row(Located):
    # Other headings that mean a column.
    synonyms: ClassVar[dict[str, str]] = {"colour": "color", "alias": "aliases"}
    # For a column whose lack would go unnoticed, headings that may well mean it.
    akin: ClassVar[dict[str, str]] = {}

    properties: dict[Name, Prose] = Field(default_factory=dict)
    """The cells of the columns that Hexwright does not know."""


class TerrainRow(Row):
    """Its cells are validated as the keys of a terrain in game.yaml are."""

    synonyms: ClassVar[dict[str, str]] = {"colour": "color", "terrain": "name"}

    name: Name
    move: Name | None = None
    passable: Name | None = None
    water: Name | None = None
    style: Name | None = None
    color: Name | None = None


class HexRow(Row):
    synonyms: ClassVar[dict[str, str]] = {"places": "place"}
    akin: ClassVar[dict[str, str]] = {"terrain": "(terrain|hex)_?(type|name)|type"}

    hex: Name
    terrain: Name | None = None
    nation: Name | None = None
    place: Names = ()


class HexsideRow(Row):
    from_: Name = Field(alias="from")
    to: Name
    feature: Name
    name: Name | None = None


class LinkRow(Row):
    from_: Name = Field(alias="from")
    to: Name
    feature: Name | None = None
    move: Cost = None


class PlaceRow(Row):
    name: Name
    hex: Name | None = None
    """Empty for a place off the map."""
    rank: Annotated[Literal["capital", "city", "town"], BeforeValidator(lower)] = "town"
    nation: Name | None = None
    aliases: Names = ()


class CaptionRow(Row):
    text: Name
    hex: Name
    style: Annotated[Literal["nation", "land", "water"], BeforeValidator(lower)] = "land"
    size: Annotated[Number, Field(gt=0, le=10)] | None = None
    """The height of the letters, in hexes."""
    angle: Number | None = None
    """Degrees clockwise."""


class UnitRow(Row):
    akin: ClassVar[dict[str, str]] = {"nation": "nationality", "count": _COUNTS}

    id: Name
    name: Name | None = None
    nation: Name | None = None
    kind: Annotated[Literal["counter", "block", "marker"], BeforeValidator(lower)] = "counter"
    type: Name | None = None
    size: Name | None = None
    class_: Name | None = Field(default=None, alias="class")
    """The class for movement costs, where it is not the type."""
    factors: Factors | None = None
    reduced: Factors | None = None
    steps: Annotated[tuple[Factors, ...], BeforeValidator(_barred), Field(max_length=20)] = ()
    """A number of steps, or what each shows: 6-4|4-3|2-1."""
    image: Names = ()
    """One picture, or one for each step."""
    reduced_image: Name | None = None
    color: Color | None = None
    count: Annotated[Count | None, BeforeValidator(_count)] = 1
    """None is unlimited."""
    aliases: Names = ()
    gpid: PieceId | None = None
    piece: Name | None = None
    """Which piece of the base module it is."""
    prototypes: Names = ()
    """The base module's prototypes for a new piece."""


class CardRow(Row):
    id: Name
    name: Name | None = None
    text: Prose | None = None
    image: Name | None = None
    count: Count = 1
    gpid: PieceId | None = None


class SetupRow(Row):
    synonyms: ClassVar[dict[str, str]] = {"location": "hex", "place": "hex", "box": "hex", "id": "unit"}
    akin: ClassVar[dict[str, str]] = {
        "turn": "(game|entry|arrival|reinforcement)_?turn|turn_(no|nr|number)|gt|arrival|arrives|enters",
        "state": "flipped|(is|starts?)_reduced|reduced",
        "count": _COUNTS,
    }

    unit: Name
    hex: Name | None = None
    """A hex, a range, a place, a box or a region."""
    region: Name | None = None
    x: Annotated[Number, Field(ge=-1_000_000, le=1_000_000)] | None = None
    y: Annotated[Number, Field(ge=-1_000_000, le=1_000_000)] | None = None
    map: Name | None = None
    turn: Name | None = None
    state: Name | None = None
    count: Count = 1
    ref: Name | None = None
    """Which piece of the base module's set-up it was imported from."""
