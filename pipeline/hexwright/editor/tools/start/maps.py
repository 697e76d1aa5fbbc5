"""Adding a map, which in an empty folder begins the game."""

from typing import Annotated, Literal

from pydantic import Field

from hexwright.editor.actions import Request, edit
from hexwright.editor.dropped import DroppedPicture, keep_picture
from hexwright.editor.sources.draft import Draft
from hexwright.export.starter import make_bare_game
from hexwright.formats.editing import CannotEditError
from hexwright.model.values import Name
from hexwright.resolve.game_file import GAME_FILE

_GridSide = Annotated[int, Field(ge=1, le=400)]


class ScannedMapRequest(Request):
    map: Name
    scan: DroppedPicture


class BlankMapRequest(Request):
    map: Name
    columns: _GridSide
    rows: _GridSide
    orientation: Literal["flat", "pointy"]


@edit("add-scan")
def add_scan(draft: Draft, request: ScannedMapRequest) -> str:
    picture = request.scan.read()
    _make_room(draft, request.map)
    _name_image(draft, request.map, keep_picture(draft, request.scan.stem, picture))
    return f"Add the map {request.map}"


@edit("replace-scan")
def replace_scan(draft: Draft, request: ScannedMapRequest) -> str:
    if draft.get_key(("maps", request.map)) is None:
        raise CannotEditError(f"the game has no map {request.map}")
    if draft.get_key(("maps", request.map, "sheets")):
        raise CannotEditError(f"{request.map} is made of sheets; name their pictures in game.yaml")
    _name_image(draft, request.map, keep_picture(draft, request.scan.stem, request.scan.read()))
    draft.set_key(("maps", request.map, "size"), None)
    return f"Change the picture of {request.map}"


@edit("add-blank-map")
def add_blank_map(draft: Draft, request: BlankMapRequest) -> str:
    grid = request.model_dump(exclude={"map"}) | {"shifted": "even"}
    _make_room(draft, request.map)
    draft.set_key(("maps", request.map, "grid"), grid)
    return f"Add the map {request.map}"


def _make_room(draft: Draft, name: str) -> None:
    """Begin the game if there is none. Raises CannotEditError if it has a map of this name."""
    if draft.read_file(GAME_FILE) is None:
        draft.write_file(GAME_FILE, make_bare_game(draft.root.resolve().name))
    if draft.get_key(("maps", name)) is not None:
        raise CannotEditError(f"the game has a map {name} already")


def _name_image(draft: Draft, map: str, file: str) -> None:
    path = ("maps", map, "image")
    draft.set_key(path, draft.spell_path(file, path))
