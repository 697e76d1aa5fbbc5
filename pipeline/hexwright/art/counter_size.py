"""How large a game's counters are drawn. A drawn map keeps its names clear of them."""

import math
import statistics

from hexwright.board.spaces import Spaces
from hexwright.model.game import Game

# Two thirds of a hex leaves its number and its corners in sight.
SHARE_OF_HEX = 0.68
# A counter all but fills a box or the disc of a point. An area has room for several stacks.
_SHARE_OF_BOX, _SHARE_OF_DISC, _SHARE_OF_AREA = 0.92, 0.8, 0.28
_SMALLEST, _LARGEST = 40, 200
# For a game with neither hexes nor spaces: what suits a drawn hex.
_USUAL = 70


def choose_counter_size(game: Game) -> int:
    """The game's `counter_size`, or an even number of pixels that suits its first map of hexes or spaces."""
    if game.counter_size:
        return game.counter_size
    sizes = [map.grid.layout.dy * SHARE_OF_HEX for map in game.hex_maps.values()]
    if not sizes:
        sizes = [_suit_spaces(map.spaces) for map in game.maps.values() if not map.is_gridless]
    size = sizes[0] if sizes else _USUAL
    return min(_LARGEST, max(_SMALLEST, 2 * round(size / 2)))


def _suit_spaces(board: Spaces) -> float:
    """The size that suits the middling space."""
    sizes = []
    for label, space in board.spaces.items():
        shape = board.shapes[label]
        left, top, right, bottom = shape.bounds
        if space.is_area:
            sizes.append(math.sqrt(shape.area) * _SHARE_OF_AREA)
        else:
            sizes.append(
                min(right - left, bottom - top) * (_SHARE_OF_BOX if space.outline else _SHARE_OF_DISC)
            )
    return statistics.median(sizes)
