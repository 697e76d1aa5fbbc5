"""The ground of a map of spaces: areas in their terrain, the country round points, and nations' borders."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.art.colors import mix_css
from hexwright.art.map.borders import make_border_pen
from hexwright.art.map.scene import Fragment, Scene, make_path, make_pen
from hexwright.art.map.spaces.marks import AreaMarks
from hexwright.art.map.spaces.plan import Site, SpacePlan
from hexwright.art.map.styles import GRID_INK, LAND, PAPER, SHORE

# How far the country round a point reaches, in units, and the gaps that it closes, in usual spacings.
_COUNTRY_REACH, _GAPS_CLOSED = 0.85, 0.9
# The share of a nation's colour in the country round its points.
_COUNTRY_TINT = 0.3
# In units.
_BAND_WIDTH, _AREA_LINE, _RIM_LINE = 0.11, 0.02, 0.014


def draw_ground(scene: Scene, plan: SpacePlan, marks: AreaMarks | None) -> BaseGeometry:
    """Draw all that lies under the links and the points, and give the ground that it covers.

    Without `marks` the areas are left bare, to be stamped.
    """
    areas = [site for site in plan.sites if site.is_area]
    land_of = {site.name: plan.shapes[site.name] for site in areas} or _share_out_country(plan)
    whole = _join(plan, list(land_of.values()))
    scene.add_shape(trace_rings(whole), f'fill="{LAND}"')

    colors = dict(plan.nations)
    tinted = defaultdict(list)
    for name, land in land_of.items():
        site = plan.site_named[name]
        if not site.is_area:
            tinted[_choose_country_color(site, colors)].append(land)
    for color, lands in tinted.items():
        scene.add_shape(trace_rings(_join(plan, lands)), f'fill="{color}"')
    _draw_areas(scene, plan, areas, marks)
    _draw_borders(scene, plan, land_of, whole)
    return whole


def trace_rings(shape: BaseGeometry) -> list[Fragment]:
    """The paths round a shape's parts and holes."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return [make_path(shapely.get_coordinates(ring), closed=True) for ring in rings if not ring.is_empty]


def _join(plan: SpacePlan, shapes: list[BaseGeometry]) -> BaseGeometry:
    """The shapes as one, without the slivers that tracing leaves between them."""
    grown = shapely.union_all(
        shapely.buffer(np.array(shapes, dtype=object), plan.tolerance, join_style="mitre")
    )
    return grown.buffer(-plan.tolerance, join_style="mitre")


def _share_out_country(plan: SpacePlan) -> dict[str, BaseGeometry]:
    """The country round the points of a map that has no areas. Each has the part that is nearest to it."""
    names_at = {site.center: site.name for site in plan.sites}
    points = shapely.MultiPoint(list(names_at))
    reach = max(plan.unit * _COUNTRY_REACH, plan.counter_size)
    closing = plan.spacing * _GAPS_CLOSED
    ways = []
    for route in plan.routes:
        if route.look.style != "ferry":
            ways.append(
                shapely.LineString([plan.site_named[route.a].center, plan.site_named[route.b].center])
            )
    grown = shapely.union_all(shapely.buffer([*points.geoms, *ways], reach + closing))
    sheet = shapely.box(0, 0, *plan.size)
    country = grown.buffer(-closing).simplify(0.3) & sheet
    cells = (
        shapely.get_parts(shapely.voronoi_polygons(points, extend_to=sheet)) if len(names_at) > 1 else [sheet]
    )
    holders = shapely.STRtree(cells).query(list(points.geoms), "intersects")
    in_order = list(names_at.values())
    return {in_order[point]: cells[cell] & country for point, cell in zip(*holders.tolist(), strict=True)}


def _choose_country_color(site: Site, nation_colors: Mapping[str, str]) -> str:
    if site.terrain and site.terrain.water:
        return site.terrain.color
    return mix_css(PAPER, nation_colors[site.nation], _COUNTRY_TINT) if site.nation else LAND


def _draw_areas(scene: Scene, plan: SpacePlan, areas: list[Site], marks: AreaMarks | None) -> None:
    """Fill each area with its terrain and rule its edge, the largest first so that none is hidden."""
    layer = scene.add_layer()
    edges = []
    for area in sorted(areas, key=lambda area: -plan.shapes[area.name].area):
        path, look = make_path(area.outline, closed=True), area.terrain
        svg = f'<path d="{path.svg}" fill="{look.color if look else LAND}"/>'
        if marks:
            svg += marks.write_svg(scene, area, path.svg)
        layer.add(path._replace(svg=svg))
        edges.append((bool(look and look.water), path))
    width = max(1.2, plan.unit * _AREA_LINE)
    scene.add_strokes([path for is_water, path in edges if not is_water], make_pen(GRID_INK, width))
    scene.add_strokes([path for is_water, path in edges if is_water], make_pen(SHORE, width))


def _draw_borders(
    scene: Scene, plan: SpacePlan, land_of: Mapping[str, BaseGeometry], whole: BaseGeometry
) -> None:
    """Draw a band of each nation's colour inside its edge, and a dashed line where it has land beyond."""
    lands: dict[str | None, list[BaseGeometry]] = defaultdict(list)
    for name, land in land_of.items():
        site = plan.site_named[name]
        if not (site.terrain and site.terrain.water):
            lands[site.nation].append(land)
    joined = {nation: _join(plan, shapes) for nation, shapes in lands.items()}
    inland = _join(plan, list(joined.values())).buffer(-plan.tolerance)
    drawn: BaseGeometry = shapely.Polygon()
    borders = []
    for nation, color in plan.nations:
        if nation in joined:
            territory = joined[nation]
            band = territory - territory.buffer(-plan.unit * _BAND_WIDTH)
            scene.add_shape(trace_rings(band), f'fill="{color}" fill-opacity="0.6"')
            # A shared border is drawn once, or two sets of dashes would fill the gaps.
            lines = shapely.get_parts((territory.boundary & inland) - drawn)
            borders += [line for line in lines if line.length > 2 * plan.tolerance]
            drawn |= territory.buffer(plan.tolerance)
    chains = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(borders)))
    paths = [make_path(shapely.get_coordinates(chain)) for chain in chains]
    scene.add_strokes(paths, make_border_pen(plan.unit))
    scene.add_shape(trace_rings(whole), make_pen(GRID_INK, max(1, plan.unit * _RIM_LINE), opacity=0.7))
