"""All of game.yaml in one model, for its JSON Schema. Reading takes the rules apart, and only if need be."""

from hexwright.model.game_spec import GameSpec
from hexwright.model.layer_spec import LayersSpec
from hexwright.model.rules_spec import RulesSpec


class GameFile(RulesSpec, LayersSpec, GameSpec):
    """A Hexwright game."""
