from typing import TYPE_CHECKING

import click

from hexwright.cli import _options
from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("path")
@_query.query
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="AREA...", nargs=-1, required=True)
@_query.unit_class
@_query.avoid
@_query.rail
@_options.turn
def command(
    geography: "Geography",
    start: str,
    goal: tuple[str, ...],
    unit_class: str | None,
    avoid: tuple[str, ...],
    rail: bool,
) -> _query.Answer:
    """Find the cheapest way from a hex to any of these areas."""
    route = geography.path(start, goal, unit_class=unit_class, avoid=avoid, rail=rail)
    return _query.answer_with_route(geography, start, route, geography.hexes(avoid))
