"""What the zone of a box has, be it printed on a map or in the Boxes window."""

from collections.abc import Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.module.elements import BOARD, add
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.text import guard_text, is_computed

_OUT_OF_PLAY = "OutOfPlay"
# True of a piece in a box or a cell for the eliminated, or for reinforcements.
IS_IN_BOX_OUT_OF_PLAY = f'{_OUT_OF_PLAY}=="yes"'
WAS_IN_BOX_OUT_OF_PLAY = f'GetZoneProperty("{_OUT_OF_PLAY}", GetString("OldZone"), OldMap)=="yes"'


class BoxPlan(NamedTuple):
    """A box or a cell as the engine knows it."""

    name: str  # as the maker wrote it
    map: str
    zone: str
    spots: Sequence[PixelPoint]

    @property
    def spot_prefix(self) -> str:
        """What the names of its spots have before their numbers, which count from 1."""
        return f"{self.zone} spot "

    @property
    def holds_piece(self) -> str:
        """An expression that is true of a piece in it."""
        return f'GetString("CurrentZone")=="{self.zone}" && GetString("CurrentMap")=="{self.map}"'


def furnish_box(zone: Element, plan: BoxPlan, snaps: bool, is_out_of_play: bool) -> None:
    """Give a box's zone its spots, to which pieces can be sent."""
    if plan.name != plan.zone and not is_computed(plan.name):
        # Reports may show the signs that a zone's own name cannot have.
        zone.set("locationFormat", guard_text(plan.name))
    grid = add(zone, BOARD + "RegionGrid", snapto=snaps, visible=False)
    for number, (x, y) in enumerate(plan.spots, 1):
        add(grid, BOARD + "Region", name=f"{plan.spot_prefix}{number}", originx=x, originy=y)
    if is_out_of_play:
        add_zone_property(zone, _OUT_OF_PLAY, "yes")


def add_zone_property(zone: Element, name: str, value: str) -> None:
    add(zone, "properties.ZoneProperty", name=name, initialValue=value)
