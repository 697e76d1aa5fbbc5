"""What a caller names: a map, a scenario, a turn. What is unknown is a wrong call."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.calendar import Calendar
from hexwright.model.game import Game, GameMap

Named = TypeVar("Named")


def named(kind: str, name: str, known: Mapping[str, Named]) -> Named:
    """Letter case matters only where it tells two names apart."""
    for other, value in known.items():
        if fold(other) == fold(name):
            return known.get(name, value)
    raise unknown(kind, name, known)


def unknown(kind: str, name: str, known: Iterable[str]) -> CallError:
    return CallError("; ".join(filter(None, (f"there is no {kind} '{name}'", did_you_mean(name, known)))))


def chosen_map(game: Game, name: str | None) -> GameMap:
    """A game's only map needs no name."""
    if not game.maps:
        raise CallError("this game has no map")
    if name is not None:
        return named("map", name, game.maps)
    if len(game.maps) > 1:
        raise CallError(f"say which map with --map: {', '.join(game.maps)}")
    return next(iter(game.maps.values()))


def turn_number(calendar: Calendar, turn: str) -> int:
    try:
        number = calendar.parse(turn)
    except ValueError as error:
        raise CallError(f"'{turn}' {error}") from None
    if number < 1:
        raise CallError(f"'{turn}' is before the first turn")
    return number
