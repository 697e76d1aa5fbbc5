"""A resolved game's pieces: what each shows, and the states that it can be in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.formats.picture import Picture
from hexwright.model.base import Origin
from hexwright.model.factors import Factor
from hexwright.model.piece_types import PieceType


class PieceState(NamedTuple):
    """What can differ between two pieces of one unit."""

    steps_lost: int = 0  # which of its faces it shows, a named back among them
    is_revealed: bool = False
    # In a game in progress: rules may know only its side and where it is.
    is_secret: bool = False
    # Only for a piece of a base module: what its row sets, in that module's own words, such as "Morale=3".
    # The other fields then tell what the piece shows as a result.
    in_base: str | None = None
    conditions: tuple[str, ...] = ()  # in its type's order
    numbers: tuple[tuple[str, int], ...] = ()  # only those that are not at their start
    facing: int = 0  # an index into its type's bearings

    def with_numbers(self, piece_type: PieceType, values: Mapping[str, int]) -> "PieceState":
        """The state with these values, and any other of the type's numbers at its start."""
        changed = []
        for number in piece_type.numbers:
            if values.get(number.name, number.start) != number.start:
                changed.append((number.name, values[number.name]))
        return self._replace(numbers=tuple(changed))

    def list_numbers(self, piece_type: PieceType) -> dict[str, int]:
        """The value of each of the type's numbers."""
        return {number.name: number.start for number in piece_type.numbers} | dict(self.numbers)


FRESH = PieceState()


class Face(NamedTuple):
    """What a unit shows at one of its steps."""

    factors: str | None
    picture: Picture | None = None
    image: str | None = None  # the picture's file, as the table names it
    figures: tuple[Factor, ...] = ()  # its factors one by one, if the game names them

    def find_factor(self, name: str) -> Factor | None:
        """The figure with this name, in any letter case, if the face has it."""
        return next((figure for figure in self.figures if figure.name.casefold() == name.casefold()), None)


@dataclass(frozen=True, eq=False)
class Unit:
    """A counter, a block or a marker."""

    id: str
    name: str
    piece_type: PieceType
    nation: str | None
    side: str | None
    color: str
    faces: tuple[Face, ...]  # strongest first
    origin: Origin
    type: str | None = None  # infantry, armor
    size: str | None = None  # division, corps
    unit_class: str | None = None  # for movement costs, where it is not the type
    factors: str | None = None  # on a block these stand in the middle, whatever its step
    has_stated_steps: bool = False
    has_unknown_nation: bool = False
    count: int | None = 1  # None is unlimited
    aliases: tuple[str, ...] = ()
    gpid: int | None = None  # the number that its table gives it in VASSAL
    prototypes: tuple[str, ...] = ()  # of the base module
    properties: Mapping[str, str] = field(default_factory=dict)
    version_of: str | None = None  # the id of the unit that a layer changed into this one

    @property
    def has_named_back(self) -> bool:
        """Whether its second face is a state such as Fired, and no loss of strength."""
        return self.piece_type.back is not None and not self.piece_type.is_back_a_step

    @property
    def full_steps(self) -> int:
        return 1 if self.has_named_back else len(self.faces)

    def list_conditions(self, state: PieceState) -> tuple[str, ...]:
        """The conditions of a piece in this state, and the name of its back if it shows that."""
        if self.piece_type.back and state.steps_lost == len(self.faces) - 1:
            return (self.piece_type.back, *state.conditions)
        return state.conditions

    def count_steps(self, state: PieceState) -> int:
        """The steps that a piece in this state has left."""
        return 1 if self.has_named_back else len(self.faces) - state.steps_lost

    @property
    def move_class(self) -> str | None:
        """The key of its movement costs."""
        return (self.unit_class or self.type or "").lower() or None


# In letters. A longer cell is taken for the maker's own note.
_LONGEST_CARD_FACT = 20


class Card(NamedTuple):
    id: str
    name: str
    origin: Origin
    text: str | None = None
    picture: Picture | None = None
    image: str | None = None  # the picture's file, as the table names it
    copies: int = 1
    gpid: int | None = None
    properties: Mapping[str, str] = {}

    @property
    def footnote(self) -> str:
        """What a drawn face shows of the card's own columns: "Ops 3 · Year 1942"."""
        facts = []
        for name, value in self.properties.items():
            if 0 < len(value) <= _LONGEST_CARD_FACT:
                facts.append(f"{name[:1].upper()}{name[1:].replace('_', ' ')} {value}")
        return " · ".join(facts)


class Deck(NamedTuple):
    name: str
    color: str
    back: Picture | None
    cards: tuple[Card, ...]
