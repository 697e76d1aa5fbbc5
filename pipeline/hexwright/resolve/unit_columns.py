"""The columns that change one unit's type: `reduced_name`, `hidden`, `facing` and `range`.

They are properties of the unit too, and a maker may mean something else by them. So a value that is not
understood changes nothing, and is no mistake.
"""

import functools
import re
from dataclasses import replace

from hexwright.formats.words import fold
from hexwright.model.piece_spec import CORNERS, LONGEST_RANGE, MOST_FACINGS, NO, parse_count
from hexwright.model.piece_types import BUILT_IN_TYPES, HEXSIDES, Condition, PieceType
from hexwright.model.rows import UnitRow

_YES = ("yes", "y", "true", "on", "x", "1", "1.0", "hidden")
_NO = (*NO, "n", "0", "0.0")


def apply_columns(piece_type: PieceType, row: UnitRow) -> PieceType:
    """The type as a unit's own columns change it."""
    # A piece of the base module is not built anew, and its properties are its author's.
    if row.piece:
        return replace(BUILT_IN_TYPES[piece_type.kind], name=piece_type.name, ancestors=piece_type.ancestors)
    # So are those of a piece that has its prototypes, which may well read them.
    if row.prototypes:
        return piece_type
    for heading, cell in row.properties.items():
        match _squeeze(heading):
            case "reducedname" if cell.strip() and _has_back(row):
                name = " ".join(cell.split())
                piece_type = replace(piece_type, back=name, is_back_a_step=piece_type.back is None)
            case "hidden":
                piece_type = _apply_hidden(piece_type, fold(cell))
            case "facing":
                piece_type = _apply_facing(piece_type, fold(cell))
            case "range":
                count = parse_count(cell, LONGEST_RANGE)
                if count is not None and count != piece_type.range:
                    piece_type = _vary(replace(piece_type, range=count), f"range {count}")
    return piece_type


def fit_back(piece_type: PieceType, face_count: int) -> PieceType:
    """The type with its back as a condition, for a unit that cannot be turned over to show it.

    A block has one face, and the back of a counter with three steps is taken.
    """
    if not piece_type.back or piece_type.is_back_a_step:
        return piece_type
    if face_count == 2 and not piece_type.turns_for_steps:
        return piece_type
    conditions = (*piece_type.conditions, Condition(piece_type.back, piece_type.origin))
    return _vary(replace(piece_type, back=None, conditions=conditions), f"{piece_type.back} badge")


@functools.lru_cache(maxsize=256)
def _squeeze(heading: str) -> str:
    """A heading as one word in small letters. Every row has the same few."""
    return re.sub(r"[\s_-]+", "", heading).lower()


def _apply_facing(piece_type: PieceType, word: str) -> PieceType:
    faces_corners = word in CORNERS
    count = HEXSIDES if faces_corners else parse_count(word, MOST_FACINGS)
    if count is None or (count, faces_corners) == (piece_type.facings, piece_type.faces_corners):
        return piece_type
    turning = replace(piece_type, facings=count, faces_corners=faces_corners)
    return _vary(turning, "facing corners" if faces_corners else f"facing {count}")


def _has_back(row: UnitRow) -> bool:
    return bool(row.reduced or row.reduced_image or len(row.image) > 1 or row.steps not in ((), ("1",)))


def _apply_hidden(piece_type: PieceType, word: str) -> PieceType:
    if word in _YES and not piece_type.is_concealed:
        return _vary(replace(piece_type, is_concealed=True, is_made_face_up=True), "hidden")
    # A block keeps its mask, which saved games rely on.
    if word in _NO and piece_type.is_concealed and not piece_type.turns_for_steps:
        return _vary(replace(piece_type, is_concealed=False), "not hidden")
    return piece_type


def _vary(piece_type: PieceType, how: str) -> PieceType:
    return replace(piece_type, variations=tuple(sorted((*piece_type.variations, how))))
