from pathlib import Path

import click


@click.command("draft")
@click.argument("errata", type=click.Path(path_type=Path))
@click.option("--game", type=click.Path(path_type=Path), help="Look in this game for the values to change.")
def command(errata: Path, game: Path | None) -> None:
    """Print the corrections of an errata document as a layer of patches, to be finished by hand.

    A patch is written out where exactly one value of the game fits. The others are comments.
    """
    from hexwright.api.drafts import draft

    click.echo(draft(errata, game))
