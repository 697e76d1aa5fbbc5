"""The rows of a set-up table in a document, whose cells are written as the parts of a list are."""

from hexwright.board.places import standardize_place
from hexwright.model.rows import SetupRow
from hexwright.resolve.printed_tables.mapping import GROUP_COLUMN
from hexwright.resolve.printed_tables.setups import close_up_hexes, drop_words_before_turn, split_arrival
from hexwright.resolve.setup_lists.phrases import parse_stage, parse_turn, split_after_turn


def settle_arrival(row: SetupRow) -> SetupRow:
    """The row with `Turn 3 at 1017` as a turn and a place, whichever of those two columns has it."""
    turn, place = split_arrival(drop_words_before_turn(row.turn or ""))
    if written := drop_words_before_turn(row.hex or ""):
        has_turn = not turn and (parse_turn(written) or split_after_turn(written))
        turn, place = (
            split_arrival(written) if has_turn or written.lower().startswith("at start") else (turn, written)
        )
    properties = {name: value for name, value in row.properties.items() if name != GROUP_COLUMN}
    place = standardize_place(close_up_hexes(place))
    return row.model_copy(update={"turn": turn or None, "hex": place or None, "properties": properties})


def list_possible_owners(row: SetupRow) -> list[str]:
    """The words in a row's other cells, or in the heading above it, that may be its side or its nation."""
    owners = []
    for text in row.properties.values():
        stage = parse_stage(text)
        owners.append(stage.owner if stage and stage.owner else text)
    return owners
