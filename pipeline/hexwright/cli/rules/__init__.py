import click

from hexwright.cli._group import Commands


@click.group("rules", cls=Commands, package=__name__)
def command() -> None:
    """Check a plan, follow a value through its errata, or draft patches."""
