from pathlib import Path

import click


@click.command("export")
@click.argument(
    "format_",
    metavar="FORMAT",
    type=click.Choice(["geojson", "tiled", "csv", "svg", "png", "pack", "document"]),
)
@click.argument("source", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file; for csv, the folder.")
@click.option("--map", "map_", metavar="MAP", help="Which map, if the game has several.")
@click.option("--turn", metavar="TURN", help="For geojson and csv: when regions and territories are taken.")
@click.option("--option", "options", metavar="NAME", multiple=True, help="Switch on a layer of the game.")
def command(
    format_: str,
    source: Path,
    output: Path | None,
    map_: str | None,
    turn: str | None,
    options: tuple[str, ...],
) -> None:
    """Write a game, its map or a rule document for other tools.

    FORMAT is geojson, tiled, csv, svg, png or pack, and SOURCE is then a game folder. With the FORMAT
    document, SOURCE is a rule document, and its model is written as JSON.

    Without --output, geojson, svg, pack and document go to stdout.
    """
    from hexwright.api.exporting import Request, export, exported_text

    request = Request(format_, source, map_, turn, options)
    if output is None:
        click.echo(exported_text(request), nl=False)
    else:
        for path in export(request, output):
            click.echo(path)
