from typing import TYPE_CHECKING

import click

from hexwright.cli import _options
from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("region")
@_query.query
@click.argument("name")
@_options.turn
def command(geography: "Geography", name: str) -> _query.Answer:
    """List the hexes of a region."""
    return _query.answer_with_hexes(geography.region(name))
