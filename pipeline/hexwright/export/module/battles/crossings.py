"""What an attacker crosses to reach the target.

Each location has a short text of its neighbours, by how far their keys lie from its own. On a grid most
hexes have the same text, so even a large map needs few.
"""

from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.export.module.battles.parties import Parties
from hexwright.export.module.battles.selection import RunningValue, SelectionProgram
from hexwright.export.module.translation.choices import Choice, choose, write_integer, write_test, write_text
from hexwright.export.module.translation.code import (
    Untranslatable,
    all_of,
    is_positive,
    negate,
    read_integer,
    read_text,
)
from hexwright.model.combat_effects import NO_EFFECT
from hexwright.model.game import Game
from hexwright.rules.combat.setting import list_followers

_NEIGHBORS, _DIRECTIONS = "Battle_Neighbors", "Battle_Directions"
# The bits of one of the engine's whole numbers that its lookups can give.
_MOST_BITS = 29


class Approach(NamedTuple):
    features: tuple[str, ...]  # those that have an effect
    direction: int = 0  # a bit that no other neighbour of the target has
    followers: int = 0  # the directions that come soon enough after it, clockwise, to close the ring


def find_crossing(program: SelectionProgram, parties: Parties, with_directions: bool) -> Choice:
    """The Approach of the piece on which code runs, or None if one step does not lead it to the target."""
    game, hex = program.routines.builder.game, program.translator.reading.pieces.hex
    keys = {location: key for key, location in enumerate(hex.values) if location}
    network = game.map_queries().network
    places: dict[Approach | None, int] = {None: 0}
    neighbors: dict[Location | None, list[tuple[int, int]]] = {None: []}
    for target, key in keys.items():
        crossings = {}
        for step in network.steps(target):
            if step.to in keys:
                names = dict.fromkeys(feature.name for feature in step.features)
                crossings[step.to] = Approach(tuple(name for name in names if _has_effect(game, name)))
        if with_directions:
            crossings = _add_directions(game, target, crossings)
        neighbors[target] = [
            (places.setdefault(crossing, len(places)), keys[source] - key)
            for source, crossing in crossings.items()
        ]
    width = len(str(len(places)))

    def write_neighbors(target: Location | None) -> str:
        """The first cell is for a location that is not found."""
        cells = [f"{place:0{width}}({distance})" for place, distance in neighbors[target]]
        return "".join(["0" * width, "~", *cells])

    program.set(_NEIGHBORS, write_text(parties.target.map(write_neighbors)))
    text = read_text(_NEIGHBORS)
    found = f'{text}.indexOf("(" + ({hex.key} - {parties.target.key}) + ")")'
    return choose(
        f"Integer.parseInt({text}.substring(Math.max(0, {found} - {width})).substring(0, {width}))", places
    )


def _has_effect(game: Game, feature: str) -> bool:
    return feature in game.feature_effects and game.feature_effects[feature].combat != NO_EFFECT


def _add_directions(
    game: Game, target: Location, crossings: dict[Location, Approach]
) -> dict[Location, Approach]:
    around = [source for source in crossings if source.map == target.map]
    if len(around) > _MOST_BITS:
        raise Untranslatable(f"{game.hex_name(target)} has more than {_MOST_BITS} neighbours")
    bits = {source: 1 << place for place, source in enumerate(around)}
    directed = dict(crossings)
    for source, followers in list_followers(game, target, around).items():
        directed[source] = Approach(
            crossings[source].features, bits[source], sum(map(bits.__getitem__, followers))
        )
    return directed


def find_concentric(program: SelectionProgram, is_leader: str, crossing: Choice) -> str:
    """Code for whether the attack is concentric: each attacker next to the target is soon followed by one.

    `is_leader` is code that is true of one attacker in each hex.
    """
    direction = write_integer(crossing.map(lambda one: one.direction if one else 0))
    followers = write_integer(crossing.map(lambda one: one.followers if one else 0))
    directions = read_integer(_DIRECTIONS)
    program.gather(is_leader, RunningValue(_DIRECTIONS, "0", f"({directions} | {direction})"))
    is_before_gap = all_of(is_leader, is_positive(direction), f"(({directions} & {followers}) == 0)")
    return all_of(is_positive(directions), negate(is_positive(program.count("Battle_Gaps", is_before_gap))))


def find_crossed_by_all(program: SelectionProgram, parties: Parties, crossing: Choice, feature: str) -> str:
    """Code for whether every attacker that is next to the target crosses a feature, and some attacker is."""
    crosses = write_test(crossing, lambda one: one and feature in one.features)
    # It is 0 before the first of them, 1 while all cross, and 2 once any does not.
    property = "Battle_Crossed"
    verdict = f"Math.max({read_integer(property)}, ({crosses} ? 1 : 2))"
    program.gather(all_of(parties.is_attacker, write_test(crossing)), RunningValue(property, "0", verdict))
    return f"({read_integer(property)} == 1)"
