"""Named places, which stand in a map's table of places or in the column `place` of its hexes."""

from typing import Literal

from hexwright.board.location import Location
from hexwright.editor.actions import edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import GameTable, TableRow
from hexwright.editor.tools.ground.cells import set_column
from hexwright.editor.tools.ground.common import MapRequest, require_free, require_map
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Place
from hexwright.model.rows import PlaceAmongSpacesRow, PlaceRow
from hexwright.model.values import Name

_PlaceRank = Literal["capital", "city", "town"]
_USUAL_RANK = "town"
_BETWEEN_NAMES = "|"


class NewPlace(MapRequest):
    name: Name
    label: str
    rank: _PlaceRank = "town"


class PlaceRequest(MapRequest):
    place: str


class PlaceChange(PlaceRequest):
    """What is None stays as it is."""

    name: Name | None = None
    label: str | None = None
    rank: _PlaceRank | None = None


@edit("add-place")
def add_place(draft: Draft, request: NewPlace) -> str:
    """Name a hex. One that touches a place of that name becomes a part of it."""
    map = require_map(draft.game, request.map, [request.label])
    around = {Location(map.name, label) for label in map.board.around(request.label)}
    apart = [place for place in _list_rivals(draft.game, map) if around.isdisjoint(place.locations)]
    require_free(request.name, [get_written_name(place) for place in apart], "place")
    _add_row(draft, map, request.name, request.label, request.rank)
    return f"Name {request.name}"


@edit("change-place")
def change_place(draft: Draft, request: PlaceChange) -> str:
    map = require_map(draft.game, request.map, filter(None, [request.label]))
    place = _require_place(draft.game, map, request.place)
    old_name = get_written_name(place)
    name = request.name or old_name
    others = [other for other in _list_rivals(draft.game, map) if other is not place]
    require_free(name, [get_written_name(other) for other in others], "place")
    if request.label and place.further:
        raise CannotEditError(f"{old_name} covers several hexes; remove it, and name the new ones")
    for row in _find_rows(draft, map, old_name):
        row["name"] = name
        row["hex"] = request.label or row["hex"]
        if request.rank and request.rank != place.rank:
            row["rank"] = request.rank
    # The table of hexes has no room for a rank.
    leaves_hexes = bool(request.label) or request.rank not in (None, place.rank) or _BETWEEN_NAMES in name
    for label in _rename_among_hexes(draft, map, old_name, None if leaves_hexes else name):
        if leaves_hexes:
            _add_row(draft, map, name, request.label or label, request.rank or place.rank)
    return f"{'Move' if request.label else 'Change'} {name}"


@edit("remove-place")
def remove_place(draft: Draft, request: PlaceRequest) -> str:
    map = require_map(draft.game, request.map)
    name = get_written_name(_require_place(draft.game, map, request.place))
    for row in _find_rows(draft, map, name):
        row.remove()
    _rename_among_hexes(draft, map, name, None)
    return f"Remove {name}"


def get_written_name(place: Place) -> str:
    """Its name without the map's, which the game adds to tell it from a namesake on another."""
    bare = place.name.removesuffix(f" ({place.location.map})")
    return bare if bare in place.aliases else place.name


def open_places(draft: Draft, map: GameMap) -> GameTable:
    return draft.open_table(("maps", map.name, "places"), PlaceRow if map.has_hexes else PlaceAmongSpacesRow)


def _list_rivals(game: Game, map: GameMap) -> list[Place]:
    """The places whose names a place on this map cannot share."""
    return [
        place
        for place in game.places.values()
        if place.location.map == map.name or not place.location.is_on_map
    ]


def _require_place(game: Game, map: GameMap, name: str) -> Place:
    place = game.places.get(name)
    if place is None or place.location.map != map.name:
        raise CannotEditError(f"{map.name} has no place called {name}")
    return place


def _add_row(draft: Draft, map: GameMap, name: str, label: str, rank: str) -> None:
    ranked = {} if rank == _USUAL_RANK else {"rank": rank}
    open_places(draft, map).add({"name": name, "hex": label, **ranked})


def _find_rows(draft: Draft, map: GameMap, name: str) -> list[TableRow]:
    return [row for row in open_places(draft, map).rows if fold(row["name"]) == fold(name)]


def _rename_among_hexes(draft: Draft, map: GameMap, old: str, new: str | None) -> list[str]:
    """Change a name in the column `place`, or with None take it out. Gives the hexes that had it."""
    cells = {}
    for label, names in map.place_names.items():
        if any(fold(name) == fold(old) for name in names):
            renamed = [new if fold(name) == fold(old) else name for name in names]
            cells[label] = _BETWEEN_NAMES.join(filter(None, renamed))
    set_column(draft, map, "place", cells)
    return list(cells)
