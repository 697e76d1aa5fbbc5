"""The fields that `piece_types` gives units. A game without types of its own has none of them."""

from collections import defaultdict

from hexwright.model.game import Game
from hexwright.model.piece_types import BUILT_IN_TYPES
from hexwright.rules.fields import BuiltInField, StateField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import NUMBER, TRUTH, ValueType, make_word_type


def make_kind_type(game: Game) -> ValueType:
    """The type of `kind`. A gun that is like a counter is of both kinds."""
    has_own_types = len(game.piece_types) > len(BUILT_IN_TYPES)
    return make_word_type(game.piece_types, "kind")._replace(may_be_several=has_own_types)


def make_type_fields(game: Game) -> dict[str, BuiltInField]:
    """`piece type`, `facing` and `facing direction`, where the game has a use for them."""
    fields = []
    if len(game.piece_types) > len(BUILT_IN_TYPES):
        fields.append(BuiltInField("unit", "piece type", make_word_type(game.piece_types, "piece type")))
    directions = []
    for piece_type in game.list_piece_types():
        directions += piece_type.directions
    if directions:
        fields.append(BuiltInField("unit", "facing", NUMBER))
        fields.append(BuiltInField("unit", "facing direction", make_word_type(directions, "direction")))
    return {field.name: field for field in fields}


def make_state_fields(game: Game) -> dict[str, StateField]:
    """A truth for each condition and named back, and a number for each number."""
    spellings: dict[tuple[str, ValueType], set[str]] = defaultdict(set)
    for piece_type in game.list_piece_types():
        for condition in piece_type.conditions:
            spellings[fold_identifier(condition.name), TRUTH].add(condition.name)
        if piece_type.back and not piece_type.is_back_a_step:
            spellings[fold_identifier(piece_type.back), TRUTH].add(piece_type.back)
        for number in piece_type.numbers:
            spellings[fold_identifier(number.name), NUMBER].add(number.name)
    return {name: StateField("unit", name, type, frozenset(same)) for (name, type), same in spellings.items()}
