"""The parts of game.yaml that describe the ground."""

import re
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hexwright.model.base import Spec
from hexwright.model.cited import Citing, OrFile
from hexwright.model.effect_spec import EffectSpec, OwnProperties
from hexwright.model.table_spec import HexTableSpec, TableSpec
from hexwright.model.values import Color, CostsByClass, LonLat, Many, Name, Pixel, Prose, Whole, lower

Count = Annotated[Whole, Field(ge=1, le=100_000)]


class TerrainSpec(Citing):
    """A kind of terrain."""

    move: CostsByClass = {}
    """Movement points to enter (1 if not given), or a cost for each class of unit; `no` forbids."""
    adds: bool = False
    """Whether `move` comes on top of the hex's other terrain, or of 1 if it has no other."""
    passable: bool = True
    """If false, only the classes that `move` names may enter."""
    water: bool | None = None
    """Sea or lake, which needs no nation. By default, true where the name or `style` says so."""
    style: Name | None = None
    """Which known terrain to draw it as. By default, the one that its name suggests."""
    color: Color | None = None
    combat: EffectSpec = EffectSpec.model_construct()
    """What it does to a battle for its hex."""
    properties: OwnProperties = {}
    """Your own values, for rules and the terrain chart."""

    def costs(self) -> dict[str, Fraction | None]:
        unstated = Fraction(0 if self.adds else 1)
        return {"default": unstated, **self.move} | ({} if self.passable else {"default": None})

    def is_water(self, name: str) -> bool:
        if self.water is not None:
            return self.water
        return bool(re.search(r"\b(sea|lake|ocean|water)s?$", self.style or name, re.IGNORECASE))


Terrains = Annotated[dict[Name, TerrainSpec], OrFile()]


class FeatureSpec(Citing):
    """Something that lies along a hexside, or crosses it."""

    kind: Annotated[Literal["edge", "link"], BeforeValidator(lower)]
    """An edge lies along the hexside, as a river does. A link crosses it, as a road does."""
    move: CostsByClass = {}
    """An edge adds this to the terrain's cost. A link costs this instead of the terrain and any edge."""
    passable: bool = True
    """If false, an edge can be crossed only by a link, or by the classes that `move` names."""
    zoc: bool = True
    """Whether zones of control reach across it."""
    rail: bool | None = None
    """Whether a link is a railway. By default, true where its name says so."""
    style: Name | None = None
    """Which known feature to draw it as. By default, the one that its name suggests."""
    color: Color | None = None
    combat: EffectSpec = EffectSpec.model_construct()
    """What it does to an attack across it."""
    properties: OwnProperties = {}
    """Your own values, for rules and the terrain chart."""

    def costs(self) -> dict[str, Fraction | None]:
        free = Fraction(0) if self.kind == "edge" else None
        return {"default": free, **self.move} | ({} if self.passable else {"default": None})

    def is_rail(self, name: str) -> bool:
        if self.rail is not None:
            return self.rail
        return self.kind == "link" and bool(re.search(r"\brail", self.style or name, re.IGNORECASE))


class GridSpec(Spec):
    """How the hexes lie and are labelled."""

    orientation: Annotated[Literal["flat", "pointy"], BeforeValidator(lower)]
    """Which part of a hex is at its top."""
    shifted: Annotated[Literal["odd", "even"], BeforeValidator(lower)]
    """Which printed columns sit half a hex lower (pointy: which rows sit further right). A counts as 1."""
    top_left: Name | None = None
    """The label of the top left hex."""
    bottom_right: Name | None = None
    """The label of the bottom right hex."""
    columns: Count | None = None
    """With `rows`, the size of a map that has no printed labels."""
    rows: Count | None = None
    order: Annotated[Literal["column-row", "row-column"], BeforeValidator(lower)] = "column-row"
    """Which half of a label comes first."""
    diagonal: Annotated[Literal["up", "down", "left", "right"], BeforeValidator(lower)] | None = None
    """Where a diagonal of one number runs: `up` or `down` to the right; if pointy, down `left` or `right`."""
    letters: Annotated[Literal["doubled", "spreadsheet"], BeforeValidator(lower)] | None = None
    """Whether AA is followed by BB or by AB."""
    skip_letters: Many[Annotated[str, Field(pattern="^[A-Za-z]$")]] = ()
    """Letters that the map leaves out, such as I and O."""
    last_digits: Annotated[Whole, Field(ge=1, le=6)] | None = None
    """How many digits the second half of an all-digit label has, where the halves differ."""
    anchors: dict[Name, tuple[Pixel, Pixel]] = {}
    """The centres of two or more hexes, far apart, in pixels of the image."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        labels, size = (self.top_left, self.bottom_right), (self.columns, self.rows)
        if not ((all(labels) and not any(size)) or (all(size) and not any(labels))):
            raise ValueError("needs top_left and bottom_right, or else columns and rows")
        ways = ("left", "right") if self.orientation == "pointy" else ("up", "down")
        if self.diagonal and (self.diagonal not in ways or self.columns):
            raise ValueError(f"can have `diagonal` only with labels, and as {' or '.join(ways)}")
        return self


class SheetSpec(Spec):
    """One sheet of a map. Its labels begin with its name."""

    grid: GridSpec
    image: Name | None = None
    """The sheet's scan. Either every sheet has one, or none."""
    right_of: Name | None = None
    """An earlier sheet that this one joins on the right."""
    below: Name | None = None
    """An earlier sheet that this one joins below."""
    overlap: Annotated[Whole, Field(ge=0, le=1000)] = 0
    """How many columns or rows the two sheets share."""
    offset: Annotated[Whole, Field(ge=-1000, le=1000)] = 0
    """How many hexes further down, or right, this sheet starts along the seam."""


class ProjectionSpec(Spec):
    """Where the map lies on the globe."""

    crs: Name
    """A PROJ string or an EPSG code."""
    km: Annotated[float, Field(gt=0, le=5000)]
    """The distance between the centres of neighbouring hexes."""
    top_left: LonLat = Field(alias="origin")
    """The longitude and latitude of the centre of the top left hex."""


class MapSpec(Spec):
    """A map of hexes or of spaces, or with neither a board on which pieces may stand anywhere."""

    grid: GridSpec | None = None
    sheets: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][-A-Za-z0-9.]{0,9}$")], SheetSpec] = {}
    """Instead of `grid`, several sheets joined into one map."""
    spaces: Many[TableSpec] = ()
    """Instead of `grid`, tables of areas or points: space, x, y, polygon, terrain and nation."""
    image: Name | None = None
    """The map's picture. Without one it is drawn."""
    size: tuple[Count, Count] | None = None
    """The width and height in pixels, for a map that has neither hexes nor an image."""
    tolerance: Annotated[float, Field(gt=0, le=100)] | None = None
    """How many pixels the edges of two areas may be apart, or overlap, and still be one (usually 3)."""
    private: Many[Name] = ()
    """The sides that alone may see it."""
    hex_size: Annotated[Whole, Field(ge=30, le=400)] | None = None
    """The width of a drawn hex across its flats, in pixels."""
    hexes: Many[HexTableSpec] = ()
    """Tables of hex, terrain, nation and place. A Tiled map among them makes `grid` optional."""
    unlisted: Name | None = None
    """The terrain of the hexes that no table lists, or `missing` if they are not on the map."""
    missing: Many[Name] = ()
    """Hexes, or ranges of them, that are not on the map."""
    hexsides: Many[TableSpec] = ()
    """Tables of from, to and feature."""
    links: Many[TableSpec] = ()
    """Tables of ways between spaces, between hexes that do not touch, or to places off the map."""
    places: Many[TableSpec] = ()
    """Tables of name, hex and rank."""
    captions: Many[TableSpec] = ()
    """Tables of words to draw on the map, such as the names of seas."""
    credit: Prose | None = None
    """Small print for the margin of a drawn map."""
    projection: ProjectionSpec | None = None

    @property
    def grows_to_fit(self) -> bool:
        """Whether only what lies on it says how large it is."""
        return not (self.image or self.size or any(sheet.image for sheet in self.sheets.values()))
