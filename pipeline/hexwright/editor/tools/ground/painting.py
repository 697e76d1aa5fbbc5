"""Terrain and nations, painted on hexes or spaces."""

from hexwright.editor.actions import edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.ground.cells import set_column
from hexwright.editor.tools.ground.common import MapRequest, count_spots, require_known, require_map
from hexwright.model.maps import split_terrain


class PaintRequest(MapRequest):
    """`values` is by label. An empty one erases."""

    values: dict[str, str]


@edit("paint-terrain")
def paint_terrain(draft: Draft, request: PaintRequest) -> str:
    game = draft.game
    map = require_map(game, request.map, request.values)
    for name in set(request.values.values()) - {""}:
        for part in split_terrain(name):
            require_known(part, game.terrain_kinds, "terrain")
    set_column(draft, map, "terrain", request.values)
    return f"Paint the terrain of {count_spots(map, list(request.values))}"


@edit("paint-nation")
def paint_nation(draft: Draft, request: PaintRequest) -> str:
    map = require_map(draft.game, request.map, request.values)
    for name in set(request.values.values()) - {""}:
        require_known(name, draft.game.nations, "nation")
    set_column(draft, map, "nation", request.values)
    return f"Paint the nation of {count_spots(map, list(request.values))}"
