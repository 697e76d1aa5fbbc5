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
    """The map of this name. A game's only map needs none, whatever boards without a grid it has besides."""
    if not game.maps:
        raise CallError("this game has no map")
    if name is not None:
        return look_up("map", name, game.maps)
    choices = game.maps_with_locations or game.maps
    if len(choices) > 1:
        raise CallError(f"say which map with --map: {', '.join(game.maps)}")
    return next(iter(choices.values()))


def choose_hex_map(game: Game, name: str | None, work: str) -> GameMap:
    """The hex map of this name, or the only one. `work` is what needs hexes, for the error."""
    if name is not None or not game.maps:
        map = choose_map(game, name)
        if not map.has_hexes:
            kind = "a board without a grid" if map.is_gridless else "a map of spaces"
            raise CallError(f"{work} needs a map of hexes, and {map.name} is {kind}")
        return map
    if not game.hex_maps:
        raise CallError(f"{work} needs a map of hexes, and this game has none")
    if len(game.hex_maps) > 1:
        raise CallError(f"say which map with --map: {', '.join(game.hex_maps)}")
    return next(iter(game.hex_maps.values()))


def turn_number(calendar: Calendar, turn: str) -> int:
    """The turn that a number, a name or a date stands for."""
    try:
        number = calendar.parse(turn)
    except ValueError as error:
        raise CallError(f"'{turn}' {error}") from None
    if number < 1:
        raise CallError(f"'{turn}' is before the first turn")
    return number


def choose_title(game: Game, map: GameMap) -> str:
    """The title of a drawn map: its own name, or the game's if that says nothing."""
    is_untitled = len(game.maps_with_locations) <= 1 and map.name.lower() in ("main", "map")
    return game.name if is_untitled else map.name
