"""Tracks that are printed on a map. The turn record is one of them, and has None for its name."""

from typing import Annotated

from pydantic import Field

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.keys import KeyValue
from hexwright.editor.tools.ground.common import (
    MapRequest,
    PointedPixel,
    WholePixel,
    name_map_if_needed,
    require_known,
    require_map,
)
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.limits import PRINTED_CELLS
from hexwright.model.game_spec import TrackSpec
from hexwright.model.printed import BASE_TEN
from hexwright.model.values import Name
from hexwright.resolve.origins import get_game_spec

_CellSide = Annotated[WholePixel, Field(ge=1)]


class TrackRequest(Request):
    track: Name | None


class TrackNumbers(Request):
    """The numbers of the end cells. With `digits` those are 0 and 9, whatever is given."""

    least: int
    most: int
    digits: Annotated[int, Field(ge=1, le=4)] = 1


class TrackLayout(Request):
    """The keys under `printed`. One that is not given stays as it is, and None takes it out."""

    first: PointedPixel | None = None
    last: PointedPixel | None = None
    via: dict[int, PointedPixel] | None = None
    cells: Annotated[list[PointedPixel], Field(max_length=PRINTED_CELLS.most)] | None = None
    size: tuple[_CellSide, _CellSide] | None = None
    per_row: Annotated[int, Field(ge=2)] | None = None
    snake: bool | None = None


class TrackChange(MapRequest, TrackRequest):
    is_new: bool = False
    numbers: TrackNumbers | None = None
    layout: TrackLayout = TrackLayout.model_construct()


@edit("print-track")
def print_track(draft: Draft, request: TrackChange) -> str:
    """Print a track, or change how it is printed. A name that the game lacks makes a new track."""
    game = draft.game
    map = require_map(game, request.map)
    spec = get_game_spec(game)
    name = next((own for own in spec.tracks if fold(own) == fold(request.track or "")), request.track)
    path = (*_find_path(name), "printed")
    called = name or "the turn record"
    if request.is_new and draft.get_key(path):
        raise CannotEditError(f"{called} is printed already")
    if not request.is_new and not draft.get_key(path):
        raise CannotEditError(f"{called} is not printed")
    if request.numbers and name:
        _number_track(draft, name, request.numbers)
    elif request.numbers:
        _number_turns(draft, request.numbers.most)
    keys: dict[str, KeyValue] = request.layout.model_dump(mode="json", exclude_unset=True)
    if request.is_new:
        keys = {"map": name_map_if_needed(game, map), **keys}
    if request.numbers and name:
        keys["digits"] = request.numbers.digits if request.numbers.digits > 1 else None
    for key, value in keys.items():
        draft.set_key((*path, key), value or None)
    return f"{'Draw' if request.is_new else 'Change'} {called}"


@edit("unprint-track")
def unprint_track(draft: Draft, request: TrackRequest) -> str:
    """Take a track off the map, with those that share its cells. The game still counts with them."""
    draft.set_key((*_find_path(request.track), "printed"), None)
    for name, track in get_game_spec(draft.game).tracks.items():
        if request.track and track.printed and fold(track.printed.like or "") == fold(request.track):
            draft.set_key(("tracks", name, "printed"), None)
    return f"Take {request.track or 'the turn record'} off the map"


@edit("remove-track")
def remove_track(draft: Draft, request: TrackRequest) -> str:
    name = request.track or ""
    require_known(name, get_game_spec(draft.game).tracks, "track")
    unprint_track(draft, request)
    draft.set_key(("tracks", name), None)
    return f"Remove {name}"


def _find_path(track: str | None) -> tuple[str, ...]:
    return ("tracks", track) if track else ("calendar",)


def _require_cell_count(least: int, most: int) -> None:
    if not 1 < most - least + 1 <= PRINTED_CELLS.most:
        raise CannotEditError(f"a track counts upwards, and has from 2 to {PRINTED_CELLS.most} cells")


def _number_turns(draft: Draft, turns: int) -> None:
    _require_cell_count(1, turns)
    if turns != draft.game.calendar.turns:
        draft.set_key(("calendar", "turns"), turns)


def _number_track(draft: Draft, name: str, numbers: TrackNumbers) -> None:
    old = get_game_spec(draft.game).tracks.get(name) or TrackSpec()
    least, most = numbers.least, numbers.most
    if numbers.digits > 1:
        highest = BASE_TEN**numbers.digits - 1
        keeps_limit = old.printed is None or old.printed.digits == numbers.digits
        least, most = 0, min(old.most, highest) if keeps_limit else highest
    else:
        _require_cell_count(least, most)
    start = min(max(old.start, least), most)
    for key, value, former in (("start", start, old.start), ("min", least, old.min)):
        if value != former:
            draft.set_key(("tracks", name, key), value)
    draft.set_key(("tracks", name, "max"), most)
