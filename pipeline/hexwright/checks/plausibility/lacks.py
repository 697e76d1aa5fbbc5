"""Units and scenarios that lack what nearly all have."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.model.base import FixedOrigin
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement
from hexwright.resolve.origins import get_game_spec, get_unit_row


@check("unit-without-nation", "warning", Input.SETUP)
def unit_without_nation() -> None:
    """A unit has no nation, in a game that has nations.

    It then has no side either, and no rule about a nation or a side applies to it. An empty cell does not
    repeat the one above. A piece that belongs to nobody is a `marker`, or has a `color` of its own.

    Example:
        == units.csv
        id,name,nation
        guards,Guards,Arland
      - rifles,Rifles,
      + rifles,Rifles,Arland
        lancers,Lancers,Korsk
    """


@check("empty-scenario", "warning", Input.SETUP)
def empty_scenario() -> None:
    """A scenario places nothing.

    Its set-up is not named, has only a header, or has lost all its rows to `only` or `skip`. If the players
    are to set up everything themselves, say so with `setup: []`.

    Example:
        == setup.csv
        unit,hex
      + guards,0202
    """


_MOST_RELATED = 10


def find_units_without_nation(game: Game) -> Iterator[Finding]:
    """One finding if no unit has a nation, and else one for each table in which some lack it."""
    if not game.nations or game.base:
        return
    lacking = [unit for unit in game.units.values() if _needs_nation(unit)]
    if lacking and not any(unit.nation for unit in game.units.values()):
        hint = "give the table a column 'nation', or map one under `columns`"
        yield unit_without_nation("no unit has a nation", lacking[0].origin.at(), hint=hint)
        return
    by_file = defaultdict(list)
    for unit in lacking:
        # A hidden unit with no side is a `sideless-block`.
        if not unit.piece_type.is_concealed:
            by_file[unit.origin.at().file].append(unit)
    for first, *others in by_file.values():
        yield _describe_lack(first, others)


def _needs_nation(unit: Unit) -> bool:
    if unit.nation or unit.has_unknown_nation or unit.version_of or not unit.piece_type.is_unit:
        return False
    return get_unit_row(unit).color is None


def _describe_lack(first: Unit, others: list[Unit]) -> Finding:
    at = first.origin.at("nation")
    hint = "fill in the nation; a piece that belongs to nobody is a `marker`, or has a `color`"
    if not others:
        return unit_without_nation("{unit} has no nation", at, hint=hint, unit=first.id)
    related = [(unit.origin.at("nation"), f"{unit.id} has none") for unit in others[:_MOST_RELATED]]
    return unit_without_nation(
        "{unit} and {count} more have no nation",
        at,
        hint=hint,
        related=related,
        unit=first.id,
        count=len(others),
    )


def find_empty_scenarios(game: Game) -> Iterator[Finding]:
    """A finding for each scenario that is empty, unless its maker says so or it has nothing to place."""
    specs = get_game_spec(game).scenarios
    for scenario in game.scenarios:
        spec = specs.get(scenario.name)
        if spec is None or game.base or any(map(_is_from_setup, scenario.placements)):
            continue
        is_unstated = "setup" not in spec.model_fields_set
        if spec.setup or (is_unstated and game.units):
            yield empty_scenario(
                "the scenario {scenario} places nothing",
                spec.at("setup"),
                hint="if the players set up everything, write `setup: []`",
                scenario=scenario.name,
            )


def _is_from_setup(placement: Placement) -> bool:
    """Whether a row places it. A cup is filled in every scenario, whatever its set-up."""
    return not isinstance(placement.origin, FixedOrigin)
