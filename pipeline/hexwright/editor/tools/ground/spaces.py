"""The areas and points of a map that has no hexes."""

from collections.abc import Iterator

from hexwright.board.location import Location
from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import TableRow
from hexwright.editor.tools.ground.cells import open_spaces, require_space_row
from hexwright.editor.tools.ground.common import (
    MapRequest,
    PointedOutline,
    PointedPixel,
    count_spots,
    read_locations,
    require_free,
    require_map,
    require_sound_outline,
)
from hexwright.editor.tools.ground.links import read_end
from hexwright.editor.tools.ground.places import open_places
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.maps import GameMap
from hexwright.model.printed import PrintedArea
from hexwright.model.rows import CaptionRow, HexsideRow, LinkRow
from hexwright.model.values import Name

# A map that has one of these and no spaces is taken to have lost its grid.
_KEYS_OF_SPACES = ("spaces", "links", "hexsides", "places", "captions")


class SpaceShape(Request):
    """An area has an outline, and a point only a centre."""

    outline: PointedOutline | None = None
    center: PointedPixel | None = None


class NewSpace(MapRequest, SpaceShape):
    name: Name


class SpaceShaping(MapRequest):
    shapes: dict[str, SpaceShape]


class SpaceRequest(MapRequest):
    label: str


class SpaceRenaming(SpaceRequest):
    name: Name


@edit("add-space")
def add_space(draft: Draft, request: NewSpace) -> str:
    map = _require_spaces(draft, request.map, [])
    require_free(request.name, map.board.list_names(), "space")
    cells = {column: text for column, text in _spell_shape(map, request).items() if text}
    open_spaces(draft, map).add({"space": request.name, **cells})
    return f"Draw {request.name}"


@edit("shape-spaces")
def shape_spaces(draft: Draft, request: SpaceShaping) -> str:
    """Move spaces or their corners. Areas that share a corner are changed together."""
    map = _require_spaces(draft, request.map, list(request.shapes))
    for label, shape in request.shapes.items():
        row = require_space_row(draft, map, label)
        if shape.outline and not row["x"]:
            shape = shape.model_copy(update={"center": None})
        for column, text in _spell_shape(map, shape).items():
            row[column] = text
    return f"Move {count_spots(map, list(request.shapes))}"


@edit("rename-space")
def rename_space(draft: Draft, request: SpaceRenaming) -> str:
    map = _require_spaces(draft, request.map, [request.label])
    space = map.spaces.spaces[request.label]
    require_free(request.name, set(map.board.list_names()) - {space.label, *space.aliases}, "space")
    for row, column in _list_mentions(draft, map, space.label):
        # A row that gives its id still means it.
        if fold(row[column]) == fold(space.label):
            row[column] = request.name
    require_space_row(draft, map, space.label)["space"] = request.name
    return f"Rename {space.label}"


@edit("remove-space")
def remove_space(draft: Draft, request: SpaceRequest) -> str:
    """Remove a space, with its links, its borders, its places and its captions."""
    map = _require_spaces(draft, request.map, [request.label])
    for row, _ in _list_mentions(draft, map, request.label):
        row.remove()
    require_space_row(draft, map, request.label).remove()
    if len(map.spaces.spaces) == 1 and not open_spaces(draft, map).rows:
        for key in _KEYS_OF_SPACES:
            draft.set_key(("maps", map.name, key), None)
    return f"Remove {request.label}"


def _require_spaces(draft: Draft, name: str, labels: list[str]) -> GameMap:
    map = require_map(draft.game, name, labels)
    if map.has_hexes:
        raise CannotEditError(f"{name} has hexes, and so can have no areas or points")
    return map


def _spell_shape(map: GameMap, shape: SpaceShape) -> dict[str, str]:
    """The cells that place a space. An area whose centre is not inside it is left to find its own."""
    center, cells = shape.center, {}
    if shape.outline:
        require_sound_outline(shape.outline)
        cells = {"polygon": " ".join(f"{x:.0f},{y:.0f}" for x, y in shape.outline), "rect": ""}
        if center is None or not PrintedArea(map.name, shape.outline).contains(*center):
            return cells | {"x": "", "y": ""}
    if center is None:
        raise CannotEditError("a space needs an outline or a centre")
    x, y = center
    return {"x": f"{x:.0f}", "y": f"{y:.0f}"} | cells


def _list_mentions(draft: Draft, map: GameMap, label: str) -> Iterator[tuple[TableRow, str]]:
    """Each cell of the maps' own tables that names a space, as its row and its column."""
    game, here = draft.game, Location(map.name, label)
    for other in game.maps:
        for row in draft.open_table(("maps", other, "links"), LinkRow).rows:
            yield from ((row, end) for end in ("from", "to") if read_end(game, row[end], other) == here)
    tables = [
        (draft.open_table(("maps", map.name, "hexsides"), HexsideRow), ("from", "to")),
        (draft.open_table(("maps", map.name, "captions"), CaptionRow), ("hex",)),
        (open_places(draft, map), ("hex",)),
    ]
    for table, columns in tables:
        for row in table.rows:
            for column in columns:
                if row[column] and read_locations(game, row[column], map.name) == [here]:
                    yield row, column
