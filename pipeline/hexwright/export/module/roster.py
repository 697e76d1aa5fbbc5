"""The sides that players can take."""

from collections.abc import Iterator

from lxml import etree

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.model.play import SOLO
from hexwright.model.scenarios import Scenario
from hexwright.vassal.commands import Player


def add_roster(builder: ModuleBuilder) -> None:
    """Add the sides of all scenarios, since a module has only one list of them."""
    tooltip = "Change sides, or become an observer"
    roster = add(builder.root, "PlayerRoster", buttonText="Side", buttonToolTip=tooltip)
    solo = [SOLO] if builder.game.has_solo else []
    for side in dict.fromkeys([*builder.sides.values(), *solo]):
        etree.SubElement(roster, "entry").text = side


def close_other_sides(builder: ModuleBuilder, scenario: Scenario) -> Iterator[Player]:
    """A stand-in for each side that the scenario lacks. VASSAL does not offer a side that is taken."""
    game = builder.game
    in_play = game.list_sides(scenario)
    for side, name in builder.sides.items():
        if side not in in_play:
            yield Player.make_stand_in(name)
