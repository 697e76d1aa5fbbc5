"""What surrounds the hexes: the paper, the title, the legend and the credit."""

import numpy as np

from hexwright.art.map import legend
from hexwright.art.map.crowding import make_square
from hexwright.art.map.empty_paper import narrow_band
from hexwright.art.map.ground import trace_outline
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.printed import list_taken_room
from hexwright.art.map.scene import Fragment, MapText, Scene, make_pen
from hexwright.art.map.styles import GRID_INK, INK, PAPER
from hexwright.model.maps import TERRAIN_BAR

# In hexes. The first two are from the centre of a hex to its top.
_POINTY_HALF_HEIGHT, _FLAT_HALF_HEIGHT = 0.58, 0.5
_RIM_WIDTH = 0.02
_SMALL_PRINT = 0.19
# In pixels. A margin must be higher than this to be written in.
_LOWEST_TOP_MARGIN, _LOWEST_BOTTOM_MARGIN = 12, 9


def draw_margin(scene: Scene, plan: MapPlan) -> None:
    width, height = plan.size
    rim = trace_outline(plan, plan.tile_at.keys())
    whole_sheet = Fragment(f"M-1-1H{width + 1}V{height + 1}H-1z", top=0, bottom=height)
    scene.add_shape([whole_sheet, *rim], f'fill="{PAPER}"')
    scene.add_shape(rim, make_pen(GRID_INK, max(1, plan.unit * _RIM_WIDTH)))

    layer = scene.add_layer(f'fill="{INK}"')
    top_margin, bottom_margin = _measure_margins(plan)
    scale = f"One hex is {plan.km:g} km." if plan.km else ""
    entries = _list_entries(plan)
    boxes = list_taken_room(plan.boxes, plan.size)
    hexes = [make_square(x, y, plan.unit / 2) for x, y in plan.centers]
    left, right = plan.unit / 2, width - plan.unit / 2
    if panel := legend.place_panel(plan.size, plan.unit, hexes + boxes, entries):
        legend.draw_panel(layer, panel, plan.title, scale, entries)
    elif top_margin > _LOWEST_TOP_MARGIN:
        title = MapText(plan.title, min(top_margin * 0.58, plan.unit * 0.34), bold=True)
        band = narrow_band((left, 0, right, top_margin), boxes, gap=title.size)
        legend.draw_strip(layer, title, entries, band)

    small_print = f"{plan.credit} {scale}".strip()
    if small_print and bottom_margin > _LOWEST_BOTTOM_MARGIN:
        text = MapText(small_print, min(bottom_margin * 0.6, max(9, plan.unit * _SMALL_PRINT)))
        left, _, right, _ = narrow_band((left, height - bottom_margin, right, height), boxes, gap=text.size)
        layer.add(text.shrink_to(right - left).place_from(left, height - bottom_margin / 2))


def _list_entries(plan: MapPlan) -> list[legend.LegendEntry]:
    """The legend's entries. A mix of terrains has none, since its parts do."""
    hexagon = (np.array(plan.layout.corners((0, 0))) - plan.layout.center((0, 0))) * 100 / plan.unit
    kinds = [look for look in plan.grounds if TERRAIN_BAR not in look.name]
    entries = legend.list_ground_entries(kinds, hexagon) + legend.list_line_entries(plan.lines)
    if len(plan.nations) > 1:
        entries.append(legend.make_border_entry())
    return entries + legend.list_town_entries({town.rank for town in plan.towns})


def _measure_margins(plan: MapPlan) -> tuple[float, float]:
    """The pixels above the hexes and below them, up to a hex of each."""
    _, height = plan.size
    half_hex = plan.unit * (_POINTY_HALF_HEIGHT if plan.layout.lattice.pointy else _FLAT_HALF_HEIGHT)
    ys = [y for _, y in plan.centers]
    return min(min(ys) - half_hex, plan.unit), min(height - max(ys) - half_hex, plan.unit)
