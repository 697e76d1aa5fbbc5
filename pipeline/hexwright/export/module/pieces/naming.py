"""What a piece needs for the check of the position: it adds its name and place to a list."""

from hexwright.export.module.pieces.common import mark
from hexwright.export.module.pieces.kit import PieceKit
from hexwright.model.game import Game
from hexwright.modules.piece_commands import name_signal
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

NAME_YOURSELF = name_signal("naming")
# A global property. Each entry is BEFORE_NAME, the name, BEFORE_PLACE and the place, and may go on with
# BEFORE_FIGURES and a count.
NAMED = "Aid_Named"
# Another: the name of a message with the code by which a piece adds its entry.
NAMING = "Aid_Naming"
BEFORE_FIGURES = "\N{BOX DRAWINGS LIGHT VERTICAL AND HORIZONTAL}"
BEFORE_NAME, BEFORE_PLACE = "\N{BOX DRAWINGS LIGHT VERTICAL}", "\N{BOX DRAWINGS LIGHT HORIZONTAL}"
# A property that only the pieces with this trait have.
CAN_NAME = "NamesItself"
# Stands for $ in that property, since the engine would take that for the start of a property's name.
DOLLAR = "\N{FULLWIDTH DOLLAR SIGN}"


def checks_position(game: Game) -> bool:
    """Whether the module has the button that checks the position."""
    has_rules = game.rules is not None and any(one.spec.rules for one in game.rules.editions.values())
    return "position" not in game.aids_off and (has_rules or game.stacking is not None)


def use_naming(kit: PieceKit) -> list[Trait]:
    """The prototype. It lies outside any mask, since a hidden piece takes no key from the other side."""
    game = kit.builder.game
    if not checks_position(game):
        return []

    def make_traits() -> list[Trait]:
        value = f'{{GetString(GetString("{NAMING}"))}}'
        command = encode_property_command("", NAME_YOURSELF, "P", value)
        return [make_trait("setprop", name=NAMED, commands=[command]), mark({CAN_NAME: "yes"})]

    return [kit.prototypes.use("Named in checks", make_traits)]
