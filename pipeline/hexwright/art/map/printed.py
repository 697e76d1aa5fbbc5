"""The boxes and tracks that are printed on a drawn map, with their names and the numbers of their cells."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from hexwright.art.colors import BLACK, mix_css
from hexwright.art.map.crowding import FORBIDDEN, Bounds, Crowding
from hexwright.art.map.scene import Fragment, MapText, Scene, make_halo, make_path
from hexwright.art.map.styles import INK, PAPER
from hexwright.board.lattice import Point
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.printed import CELL, Strip

_PLAIN_COLOR, _TURN_COLOR = "#a89f86", "#7d9bb5"
_CARD, _PALENESS = "#fffaec", 0.78
# In pixels: the largest letters, and the room round them.
_BOX_TEXT, _STRIP_TEXT, _NUMBER_TEXT, _PADDING = 20, 18, 44, 5
# In pixels, from the top of a box to below its name.
BOX_NAME_ROOM = _BOX_TEXT + 2 * _PADDING
# As shares of a cell's height, from its middle. A date lies at the foot, clear of a piece in the middle.
_NUMBER_SIZE, _NUMBER_RISE, _NOTE_SIZE, _NOTE_DROP = 0.42, 0.1, 0.14, 0.4


class DrawnBox(NamedTuple):
    """A box, or a cell of a track."""

    outline: tuple[Point, ...]
    color: str
    name: str = ""  # of a box
    number: int | None = None  # of a cell
    note: str = ""  # under the number: a turn's date
    heading: str = ""  # the name of the track that begins with this cell

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def plan_boxes(game: Game, map: GameMap) -> tuple[DrawnBox, ...]:
    """All that is printed on the map, the lowest first."""
    boxes = []
    for name, area in reversed(list(game.printed_places[map.name].items())):
        place = game.places[name]
        if place.rank != CELL:
            color = game.nations[place.nation].color if place.nation else _PLAIN_COLOR
            boxes.append(DrawnBox(area.outline, color, name))
    for strip in game.strips:
        if strip.map == map.name:
            boxes += _plan_cells(game, strip)
    return tuple(boxes)


def draw_boxes(scene: Scene, boxes: Sequence[DrawnBox]) -> None:
    if not boxes:
        return
    layer = scene.add_layer(f'fill="{INK}"')
    for box in boxes:
        path = make_path(box.outline, closed=True)
        paint = f'fill="{mix_css(box.color, _CARD, _PALENESS)}" stroke="{mix_css(box.color, BLACK, 0.5)}"'
        layer.add(path._replace(svg=f'<path d="{path.svg}" {paint} stroke-width="2"/>'))
        layer.add(*(_name_box(box) if box.number is None else _number_cell(box)))
    names = scene.add_layer(f'fill="{INK}" {make_halo(PAPER, width=4, opacity=0.85)}')
    for text, (left, top, _, bottom) in _place_headings(boxes, (scene.width, scene.height)):
        names.add(text.place_from(left, (top + bottom) / 2))


def list_taken_room(boxes: Sequence[DrawnBox], map_size: tuple[int, int]) -> list[Bounds]:
    """The room that the boxes take, with that of the tracks' names."""
    return [box.bounds for box in boxes] + [bounds for _, bounds in _place_headings(boxes, map_size)]


def _place_headings(boxes: Sequence[DrawnBox], map_size: tuple[int, int]) -> list[tuple[MapText, Bounds]]:
    """Each track's name and its place: above its first cell, or else wherever beside that there is room."""
    crowding = Crowding(map_size, square_size=100)
    crowding.take([box.bounds for box in boxes if box.number is not None], FORBIDDEN)
    crowding.take([box.bounds for box in boxes if box.number is None], 1)
    headings = []
    for box in boxes:
        if not box.heading:
            continue
        left, top, right, bottom = box.bounds
        text = MapText(box.heading, _STRIP_TEXT, bold=True).shrink_to(map_size[0] / 2)
        width, height = text.width + _PADDING, text.size + _PADDING
        corners = [
            (left, top - height), (right - width, top - height), (left, bottom), (right - width, bottom),
            (left - width, top), (right + _PADDING, top), (left + _PADDING, top),
        ]  # fmt: skip
        spots = [(x, y, x + width, y + height) for x, y in corners]
        best = min(spots, key=lambda spot: crowding.measure_cost([spot]))
        crowding.take([best], FORBIDDEN)
        headings.append((text, best))
    return headings


def _plan_cells(game: Game, strip: Strip) -> list[DrawnBox]:
    is_turns = game.turn_record is not None and game.turn_record.strip.name == strip.name
    cells: list[DrawnBox] = []
    for cell in strip.cells:
        note = game.calendar.name(cell.number) if is_turns else ""
        heading = "" if cells else strip.name
        color = _TURN_COLOR if is_turns else _PLAIN_COLOR
        cells.append(DrawnBox(cell.area.outline, color, "", cell.number, note or "", heading))
    return cells


def _name_box(box: DrawnBox) -> list[Fragment]:
    """The name along the top of a box, or across its middle if the top is too narrow."""
    _, top, _, bottom = box.bounds
    text = MapText(box.name, min(_BOX_TEXT, (bottom - top) * 0.55), bold=True)
    polygon = shapely.Polygon(box.outline)
    middle_y = polygon.representative_point().y
    left = right = y = 0.0
    for y in (min(top + _PADDING + text.size * 0.6, middle_y), middle_y):
        left, right = _find_widest_run(polygon, y)
        if right - left >= text.width + 2 * _PADDING:
            break
    return [text.shrink_to(right - left - 2 * _PADDING).place((left + right) / 2, y)]


def _find_widest_run(polygon: shapely.Polygon, y: float) -> tuple[float, float]:
    """The left and right of the longest stretch of a level line that lies in the polygon."""
    left, _, right, _ = polygon.bounds
    runs = shapely.get_parts(polygon & shapely.LineString([(left, y), (right, y)]))
    if len(runs):
        left, _, right, _ = max(runs, key=lambda run: run.length).bounds
    return left, right


def _number_cell(box: DrawnBox) -> list[Fragment]:
    left, top, right, bottom = box.bounds
    x, y, height, room = (left + right) / 2, (top + bottom) / 2, bottom - top, (right - left) * 0.88
    number = MapText(str(box.number), min(_NUMBER_TEXT, height * _NUMBER_SIZE), bold=True).shrink_to(room)
    if not box.note:
        return [number.place(x, y)]
    note = MapText(box.note, height * _NOTE_SIZE).shrink_to(room)
    return [number.place(x, y - height * _NUMBER_RISE), note.place(x, y + height * _NOTE_DROP)]
