"""What the hex commands share: their options, opening the game, and giving the answer."""

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.board.location import Location
    from hexwright.geography import Geography, Route
    from hexwright.model.game import Game

unit_class = click.option("--class", "unit_class", metavar="NAME", help="The class of unit that moves.")
rail = click.option("--rail", is_flag=True, help="Keep to railways.")
avoid = click.option("--avoid", metavar="AREA", multiple=True, help="Do not enter this. May repeat.")


class Answer(NamedTuple):
    """`text` is given how to name a hex. The last three are what a picture shows."""

    data: dict[str, Any]
    text: "Callable[[Callable[[Location], str]], list[str]]"
    shaded: "Sequence[Location]" = ()
    route: "Sequence[Location]" = ()
    barred: "Sequence[Location]" = ()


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
        from hexwright.export.findings.text import escape_controls
        from hexwright.files import Guard, OutputKind, write_file
        from hexwright.geography import Geography

        loaded, sources = _open_game_or_pack(game, options, needs_picture=picture is not None)
        geography = Geography(loaded, map=map_name, scenario=scenario, turn=own.pop("turn", None))
        answer = ask(geography, **own)
        if picture:
            guard = Guard(sources, OutputKind("a picture of an answer"))
            write_file(picture, _draw(loaded, map_name, answer, picture), guard)
        if format_ == "json":
            click.echo(json.dumps(answer.data, ensure_ascii=False))
            return
        for line in answer.text(loaded.hex_name):
            click.echo(escape_controls(line))

    return run


def _open_game_or_pack(path: Path, options: Sequence[str], needs_picture: bool) -> "tuple[Game, set[Path]]":
    """The game, and the files that it was read from."""
    from hexwright.findings import CallError
    from hexwright.project import Project, is_game
    from hexwright.resolve.pack import game_from_pack, read_pack

    if is_game(path) or not path.is_file():
        project = Project(path, options)
        return project.load(), project.source_paths
    if options:
        raise CallError("a pack's options were settled when it was built; give the game's folder")
    game = game_from_pack(read_pack(path))
    if needs_picture:
        raise CallError("a pack holds no picture of its maps; give the game's folder")
    return game, {path}


def _draw(game: "Game", map_name: str | None, answer: Answer, out: Path) -> bytes | str:
    """A picture of the answer, on the map that is named or else the first that it touches."""
    from hexwright.export.maps.sketch import draw_sketch
    from hexwright.files import find_cache_folder
    from hexwright.model.lookup import choose_map

    touched = [hex.map for hex in (*answer.route, *answer.shaded, *answer.barred) if hex.is_on_map]
    map = choose_map(game, map_name or next(iter([*touched, *game.maps_with_locations, *game.maps]), None))
    drawn = draw_sketch(game, map, answer.shaded, answer.route, answer.barred)
    return drawn.png(find_cache_folder()) if out.suffix.lower() == ".png" else drawn.svg()


def location_json(hex: "Location") -> dict[str, str | None]:
    """As the pack writes the end of a link."""
    return {"map": hex.map or None, "id": hex.label}


def spell_cost(cost: float | None) -> str:
    return "forbidden" if cost is None else f"{cost:.3f}".rstrip("0").rstrip(".")


def answer_with_hexes(hexes: "Sequence[Location]", barred: "Sequence[Location]" = ()) -> Answer:
    return Answer(
        {"hexes": list(map(location_json, hexes))}, lambda name: list(map(name, hexes)), hexes, (), barred
    )


def answer_with_route(
    geography: "Geography", start: str, route: "Route | None", barred: "Sequence[Location]"
) -> Answer:
    from hexwright.export.findings.text import format_count

    if route is None:
        return Answer({"cost": None, "hexes": []}, lambda _: ["no way"], (), [geography.hex(start)], barred)
    cost, hexes = route
    steps = format_count(len(hexes) - 1, "step")
    return Answer(
        {"cost": cost, "hexes": list(map(location_json, hexes))},
        lambda name: [f"cost {spell_cost(cost)} in {steps}: {' > '.join(map(name, hexes))}"],
        route=hexes,
        barred=barred,
    )
