"""What a set-up's rows may hold, which depends on the game's boards."""

from hexwright.board.spaces import Spaces
from hexwright.model.rows import SetupAmongSpacesRow, SetupRow
from hexwright.resolve.place_finder import PlaceFinder


def choose_row_model(finder: PlaceFinder) -> type[SetupRow]:
    has_spaces = any(isinstance(board, Spaces) for board in finder.boards.values())
    return SetupAmongSpacesRow if has_spaces else SetupRow
