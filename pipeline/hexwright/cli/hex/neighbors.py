from typing import TYPE_CHECKING

import click

from hexwright.cli.hex import _query

if TYPE_CHECKING:
    from hexwright.geography import Geography, Neighbor


@click.command("neighbors")
@_query.query
@click.argument("hex")
@_query.unit_class
def command(geography: "Geography", hex: str, unit_class: str | None) -> _query.Answer:
    """List a hex's neighbours and links, with the features between and the cost to enter."""
    neighbors = geography.neighbors(hex, unit_class=unit_class)
    records = [{**each._asdict(), "hex": _query.location_json(each.hex)} for each in neighbors]
    return _query.Answer(
        {"neighbors": records},
        lambda name: [f"{name(each.hex)}: {_describe(each)}" for each in neighbors],
        shaded=[each.hex for each in neighbors if each.cost is not None],
        route=[geography.hex(hex)],
        barred=[each.hex for each in neighbors if each.cost is None],
    )


def _describe(neighbor: "Neighbor") -> str:
    words = [neighbor.terrain] if neighbor.terrain else []
    words += neighbor.features
    if not neighbor.adjacent:
        words.append("not adjacent")
    return f"{', '.join(words)}; cost {_query.spell_cost(neighbor.cost)}"
