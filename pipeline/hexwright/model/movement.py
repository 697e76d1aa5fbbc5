"""How a game's units move."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.factors import read_factor, split_figures
from hexwright.model.pieces import PieceState, Unit

# In hexes. Few combat tables give a longer one.
LONGEST_RETREAT = 3
# What games call the factor or the column, folded.
ALLOWANCE_NAMES = ("move", "movement", "movement allowance", "movement points", "allowance", "ma", "mp", "mf")
_FACE_OF_FIGURES = re.compile(r"[^-–]*[0-9][^-–]*(?:[-–][^-–]+)+")

Points = Fraction | float  # a float only where there is no limit


class Allowance(NamedTuple):
    """Movement points as a maker gives them: a number, a factor's name, or a change to the usual ones."""

    points: Points | None = None
    name: str | None = None  # folded
    times: Fraction = Fraction(1)
    plus: Fraction = Fraction(0)

    def work_out(self, unit: Unit, state: PieceState, usual: Points | None) -> Points | None:
        """The points of a piece in this state, or None if it shows none."""
        if self.points is not None:
            return self.points
        if self.name:
            return _read_named(unit, state, self.name)
        return usual if usual in (None, math.inf) else usual * self.times + self.plus


UNLIMITED = Allowance(math.inf)


class ZoneEffect(NamedTuple):
    """What it does to a unit to enter an enemy zone of control."""

    stops: bool = False
    cost: int = 0


class MoveKind(NamedTuple):
    """A way to move. Names are folded, and an empty set leaves it open to all."""

    name: str = ""  # empty for the usual way
    allowance: Allowance = Allowance()
    by: str = "land"
    phases: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    condition: str | None = None


@dataclass(frozen=True)
class Movement:
    """What game.yaml says under `movement`. Phases and units go by folded names."""

    phases: frozenset[str] = frozenset()  # empty if the names are to tell
    allowances: Mapping[str, Allowance] = field(default_factory=dict)
    zoc: ZoneEffect | None = None  # None if the game does not say
    no_zoc: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    allies: frozenset[str] = frozenset()
    retreat: int = LONGEST_RETREAT
    special: tuple[MoveKind, ...] = ()

    def find_allowance(self, unit: Unit, state: PieceState) -> Points | None:
        """A piece's usual movement points, or None if the game does not give them."""
        printed = _read_printed(unit, state)
        for name in (*list_group_names(unit), "default"):
            if name in self.allowances:
                return self.allowances[name].work_out(unit, state, printed)
        return printed

    def are_enemies(self, side: str | None, other: str | None) -> bool:
        """Whether the units of two sides are in each other's way. Neutrals are in nobody's."""
        return bool(side and other) and side != other and not {side, other} <= self.allies


def list_group_names(unit: Unit) -> list[str]:
    """The folded names by which `movement` may speak of a unit, from the narrowest."""
    piece_type = unit.piece_type
    names = [unit.version_of or unit.id, unit.type, unit.unit_class, piece_type.name, *piece_type.ancestors]
    return [fold(name) for name in (*names, unit.nation, unit.side) if name]


def _read_printed(unit: Unit, state: PieceState) -> Points | None:
    """The factor or column that is named for movement. A counter with no names has it last, as in 4-3-6."""
    for name in ALLOWANCE_NAMES:
        if (points := _read_named(unit, state, name)) is not None:
            return points
    face = unit.faces[state.steps_lost]
    if face.figures or unit.piece_type.turns_for_steps or not _FACE_OF_FIGURES.fullmatch(face.factors or ""):
        return None
    *_, last = split_figures(face.factors or "", 0)
    return read_factor("", last).value


def _read_named(unit: Unit, state: PieceState, name: str) -> Points | None:
    if factor := unit.faces[state.steps_lost].find_factor(name):
        return factor.value
    for column, text in unit.properties.items():
        if fold(column.replace("_", " ")) == name.replace("_", " "):
            return read_factor(name, text).value
    return None
