"""Where scenarios put their units."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain

from hexwright.board.location import Location
from hexwright.checks.game.ground import is_closed_to
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, RoutineSkip, check
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement, Scenario

# More rows than this beneath a finding would hide the next one.
MOST_RELATED_ROWS = 10


def counts_for_stacking(placement: Placement) -> bool:
    """Whether it is a unit that is there at the start."""
    return placement.turn is None and placement.unit.piece_type.is_unit


def _list_other_rows(placements: list[Placement], reported: Placement) -> list[tuple[Source, str]]:
    """The rows of these placements as related places, without the row that the finding stands at."""
    remarks = {}
    for placement in placements:
        if placement.origin is not reported.origin:
            remarks[placement.origin.at("unit")] = f"{placement.unit.name} is placed here"
    return list(remarks.items())[:MOST_RELATED_ROWS]


@check("placed-twice", "error", Input.SETUP, on=Game)
def placed_twice(game: Game, found: Check) -> Iterator[Finding]:
    """A scenario uses a unit more often than the game has it.

    A unit is one counter unless its `count` says more. Reinforcements count too.

    Example:
        == setup.csv
        unit,hex
        guards,0202
      - guards,0203
      + rifles,0203
    """
    for scenario in game.scenarios:
        by_unit: dict[Unit, list[Placement]] = defaultdict(list)
        for placement in scenario.placements:
            by_unit[placement.unit].append(placement)
        for unit, placements in by_unit.items():
            if unit.count is not None and len(placements) > unit.count:
                yield _describe_overuse(found, scenario, placements, limit=unit.count)


def _describe_overuse(found: Check, scenario: Scenario, placements: list[Placement], limit: int) -> Finding:
    """The finding for a unit that is placed more than `limit` times, at the first placement too many."""
    first_extra = placements[limit]
    at = first_extra.origin.at("unit")
    describe = partial(
        found,
        related=_list_other_rows(placements, first_extra),
        key=f"{scenario.name} {first_extra.unit.id}",
        hexes=[placement.hex for placement in placements if placement.hex],
        unit=first_extra.unit.name,
        count=len(placements),
        limit=limit,
    )
    if limit > 1:
        return describe("{unit} is placed {count} times, but there are only {limit}", at)
    if len(placements) == 2:
        return describe("{unit} is placed twice", at)
    return describe("{unit} is placed {count} times", at)


@check("impassable-hex", "error", Input.SETUP, on=Game)
def impassable_hex(game: Game, found: Check) -> Iterator[Finding]:
    """A unit is placed in terrain that it cannot enter.

    The terrain has `passable: false`, or its `move` forbids the unit's class. Markers may go anywhere.

    Example:
        == game.yaml
        terrain:
          clear: {move: 1}
          forest: {move: {default: 2, cavalry: no}}
        == setup.csv
        unit,hex
      - lancers,0402
      + lancers,0302
    """
    restricted = _map_restricted_terrain(game)
    for scenario in game.scenarios:
        for placement in scenario.placements:
            hex = placement.location
            if hex is None or hex not in restricted:
                continue
            terrain = game.terrain[restricted[hex]]
            if is_closed_to(terrain.move, placement.unit):
                yield found(
                    "{unit} is placed in {hex}, which is {terrain} and closed to it",
                    placement.where_written,
                    related=[
                        (game.maps[hex.map].at(hex.label), f"{hex.label} is {terrain.name}"),
                        (terrain.at, f"{terrain.name} is defined here"),
                    ],
                    hexes=[hex],
                    unit=placement.unit.name,
                    hex=game.hex_name(hex),
                    terrain=terrain.name,
                )


def _map_restricted_terrain(game: Game) -> dict[Location, str]:
    """The terrain of each hex that is closed to some class. Few units stand in one, so few need a look."""
    closed_to_some = {name for name, terrain in game.terrain.items() if None in terrain.move.values()}
    restricted = {}
    for map in game.maps.values():
        for label, terrain in map.terrain.items():
            if terrain in closed_to_some:
                restricted[Location(map.name, label)] = terrain
    return restricted


@check("late-arrival", "warning", Input.SETUP, on=Game)
def late_arrival(game: Game, found: Check) -> Iterator[Finding]:
    """A unit arrives after its scenario has ended.

    Mend its turn or the scenario's `end`. A set-up that a longer scenario shares is not reported.

    Example:
        == game.yaml
        calendar: {turns: 6}
        scenarios:
          Opening: {setup: setup.csv, end: 3}
        == setup.csv
        unit,hex,turn
      - guards,0202,4
      + guards,0202,3
    """
    if not any(scenario.end for scenario in game.scenarios):
        return
    late: dict[Source, tuple[Scenario, Placement]] = {}
    in_time = set()
    for scenario in game.scenarios:
        for placement in scenario.placements:
            if placement.turn and scenario.end and placement.turn > scenario.end:
                late.setdefault(placement.origin.at("turn"), (scenario, placement))
            elif placement.turn:
                in_time.add(placement.origin.at("turn"))
    for at, (scenario, placement) in late.items():
        if at not in in_time:
            yield found(
                "{unit} arrives on turn {turn}, but {scenario} ends with turn {end}",
                at,
                unit=placement.unit.name,
                turn=placement.turn,
                scenario=scenario.name,
                end=scenario.end,
            )


@check("overstacked", "error", Input.SETUP, on=Game)
def overstacked(game: Game, found: Check) -> Iterator[Finding]:
    """More units start in one hex than `stacking` allows.

    Markers and reinforcements are not counted.

    Example:
        == game.yaml
        stacking: 1
        == setup.csv
        unit,hex
        guards,0202
      - rifles,0202
      + rifles,0203
    """
    limit = game.stacking
    if limit is None:
        # A missing limit is worth a mention only if there are stacks, and no rule checks them instead.
        if _has_piece_on_map(game) and not _has_stacking_rule(game):
            raise RoutineSkip("game.yaml sets no `stacking`")
        return
    for scenario in game.scenarios:
        for hex, stack in _gather_stacks(scenario).items():
            if len(stack) <= limit:
                continue
            first_extra = stack[limit]
            limit_at = game.origin.at("stacking")
            yield found(
                "{hex} holds {count} units; the limit is {limit}",
                first_extra.where_written,
                related=[*_list_other_rows(stack, first_extra), (limit_at, "the limit is set here")],
                key=f"{scenario.name} {hex.map} {hex.label}",
                hexes=[hex],
                hex=game.hex_name(hex),
                count=len(stack),
                limit=limit,
            )


def _gather_stacks(scenario: Scenario) -> dict[Location, list[Placement]]:
    """The units that start in each hex."""
    stacks: dict[Location, list[Placement]] = defaultdict(list)
    for placement in scenario.placements:
        hex = placement.hex
        if hex and counts_for_stacking(placement):
            stacks[hex].append(placement)
    return stacks


def _has_piece_on_map(game: Game) -> bool:
    placements = chain.from_iterable(scenario.placements for scenario in game.scenarios)
    return any(placement.hex for placement in placements)


def _has_stacking_rule(game: Game) -> bool:
    if game.rules is None:
        return False
    return game.rules.editions[game.rules.options].limits_stacking


@check("out-of-play", "error", Input.SETUP, on=Game)
def out_of_play(game: Game, found: Check) -> Iterator[Finding]:
    """A unit is placed on a sheet that its scenario does not use.

    Add the sheet to the scenario's `sheets`, or mend the hex.

    Example:
        == game.yaml
        maps:
          Main:
            sheets:
              A: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
              B: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}, right_of: A}
        scenarios:
      -   Opening: {setup: setup.csv, sheets: [A]}
      +   Opening: {setup: setup.csv, sheets: [A, B]}
        == setup.csv
        unit,hex
        guards,A0202
        lancers,B0502
    """
    for scenario in game.scenarios:
        if not scenario.sheets:
            continue
        unused = game.out_of_play(scenario.sheets)
        sheets = (scenario.origin.at("sheets"), f"{scenario.name} uses {', '.join(scenario.sheets)}")
        for placement in scenario.placements:
            hex = placement.location
            if hex and hex in unused:
                yield found(
                    "{unit} is placed in {hex}, which is not in play",
                    placement.where_written,
                    related=[sheets],
                    hexes=[hex],
                    unit=placement.unit.name,
                    hex=hex.label,
                )
