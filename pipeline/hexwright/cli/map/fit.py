from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.scan.fitted_scan import FittedScan
    from hexwright.scan.naming import NamedGrid


@click.command("fit")
@click.argument("image", type=_options.SCAN)
@_options.hexes("A printed label, and any pixel in that hex; may repeat.")
@_options.picture("Where to save the proof, if not in IMAGE.overlay.jpg here", ".png", ".jpg", ".jpeg")
@_options.format_()
def command(image: Path, points: dict[str, tuple[float, float]], picture: Path | None, format_: str) -> None:
    """Find the hex grid on a scan, and save a picture of it as proof.

    Name a hex or two with --hex, and it prints the `grid` block for game.yaml. IMAGE may be a page of a
    PDF, as in game.pdf#page=3.
    """
    import json

    from hexwright.art.font import load_font
    from hexwright.export.findings.text import format_finding
    from hexwright.files import Guard, protect, write_file
    from hexwright.scan.fitted_scan import fit_scan
    from hexwright.scan.pictures import (
        PROOF,
        encode_picture,
        find_scan_file,
        name_scan,
        open_scan,
        put_on_white,
    )

    if picture is None and format_ == "text":
        picture = Path(f"{name_scan(image)}.overlay.jpg")
    guard = Guard([find_scan_file(image)], PROOF)
    if picture:
        protect([picture], guard)
    scan = put_on_white(open_scan(image))
    for label, (x, y) in points.items():
        if x > scan.width or y > scan.height:
            raise click.UsageError(f"{label} is outside the image, which is {scan.width} by {scan.height}")

    fitted = fit_scan(scan, image, points)
    if picture:
        write_file(picture, encode_picture(fitted.draw_proof(load_font), picture), guard)

    if format_ == "json":
        click.echo(json.dumps(fitted.as_json()))
    else:
        _print_grid(fitted)
    for finding in fitted.findings:
        click.echo(format_finding(finding), err=True)
    if fitted.named:
        _print_hexes_to_confirm(fitted.named)
    if picture and fitted.named:
        click.echo(f"Saved {picture}; if it leaves out hexes at the rim, name one of them too", err=True)
    elif picture:
        click.echo(f"Saved {picture}", err=True)


def _print_grid(fitted: "FittedScan") -> None:
    """Print the `grid` block if the user named a hex, and else the spacings and how to get the block."""
    from hexwright.scan.naming import write_grid_block

    if fitted.named:
        click.echo(write_grid_block(fitted.named.spec))
        return
    layout = fitted.fit.layout
    click.echo(
        f"{fitted.orientation} hexes: dx {layout.dx:.3f}, dy {layout.dy:.3f}; "
        f"one is centred on {layout.x:.1f}, {layout.y:.1f}"
    )
    click.echo("For the grid block, name two hexes far apart: --hex LABEL=X,Y", err=True)


def _print_hexes_to_confirm(named: "NamedGrid") -> None:
    """Ask the user to check a few labels on the map, if other numberings fit as well."""
    if named.guessed_padding:
        click.echo(
            "Whether numbers below 10 begin with a zero is a guess. "
            f"Does the map print {named.guessed_padding}? If not, name such a hex with --hex.",
            err=True,
        )
    places = []
    for label in named.to_confirm:
        x, y = named.grid.center(label)
        places.append(f"{label} at {x:.0f},{y:.0f}")
    if places:
        click.echo(
            f"Other numberings fit too. Check that the map has {' and '.join(places)}; "
            "if not, add what it has there with --hex.",
            err=True,
        )
