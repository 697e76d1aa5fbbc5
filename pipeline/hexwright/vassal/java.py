"""Java's arithmetic, where it differs from Python's. Pieces stack only on equal points, so it matters."""

import math
import struct
from collections.abc import Collection, Sequence

PixelPoint = tuple[int, int]

# A HashMap starts with this many buckets, and doubles them whenever it is fuller than this.
_FIRST_BUCKETS, _LOAD_FACTOR = 16, 0.75


def round_half_up(value: float) -> int:
    """As Math.round, where Python would round a half to the even side."""
    return math.floor(value + 0.5)


def to_single_precision(value: float) -> float:
    (single,) = struct.unpack("f", struct.pack("f", value))
    return float(single)


def square_distance(one: PixelPoint, other: PixelPoint) -> int:
    (x, y), (other_x, other_y) = one, other
    return (x - other_x) ** 2 + (y - other_y) ** 2


def is_inside(polygon: Sequence[PixelPoint], point: PixelPoint) -> bool:
    """As Polygon.contains: top and left edges are in, bottom and right edges out."""
    x, y = point
    inside = False
    for i, (end_x, end_y) in enumerate(polygon):
        start_x, start_y = polygon[i - 1]
        if (start_y <= y) == (end_y <= y):
            continue  # This edge is wholly above the point, or below it.
        side = (x - start_x) * (end_y - start_y) - (y - start_y) * (end_x - start_x)
        is_edge_on_right = side < 0 if end_y > start_y else side > 0
        if is_edge_on_right:
            inside = not inside
    return inside


def sort_as_hash_map(points: Collection[PixelPoint]) -> list[PixelPoint]:
    """The points in the order in which a HashMap, filled with them in turn, gives them back."""
    buckets = _FIRST_BUCKETS
    while len(points) > buckets * _LOAD_FACTOR:
        buckets *= 2
    return sorted(points, key=lambda point: _hash_point(point) % buckets)


def _hash_point(point: PixelPoint) -> int:
    """Point2D.hashCode, with its high bits folded in as HashMap does."""
    x_bits, y_bits = struct.unpack("<2Q", struct.pack("<2d", *point))
    bits = (x_bits ^ (y_bits * 31)) % 2**64
    code: int = (bits ^ (bits >> 32)) % 2**32
    return code ^ (code >> 16)
