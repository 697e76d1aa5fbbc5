"""How each kind of piece behaves."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.model.base import FixedOrigin, Origin

PieceKind = Literal["counter", "block", "marker"]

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
    back: str | None = None  # what its back is called
    conditions: tuple[Condition, ...] = ()
    numbers: tuple[PieceNumber, ...] = ()
    facings: int = 0  # how many ways it can face; it does not turn if fewer than two
    has_label: bool = False
    range: int = 0  # in hexes
    layer: str | None = None
    is_fixed: bool = False
    places: tuple[str, ...] = ()  # the ids of units, which a layer may have removed
    sends: tuple[str, ...] = ()  # the names of boxes
    eliminated_to: str | None = None  # the name of a box
    commands: tuple[CommandChange, ...] = ()
    traits: tuple[Any, ...] = ()

    @property
    def title(self) -> str:
        """A name that only types which behave alike share: "gun", "counter (facing 6)"."""
        return f"{self.name} ({', '.join(self.variations)})" if self.variations else self.name


COUNTER = PieceType("counter", "counter")
BLOCK = PieceType("block", "block", is_concealed=True, turns_for_steps=True, most_steps=4)
MARKER = PieceType("marker", "marker", is_unit=False)
BUILT_IN_TYPES = {piece_type.name: piece_type for piece_type in (COUNTER, BLOCK, MARKER)}
