"""The spots on which pieces stand in a printed box or cell."""

import math

import shapely

from hexwright.model.printed import PrintedArea, PrintedCell
from hexwright.vassal.java import PixelPoint

# In pixels, between two pieces.
_GAP = 6
# Each spot is an element of the module, so a vast box spaces them more widely.
_MOST_SPOTS = 400


def list_box_spots(area: PrintedArea, piece_size: int, name_room: int = 0) -> list[PixelPoint]:
    """The spots in reading order, where a whole piece fits. A box too small for any has one all the same.

    They keep `name_room` pixels free at the top, if that leaves room for a row.
    """
    left, top, right, bottom = area.bounds
    if bottom - top >= name_room + piece_size:
        top += name_room
    width, height = right - left, bottom - top
    pitch = max(piece_size + _GAP, math.ceil(math.sqrt(width * height / _MOST_SPOTS)))
    polygon = shapely.Polygon(area.outline)
    half = piece_size / 2 - 1
    spots = []
    for y in _space_evenly((top + bottom) / 2, _count_fitting(height, pitch), pitch):
        for x in _space_evenly((left + right) / 2, _count_fitting(width, pitch), pitch):
            if area.contains(x, y):
                spots.append((x, y))
    whole = [(x, y) for x, y in spots if polygon.covers(shapely.box(x - half, y - half, x + half, y + half))]
    inside = polygon.representative_point()
    return whole or spots or [(round(inside.x), round(inside.y))]


def list_cell_spots(cell: PrintedCell, piece_size: int) -> list[PixelPoint]:
    """The cell's centre, and then any further spots that fit round it, nearest first."""
    left, top, right, bottom = cell.area.bounds
    pitch = piece_size + _GAP
    center_x, center_y = cell.center
    spots = []
    for y in _space_evenly(center_y, _make_odd(_count_fitting(bottom - top, pitch)), pitch):
        for x in _space_evenly(center_x, _make_odd(_count_fitting(right - left, pitch)), pitch):
            spots.append((x, y))
    return sorted(spots, key=lambda spot: round(math.dist(spot, cell.center) / pitch, 1))


def _count_fitting(length: float, pitch: int) -> int:
    return min(max(1, int((length + _GAP) // pitch)), _MOST_SPOTS)


def _make_odd(count: int) -> int:
    return count if count % 2 else count - 1


def _space_evenly(middle: float, count: int, pitch: int) -> list[int]:
    return [round(middle) + (2 * index - count + 1) * pitch // 2 for index in range(count)]
