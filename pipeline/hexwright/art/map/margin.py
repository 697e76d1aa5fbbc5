"""What surrounds the hexes: the paper, the title, the legend and the credit."""

from hexwright.art.map import legend
from hexwright.art.map.ground import trace_outline
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Fragment, MapText, Scene, SceneLayer, make_pen
from hexwright.art.map.styles import GRID_INK, INK, PAPER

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
    entries = legend.list_entries(plan)
    if panel := legend.place_panel(plan, entries):
        legend.draw_panel(layer, panel, plan.title, scale, entries)
    elif top_margin > _LOWEST_TOP_MARGIN:
        legend.draw_strip(layer, plan, entries, top_margin)

    small_print = f"{plan.credit} {scale}".strip()
    if small_print and bottom_margin > _LOWEST_BOTTOM_MARGIN:
        _write_small_print(layer, plan, small_print, bottom_margin)


def _measure_margins(plan: MapPlan) -> tuple[float, float]:
    """The pixels above the hexes and below them, up to a hex of each."""
    _, height = plan.size
    half_hex = plan.unit * (_POINTY_HALF_HEIGHT if plan.layout.lattice.pointy else _FLAT_HALF_HEIGHT)
    ys = [y for _, y in plan.centers]
    return min(min(ys) - half_hex, plan.unit), min(height - max(ys) - half_hex, plan.unit)


def _write_small_print(layer: SceneLayer, plan: MapPlan, small_print: str, margin: float) -> None:
    width, height = plan.size
    size = min(margin * 0.6, max(9, plan.unit * _SMALL_PRINT))
    text = MapText(small_print, size).shrink_to(width - plan.unit)
    layer.add(text.place_from(plan.unit / 2, height - margin / 2))
