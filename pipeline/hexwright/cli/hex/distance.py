from typing import TYPE_CHECKING

import click

from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("distance")
@_query.query
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="TO")
def command(geography: "Geography", start: str, end: str) -> _query.Answer:
    """Count the hexes between two, as the crow flies."""
    distance, ends = geography.distance(start, end), [geography.hex(start), geography.hex(end)]
    return _query.Answer({"distance": distance}, lambda _: [str(distance)], route=ends)
