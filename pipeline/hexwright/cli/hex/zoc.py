from typing import TYPE_CHECKING

import click

from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("zoc")
@_query.query
@click.argument("units", metavar="[HEX]...", nargs=-1)
@click.option("--side", metavar="NAME", help="Take this side's units from --scenario.")
def command(geography: "Geography", units: tuple[str, ...], side: str | None) -> _query.Answer:
    """List the zones of control of units in these hexes, or of a side."""
    if not units and side is None:
        raise click.UsageError("give the units' hexes, or --scenario and --side")
    held = geography.hexes(units)
    if side is not None:
        held += geography.occupied(side)
    return _query.answer_with_hexes(geography.zone_of_control(held), barred=held)
