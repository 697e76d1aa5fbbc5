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
