"""The pack's maps without hexes."""

from typing import Any, Literal

from hexwright.model.base import PackModel
from hexwright.model.pack.places import PackLink, PackPlace


class PackSpace(PackModel):
    """An area, a box or a point."""

    id: str
    """Its name."""
    x: float
    """Where pieces stand, in pixels of the map's image."""
    y: float
    terrain: str | None
    nation: str | None
    """Whose Home Territory it is."""
    neighbors: tuple[str, ...]
    """The spaces of its board that it touches or is linked to."""
    touches: tuple[str, ...]
    """Those of them with which it shares an edge."""
    shape: Literal["area", "box", "point"]
    polygon: tuple[tuple[float, float], ...] | None
    """Its corners. Null for a point."""
    aliases: tuple[str, ...]
    """Its other names, and the id that its table gives it."""
    properties: dict[str, str]


class PackBorder(PackModel):
    """A feature on the edge between two areas. It applies in both directions."""

    spaces: tuple[str, str]
    feature: str
    name: str | None


class PackBoardLink(PackLink):
    """A way to a space. Without a "default" in its `move`, other classes pay for the terrain entered."""

    kind: Literal["edge", "link"]
    """An edge, such as a river, adds its `move` to the terrain's."""
    zoc: bool
    """Whether zones of control reach along it, between two spaces of one board."""


class PackBoard(PackModel):
    """A map of spaces, or with none a board without a grid."""

    name: str
    width: int
    height: int
    private: tuple[str, ...]
    """The sides that alone may see it. Empty if all may."""
    spaces: tuple[PackSpace, ...]
    borders: tuple[PackBorder, ...]
    links: tuple[PackBoardLink, ...]
    """Those that end on it. The `map` of an end may name a board. Each link is listed under one board."""
    places: tuple[PackPlace, ...]
    """Those on it. Their `map` is this board, and their `hex` a space."""


class PackBoardArea(PackModel):
    """Some spaces of one board."""

    board: str
    spaces: tuple[str, ...]


class PackBoardTerritory(PackBoardArea):
    """A nation's land on one board."""

    border: tuple[tuple[str, str], ...]
    """Each [inside, outside] pair of neighbours."""
    outline: dict[str, Any]
    """A GeoJSON Polygon or MultiPolygon, in pixels of the image. A point is a disc."""
