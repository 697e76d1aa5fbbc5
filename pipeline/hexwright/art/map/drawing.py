"""A map drawn from its tables, layer by layer."""

from dataclasses import dataclass, field
from pathlib import Path

from hexwright.art.map import ground, labels, lines, margin, numbers, stamps
from hexwright.art.map.plan import Plan
from hexwright.art.map.raster import rasterize
from hexwright.art.map.scene import Scene, id_prefix


@dataclass(frozen=True)
class DrawnMap:
    plan: Plan
    cache: Path | None = field(default=None, repr=False, compare=False)  # for its bands

    def png(self) -> bytes:
        return rasterize(self._scene("m", patterns=False), stamps.Stamps(self.plan).band, self.cache)

    def svg(self) -> str:
        scene = self._scene(id_prefix(self), patterns=True)
        numbers.write(scene, self.plan)
        return scene.svg(0, scene.height)

    def _scene(self, prefix: str, patterns: bool) -> Scene:
        plan = self.plan
        scene = Scene(*plan.size, reach=plan.unit, prefix=prefix)
        ground.draw_land(scene, plan)
        if patterns:
            stamps.pattern_marks(scene, plan)
        edges, links, frontiers = lines.edges(plan), lines.links(plan), list(lines.frontiers(plan))
        lines.draw_border_bands(scene, frontiers)
        ground.draw_water(scene, plan, [edge for edge in edges if edge.line.style in lines.FLOWING])
        if patterns:
            stamps.pattern_grid(scene, plan)
        lines.draw_courses(scene, plan, [edge for edge in edges if edge.line.style not in lines.FLOWING])
        lines.draw_border_lines(scene, plan, frontiers)
        margin.draw_margin(scene, plan)
        captions = labels.draw_captions(scene, plan)
        lines.draw_courses(scene, plan, links)
        numbers.clear_ground(scene, plan, links)
        labels.draw_names(scene, plan, edges + links, (line for _, line, _ in frontiers), captions)
        return scene
