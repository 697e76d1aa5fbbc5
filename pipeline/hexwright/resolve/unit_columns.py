"""The columns that change one unit's type: `reduced_name`, `hidden`, `facing` and `range`.

They are properties of the unit too, and a maker may mean something else by them. So a value that is not
understood changes nothing, and is no mistake.
"""

import re
from dataclasses import replace

from hexwright.formats.words import fold
from hexwright.model.piece_spec import LONGEST_RANGE, MOST_FACINGS, NO
from hexwright.model.piece_types import PieceType
from hexwright.model.rows import UnitRow

_YES = ("yes", "y", "true", "on", "x", "1", "1.0", "hidden")
_NO = (*NO, "n", "0", "0.0")
# A spreadsheet may save 6 as 6.0.
_COUNT = re.compile(r"([0-9]{1,4})([.,]0{1,2})?")


def apply_columns(piece_type: PieceType, row: UnitRow) -> PieceType:
    """The type as a unit's own columns change it."""
    # The properties of a base module's piece are its author's.
    if row.piece:
        return piece_type
    for heading, cell in row.properties.items():
        match re.sub(r"[\s_-]+", "", heading).lower():
            case "reducedname" if cell.strip() and _has_back(row):
                piece_type = replace(piece_type, back=" ".join(cell.split()))
            case "hidden":
                piece_type = _apply_hidden(piece_type, fold(cell))
            case "facing":
                count = _read_count(cell, MOST_FACINGS)
                if count is not None and count != piece_type.facings:
                    piece_type = _vary(replace(piece_type, facings=count), f"facing {count}")
            case "range":
                count = _read_count(cell, LONGEST_RANGE)
                if count is not None and count != piece_type.range:
                    piece_type = _vary(replace(piece_type, range=count), f"range {count}")
    return piece_type


def _has_back(row: UnitRow) -> bool:
    return bool(row.reduced or row.reduced_image or len(row.image) > 1 or row.steps not in ((), ("1",)))


def _apply_hidden(piece_type: PieceType, word: str) -> PieceType:
    if word in _YES and not piece_type.is_concealed:
        return _vary(replace(piece_type, is_concealed=True, is_made_face_up=True), "hidden")
    # A block keeps its mask, which saved games rely on.
    if word in _NO and piece_type.is_concealed and not piece_type.turns_for_steps:
        return _vary(replace(piece_type, is_concealed=False), "not hidden")
    return piece_type


def _read_count(cell: str, most: int) -> int | None:
    """The count in a cell, which is 0 for "no". None if it holds anything else."""
    if fold(cell) in NO:
        return 0
    count = _COUNT.fullmatch(cell.strip())
    return int(count[1]) if count and int(count[1]) <= most else None


def _vary(piece_type: PieceType, how: str) -> PieceType:
    return replace(piece_type, variations=tuple(sorted((*piece_type.variations, how))))
