"""What a caller names: a map, a scenario, a turn. What is unknown is a wrong call."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.calendar import Calendar
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

Named = TypeVar("Named")


def look_up(kind: str, name: str, known: Mapping[str, Named]) -> Named:
    """The thing of this name. Letter case matters only where it tells two names apart."""
    if name in known:
        return known[name]
    for other, value in known.items():
        if fold(other) == fold(name):
            return value
    raise unknown_name(kind, name, known)


def unknown_name(kind: str, name: str, known: Iterable[str]) -> CallError:
    if hint := did_you_mean(name, known):
        return CallError(f"there is no {kind} '{name}'; {hint}")
    return CallError(f"there is no {kind} '{name}'")


def choose_map(game: Game, name: str | None) -> GameMap:
    """The map of this name. A game's only map needs none."""
    if not game.maps:
        raise CallError("this game has no map")
    if name is not None:
        return look_up("map", name, game.maps)
    if len(game.maps) > 1:
        raise CallError(f"say which map with --map: {', '.join(game.maps)}")
    return next(iter(game.maps.values()))


def turn_number(calendar: Calendar, turn: str) -> int:
    """The turn that a number, a name or a date stands for."""
    try:
        number = calendar.parse(turn)
    except ValueError as error:
        raise CallError(f"'{turn}' {error}") from None
    if number < 1:
        raise CallError(f"'{turn}' is before the first turn")
    return number
