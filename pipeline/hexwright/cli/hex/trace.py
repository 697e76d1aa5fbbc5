from typing import TYPE_CHECKING

import click

from hexwright.cli import _options
from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("trace")
@_query.query
@click.argument("start", metavar="FROM")
@click.argument("source", metavar="AREA...", nargs=-1, required=True)
@click.option("--side", metavar="NAME", help="Who traces. Friends and enemies then come from --scenario.")
@click.option("--enemy", metavar="HEX", multiple=True, help="An enemy unit stands here. May repeat.")
@_query.avoid
@click.option(
    "--zoc",
    type=click.Choice(["unless-friend", "block", "ignore"]),
    default="unless-friend",
    show_default=True,
    help="Whether enemy zones of control block the line.",
)
@_query.unit_class
@_query.rail
@_options.turn
def command(
    geography: "Geography",
    start: str,
    source: tuple[str, ...],
    side: str | None,
    enemy: tuple[str, ...],
    avoid: tuple[str, ...],
    zoc: str,
    unit_class: str | None,
    rail: bool,
) -> _query.Answer:
    """Trace a line of communication from a hex to a source in any of these areas."""
    enemies, friends = geography.hexes(enemy), []
    if side is not None:
        enemies += geography.occupied(side, enemy=True)
        if zoc == "unless-friend":
            friends = geography.occupied(side)
    route = geography.line_of_communication(
        start,
        source,
        enemies=enemies,
        friends=friends,
        avoid=avoid,
        zoc=zoc != "ignore",
        unit_class=unit_class,
        rail=rail,
    )
    answer = _query.answer_with_route(geography, start, route, enemies + geography.hexes(avoid))
    zones = geography.zone_of_control(enemies) if zoc != "ignore" else []
    return answer._replace(shaded=list(set(zones) - set(friends) - set(enemies)))
