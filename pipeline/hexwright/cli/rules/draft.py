from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.model.game import Game


@click.command("draft")
@click.argument("errata", type=_options.ANY_PATH)
@click.option("--game", type=_options.ANY_PATH, help="Look in this game for the values to change.")
def command(errata: Path, game: Path | None) -> None:
    """Print the corrections of an errata document as a layer of patches, to be finished by hand.

    A patch is written out where exactly one value of the game fits. Every other paragraph is a comment.
    """
    from hexwright.documents import read_document
    from hexwright.resolve.errata_patches import draft_patches

    document = read_document(errata, errata.name, [])
    click.echo(draft_patches(document, _load_without_layers(game) if game else None))


def _load_without_layers(folder: Path) -> "Game":
    """The game with every layer off, and so with the values that errata have yet to change."""
    from hexwright.project import Project

    game = Project(folder).load_despite_errors()
    if game.rules is None:
        return game
    return Project(folder, [f"no {name}" for name in game.rules.options]).load_despite_errors()
