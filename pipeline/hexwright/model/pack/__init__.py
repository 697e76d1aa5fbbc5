"""The JSON pack: a whole game, resolved, for other tools."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hexwright.model.base import PackModel
from hexwright.model.pack.boards import PackBoard, PackBoardArea, PackBoardTerritory
from hexwright.model.pack.combat import PackDice, PackEffect, PackFactor
from hexwright.model.pack.expressions import PackExpression
from hexwright.model.pack.places import PackCosts, PackLink, PackPlace, PackPrintedTrack
from hexwright.model.pack.play import PackChart, PackImages, PackNumber, PackPieceType
from hexwright.model.pack.rules import (
    PackColumns,
    PackLayer,
    PackOutlook,
    PackRuleChoice,
    PackRules,
    PackTrack,
)


class PackTerrain(PackModel):
    """A kind of terrain, or a mix of several that a hex has."""

    name: str
    move: PackCosts
    """Movement points to enter, by class of unit, with "default" for the rest. Null forbids the move."""
    water: bool
    adds: PackCosts | None = None
    """For a kind that adds to the rest of its hex, what it adds. `move` is for a hex that has it alone."""
    parts: tuple[str, ...] = ()
    """The kinds in a mix."""
    combat: PackEffect | None = None
    """Its effect on a battle; a mix has that of all its kinds. It and `properties` may be left out."""
    properties: dict[str, str] = {}


class PackFeature(PackModel):
    """A kind of hexside feature."""

    name: str
    kind: Literal["edge", "link"]
    move: PackCosts
    """An edge adds this to the terrain's cost. A link is another way across, at this cost alone."""
    zoc: bool
    """Whether zones of control reach across it."""
    rail: bool
    combat: PackEffect | None = None
    """Its effect on an attack across it. Left out if it has none, as `properties` is."""
    properties: dict[str, str] = {}


class PackHex(PackModel):
    """A hex."""

    id: str
    """Its printed label."""
    x: float
    """Its centre, in pixels of the map's image."""
    y: float
    terrain: str | None
    nation: str | None
    """Whose Home Territory it is."""
    neighbors: tuple[str, ...]
    """Clockwise from the top of the image; only those on the map."""
    properties: dict[str, str]


class PackHexside(PackModel):
    """A feature on the hexside between two neighbours. It applies in both directions."""

    hexes: tuple[str, str]
    feature: str
    name: str | None


class PackSheet(PackModel):
    """One sheet of a map."""

    name: str
    hexes: tuple[str, ...]
    shared: dict[str, str]
    """Its own labels for the hexes that it shares with an earlier sheet, each with the hex's id."""


class PackAxis(PackModel):
    """How a sheet's columns, or its rows, are counted and spelt."""

    first: int
    """The number of the first. A is 1."""
    step: Literal[1, -1]
    count: Annotated[int, Field(ge=1)]
    digits: Annotated[int, Field(ge=1, le=12)]
    """Numbers are padded with zeros to this length."""
    letters: Literal["doubled", "spreadsheet"] | None
    """Whether AA is followed by BB or by AB. Null where they are numbers."""
    alphabet: Annotated[str, Field(min_length=1)]


class PackNumbering(PackModel):
    """How the hexes of a sheet are labelled, missing ones too. With it, a range of labels can be read."""

    sheet: str
    """Its labels begin with this. Empty for a map in one piece."""
    offset: tuple[int, int]
    """How many of the map's columns and rows lie before its top left hex."""
    shifted: Literal[0, 1]
    """Whether its first column (0) or its second (1) sits lower; if pointy, which row sits right."""
    columns: PackAxis
    rows: PackAxis
    separator: str
    row_first: bool
    slant: Literal[-1, 0, 1]
    """Hexes of one number drift down or right (1), up or left (-1), or zigzag (0)."""


class PackMap(PackModel):
    """A map of hexes."""

    name: str
    width: int
    height: int
    private: tuple[str, ...] = ()
    """The sides that alone may see it. Empty if all may."""
    orientation: Literal["flat", "pointy"]
    dx: float
    """Pixels between columns of flat hexes, or between rows of pointy ones."""
    dy: float
    """Pixels between neighbours within such a column or row."""
    sheets: tuple[PackSheet, ...]
    numbering: tuple[PackNumbering, ...] = ()
    """One for each sheet. Packs of release 1.0.0 have none."""
    hexes: tuple[PackHex, ...]
    hexsides: tuple[PackHexside, ...]


class PackArea(PackModel):
    """Some hexes of one map."""

    map: str
    hexes: tuple[str, ...]


class PackTerritory(PackArea):
    """A nation's land on one map."""

    border: tuple[tuple[str, str], ...]
    """Each [inside, outside] pair of neighbours. The map's rim is no border."""
    outline: dict[str, Any]
    """A GeoJSON Polygon or MultiPolygon, in pixels of the map's image."""


class PackAreaChange(PackModel):
    """All the hexes of a region or a territory, from a later turn on."""

    turn: int
    areas: tuple[PackArea, ...]
    board_areas: tuple[PackBoardArea, ...] = ()
    """Its spaces. Left out if there are none."""
    off_map: tuple[str, ...] = ()
    """The places off the map that it holds. Left out if there are none."""


class PackRegion(PackModel):
    """A region."""

    name: str
    first_turn: int | None
    last_turn: int | None
    areas: tuple[PackArea, ...]
    """On its first turn."""
    board_areas: tuple[PackBoardArea, ...] = ()
    """Its spaces then. Left out if there are none."""
    off_map: tuple[str, ...] = ()
    """The places off the map that it holds then. Left out if there are none."""
    changes: tuple[PackAreaChange, ...]
    """In order of turn. The last has no areas if the region ends."""


class PackNation(PackModel):
    """A nation."""

    name: str
    side: str | None
    color: str
    ceded: tuple[str, ...]
    claims: tuple[str, ...]
    rightful_territory: tuple[PackTerritory, ...]
    """On turn 1, for each map on which it has any."""
    board_territory: tuple[PackBoardTerritory, ...] = ()
    """The same on boards. Left out if it has none there."""
    off_map: tuple[str, ...] = ()
    """The places off the map that its ceded and claimed regions hold then. Left out if there are none."""
    changes: tuple[PackAreaChange, ...]
    """To its Rightful Territory, in order of turn."""
    eliminated_to: str | None = None
    """The box to which its eliminated units go. Left out if it has none."""


class PackUnit(PackModel):
    """A counter, a block or a marker."""

    id: str
    name: str
    nation: str | None
    side: str | None
    kind: Literal["counter", "block", "marker"]
    type: str | None
    size: str | None
    move_class: str | None
    steps: tuple[str | None, ...]
    """The factors shown at each step, strongest first."""
    count: int | None
    """Null if unlimited."""
    version_of: str | None
    """The unit that a layer changes into this one."""
    properties: dict[str, str]
    piece_type: str | None = None
    """The name of its type, which is its kind unless the game defines its own."""
    hidden: bool | None = None
    """Whether only its own side sees it, unless a placement is revealed."""
    back: str | None = None
    """What the last of its steps is called, such as Fired."""
    back_is_step: bool = True
    """False if showing that back is no loss of strength."""
    conditions: tuple[str, ...] = ()
    numbers: tuple[PackNumber, ...] = ()
    facings: tuple[float, ...] = ()
    """Each way that it can face, in degrees clockwise from the top of the map."""
    factors: tuple[dict[str, PackFactor], ...] = ()
    """For each step, its figures by name. Left out unless the game names them."""
    range: int = 0
    """How far it reaches, in hexes, by its type or its column. Left out if 0."""


class PackCard(PackModel):
    """A card."""

    id: str
    name: str
    text: str | None
    count: int
    properties: dict[str, str]


class PackCup(PackModel):
    """A cup of chits. It is one of `places` too, and each scenario's pieces in it have it as their `box`."""

    name: str
    units: tuple[str, ...]
    """The ids of its usual contents, once for each copy."""
    drawn_to: str
    """The box in which a drawn piece is laid."""


class PackDeck(PackModel):
    """A deck of cards."""

    name: str
    cards: tuple[PackCard, ...]


class PackPlacement(PackModel):
    """One piece of a scenario."""

    unit: str
    map: str | None
    hex: str | None
    """Null when it is not in one."""
    board: str | None = None
    """In place of `map`, on a map without hexes. Left out elsewhere, as `space` is."""
    space: str | None = None
    turn: int | None
    """Null at start."""
    step: int
    """How many steps it has lost: an index into the unit's steps."""
    revealed: bool
    box: str | None
    """The box or off-map place that it is in."""
    area: str | None
    """For a free set-up, the name of one of the scenario's areas."""
    position: tuple[float, float] | None
    """In pixels, where the set-up gives one."""
    properties: dict[str, str]
    conditions: tuple[str, ...] = ()
    """Those that it is in. This and the next two keys are left out for a unit that can have none."""
    numbers: dict[str, int] = {}
    facing: int | None = None
    """An index into the unit's facings."""


class PackSide(PackModel):
    """A side of one scenario."""

    name: str
    nations: tuple[str, ...]


class PackSetupChoice(PackModel):
    """How a scenario's set-up differs when its players add layers."""

    options: tuple[str, ...]
    """All the layers that are then on."""
    removed: tuple[int, ...]
    """Places in the scenario's `placements`."""
    added: tuple[PackPlacement, ...]


class PackScenario(PackModel):
    """A scenario."""

    name: str
    description: str | None
    start: int
    """Its first turn."""
    sheets: tuple[str, ...]
    """Those in play; empty if all are."""
    sides: tuple[PackSide, ...] = ()
    """Left out if it has the game's."""
    areas: dict[str, tuple[PackArea, ...]]
    """Where each free set-up may go."""
    board_areas: dict[str, tuple[PackBoardArea, ...]] = {}
    """The spaces of those `areas` that have any. Left out if none has."""
    options: tuple[str, ...]
    """The layers that are on. The pack's `rules` has an entry with the same."""
    tracks: dict[str, int]
    """Where each track starts."""
    outlook: tuple[PackOutlook, ...]
    """Its statuses and income."""
    end: int | None = None
    """Its last turn. This and the next three keys are left out where the scenario says nothing of them."""
    statuses: dict[str, dict[str, str]] = {}
    """By status, the nations that start at another level than the rules give them."""
    control: dict[str, tuple[tuple[str | None, str], ...]] = {}
    """By side, the [map, id] of each hex that it is given. A box has a null map."""
    choices: tuple[PackSetupChoice, ...] = ()
    """One for each combination of the layers that its players may add."""
    placements: tuple[PackPlacement, ...]


class PackTurn(PackModel):
    """A turn of the calendar."""

    number: int
    name: str | None
    date: str | None
    """The day on which it begins, as YYYY-MM-DD."""
    time: str | None = None
    """The time at which it begins, as HH:MM, where turns have times."""


class Pack(PackModel):
    """A Hexwright game, resolved."""

    format: Literal[1]
    id: str
    name: str
    version: str
    description: str | None
    sides: tuple[str, ...]
    stacking: int | None
    turns: tuple[PackTurn, ...]
    turn_length: str | None
    """As game.yaml has it: 2 hours, 4 days, 1 week, half month, 3 months."""
    last_turn: int | None = None
    """The calendar's, or null if it has no end."""
    phases: tuple[str, ...] = ()
    """Those of each turn, in order."""
    dice: tuple[PackDice, ...] = ()
    charts: tuple[PackChart, ...] = ()
    factors: tuple[str, ...] = ()
    """The names of all the figures that a unit may show."""
    piece_types: tuple[PackPieceType, ...] = ()
    turn_record: PackPrintedTrack | None = None
    """Left out unless the turns are printed on a map."""
    terrain: tuple[PackTerrain, ...]
    features: tuple[PackFeature, ...]
    maps: tuple[PackMap, ...]
    """Those of hexes. Outside `boards`, every `map` names one of these."""
    boards: tuple[PackBoard, ...] = ()
    """The other maps."""
    places: tuple[PackPlace, ...]
    links: tuple[PackLink, ...]
    regions: tuple[PackRegion, ...]
    nations: tuple[PackNation, ...]
    units: tuple[PackUnit, ...]
    decks: tuple[PackDeck, ...]
    cups: tuple[PackCup, ...] = ()
    tracks: tuple[PackTrack, ...]
    layers: tuple[PackLayer, ...]
    rules: tuple[PackRules, ...]
    """The game's own first, and then as each scenario's layers leave them."""
    rule_choices: tuple[PackRuleChoice, ...] = ()
    """The rules under each other combination of layers that was checked."""
    expressions: tuple[PackExpression, ...] = ()
    """The trees that others refer to by `shared`."""
    columns: PackColumns | None = None
    """Left out in a game without rules."""
    scenarios: tuple[PackScenario, ...]
    images: PackImages | None = None
    """Only if they were asked for."""
