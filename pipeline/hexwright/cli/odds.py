import json
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.umpire import Odds


@click.command("odds", cls=_options.ListingCommand)
@click.argument("game", type=_options.ANY_PATH)
@click.option("--scenario", metavar="NAME", help="Whose set-up to use, if the game has several.")
@click.option(
    "--from", "sources", metavar="HEX...", multiple=True, required=True, help="The attackers' hexes."
)
@click.option("--to", "target", metavar="HEX", required=True, help="The defenders' hex.")
@click.option("--shift", type=int, default=0, help="Shift this many more columns; below 0 is to the left.")
@click.option("--roll", type=int, default=0, help="Add this much more to the dice.")
@click.option("--table", metavar="NAME", help="Use this combat table, whichever the rules would choose.")
@click.option("--turn", metavar="TURN", help="Fight on this turn, with the units where they were set up.")
@_options.layers
@_options.format_()
def command(
    game: Path,
    scenario: str | None,
    sources: tuple[str, ...],
    target: str,
    shift: int,
    roll: int,
    table: str | None,
    turn: str | None,
    options: tuple[str, ...],
    format_: str,
) -> None:
    """Work out a battle step by step, with the chance of each result.

    All the units that start in the --from hexes attack all those in the --to hex. GAME may be a pack.
    """
    from hexwright.export.findings.text import escape_controls
    from hexwright.findings import CallError
    from hexwright.project import Project, is_game
    from hexwright.resolve.pack import read_pack
    from hexwright.umpire import Umpire

    if is_game(game) or not game.is_file():
        loaded = Project(game, options).load_despite_errors(tells_of_them=True)
        umpire = Umpire(loaded, scenario=scenario, turn=turn)
    elif options:
        raise CallError("a pack's options were settled when it was built; give the game's folder")
    else:
        umpire = Umpire(read_pack(game), scenario=scenario, turn=turn)
    odds = umpire.odds(sources, target, shift=shift, roll=roll, table=table)
    if format_ == "json":
        click.echo(json.dumps(_make_record(odds), ensure_ascii=False))
    else:
        click.echo("\n".join(map(escape_controls, odds.steps)))


def _make_record(odds: "Odds") -> dict[str, Any]:
    record = {
        "attack": _write_number(odds.attack),
        "defense": _write_number(odds.defense),
        "column": odds.column,
        "roll": odds.roll,
        "chances": {result: float(chance) for result, chance in odds.chances.items()},
    }
    if odds.defender_chances:
        record["defender_chances"] = {hits: float(chance) for hits, chance in odds.defender_chances.items()}
    return record


def _write_number(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)
