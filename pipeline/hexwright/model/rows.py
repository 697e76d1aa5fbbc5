"""The rows of each kind of table. A field is a column."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hexwright.formats.tables.conversions import are_converted_factors
from hexwright.model.base import Located
from hexwright.model.outlines import PolygonCell, RectCell
from hexwright.model.values import Color, Cost, Name, Number, Prose, Whole, lower

_WORDS_FOR_COUNT = "qty|quantity|copies"


def _refuse_date(text: str) -> str:
    if are_converted_factors(text):
        raise ValueError(
            "looks like factors that a spreadsheet has turned into a date; "
            "format the column as text and type them again"
        )
    return text


def _split_at_bars(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [part.strip() for part in value.split("|")]


def _read_unlimited(value: Any) -> Any:
    return None if lower(value) in ("unlimited", "∞") else value


Factors = Annotated[Name, AfterValidator(_refuse_date)]
NameList = Annotated[tuple[Name, ...], BeforeValidator(_split_at_bars)]
Copies = Annotated[Whole, Field(ge=1, le=10_000)]
Coordinate = Annotated[Number, Field(ge=-1_000_000, le=1_000_000)]
# All that VASSAL can hold, since modules park their helper pieces far off the map.
PieceCoordinate = Annotated[Number, Field(ge=-(2**31), lt=2**31)]
PieceId = Annotated[Whole, Field(ge=1, lt=2_000_000_000)]


class Row(Located):
    """A row of any table."""

    # What reports call such rows.
    contents: ClassVar[str] = "data"
    # Other headings that mean a column.
    synonyms: ClassVar[dict[str, str]] = {"colour": "color", "alias": "aliases"}
    # For a column whose lack would go unnoticed, a pattern of the headings that may well mean it.
    akin: ClassVar[dict[str, str]] = {}
    # For a column that a table must have, another that serves for it too if it is lacking.
    stand_ins: ClassVar[dict[str, str]] = {}

    properties: dict[Name, Prose] = Field(default_factory=dict)
    """The cells of the columns that Hexwright does not know."""

    @classmethod
    def list_columns(cls) -> list[str]:
        """The headings of the columns that Hexwright knows."""
        return [column for column in cls.spellings() if column != "properties"]

    @classmethod
    def list_required_columns(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items() if field.is_required()]


class TerrainRow(Row):
    """Its cells are validated as the keys of a terrain in game.yaml are."""

    contents: ClassVar[str] = "terrain"
    synonyms: ClassVar[dict[str, str]] = {"colour": "color", "terrain": "name"}

    name: Name
    move: Name | None = None
    adds: Name | None = None
    passable: Name | None = None
    water: Name | None = None
    style: Name | None = None
    color: Name | None = None


class FeatureRow(Row):
    """Its cells are validated as the keys of a feature in game.yaml are."""

    synonyms: ClassVar[dict[str, str]] = {"colour": "color", "feature": "name"}

    name: Name
    kind: Name
    move: Name | None = None
    passable: Name | None = None
    zoc: Name | None = None
    rail: Name | None = None
    style: Name | None = None
    color: Name | None = None


class HexRow(Row):
    contents: ClassVar[str] = "hexes"
    synonyms: ClassVar[dict[str, str]] = {"places": "place"}
    akin: ClassVar[dict[str, str]] = {"terrain": "(terrain|hex)_?(type|name)|type"}

    hex: Name
    terrain: Name | None = None
    """Several have | between them."""
    nation: Name | None = None
    place: NameList = ()


class SpaceRow(Row):
    contents: ClassVar[str] = "spaces"
    synonyms: ClassVar[dict[str, str]] = {
        "name": "space",
        "alias": "aliases",
        "places": "place",
        "w": "width",
        "h": "height",
    }
    stand_ins: ClassVar[dict[str, str]] = {"space": "id"}

    space: Name
    id: Name | None = None
    """What other tables may call it instead of its name."""
    x: Coordinate | None = None
    y: Coordinate | None = None
    polygon: PolygonCell = ()
    rect: RectCell = ()
    width: Annotated[Coordinate, Field(gt=0)] | None = None
    height: Annotated[Coordinate, Field(gt=0)] | None = None
    terrain: Name | None = None
    """Several have | between them."""
    nation: Name | None = None
    place: NameList = ()
    aliases: NameList = ()


class HexsideRow(Row):
    contents: ClassVar[str] = "hexsides"

    from_: Name = Field(alias="from")
    to: Name
    feature: Name
    name: Name | None = None


class LinkRow(Row):
    contents: ClassVar[str] = "links"

    from_: Name = Field(alias="from")
    to: Name
    feature: Name | None = None
    move: Cost = None


class PlaceRow(Row):
    contents: ClassVar[str] = "places"

    name: Name
    hex: Name | None = None
    """Empty for a place off the map."""
    rank: Annotated[Literal["capital", "city", "town"], BeforeValidator(lower)] = "town"
    nation: Name | None = None
    aliases: NameList = ()


class PlaceAmongSpacesRow(PlaceRow):
    synonyms: ClassVar[dict[str, str]] = {**Row.synonyms, "space": "hex"}


class CaptionRow(Row):
    contents: ClassVar[str] = "captions"

    text: Name
    hex: Name
    style: Annotated[Literal["nation", "land", "water"], BeforeValidator(lower)] = "land"
    size: Annotated[Number, Field(gt=0, le=10)] | None = None
    """The height of the letters, in hexes."""
    angle: Number | None = None
    """Degrees clockwise."""


class UnitRow(Row):
    contents: ClassVar[str] = "units"
    akin: ClassVar[dict[str, str]] = {"nation": "nationality", "count": _WORDS_FOR_COUNT}

    id: Name
    name: Name | None = None
    nation: Name | None = None
    kind: Name = "counter"
    """Counter, block, marker, or one of `piece_types`."""
    type: Name | None = None
    size: Name | None = None
    class_: Name | None = Field(default=None, alias="class")
    """The class for movement costs, where it is not the type."""
    factors: Factors | None = None
    reduced: Factors | None = None
    steps: Annotated[tuple[Factors, ...], BeforeValidator(_split_at_bars), Field(max_length=20)] = ()
    """A number of steps, or what each shows: 6-4|4-3|2-1."""
    image: NameList = ()
    """One picture, or one for each step."""
    reduced_image: Name | None = None
    color: Color | None = None
    count: Annotated[Copies | None, BeforeValidator(_read_unlimited)] = 1
    """None is unlimited."""
    aliases: NameList = ()
    gpid: PieceId | None = None
    piece: Name | None = None
    """Which piece of the base module it is."""
    prototypes: NameList = ()
    """The base module's prototypes for a new piece."""


class CardRow(Row):
    contents: ClassVar[str] = "cards"

    id: Name
    name: Name | None = None
    text: Prose | None = None
    image: Name | None = None
    count: Copies = 1
    gpid: PieceId | None = None


class SetupRow(Row):
    contents: ClassVar[str] = "set-up"
    synonyms: ClassVar[dict[str, str]] = {"location": "hex", "place": "hex", "box": "hex", "id": "unit"}
    akin: ClassVar[dict[str, str]] = {
        "turn": "(game|entry|arrival|reinforcement)_?turn|turn_(no|nr|number)|gt|arrival|arrives|enters",
        "state": "flipped|(is|starts?)_reduced|reduced",
        "count": _WORDS_FOR_COUNT,
    }

    unit: Name
    hex: Name | None = None
    """A hex, a range, a place, a box or a region."""
    region: Name | None = None
    x: PieceCoordinate | None = None
    y: PieceCoordinate | None = None
    map: Name | None = None
    turn: Name | None = None
    state: Name | None = None
    count: Copies = 1
    ref: Name | None = None
    """Which piece of the base module's set-up it was imported from."""


class SetupAmongSpacesRow(SetupRow):
    """In a game that has no spaces, a column `space` is the maker's own."""

    synonyms: ClassVar[dict[str, str]] = {**SetupRow.synonyms, "space": "hex"}
    akin: ClassVar[dict[str, str]] = {**SetupRow.akin, "hex": "area|point|province|zone|space_(id|name)"}
