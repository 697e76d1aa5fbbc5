"""Outlines as a cell of a table holds them."""

import re
from typing import Annotated, Any

from pydantic import PlainValidator

Corners = tuple[tuple[float, float], ...]

_NUMBER = re.compile(r"[-+]?[0-9]{1,7}(?:\.[0-9]{1,20})?")


def _parse_polygon(value: Any) -> Corners:
    numbers = [float(number) for number in _NUMBER.findall(str(value))]
    if len(numbers) < 6 or len(numbers) % 2:
        raise ValueError("should be three or more corners, such as 20,20 240,20 130,200")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


PolygonCell = Annotated[Corners, PlainValidator(_parse_polygon)]
