"""The pack's places and links, which maps of every kind have."""

from hexwright.model.base import PackModel

# Movement points by class of unit, with "default" for the rest. Null forbids the move.
PackCosts = dict[str, float | None]


class PackSpot(PackModel):
    """A hex, or a place off the map."""

    map: str | None
    """Null off the map."""
    id: str
    """The hex's label, or the place's name."""


class PackLink(PackModel):
    """A way between two spots that need not touch. It applies in both directions."""

    ends: tuple[PackSpot, PackSpot]
    feature: str
    move: PackCosts
    rail: bool


class PackPrintedArea(PackModel):
    """Where a box or a track's cell is printed."""

    map: str
    outline: tuple[tuple[float, float], ...]
    """Its corners, in pixels of the map's image."""


class PackPrintedCell(PackModel):
    """A cell of a printed track or turn record."""

    number: int
    place: str
    """The name of its entry in `places`."""
    x: float
    """Its centre, in pixels of the map's image."""
    y: float


class PackPrintedTrack(PackModel):
    """Where a track or the turn record is printed."""

    map: str
    digits: int
    """How many markers show the value: 2 for a ×1 and a ×10 marker."""
    cells: tuple[PackPrintedCell, ...]


class PackPlace(PackModel):
    """A named place, or a box off the map."""

    name: str
    map: str | None
    hex: str | None
    further_hexes: tuple[str, ...] = ()
    """The rest of a place that covers several."""
    rank: str
    nation: str | None
    aliases: tuple[str, ...]
    properties: dict[str, str]
    printed: PackPrintedArea | None = None
    """Left out unless it is a box or a cell that is printed on a map."""
