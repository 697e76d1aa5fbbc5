from pathlib import Path

import click

from hexwright.cli import _options


@click.command("export")
@click.argument(
    "format_",
    metavar="FORMAT",
    type=click.Choice(["geojson", "tiled", "csv", "svg", "png", "pack", "document"]),
)
@click.argument("source", type=_options.ANY_PATH)
@_options.out("PATH", "The file to write; for csv, the folder.")
@_options.map_("Which map, if the game has several.")
@_options.turn
@_options.layers
def command(
    format_: str,
    source: Path,
    out: Path | None,
    map_name: str | None,
    turn: str | None,
    options: tuple[str, ...],
) -> None:
    """Write a game, its map or a rule document for other tools.

    FORMAT is geojson, tiled, csv, svg, png or pack, and SOURCE is then a game folder. With the FORMAT
    document, SOURCE is a rule document, and its model is written as JSON.

    Without --out, geojson, svg, pack and document go to stdout. --turn is for geojson and csv.
    """
    from hexwright.api.exporting import Request, export, exported_text

    request = Request(format_, source, map_name, turn, options)
    if out is None:
        click.echo(exported_text(request), nl=False)
    else:
        for path in export(request, out):
            click.echo(f"Wrote {path}")
