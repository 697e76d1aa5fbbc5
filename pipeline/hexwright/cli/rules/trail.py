from pathlib import Path

import click


@click.command("trail")
@click.argument("game", type=click.Path(path_type=Path))
@click.argument("path", default="")
@click.option("--option", metavar="NAME", multiple=True, help="Switch a layer on; 'no NAME' is off.")
def command(game: Path, path: str, option: tuple[str, ...]) -> None:
    """Show where a value comes from: the rulebook, then each layer that changes it.

    PATH is written as in a patch, such as tables/Victory or units/4pz/steps. Without one, every change is
    shown.
    """
    from hexwright.api.trails import trail
    from hexwright.export.findings.text import printable

    click.echo("\n".join(map(printable, trail(game, path, option))))
