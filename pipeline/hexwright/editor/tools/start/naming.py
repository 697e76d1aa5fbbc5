"""The game's name, its sides and its length."""

from typing import Annotated

from pydantic import Field

from hexwright.editor.actions import Request, edit, query
from hexwright.editor.sources.draft import Draft
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.limits import TURNS
from hexwright.model.values import Name, Prose
from hexwright.resolve.origins import get_game_spec


class GameFacts(Request):
    """Only those that are given are changed. None takes a key out."""

    name: Name = ""
    version: Name | None = None
    description: Prose | None = None
    turns: Annotated[int, Field(ge=1, le=TURNS.most)] | None = None


class SideChange(Request):
    """With only `new` a side is added, and with only `old` it is removed."""

    old: str | None = None
    new: Name | None = None


class NationSide(Request):
    nation: Name
    side: Name | None


@query("game-facts")
def describe_game_facts(workspace: Workspace, request: Request) -> ScriptData:
    game = workspace.require_game()
    return {
        "name": game.name,
        "version": game.version,
        "description": game.description,
        "turns": get_game_spec(game).calendar.turns,
        "sides": game.sides,
        "nations": [
            {"name": nation.name, "side": nation.side, "color": nation.color}
            for nation in game.nations.values()
        ],
    }


@edit("set-game-facts")
def set_game_facts(draft: Draft, request: GameFacts) -> str:
    changed = request.model_dump(exclude_unset=True)
    for key, value in changed.items():
        draft.set_key(("calendar", key) if key == "turns" else (key,), value or None)
    if draft.get_key(("calendar",)) == "":
        draft.set_key(("calendar",), None)
    return f"Change the game's {' and '.join(changed)}"


@edit("change-side")
def change_side(draft: Draft, request: SideChange) -> str:
    game, old, new = draft.game, request.old, request.new
    sides = list(game.sides)
    if new and any(fold(new) == fold(side) for side in sides if side != old):
        raise CannotEditError(f"the game has a side {new} already")
    if old is None:
        draft.set_key(("sides",), [*sides, new] if new else sides)
        return f"Add the side {new}"
    if old not in sides:
        raise CannotEditError(f"the game has no side {old}")
    kept = [new if side == old else side for side in sides if new or side != old]
    draft.set_key(("sides",), kept or None)
    for nation in game.nations.values():
        if nation.side == old:
            draft.set_key(("nations", nation.name, "side"), new)
    return f"Rename {old} to {new}" if new else f"Remove the side {old}"


@edit("set-nation-side")
def set_nation_side(draft: Draft, request: NationSide) -> str:
    draft.set_key(("nations", request.nation, "side"), request.side)
    return f"Change the side of {request.nation}"
