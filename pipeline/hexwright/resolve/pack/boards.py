"""A pack's maps without hexes, back into boards."""

from collections.abc import Mapping

from hexwright.board.network import Feature
from hexwright.board.spaces import Space, Spaces
from hexwright.model.base import Origin
from hexwright.model.maps import GameMap, Hexside
from hexwright.model.pack.boards import PackBoard


def board_from_pack(board: PackBoard, features: Mapping[str, Feature], origin: Origin) -> GameMap:
    """The map with its spaces. Raises KeyError for a space or a feature that the pack uses but lacks."""
    spaces = {}
    for space in board.spaces:
        is_area = space.shape == "area"
        spaces[space.id] = Space(space.id, (space.x, space.y), space.polygon, is_area, space.aliases)
    touching, linked = [], []
    for space in board.spaces:
        touching += [(space.id, spaces[other].label) for other in space.touches if space.id < other]
        linked += [(space.id, spaces[other].label) for other in space.neighbors if other not in space.touches]
    borders = []
    for border in board.borders:
        a, b = (spaces[label].label for label in border.spaces)
        borders.append(Hexside(a, b, features[border.feature].name, border.name, origin.at()))
    return GameMap(
        name=board.name,
        board=Spaces(spaces, touching, linked),
        size=(board.width, board.height),
        origin=origin,
        private_to=board.private,
        terrain={space.id: space.terrain for space in board.spaces if space.terrain},
        nation={space.id: space.nation for space in board.spaces if space.nation},
        hexsides=tuple(borders),
    )
