"""A map drawn from its tables, layer by layer."""

from dataclasses import dataclass, field
from pathlib import Path

from hexwright.art.map import borders, courses, ground, labels, margin, numbers, pens, printed, stamps
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.raster import rasterize
from hexwright.art.map.scene import Scene, make_id_prefix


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
        edges, links = courses.trace_edges(plan), courses.trace_links(plan)
        rivers = [edge for edge in edges if edge.look.is_water]
        dry_edges = [edge for edge in edges if not edge.look.is_water]
        stretches = borders.trace_borders(plan)

        scene = Scene(*plan.size, reach=plan.unit, id_prefix=id_prefix)
        ground.draw_land(scene, plan)
        if with_patterns:
            stamps.draw_mark_patterns(scene, plan)
        borders.draw_border_bands(scene, stretches)
        ground.draw_water(scene, plan, rivers)
        if with_patterns:
            stamps.draw_grid_pattern(scene, plan)
        pens.draw_courses(scene, plan.unit, dry_edges)
        borders.draw_border_lines(scene, plan, stretches)
        margin.draw_margin(scene, plan)
        captions = labels.draw_captions(scene, plan.captions, plan.unit)
        pens.draw_courses(scene, plan.unit, links)
        numbers.fade_under_numbers(scene, plan, links)
        labels.draw_names(scene, plan, edges + links, stretches, captions)
        return scene
