"""A map of spaces, layer by layer. With no spaces it is a plain mat, with its title and its boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.art.map import labels, legend, pens, printed
from hexwright.art.map.crowding import Bounds
from hexwright.art.map.raster import rasterize
from hexwright.art.map.scene import MapText, Scene, make_id_prefix, make_pen
from hexwright.art.map.spaces.ground import draw_ground
from hexwright.art.map.spaces.marks import AreaMarks
from hexwright.art.map.spaces.names import draw_name_tags, draw_space_names, place_names
from hexwright.art.map.spaces.plan import SpacePlan
from hexwright.art.map.spaces.points import draw_points
from hexwright.art.map.spaces.routes import trace_routes
from hexwright.art.map.styles import GRID_INK, INK, PAPER

_MAT = "#e6dfc8"
# In pixels, from the edge of the sheet to the middle of the rule round it.
_FRAME_INSET = 1.5
# In pixels.
_SIDE_MARGIN, _CREDIT_HEIGHT, _LOWEST_BAND, _MAT_BAND = 20, 16, 14, 60
# In units.
_TITLE_SIZE, _DEEPEST_BAND = 0.34, 1.2
# A panel is smaller than among hexes, since it has the nations too.
_PANEL_SCALE = 0.6


@dataclass(frozen=True)
class DrawnSpaces:
    plan: SpacePlan
    # For the strips in which its PNG is drawn.
    cache: Path | None = field(default=None, repr=False, compare=False)

    def png(self) -> bytes:
        return rasterize(self._draw_scene("m", marks=None), AreaMarks(self.plan).select_band, self.cache)

    def svg(self) -> str:
        scene = self.draw_whole_scene()
        return scene.write_svg(0, scene.height)

    def draw_whole_scene(self) -> Scene:
        return self._draw_scene(make_id_prefix(self), AreaMarks(self.plan))

    def draw_plain_scene(self) -> Scene:
        """The map as shapes that can be drawn at any size."""
        return self._draw_scene("m", AreaMarks(self.plan))

    def _draw_scene(self, id_prefix: str, marks: AreaMarks | None) -> Scene:
        plan = self.plan
        scene = Scene(*plan.size, reach=plan.unit, id_prefix=id_prefix)
        scene.cover(PAPER if plan.sites else _MAT)
        taken = printed.list_taken_room(plan.boxes, plan.size)
        if plan.sites:
            taken += _draw_spaces(scene, plan, taken, marks)
        printed.draw_boxes(scene, plan.boxes)
        _draw_title_and_legend(scene, plan, taken)
        width, height = (length - 2 * _FRAME_INSET for length in plan.size)
        frame = f'x="{_FRAME_INSET}" y="{_FRAME_INSET}" width="{width}" height="{height}"'
        scene.add_layer().add_svg(f"<rect {frame} {make_pen(GRID_INK, 2 * _FRAME_INSET)}/>")
        return scene


def _draw_spaces(
    scene: Scene, plan: SpacePlan, boxes: Sequence[Bounds], marks: AreaMarks | None
) -> list[Bounds]:
    """Draw the spaces with their links and names, clear of the boxes, and give the room that they take."""
    links, edges = trace_routes(plan)
    ground = draw_ground(scene, plan, marks)
    captions = labels.draw_captions(scene, plan.captions, plan.unit)
    names = place_names(plan, links + edges, boxes, captions)
    draw_name_tags(scene, plan, names)
    pens.draw_courses(scene, plan.unit, edges)
    pens.draw_courses(scene, plan.unit, links)
    draw_points(scene, plan)
    draw_space_names(scene, plan, names)
    points = [plan.shapes[site.name] for site in plan.sites if not site.is_area]
    ways = [shapely.LineString(link.points) for link in links]
    covered = _cover_with_strips(shapely.GeometryCollection([ground, *points, *ways]), height=plan.unit / 4)
    return [*covered, *(spot.bounds for spot in names.values())]


def _cover_with_strips(shape: BaseGeometry, height: float) -> list[Bounds]:
    """The room that a shape takes, as level strips of this height."""
    left, top, right, bottom = shape.bounds
    bounds = []
    for y in np.arange(top, bottom, height).tolist():
        parts = shapely.get_parts(shapely.clip_by_rect(shape, left - 1, y, right + 1, y + height))
        bounds += [part.bounds for part in parts if not part.is_empty]
    return bounds


def _draw_title_and_legend(scene: Scene, plan: SpacePlan, taken: Sequence[Bounds]) -> None:
    """Draw them in a panel where the map leaves room for one, or else along its top or its foot."""
    entries = legend.list_ground_entries(plan.grounds, legend.SQUARE)
    entries += legend.list_line_entries(dict.fromkeys(route.look for route in plan.routes if route.look.name))
    entries += legend.list_town_entries({site.rank for site in plan.sites})
    entries += legend.list_nation_entries(plan.nations)
    layer = scene.add_layer(f'fill="{INK}"')
    if panel := legend.place_panel(plan.size, plan.unit * _PANEL_SCALE, taken, entries):
        legend.draw_panel(layer, panel, plan.title, plan.credit, entries)
        return
    left, top, right, bottom = _find_free_band(plan, taken)
    if plan.credit and bottom - top > 2 * _CREDIT_HEIGHT:
        bottom -= _CREDIT_HEIGHT
        credit = MapText(plan.credit, _CREDIT_HEIGHT * 0.7).shrink_to(right - left)
        layer.add(credit.place_from(left, bottom + _CREDIT_HEIGHT / 3))
    if bottom - top >= _LOWEST_BAND:
        title = MapText(plan.title, min((bottom - top) * 0.55, plan.unit * _TITLE_SIZE), bold=True)
        legend.draw_strip(layer, title, entries, (left, top, right, bottom))


def _find_free_band(plan: SpacePlan, taken: Sequence[Bounds]) -> Bounds:
    """The deeper of the margins above and below all that is taken. A mat prefers the one above."""
    width, height = plan.size
    deepest = plan.unit * _DEEPEST_BAND if plan.sites else _MAT_BAND
    above = min([deepest, *(top for _, top, _, _ in taken)])
    below = min([deepest, *(height - bottom for _, _, _, bottom in taken)])
    if above >= below or (above >= _MAT_BAND * 0.7 and not plan.sites):
        return _SIDE_MARGIN, 0, width - _SIDE_MARGIN, above
    return _SIDE_MARGIN, height - below, width - _SIDE_MARGIN, height
