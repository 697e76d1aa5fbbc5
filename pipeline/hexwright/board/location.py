"""Where a piece can be."""

from typing import NamedTuple


class Location(NamedTuple):
    """A hex of any map, or a place off the map, which has its name for a label and "" for a map."""

    map: str
    label: str

    @classmethod
    def off_map(cls, name: str) -> "Location":
        return cls("", name)

    @property
    def is_on_map(self) -> bool:
        return bool(self.map)

    def __repr__(self) -> str:
        # The public API calls this type Hex.
        return f"Hex(map={self.map!r}, label={self.label!r})"


Locations = frozenset[Location]
