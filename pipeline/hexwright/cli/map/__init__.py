import click

from hexwright.cli._group import Commands


@click.group("map", cls=Commands, package=__name__)
def command() -> None:
    """Turn scans and geography into grids and tables."""
