"""Boxes that are printed on a map."""

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.ground.common import (
    MapRequest,
    PointedOutline,
    name_map_if_needed,
    require_free,
    require_known,
    require_map,
    require_sound_outline,
)
from hexwright.formats.words import fold
from hexwright.model.outlines import outline_rect
from hexwright.model.printed import PrintedArea
from hexwright.model.values import Name
from hexwright.resolve.origins import get_game_spec


class BoxOutline(MapRequest):
    name: Name
    outline: PointedOutline
    is_new: bool = False


class BoxChoice(Request):
    name: str


class BoxRenaming(BoxChoice):
    new_name: Name


@edit("outline-box")
def outline_box(draft: Draft, request: BoxOutline) -> str:
    """Print a box here. A new outline may take the name of a box that is not printed yet."""
    game, name = draft.game, request.name
    map = require_map(game, request.map)
    require_sound_outline(request.outline)
    boxes = get_game_spec(game).boxes
    if request.is_new:
        unprinted = {fold(box) for box, spec in boxes.items() if not (spec.rect or spec.polygon)}
        require_free(name, [place for place in game.places if fold(place) not in unprinted], "place or box")
        draft.set_key(("boxes", name, "map"), name_map_if_needed(game, map))
    else:
        require_known(name, boxes, "box")
    left, top, right, bottom = PrintedArea(map.name, request.outline).bounds
    rect = (left, top, right - left, bottom - top)
    if sorted(request.outline) == sorted(outline_rect(*rect)):
        draft.set_key(("boxes", name, "rect"), rect)
        draft.set_key(("boxes", name, "polygon"), None)
    else:
        draft.set_key(("boxes", name, "polygon"), request.outline)
        draft.set_key(("boxes", name, "rect"), None)
    return f"{'Draw' if request.is_new else 'Move'} {name}"


@edit("rename-box")
def rename_box(draft: Draft, request: BoxRenaming) -> str:
    game, old, new = draft.game, request.name, request.new_name
    require_known(old, get_game_spec(game).boxes, "box")
    require_free(new, game.places.keys() - {old}, "place or box")
    written = draft.get_key(("boxes", old))
    draft.set_key(("boxes", old), None)
    draft.set_key(("boxes", new), written or "")
    for nation in game.nations.values():
        if nation.eliminated_to == old:
            draft.set_key(("nations", nation.name, "eliminated_to"), new)
    return f"Rename {old}"


@edit("unprint-box")
def unprint_box(draft: Draft, request: BoxChoice) -> str:
    require_known(request.name, get_game_spec(draft.game).boxes, "box")
    for key in ("map", "rect", "polygon"):
        draft.set_key(("boxes", request.name, key), None)
    return f"Take {request.name} off the map"


@edit("remove-box")
def remove_box(draft: Draft, request: BoxChoice) -> str:
    require_known(request.name, get_game_spec(draft.game).boxes, "box")
    draft.set_key(("boxes", request.name), None)
    for nation in draft.game.nations.values():
        if nation.eliminated_to == request.name:
            draft.set_key(("nations", nation.name, "eliminated_to"), None)
    return f"Remove {request.name}"
