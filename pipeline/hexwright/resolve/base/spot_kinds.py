"""Telling which of the spots that a base's map names are spaces of the game, and which are boxes.

A module does not say. Its tracks, displays and decks are named spots too, and are neither. A wrong guess is
mended by adding or removing a row of the table.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from hexwright.board.walks import patches
from hexwright.modules.base_spots import BoardSpots, NamedSpot
from hexwright.modules.cells import as_cell
from hexwright.resolve.base.grids import list_outlined_zones
from hexwright.vassal.boards import BoardLayout
from hexwright.vassal.java import PixelPoint

_BOX_WORDS = re.compile(
    r"\b(box|reserves?|eliminated|destroyed|dead ?pile|losses|casualties|pool|reinforcements|replacements)\b",
    re.IGNORECASE,
)
_DISPLAY_WORDS = re.compile(
    r"\b(tracks?|records?|turn|charts?|cards?|decks?|discards?|markers?|off[- ]?(the )?(board|map|grid))\b",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"[-+]?\d+")
_FEWEST_CELLS = 3
# A cell is in line with the next if it is off by at most this share of the way. Most of a track's are.
_STRAY, _MOST_IN_LINE = 0.1, 0.8
# Spots in rows that are more than this share of all are the map itself, drawn as a diagram.
_LARGEST_DISPLAY = 0.25
# A zone that holds more than this share of all the spots is no area.
_BEHIND_MOST = 0.9
# In pixels. Zones that are drawn by hand meet no more exactly.
_GAP = 4
# A zone that fills this much of its bounds is meant as a rectangle.
_RECTANGULAR = 0.9


class SortedSpots(NamedTuple):
    spaces: list[NamedSpot]
    boxes: list[NamedSpot]


def list_spots(layout: BoardLayout) -> list[NamedSpot]:
    """The spots of all the boards, in pixels of the first. Of two boards' spots of one name, the first."""
    spots: dict[str, NamedSpot] = {}
    for board in layout.boards:
        for spot in BoardSpots(board):
            center, *corners = (
                layout.boards[0].to_board(board.to_map(point))
                for point in (spot.center, *(spot.outline or ()))
            )
            spots.setdefault(spot.label, spot._replace(center=center, outline=tuple(corners) or None))
    return list(spots.values())


def is_display_name(name: str) -> bool:
    """Whether a name says that its thing is no part of the ground."""
    return bool(_BOX_WORDS.search(name) or _DISPLAY_WORDS.search(name))


def sort_spots(layout: BoardLayout, spots: Sequence[NamedSpot]) -> SortedSpots:
    """The spaces and the boxes among a map's spots."""
    with_decks = set(_find_spots_of_decks(layout, spots))
    plain = [spot for spot in spots if spot.label not in with_decks]
    boxes = [spot for spot in plain if spot.outline and _is_box_name(spot.label)]
    boxes += _list_boxes_of_regions(layout, plain)
    ground = [spot for spot in plain if not is_display_name(spot.label) and not is_display_name(spot.holder)]
    backdrops = set(_find_backdrops(layout, ground))
    ground = [spot for spot in ground if not (spot.outline and spot.label in backdrops)]
    cells = {spot.label for track in _find_tracks(plain) for spot in track}
    # A map with nothing but numbered areas in rows is no track.
    spaces = [spot for spot in ground if spot.label not in cells] or ground
    return SortedSpots(spaces, boxes)


def is_rectangle(outline: Sequence[PixelPoint]) -> bool:
    polygon = shapely.Polygon(outline)
    return bool(polygon.area >= polygon.envelope.area * _RECTANGULAR)


def group_touching(spots: Sequence[NamedSpot]) -> list[list[NamedSpot]]:
    """The zones among the spots, in groups that hang together."""
    zones = [spot for spot in spots if spot.outline]
    tree = shapely.STRtree([shapely.Polygon(zone.outline) for zone in zones])
    indexes = {zone.label: index for index, zone in enumerate(zones)}

    def list_near(label: str) -> list[str]:
        return [zones[other].label for other in tree.query(tree.geometries[indexes[label]], "dwithin", _GAP)]

    return [[zones[indexes[label]] for label in patch] for patch in patches(list(indexes), list_near)]


def _find_backdrops(layout: BoardLayout, spots: Sequence[NamedSpot]) -> Iterator[str]:
    """The names of the zones that lie behind nearly all the spots, to catch the pieces that are in none."""
    if len(spots) <= _FEWEST_CELLS:
        return
    xs, ys = zip(*(spot.center for spot in spots), strict=True)
    for zone in list_outlined_zones(layout.boards[0]):
        if shapely.contains_xy(shapely.Polygon(zone.polygon), xs, ys).mean() > _BEHIND_MOST:
            yield as_cell(zone.name)


def _is_box_name(name: str) -> bool:
    return bool(_BOX_WORDS.search(name)) and not _DISPLAY_WORDS.search(name)


def _list_boxes_of_regions(layout: BoardLayout, spots: Sequence[NamedSpot]) -> Iterator[NamedSpot]:
    """The first board's zones that are named as boxes, and whose regions say where in them a piece stands."""
    centers = {spot.holder: spot.center for spot in spots if _is_box_name(spot.holder)}
    for zone in list_outlined_zones(layout.boards[0]) if centers else ():
        name = as_cell(zone.name)
        if name in centers and shapely.Polygon(zone.polygon).is_valid:
            yield NamedSpot(name, centers.pop(name), zone.polygon)


def _find_spots_of_decks(layout: BoardLayout, spots: Sequence[NamedSpot]) -> Iterator[str]:
    """The labels of the zones that hold a deck, and of the regions on which one lies."""
    for point in layout.decks if spots else ():
        x, y = layout.boards[0].to_board(point)
        for spot in spots:
            holds = spot.outline and shapely.contains_xy(shapely.Polygon(spot.outline), x, y)
            if holds or math.dist(spot.center, (x, y)) <= _GAP:
                yield spot.label


def _find_tracks(spots: Sequence[NamedSpot]) -> Iterator[list[NamedSpot]]:
    """Groups that stand in rows: a numbered series, the regions of one zone, or rectangles that adjoin."""
    series, by_holder = defaultdict(list), defaultdict(list)
    for spot in spots:
        if _DIGITS.search(spot.label):
            series[_DIGITS.sub("#", spot.label), spot.holder].append(spot)
        if spot.holder:
            by_holder[spot.holder].append(spot)
    yield from filter(_is_in_rows, series.values())
    rectangles = [spot for spot in spots if spot.outline and is_rectangle(spot.outline)]
    for group in (*by_holder.values(), *group_touching(rectangles)):
        if len(group) <= len(spots) * _LARGEST_DISPLAY and _is_in_rows(group):
            yield group


def _is_in_rows(spots: Sequence[NamedSpot]) -> bool:
    """Whether most of the spots are straight above, below or beside the nearest of the others."""
    if len(spots) < _FEWEST_CELLS:
        return False
    points = shapely.points([spot.center for spot in spots])
    pairs = shapely.STRtree(points).query_nearest(points, exclusive=True, all_matches=False)
    in_line = 0
    for own, nearest in pairs.T:
        (x, y), (other_x, other_y) = spots[own].center, spots[nearest].center
        shorter, longer = sorted((abs(x - other_x), abs(y - other_y)))
        in_line += shorter <= longer * _STRAY
    return in_line >= len(spots) * _MOST_IN_LINE
