import click

from hexwright.cli._group import Commands


@click.group("hex", cls=Commands, package=__name__)
def command() -> None:
    """Ask about distances, paths, zones of control and regions.

    GAME is a game folder or a pack. A hex is given by its label or a place's name, and a space by its
    name. An AREA is one of those, a region, or a nation for its Home Territory.
    """
