"""Outlines as a cell of a table holds them."""

import re
from typing import Annotated, Any

from pydantic import PlainValidator

Corners = tuple[tuple[float, float], ...]

_NUMBER = re.compile(r"[-+]?[0-9]{1,6}(?:\.[0-9]{1,20})?")
_BETWEEN_NUMBERS = re.compile(r"[\s,;|()\[\]]+")
# What may stand round the whole list, as in POLYGON ((20 20, 240 20, 130 200)).
_WRAPPING = "()[],;| \t\r\n"
_FEWEST_CORNERS = 3


def _split_numbers(value: Any) -> tuple[list[float], list[str]] | None:
    """The numbers in a cell, and the marks between them without their spaces. None if it holds more."""
    text = str(value).lower().removeprefix("polygon").strip(_WRAPPING)
    words = _BETWEEN_NUMBERS.split(text)
    if not all(map(_NUMBER.fullmatch, words)):
        return None
    return list(map(float, words)), ["".join(mark.split()) for mark in _BETWEEN_NUMBERS.findall(text)]


def _parse_polygon(value: Any) -> Corners:
    """The corners, each once: a corner that repeats the one before, or closes the ring, is dropped."""
    numbers, marks = _split_numbers(value) or ([], [])
    # Every corner must be written alike, or else a decimal comma or a lost number would shift the rest.
    is_regular = len(set(marks[::2])) == len(set(marks[1::2])) == 1 and len(numbers) % 2 == 0
    written = list(zip(numbers[::2], numbers[1::2], strict=True)) if is_regular else []
    corners = [corner for i, corner in enumerate(written) if i == 0 or corner != written[i - 1]]
    if corners[:1] == corners[-1:]:
        corners = corners[:-1]
    if len(corners) < _FEWEST_CORNERS:
        raise ValueError("should be three or more corners in pixels, such as 20,20 240,20 130,200")
    return tuple(corners)


def _parse_rect(value: Any) -> Corners:
    match _split_numbers(value):
        case ([left, top, width, height], _) if width > 0 and height > 0:
            return outline_rect(left, top, width, height)
    raise ValueError("should be left, top, width and height in pixels, such as 20,20,200,120")


def outline_rect(left: float, top: float, width: float, height: float) -> Corners:
    right, bottom = left + width, top + height
    return (left, top), (right, top), (right, bottom), (left, bottom)


PolygonCell = Annotated[Corners, PlainValidator(_parse_polygon)]
RectCell = Annotated[Corners, PlainValidator(_parse_rect)]
