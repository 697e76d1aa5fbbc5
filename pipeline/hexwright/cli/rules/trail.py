from pathlib import Path

import click

from hexwright.cli import _options


@click.command("trail")
@click.argument("game", type=_options.ANY_PATH)
@click.argument("path", default="")
@_options.layers
def command(game: Path, path: str, options: tuple[str, ...]) -> None:
    """Show where a value comes from: the rulebook, then each layer that changes it.

    PATH is written as in a patch, such as tables/Victory or units/4pz/steps. Without one, every change is
    shown.
    """
    from hexwright.export.findings.text import printable
    from hexwright.project import Project
    from hexwright.rules.trails import trail

    lines = trail(Project(game, options).load_despite_errors(), path)
    click.echo("\n".join(map(printable, lines)))
