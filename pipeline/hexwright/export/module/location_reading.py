"""How a map's report reads the name of a location, which the engine can spoil in two ways.

A plain variable is respelt if it looks like a number, so 33.20 becomes 33.2. One on which a method is called
is pasted into code instead, where a backslash is an error.
"""

from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.model.game import Game
from hexwright.vassal.text import is_computed, is_respelt_number

_BACKSLASH, _LOOK_ALIKE = "\\", "\N{SET MINUS}"


class LocationReading(NamedTuple):
    """The way that suits a game. Names are pasted only if some would be respelt."""

    is_pasted: bool

    @classmethod
    def choose(cls, game: Game) -> "LocationReading":
        names = [*game.places, *game.maps, *(label for map in game.maps.values() for label in map.board)]
        return cls(is_pasted=any(map(is_respelt_number, names)))

    def read(self, variable: str) -> str:
        """An expression for the text of `location` or `previousLocation`."""
        return f"{variable}.toString()" if self.is_pasted else f'("" + {variable})'

    def spell(self, name: str) -> str:
        """A location's name as the report gets it."""
        return name.replace(_BACKSLASH, _LOOK_ALIKE) if self.is_pasted else name

    def respell_zones(self, root: Element) -> None:
        """Have each zone name its locations as `spell` does."""
        for zone in root.iterfind(".//*[@locationFormat][@path]"):
            name, format = zone.get("name", ""), zone.get("locationFormat", "")
            if format != "$name$":
                zone.set("locationFormat", self.spell(format))
            elif self.spell(name) != name:
                # A format is evaluated, so a name that could be must stay the zone's own.
                zone.set("name" if is_computed(name) else "locationFormat", self.spell(name))
