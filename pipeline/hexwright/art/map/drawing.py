"""A map drawn from its tables, layer by layer."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hexwright.art import font
from hexwright.art.map import borders, courses, ground, labels, margin, numbers, pens, printed, stamps
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.raster import rasterize
from hexwright.art.map.scene import Scene, SceneLayer, make_id_prefix


@dataclass(frozen=True)
class DrawnMap:
    plan: MapPlan
    cache: Path | None = field(
        default=None, repr=False, compare=False
    )  # for the strips in which its PNG is drawn

    def png(self) -> bytes:
        scene = self._draw_scene(id_prefix="m", with_patterns=False)
        printed.draw_boxes(scene, self.plan.boxes)
        return rasterize(scene, stamps.MapStamps(self.plan).select_band, self.cache)

    def svg(self) -> str:
        scene = self.draw_whole_scene()
        return scene.write_svg(0, scene.height)

    def draw_whole_scene(self) -> Scene:
        scene = self._draw_scene(make_id_prefix(self), with_patterns=True)
        numbers.write_numbers(scene, self.plan)
        printed.draw_boxes(scene, self.plan.boxes)
        return scene

    def draw_plain_scene(self) -> Scene:
        """All but the hex numbers, as shapes that can be drawn at any size."""
        scene = self._draw_scene("m", with_patterns=True)
        printed.draw_boxes(scene, self.plan.boxes)
        return scene

    def _draw_scene(self, id_prefix: str, with_patterns: bool) -> Scene:
        """All but the hex numbers and the boxes.

        Without patterns, the marks of terrain and the grid are left out too.
        """
        plan = self.plan
        scene = Scene(*plan.size, reach=plan.unit, id_prefix=id_prefix)
        layers = _draw_layers(plan, font.get_typeface())
        scene.layers += layers.under_marks
        if with_patterns:
            stamps.draw_mark_patterns(scene, plan)
        scene.layers += layers.under_grid
        if with_patterns:
            stamps.draw_grid_pattern(scene, plan)
        scene.layers += layers.on_top
        return scene


class _MapLayers(NamedTuple):
    under_marks: list[SceneLayer]
    under_grid: list[SceneLayer]
    on_top: list[SceneLayer]


# A build asks twice: for the module's picture, and for the report's.
@lru_cache(maxsize=1)
def _draw_layers(plan: MapPlan, _typeface: font.Typeface) -> _MapLayers:
    edges, links = courses.trace_edges(plan), courses.trace_links(plan)
    rivers = [edge for edge in edges if edge.look.is_water]
    dry_edges = [edge for edge in edges if not edge.look.is_water]
    stretches = borders.trace_borders(plan)

    land, water, top = (Scene(*plan.size, reach=plan.unit, id_prefix="") for _ in _MapLayers._fields)
    ground.draw_land(land, plan)
    borders.draw_border_bands(water, stretches)
    ground.draw_water(water, plan, rivers)
    pens.draw_courses(top, plan.unit, dry_edges)
    borders.draw_border_lines(top, plan, stretches)
    margin.draw_margin(top, plan)
    captions = labels.draw_captions(top, plan.captions, plan.unit)
    pens.draw_courses(top, plan.unit, links)
    numbers.fade_under_numbers(top, plan, links)
    labels.draw_names(top, plan, edges + links, stretches, captions)
    return _MapLayers(land.layers, water.layers, top.layers)
