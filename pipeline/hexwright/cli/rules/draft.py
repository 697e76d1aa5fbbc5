from pathlib import Path

import click

from hexwright.cli import _options


@click.command("draft")
@click.argument("errata", type=_options.ANY_PATH)
@click.option("--game", type=_options.ANY_PATH, help="Look in this game for the values to change.")
def command(errata: Path, game: Path | None) -> None:
    """Print the corrections of an errata document as a layer of patches, to be finished by hand.

    A patch is written out where exactly one value of the game fits. The others are comments.
    """
    from hexwright.export.errata_patches import draft

    click.echo(draft(errata, game))
