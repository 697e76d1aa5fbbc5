"""Points and boxes: each in the colour and the marks of its terrain, within a ring of its nation's colour."""

from hexwright.art.colors import BLACK, mix_css
from hexwright.art.map import textures
from hexwright.art.map.labels import draw_town_symbol
from hexwright.art.map.scene import Fragment, Scene, make_path, make_pen
from hexwright.art.map.spaces.ground import trace_rings
from hexwright.art.map.spaces.plan import Site, SpacePlan
from hexwright.art.map.styles import INK, LAND

_NO_NATION = "#b5ad98"
# As shares of a point's width.
_RING_WIDTH, _EDGE_WIDTH, _SHADOW_DROP = 0.085, 0.025, 0.04
# The marks are drawn for a hex 100 wide, and leave its top free. This moves them to the middle.
_MARKS_RISE = 7
_VARIANTS = 3
# In units: the dot at which the links of an area end.
_LINK_END = 0.06


def draw_points(scene: Scene, plan: SpacePlan) -> None:
    """Draw the points and boxes, and a dot or a town in the middle of each area that needs one."""
    colors = dict(plan.nations)
    linked = {name for route in plan.routes if route.look.link for name in (route.a, route.b)}
    layer = scene.add_layer()
    for number, site in enumerate(plan.sites):
        x, y = site.center
        if not site.is_area:
            layer.add(_draw_point(plan, site, colors.get(site.nation or "", _NO_NATION), number % _VARIANTS))
        elif site.name in linked:
            dot = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{plan.unit * _LINK_END:.1f}" fill="{INK}"/>'
            layer.add(Fragment(dot, y, y))
        if site.rank:
            layer.add(Fragment(draw_town_symbol(site.rank, x, y, plan.unit), y, y))


def _draw_point(plan: SpacePlan, site: Site, color: str, variant: int) -> Fragment:
    shape = plan.shapes[site.name]
    left, top, right, bottom = shape.bounds
    width = min(right - left, bottom - top)
    rim = make_path(site.outline, closed=True)
    inside = "".join(ring.svg for ring in trace_rings(shape.buffer(-width * _RING_WIDTH)))
    drop = width * _SHADOW_DROP
    svg = (
        f'<path d="{rim.svg}" transform="translate({drop / 2:.1f} {drop:.1f})" fill-opacity="0.25"/>'
        f'<path d="{rim.svg}" fill="{color}"/>'
        f'<path d="{inside}" fill="{site.terrain.color if site.terrain else LAND}"/>'
        f'<path d="{rim.svg}" {make_pen(mix_css(color, BLACK, 0.65), max(1, width * _EDGE_WIDTH))}/>'
    )
    if site.terrain:
        (x, y), scale = site.center, width * (1 - 2.4 * _RING_WIDTH) / 100
        marks = textures.draw_marks(site.terrain.texture, site.terrain.color, variant)
        placing = f"translate({x:.1f} {y:.1f})scale({scale:.3f})translate(0 -{_MARKS_RISE})"
        svg += f'<g transform="{placing}">{marks}</g>' if marks else ""
    return rim._replace(svg=svg)
