"""What the tools of the ground share: finding what a request names, and spelling it for a file."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.board.places import PlaceError
from hexwright.editor.actions import Request
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.limits import CORNERS
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.values import Pixel

# Nobody can point more finely than at a whole pixel.
WholePixel = Annotated[Pixel, AfterValidator(round)]
PointedPixel = tuple[WholePixel, WholePixel]
PointedOutline = Annotated[tuple[PointedPixel, ...], Field(min_length=3, max_length=CORNERS.most)]


class MapRequest(Request):
    map: str


def require_map(game: Game, name: str, labels: Iterable[str] = ()) -> GameMap:
    """The map, which must have these labels. Its files may have changed since the page drew it."""
    if name not in game.maps:
        raise CannotEditError(f"the game has no map called {name}")
    map = game.maps[name]
    for label in labels:
        if label not in map.board:
            raise CannotEditError(f"{name} has no {map.board.noun} {label}")
    return map


def require_known(name: str, known: Iterable[str], kind: str) -> None:
    if name not in known:
        raise CannotEditError(f"the game has no {kind} called {name}")


def require_free(name: str, taken: Iterable[str], kind: str) -> None:
    if fold(name) in map(fold, taken):
        raise CannotEditError(f"there is a {kind} called {name} already")


def require_sound_outline(outline: Iterable[Point]) -> None:
    import shapely

    if not shapely.Polygon(outline).is_valid:
        raise CannotEditError("the outline would cross itself, or be flat")


def read_locations(game: Game, text: str, map: str | None) -> list[Location]:
    """The hexes, spaces or boxes that a cell names. There are none if it has a mistake."""
    parser = game.location_parser
    if exact := parser.exact(text, map):
        return [exact]
    try:
        return parser.locations(text, map)
    except PlaceError:
        return []


def read_labels(game: Game, text: str, map: GameMap) -> list[str]:
    return [location.label for location in read_locations(game, text, map.name) if location.is_on_map]


def name_map_if_needed(game: Game, map: GameMap) -> str | None:
    """The value for a key `map`, which is left out where there is only one."""
    return map.name if len(game.maps) > 1 else None


def count_spots(map: GameMap, labels: list[str]) -> str:
    """Words for Undo: the label of one hex or space, or else how many there are."""
    if len(labels) == 1:
        return labels[0]
    return f"{len(labels)} {'hexes' if map.has_hexes else 'spaces'}"
