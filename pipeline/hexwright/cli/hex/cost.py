from typing import TYPE_CHECKING

import click

from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("cost")
@_query.query
@click.argument("hexes", metavar="HEX HEX...", nargs=-1, required=True)
@_query.unit_class
def command(geography: "Geography", hexes: tuple[str, ...], unit_class: str | None) -> _query.Answer:
    """Add up the cost of moving through these hexes, from the first."""
    if len(hexes) < 2:
        raise click.UsageError("give the hex to start from, and at least one to enter")
    cost, route = geography.cost(hexes, unit_class=unit_class), [geography.hex(hex) for hex in hexes]
    return _query.Answer({"cost": cost}, lambda _: [_query.spell_cost(cost)], route=route)
