"""Links: between spaces, between hexes that do not touch, and to boxes."""

from typing import Literal

from hexwright.board.location import Location
from hexwright.editor.actions import edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.ground.common import MapRequest, read_locations, require_known, require_map
from hexwright.editor.tools.ground.kinds import require_cost
from hexwright.formats.editing import CannotEditError
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Link
from hexwright.model.rows import LinkRow
from hexwright.model.values import Name

# What the game calls a link that has no feature.
_PLAIN = "link"


class LinkRequest(MapRequest):
    """An end is a label of the map, a box, or a label of another map."""

    ends: tuple[str, str]
    feature: str = ""


class NewLink(LinkRequest):
    move: Name | Literal[""] = ""


@edit("add-link")
def add_link(draft: Draft, request: NewLink) -> str:
    game = draft.game
    map = require_map(game, request.map)
    a, b = request.ends
    if request.feature:
        require_known(request.feature, game.features, "feature")
    if request.move:
        require_cost(request.move)
    if map.is_gridless:
        raise CannotEditError(f"{map.name} needs areas or points before it can have links")
    if map.has_hexes and not (request.feature or request.move):
        raise CannotEditError("a link between hexes needs a feature or a cost")
    ends = {read_end(game, a, map.name), read_end(game, b, map.name)}
    if None in ends or len(ends) == 1:
        raise CannotEditError(f"{a} and {b} are not two places of the game")
    if _find_links(game, map, request):
        raise CannotEditError(f"{a} and {b} are linked already")
    cells = {"from": a, "to": b, "feature": request.feature, "move": request.move}
    draft.open_table(("maps", map.name, "links"), LinkRow).add(
        {key: cell for key, cell in cells.items() if cell}
    )
    return f"Link {a} and {b}"


@edit("remove-link")
def remove_link(draft: Draft, request: LinkRequest) -> str:
    """Remove a link from whichever map lists it, and its repeats too."""
    game = draft.game
    for link in _find_links(game, require_map(game, request.map), request):
        for name in game.maps:
            table = draft.open_table(("maps", name, "links"), LinkRow)
            listed = table.find_row(link.at.file, link.at.line)
            for row in table.rows if listed else ():
                ends = {read_end(game, row["from"], name), read_end(game, row["to"], name)}
                if listed and ends == {link.a, link.b} and row["feature"] == listed["feature"]:
                    row.remove()
    return "Remove the link between {} and {}".format(*request.ends)


def read_end(game: Game, text: str, map: str) -> Location | None:
    """The location, on the link's own map if that has it, or else anywhere."""
    return next(iter(read_locations(game, text, map) or read_locations(game, text, None)), None)


def _find_links(game: Game, map: GameMap, request: LinkRequest) -> list[Link]:
    found = []
    for link in game.links:
        is_alike = link.feature.name == (request.feature or _PLAIN)
        if (
            is_alike
            and {link.a.label, link.b.label} == set(request.ends)
            and list_shown_ends(game, link, map)
        ):
            found.append(link)
    return found


def list_shown_ends(game: Game, link: Link, map: GameMap) -> list[str]:
    """Those ends of a link that lie on a map, or are boxes that are printed on it."""
    boxes = game.printed_places[map.name]
    shown = []
    for end in (link.a, link.b):
        if end.map == map.name or (not end.is_on_map and end.label in boxes):
            shown.append(end.label)
    return shown
