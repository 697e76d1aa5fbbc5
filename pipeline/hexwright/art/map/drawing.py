"""A map drawn from its tables, layer by layer."""

import functools
import hashlib
from dataclasses import dataclass

from hexwright.art.map import ground, numbers
from hexwright.art.map.plan import Plan
from hexwright.art.map.raster import rasterize
from hexwright.art.map.scene import Scene


@dataclass(frozen=True)
class DrawnMap:
    plan: Plan

    def png(self) -> bytes:
        return rasterize(self._scene("m"), functools.partial(numbers.stamp, self.plan))

    def svg(self) -> str:
        scene = self._scene("m" + hashlib.sha256(repr(self).encode("utf-8", "replace")).hexdigest()[:8])
        numbers.write(scene, self.plan)
        return scene.svg(0, scene.height)

    def _scene(self, prefix: str) -> Scene:
        plan = self.plan
        scene = Scene(*plan.size, reach=plan.unit, prefix=prefix)
        ground.draw_land(scene, plan)
        ground.draw_water(scene, plan)
        ground.draw_grid(scene, plan)
        return scene
