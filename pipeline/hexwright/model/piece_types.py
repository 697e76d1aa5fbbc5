"""How each kind of piece behaves."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexwright.board.bearings import FULL_TURN, name_bearings
from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.model.base import FixedOrigin, Origin
from hexwright.model.own_traits import OwnTraits

PieceKind = Literal["counter", "block", "marker"]

HEXSIDES = 6

_BUILT_IN = FixedOrigin(Source("game.yaml"))


class Condition(NamedTuple):
    """Something that a piece either is or is not, such as Disrupted."""

    name: str
    origin: Origin
    color: str | None = None
    text: str | None = None  # on its badge
    key: str | None = None  # as the maker wrote it, at `origin.at("key")`
    picture: Picture | None = None
    image: str | None = None  # the picture's file, as game.yaml names it


class PieceNumber(NamedTuple):
    """A number that is kept on a piece, such as fatigue."""

    name: str
    origin: Origin
    start: int
    least: int
    most: int


class CommandChange(NamedTuple):
    """The maker's own text or key for a command, or its removal."""

    usual_text: str  # as the maker wrote it, at `at`
    at: Source
    text: str | None = None
    key: str | None = None  # as the maker wrote it, at `key_at`
    key_at: Source | None = None
    is_removed: bool = False


@dataclass(frozen=True, eq=False)
class PieceType:
    """How a kind of piece behaves, with all that it has from the types that it is like.

    Code asks for the behaviour that it needs, and not for the name.
    """

    name: str
    kind: PieceKind  # the built-in type that it is drawn as, and that the pack names
    origin: Origin = _BUILT_IN
    ancestors: tuple[str, ...] = ()  # the types that it is like, nearest first
    variations: tuple[str, ...] = ()  # how a unit's own columns have changed it, such as "facing 6"
    is_whole: bool = True  # false if a mistake has cost it some of its behaviours
    is_unit: bool = True  # it counts for stacking, terrain and zones of control, as a marker does not
    is_concealed: bool = False  # only its own side sees it, until it is revealed
    # Only set-ups hide it. Refresh Counters must not hide a piece that was saved before it had a mask.
    is_made_face_up: bool = False
    turns_for_steps: bool = False  # it has one picture, with a step on each edge
    most_steps: int = 20
    back: str | None = None  # what its last face is called
    is_back_a_step: bool = False  # a column has only named the unit's weakest step
    conditions: tuple[Condition, ...] = ()
    numbers: tuple[PieceNumber, ...] = ()
    facings: int = 0  # how many ways it can face; it does not turn if fewer than two
    faces_corners: bool = False  # of its hex, and not the sides
    is_on_pointy_hexes: bool = False
    has_label: bool = False
    range: int = 0  # in hexes
    layer: str | None = None
    is_fixed: bool = False
    takes_control: bool = True  # of its hex, if it is a unit or a control marker
    places: tuple[str, ...] = ()  # the ids of units, which a layer may have removed
    sends: tuple[str, ...] = ()  # the names of boxes
    eliminated_to: str | None = None  # the name of a box
    commands: tuple[CommandChange, ...] = ()
    traits: tuple[OwnTraits, ...] = ()  # those of the types that it is like come first

    @property
    def can_turn(self) -> bool:
        return self.facings > 1

    @property
    def is_askew(self) -> bool:
        """Whether its first facing is half a hexside to the right, since upright it would face amiss."""
        return self.facings in (3, HEXSIDES) and self.is_on_pointy_hexes != self.faces_corners

    @property
    def bearings(self) -> list[float]:
        """Each facing, in degrees clockwise from the top of the map."""
        if not self.can_turn:
            return []
        first = FULL_TURN / HEXSIDES / 2 if self.is_askew else 0
        return [first + FULL_TURN * index / self.facings for index in range(self.facings)]

    @property
    def directions(self) -> list[str]:
        """The name of each facing, such as NE."""
        return name_bearings(self.bearings)

    def name_facing(self, facing: int) -> str | None:
        """The direction of a facing, counted from 0. None if it does not turn."""
        return self.directions[facing] if self.can_turn else None

    @property
    def state_names(self) -> list[str]:
        """Its back, its conditions and its numbers."""
        names = [part.name for part in self.conditions] + [part.name for part in self.numbers]
        return [self.back, *names] if self.back else names

    @property
    def title(self) -> str:
        """A name that only types which behave alike share: "gun", "counter (facing 6)"."""
        return f"{self.name} ({', '.join(self.variations)})" if self.variations else self.name


COUNTER = PieceType("counter", "counter")
BLOCK = PieceType("block", "block", is_concealed=True, turns_for_steps=True, most_steps=4)
MARKER = PieceType("marker", "marker", is_unit=False)
BUILT_IN_TYPES = {piece_type.name: piece_type for piece_type in (COUNTER, BLOCK, MARKER)}
