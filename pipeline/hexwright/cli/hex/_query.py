"""What the hex commands share: their options, opening the game, and giving the answer."""

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.api.queries import Geography, Route
    from hexwright.board.network import Hex

unit_class = click.option("--class", "unit_class", metavar="NAME", help="The class of unit that moves.")
rail = click.option("--rail", is_flag=True, help="Keep to railways.")
avoid = click.option("--avoid", metavar="AREA", multiple=True, help="Do not enter this. May repeat.")


class Answer(NamedTuple):
    """`text` is given how to name a hex. The last three are what a picture shows."""

    data: dict[str, Any]
    text: "Callable[[Callable[[Hex], str]], list[str]]"
    shaded: "Sequence[Hex]" = ()
    route: "Sequence[Hex]" = ()
    barred: "Sequence[Hex]" = ()


def query(ask: Callable[..., Answer]) -> Callable[..., None]:
    """Turn a function of a Geography into a command's body. It goes right under `click.command`."""

    @click.argument("game", type=_options.ANY_PATH)
    @_options.map_("Which map, for a label that several have.")
    @click.option("--scenario", metavar="NAME", help="Use this scenario's sheets, units and first turn.")
    @_options.layers
    @_options.format_()
    @_options.picture("Also draw the answer", ".png", ".svg")
    @functools.wraps(ask)
    def run(
        game: Path,
        map_name: str | None,
        scenario: str | None,
        format_: str,
        picture: Path | None,
        options: tuple[str, ...],
        **own: Any,
    ) -> None:
        from hexwright.api.asking import open_game
        from hexwright.export.findings.text import printable

        asked = open_game(game, options)
        answer = ask(asked.geography(map_name, scenario, own.pop("turn", None)), **own)
        if picture:
            asked.draw(picture, map_name, answer.shaded, answer.route, answer.barred)
        if format_ == "json":
            click.echo(json.dumps(answer.data, ensure_ascii=False))
            return
        several = len(asked.pack.maps) > 1
        for line in answer.text(lambda h: f"{h.label} on {h.map}" if several and h.map else h.label):
            click.echo(printable(line))

    return run


def spot(hex: "Hex") -> dict[str, str | None]:
    """As the pack writes the end of a link."""
    return {"map": hex.map or None, "id": hex.label}


def points(cost: float | None) -> str:
    return "forbidden" if cost is None else f"{cost:.3f}".rstrip("0").rstrip(".")


def listing(hexes: "Sequence[Hex]", barred: "Sequence[Hex]" = ()) -> Answer:
    return Answer({"hexes": list(map(spot, hexes))}, lambda name: list(map(name, hexes)), hexes, (), barred)


def routed(geography: "Geography", start: str, route: "Route | None", barred: "Sequence[Hex]") -> Answer:
    from hexwright.export.findings.text import counted

    if route is None:
        return Answer({"cost": None, "hexes": []}, lambda _: ["no way"], (), [geography.hex(start)], barred)
    cost, hexes = route
    steps = counted(len(hexes) - 1, "step")
    return Answer(
        {"cost": cost, "hexes": list(map(spot, hexes))},
        lambda name: [f"cost {points(cost)} in {steps}: {' > '.join(map(name, hexes))}"],
        route=hexes,
        barred=barred,
    )
