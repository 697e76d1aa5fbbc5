"""What the records of all parts of the pack share."""

from collections.abc import Sized
from fractions import Fraction
from typing import Any

from hexwright.model.maps import GameMap

Record = dict[str, Any]


def make_hex_record(map: GameMap, label: str) -> Record:
    """The record of a hex. That of a space has these keys and more."""
    x, y = map.board.center(label)
    return {
        "id": label,
        "x": round(x, 2),
        "y": round(y, 2),
        "terrain": map.terrain.get(label),
        "nation": map.nation.get(label),
        "neighbors": map.board.neighbors[label],
        "properties": map.properties.get(label, {}),
    }


def keep_if_any(key: str, value: Sized | None) -> Record:
    """A key that is left out where it would be empty, as it mostly is."""
    return {key: value} if value else {}


def write_exact(number: int | Fraction) -> int | list[int]:
    """A whole number as it is, and any other as its numerator and denominator."""
    return number.numerator if number.denominator == 1 else [number.numerator, number.denominator]
