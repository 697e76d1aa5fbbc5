"""Checks of who plays a scenario."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game


@check("unplayed-nation", "warning", Input.SETUP, on=Game)
def unplayed_nation(game: Game, found: Check) -> Iterator[Finding]:
    """A scenario sets up hidden pieces of a nation that none of its sides plays.

    Only a piece's own side and Solo can see or move it.

    Example:
        == game.yaml
        piece_types: {counter: {hidden: yes}}
        scenarios:
          Ambush:
            setup: setup.csv
      -     sides: [Blue]
      +     sides: [Blue, Red]
    """
    for scenario in game.scenarios:
        if scenario.name not in game.seating:
            continue
        played = frozenset().union(*(seat.nations for seat in game.seating[scenario.name]))
        unplayed = set()
        for placement in scenario.placements:
            unit = placement.unit
            if unit.side and unit.nation and unit.nation not in played and unit.piece_type.is_concealed:
                unplayed.add(unit.nation)
        if unplayed:
            yield found(
                "no side of {scenario} plays the hidden pieces of {nations: and }",
                scenario.origin.at("sides"),
                hint="add their side to its `sides`",
                scenario=scenario.name,
                nations=tuple(sorted(unplayed)),
            )
