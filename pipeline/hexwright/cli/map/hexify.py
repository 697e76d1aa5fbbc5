import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hexwright.cli import _options

_LAYERS = {
    "land": "Polygons of land; the rest is sea.",
    "lakes": "Polygons of lakes.",
    "nations": "Named polygons of nations.",
    "terrain": "Polygons, each named for its terrain.",
    "rivers": "Lines to follow along hexsides.",
    "railways": "Lines to follow from hex to hex.",
    "roads": "Lines to follow from hex to hex.",
    "places": "Named points.",
}


def _add_layer_options(function: Callable[..., Any]) -> Callable[..., Any]:
    # The option that is added last comes first in the help.
    for layer, text in reversed(_LAYERS.items()):
        option = click.option(f"--{layer}", multiple=True, type=_options.FILE, help=text)
        function = option(function)
    return function


@click.command("hexify")
@_add_layer_options
@click.option(
    "--km",
    metavar="KM",
    required=True,
    type=click.FloatRange(0.001, 5000),
    help="The distance from one hex to the next.",
)
@click.option(
    "--bounds", metavar="W S E N", nargs=4, type=float, help="The degrees to cover; by default, all."
)
@click.option(
    "--origin", metavar="LON LAT", nargs=2, type=float, help="With --size, the centre of the top left hex."
)
@click.option("--size", metavar="COLUMNS ROWS", nargs=2, type=click.IntRange(1, 100_000), help="In hexes.")
@click.option(
    "--crs", metavar="CRS", help="A PROJ string or an EPSG code; by default, equidistant from the middle."
)
@click.option(
    "--orientation",
    type=click.Choice(["flat", "pointy"]),
    default="flat",
    show_default=True,
    help="A hex's top.",
)
@click.option(
    "--where", metavar="TEST", multiple=True, help="Keep only some features: places.pop_max>=50000."
)
@click.option(
    "--name-from", metavar="LAYER.PROPERTY", multiple=True, help="The property that names features."
)
@click.option(
    "--map", "map_name", metavar="NAME", default="Main", show_default=True, help="What to call the map."
)
@_options.out("DIR", "The folder for map.yaml and its tables.", required=True)
@_options.force
@_options.format_()
def command(
    km: float,
    bounds: tuple[float, float, float, float] | None,
    origin: tuple[float, float] | None,
    size: tuple[int, int] | None,
    crs: str | None,
    orientation: str,
    where: tuple[str, ...],
    name_from: tuple[str, ...],
    map_name: str,
    out: Path,
    force: bool,
    format_: str,
    **files: tuple[Path, ...],
) -> None:
    """Turn GeoJSON into a map's tables of hexes, hexsides and places."""
    from hexwright.export.findings import format_report
    from hexwright.files import Guard, protect
    from hexwright.findings import FindingError, Report, Source
    from hexwright.findings.diagnostics import Diagnostics
    from hexwright.geo.frame import GeoBounds, GeoFrame
    from hexwright.geo.hexify import hexify, measure_extent
    from hexwright.geo.layers import read_layers
    from hexwright.geo.output import FILES, write_map

    if (origin is None) != (size is None) or (origin and bounds):
        raise click.UsageError("give --origin and --size together, or else --bounds")
    if not map_name.strip() or not map_name.isprintable():
        raise click.BadParameter("should be one line of text", param_hint="--map")
    sources = list(itertools.chain.from_iterable(files.values()))
    guard = Guard(sources, needs_force=True, force=force)
    protect([out / file for file in FILES], guard)

    diagnostics, pointy = Diagnostics(), orientation == "pointy"
    try:
        layers = read_layers(files, where, name_from, diagnostics)
        if origin and size:
            frame = GeoFrame.from_origin(origin, size, km, crs, pointy)
        elif bounds:
            frame = GeoFrame.from_bounds(GeoBounds(*bounds), km, crs, pointy)
        else:
            extent = measure_extent(layers, Source(sources[0].as_posix()))
            frame = GeoFrame.from_bounds(extent, km, crs, pointy)
        write_map(hexify(frame, layers, diagnostics), map_name.strip(), out, guard)
        click.echo(f"Wrote {out / 'map.yaml'}: {frame.columns} by {frame.rows} hexes", err=True)
    except FindingError as error:
        diagnostics.report(error.finding)

    report = Report(findings=tuple(diagnostics.findings))
    click.echo(format_report(report, format_))
    raise click.exceptions.Exit(int(report.fails()))
