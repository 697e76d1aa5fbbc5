from typing import TYPE_CHECKING

import click

from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography


@click.command("neighbors")
@_query.query
@click.argument("hex")
@_query.unit_class
def command(geography: "Geography", hex: str, unit_class: str | None) -> _query.Answer:
    """List a hex's neighbours and links, with the features between and the cost to enter."""
    found = geography.neighbors(hex, unit_class=unit_class)
    return _query.Answer(
        {"neighbors": [{**n._asdict(), "hex": _query.spot(n.hex)} for n in found]},
        lambda name: [
            f"{name(n.hex)}: "
            + ", ".join(filter(None, (n.terrain, *n.features, None if n.adjacent else "not adjacent")))
            + f"; cost {_query.points(n.cost)}"
            for n in found
        ],
        shaded=[n.hex for n in found if n.cost is not None],
        route=[geography.hex(hex)],
        barred=[n.hex for n in found if n.cost is None],
    )
