import re
from pathlib import Path

import click

from hexwright.cli import _options


def _points(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, tuple[float, float]]:
    points: dict[str, tuple[float, float]] = {}
    for value in values:
        match = re.fullmatch(r"\s*(.+?)\s*=\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*", value)
        if not match:
            raise click.BadParameter(f"'{value}' should be a label and a pixel, as in 0101=80,65")
        if match[1] in points:
            raise click.BadParameter(f"{match[1]} is given twice")
        points[match[1]] = (float(match[2]), float(match[3]))
    return points


@click.command("fit")
@click.argument("image", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--hex",
    "points",
    metavar="LABEL=X,Y",
    multiple=True,
    callback=_points,
    help="A printed label, and any pixel in that hex; may repeat.",
)
@_options.picture("Where to save the proof, if not in IMAGE.overlay.jpg here", ".png", ".jpg", ".jpeg")
@_options.format_()
def command(image: Path, points: dict[str, tuple[float, float]], picture: Path | None, format_: str) -> None:
    """Find the hex grid on a scan, and save a picture of it as proof.

    Name a hex or two with --hex, and it prints the `grid` block for game.yaml.
    """
    import json

    from hexwright.art.font import font
    from hexwright.export.findings.text import finding_text
    from hexwright.files import protect, write_file
    from hexwright.findings import Source
    from hexwright.scan import pictures
    from hexwright.scan.fit import fit_grid
    from hexwright.scan.naming import grid_block, name_grid

    overlay = picture or (Path(f"{image.stem}.overlay.jpg") if format_ == "text" else None)
    protect([overlay] if overlay else [], [image])
    scan, at = pictures.on_white(pictures.open_scan(image)), Source(image.as_posix())
    for label, (x, y) in points.items():
        if x > scan.width or y > scan.height:
            raise click.UsageError(f"{label} is outside the image, which is {scan.width} by {scan.height}")
    fit = fit_grid(scan, at)
    layout = fit.layout
    named = name_grid(layout, fit.printed(), points) if points else None
    if overlay:
        if named:
            proof = pictures.overlay(scan, named.grid.layout, named.grid.labels, named.grid.labels, font)
        else:
            proof = pictures.overlay(scan, layout, fit.within(scan.size), {}, font)
        write_file(overlay, pictures.encoded(proof, overlay))
    orientation = "pointy" if layout.lattice.pointy else "flat"
    if format_ == "json":
        found = {key: round(getattr(layout, key), 3) for key in ("dx", "dy", "x", "y")}
        block = {"grid": named.spec.model_dump(exclude_defaults=True)} if named else {}
        click.echo(json.dumps({"orientation": orientation, **found, **block}))
    elif named:
        click.echo(grid_block(named.spec))
    else:
        click.echo(
            f"{orientation} hexes: dx {layout.dx:.3f}, dy {layout.dy:.3f}; "
            f"one is centred on {layout.x:.1f}, {layout.y:.1f}"
        )
        click.echo("For the grid block, name two hexes far apart: --hex LABEL=X,Y", err=True)
    for finding in fit.findings(at):
        click.echo(finding_text(finding), err=True)
    if named and named.to_confirm:
        places = (
            f"{label} at {'{:.0f},{:.0f}'.format(*named.grid.center(label))}" for label in named.to_confirm
        )
        click.echo(
            f"Other numberings fit too. Check that the map has {' and '.join(places)}; "
            "if not, add what it has there with --hex.",
            err=True,
        )
    if overlay:
        advice = "; if it leaves out hexes at the rim, name one of them too" if named else ""
        click.echo(f"Saved {overlay}{advice}", err=True)
