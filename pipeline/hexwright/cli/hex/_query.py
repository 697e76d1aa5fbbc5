"""What the hex commands share: their options, opening the game, and giving the answer."""

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from hexwright.api.queries import Geography, Route
    from hexwright.hexes.network import Hex

unit_class = click.option("--class", "unit_class", metavar="CLASS", help="The class of unit that moves.")
rail = click.option("--rail", is_flag=True, help="Keep to railways.")
turn = click.option("--turn", metavar="TURN", help="A turn's number, name or date, for regions.")


class Answer(NamedTuple):
    """`text` is given how to name a hex. The last three are what a picture shows."""

    data: dict[str, Any]
    text: "Callable[[Callable[[Hex], str]], list[str]]"
    shaded: "Sequence[Hex]" = ()
    route: "Sequence[Hex]" = ()
    barred: "Sequence[Hex]" = ()


def query(ask: Callable[..., Answer]) -> Callable[..., None]:
    """Turn a function of a Geography into a command's body. It goes right under `click.command`."""

    @click.argument("game", type=click.Path(path_type=Path))
    @click.option("--map", "map_", metavar="MAP", help="Where to look for a label that several maps have.")
    @click.option("--scenario", metavar="NAME", help="Use this scenario's sheets, units and first turn.")
    @click.option("--option", "options", metavar="NAME", multiple=True, help="Switch on a layer of the game.")
    @click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
    @click.option("--picture", type=click.Path(path_type=Path), help="Also draw the answer, as PNG or SVG.")
    @functools.wraps(ask)
    def run(
        game: Path,
        map_: str | None,
        scenario: str | None,
        format_: str,
        picture: Path | None,
        options: tuple[str, ...],
        **own: Any,
    ) -> None:
        from hexwright.api.exporting import open_game, write_sketch
        from hexwright.api.queries import NumberedGeography
        from hexwright.export.findings.text import printable

        pack, checked = open_game(game, options)
        grids = {name: map.grid for name, map in checked.sound_game().maps.items()} if checked else {}
        answer = ask(NumberedGeography(pack, grids, map_, scenario, own.pop("turn", None)), **own)
        if picture:
            write_sketch(checked, picture, map_, answer.shaded, answer.route, answer.barred)
        if format_ == "json":
            click.echo(json.dumps(answer.data, ensure_ascii=False))
            return
        several = len(pack.maps) > 1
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
    if route is None:
        return Answer({"cost": None, "hexes": []}, lambda _: ["no way"], (), [geography.hex(start)], barred)
    cost, hexes = route
    steps = f"{len(hexes) - 1} step{'' if len(hexes) == 2 else 's'}"
    return Answer(
        {"cost": cost, "hexes": list(map(spot, hexes))},
        lambda name: [f"cost {points(cost)} in {steps}: {' > '.join(map(name, hexes))}"],
        route=hexes,
        barred=barred,
    )
