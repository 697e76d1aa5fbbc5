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
def command(format_: str, source: Path, output: Path | None, map_: str | None, turn: str | None) -> None:
    """Write a game, its map or a rule document for other tools.

    FORMAT is geojson, tiled, csv, svg, png or pack, and SOURCE is then a game folder. With the FORMAT
    document, SOURCE is a rule document, and its model is written as JSON.

    Without --output, geojson, svg, pack and document go to stdout.
    """
    from hexwright.api.exporting import export, exported_text

    if output is None:
        click.echo(exported_text(format_, source, map_, turn), nl=False)
    else:
        for path in export(format_, source, output, map_, turn):
            click.echo(path)
