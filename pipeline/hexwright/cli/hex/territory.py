from typing import TYPE_CHECKING

import click

from hexwright.cli import _options
from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("territory")
@_query.query
@click.argument("nation")
@click.option("--home", is_flag=True, help="Only its Home Territory.")
@_options.turn
def command(geography: "Geography", nation: str, home: bool) -> _query.Answer:
    """List the hexes of a nation's Rightful Territory."""
    return _query.answer_with_hexes(geography.territory(nation, home=home))
