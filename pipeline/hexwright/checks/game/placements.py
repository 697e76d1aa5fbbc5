"""Where scenarios put their units."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.board.location import Location
from hexwright.board.network import cost_for
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement


def takes_room(placement: Placement) -> bool:
    return placement.turn is None and placement.unit.piece_type.kind != "marker"


def _places(placements: list[Placement]) -> list[tuple[Source, str]]:
    lines = {p.origin.at("unit"): f"{p.unit.name} is placed here" for p in placements}
    return list(lines.items())[:10]


@check("placed-twice", "error", Input.SETUP, on=Game)
def placed_twice(game: Game, found: Check) -> Iterator[Finding]:
    """A scenario uses a unit more often than the game has it.

    A unit is one counter unless its `count` says more. Reinforcements count too.
    """
    for scenario in game.scenarios:
        uses = defaultdict(list)
        for placement in scenario.placements:
            uses[placement.unit].append(placement)
        for unit, placements in uses.items():
            if (count := unit.count) is not None and len(placements) > count:
                times = "twice" if len(placements) == 2 else f"{len(placements)} times"
                extra = placements[count]
                yield found(
                    f"{unit.name} is placed {times}" + (f", but there are only {count}" if count > 1 else ""),
                    extra.origin.at("unit"),
                    related=_places([p for p in placements if p.row is not extra.row]),
                    key=f"{scenario.name} {unit.id}",
                    hexes=[p.hex for p in placements if p.hex],
                )


@check("impassable-hex", "error", Input.SETUP, on=Game)
def impassable_hex(game: Game, found: Check) -> Iterator[Finding]:
    """A unit is placed in terrain that it cannot enter.

    The terrain has `passable: false`, or its `move` forbids the unit's class. Markers may go anywhere.
    """
    costs = {name: terrain.move for name, terrain in game.terrain.items()}
    closed_to_some = {name for name, by_class in costs.items() if None in by_class.values()}
    doubtful = {
        Location(map.name, label): terrain
        for map in game.maps.values()
        for label, terrain in map.terrain.items()
        if terrain in closed_to_some
    }
    for scenario in game.scenarios:
        for placement in scenario.placements:
            if (hex := placement.hex) is None or (terrain := doubtful.get(hex)) is None:
                continue
            unit = placement.unit
            if unit.piece_type.kind != "marker" and cost_for(costs[terrain], unit.move_class) is None:
                yield found(
                    f"{unit.name} is placed in {game.hex_name(hex)}, which is {terrain} and closed to it",
                    placement.origin.at("hex"),
                    related=[
                        (game.maps[hex.map].at(hex.label), f"{hex.label} is {terrain}"),
                        (game.terrain[terrain].at, f"{terrain} is defined here"),
                    ],
                    hexes=[hex],
                )


@check("overstacked", "error", Input.SETUP, on=Game)
def overstacked(game: Game, found: Check) -> Iterator[Finding]:
    """More units start in one hex than `stacking` allows.

    Markers and reinforcements are not counted.
    """
    if (limit := game.stacking) is None:
        rules = game.rules.editions[game.rules.options].spec.rules.values() if game.rules else ()
        placed = any(p.hex for scenario in game.scenarios for p in scenario.placements)
        if placed and not any(rule.is_stacking for rule in rules):
            raise Skip("game.yaml sets no `stacking`")
        return
    for scenario in game.scenarios:
        stacks: dict[Location, list[Placement]] = defaultdict(list)
        for placement in scenario.placements:
            if placement.hex and takes_room(placement):
                stacks[placement.hex].append(placement)
        for hex, stack in stacks.items():
            if len(stack) > limit:
                others = _places([p for p in stack if p.row is not stack[limit].row])
                yield found(
                    f"{game.hex_name(hex)} holds {len(stack)} units; the limit is {limit}",
                    stack[limit].origin.at("hex"),
                    related=[*others, (game.origin.at("stacking"), "the limit is set here")],
                    key=f"{scenario.name} {hex.map} {hex.label}",
                    hexes=[hex],
                )


@check("out-of-play", "error", Input.SETUP, on=Game)
def out_of_play(game: Game, found: Check) -> Iterator[Finding]:
    """A unit is placed on a sheet that its scenario does not use.

    Add the sheet to the scenario's `sheets`, or mend the hex.
    """
    for scenario in (scenario for scenario in game.scenarios if scenario.sheets):
        out_of_play = game.out_of_play(scenario.sheets)
        for placement in scenario.placements:
            if placement.hex and placement.hex in out_of_play:
                yield found(
                    f"{placement.unit.name} is placed in {placement.hex.label}, which is not in play",
                    placement.origin.at("hex"),
                    related=[
                        (scenario.origin.at("sheets"), f"{scenario.name} uses {', '.join(scenario.sheets)}")
                    ],
                    hexes=[placement.hex],
                )
