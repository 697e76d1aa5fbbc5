"""A piece: a chain of traits, outermost first, that ends in the basic piece."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.vassal.sequence import (
    decode,
    decode_chain,
    decode_first,
    decode_list,
    encode,
    encode_chain,
    escape,
    parse_integer,
)
from hexwright.vassal.text import substitute
from hexwright.vassal.traits import Trait

ADD_PREFIX = "+/"  # of the text of a slot, and of the command that adds a piece
# Far beyond any real piece. The text of a chain grows with the square of its length.
MOST_TRAITS = 5_000
_DEEPEST_PROTOTYPE = 50
# Prototypes that each use the next twice can take for ever to expand, and yet give no traits at all.
_MOST_TRAITS_VISITED = 20 * MOST_TRAITS
# A build writes the same pieces into many saves, and a save holds many pieces of one type.
_CACHED_PIECES = 1 << 14


class PieceError(ValueError):
    """Text from which the engine cannot build a piece."""


class Position(NamedTuple):
    """In map pixels. `map` is None for a piece that is on no map."""

    map: str | None
    x: int
    y: int

    @property
    def point(self) -> tuple[int, int]:
        return self.x, self.y

    @classmethod
    def decode(cls, map: str, x: str, y: str) -> "Position":
        return cls(None if map == "null" else map, parse_integer(x), parse_integer(y))

    def encode(self) -> tuple[str, str, str]:
        return "null" if self.map is None else self.map, str(self.x), str(self.y)


class Piece(NamedTuple):
    traits: tuple[Trait, ...]

    @classmethod
    def decode(cls, type: str, state: str, *, lenient: bool = False) -> "Piece":
        """The piece with these two chains. `lenient` makes do with too few states; the engine does not."""
        types = _decode_types(type)
        states = decode_chain(state, len(types))
        if lacking := len(types) - len(states):
            if not lenient:
                raise PieceError(f"it has {len(types)} traits but states for only {len(states)}")
            *outer, basic = states
            states = [*outer, *[""] * lacking, basic]
        return cls(tuple(map(Trait, types, states)))

    @classmethod
    def from_slot(cls, text: str, *, lenient: bool = False) -> "Piece":
        """The piece in the text of a piece slot or prototype definition."""
        _id, type, state = split_add_command(text)
        return cls.decode(type, state, lenient=lenient)

    @property
    def basic(self) -> Trait:
        """The innermost trait, which has its name, its image and its position."""
        return self.traits[-1]

    @property
    def outer_traits(self) -> tuple[Trait, ...]:
        """All but the basic piece."""
        return self.traits[:-1]

    @property
    def type(self) -> str:
        return encode_chain([trait.type for trait in self.traits])

    @property
    def state(self) -> str:
        return encode_chain([trait.state for trait in self.traits])

    @property
    def name(self) -> str:
        """The basic name, which no layer, label or mask has changed."""
        basic = self.basic
        return basic.get("name") if basic.id == "piece" and basic.kind else ""

    @property
    def position(self) -> Position:
        map, x, y = decode_first(self.basic.state, ";", 3)
        return Position.decode(map or "null", x, y)

    @property
    def gpid(self) -> str:
        """The id of the slot that it came from."""
        _map, _x, _y, gpid = decode_first(self.basic.state, ";", 4)
        return gpid

    def slot_text(self, id: str = "null") -> str:
        """The text of a slot; with an id, the command that adds the piece to a game."""
        types, states = zip(*self.traits, strict=True)
        return f"{ADD_PREFIX}{escape(id, '/')}/{_encode_types(types)}/{escape(encode_chain(states), '/')}"

    def find(self, id: str) -> list[Trait]:
        """Its traits of one kind, outermost first."""
        return [trait for trait in self.traits if trait.id == id]

    def properties(self) -> dict[str, str]:
        """The values of its markers and dynamic properties. The outermost of a name wins."""
        properties: dict[str, str] = {}
        for trait in reversed(self.traits):
            if trait.id == "mark" and trait.kind:
                names = trait.items("names")
                values = decode_list(trait.state) + [""] * len(names)
                properties.update(zip(names, values, strict=False))
            elif trait.id == "PROP" and trait.kind:
                properties[trait.get("name")] = trait.state
        return properties

    def with_states(self, states: Mapping[int, str]) -> "Piece":
        """The piece with new states for some traits, given by their index in `traits`."""
        traits = list(self.traits)
        for index, state in states.items():
            traits[index] = traits[index].with_state(state)
        return Piece(tuple(traits))

    def placed(self, map: str | None, x: int, y: int, gpid: str | None = None) -> "Piece":
        """The piece at a map pixel. It keeps its own gpid unless given one."""
        basic = self.basic
        map_field = "null" if map is None else escape(map, ";")
        state = f"{map_field};{x};{y};{_encode_after_position(basic.state, gpid)}"
        return Piece((*self.outer_traits, Trait(basic.type, state)))

    def expanded(self, prototypes: Mapping[str, "Piece"]) -> "Piece":
        """The piece as it is in play: with its prototypes' traits, and no comments or unknown prototypes."""
        expansion = _PrototypeExpansion(prototypes)
        expansion.add_outer_traits(self, within=())
        return Piece((*expansion.traits, self.basic))


def split_add_command(text: str) -> list[str]:
    """The id, type and state in the text of a slot, or of a command that adds a piece, stack or deck."""
    parts = decode(text.removeprefix(ADD_PREFIX), "/")
    if not text.startswith(ADD_PREFIX) or len(parts) < 3:
        raise PieceError("its text does not have the form +/id/type/state")
    return parts[:3]


def read_inline_piece(marker: Trait) -> Piece | None:
    """The piece that a Place Marker or Replace trait defines itself. None if it has no readable one."""
    try:
        return Piece.from_slot(marker.get("spec"), lenient=True)
    except PieceError:
        return None


class _PrototypeExpansion:
    """The traits collected so far in expanding one piece's prototypes."""

    def __init__(self, prototypes: Mapping[str, Piece]) -> None:
        self.prototypes = prototypes
        self.traits: list[Trait] = []
        self.visited = 0

    def add_outer_traits(self, piece: Piece, within: tuple[str, ...]) -> None:
        """Add a piece's traits to `traits`, but for its basic piece, with each prototype expanded.

        `within` names the prototypes that led to this piece, none of which it may use again.
        """
        self.visited += len(piece.traits)
        if (
            len(self.traits) > MOST_TRAITS
            or self.visited > _MOST_TRAITS_VISITED
            or len(within) > _DEEPEST_PROTOTYPE
        ):
            raise PieceError(f"its prototypes nest too deeply, or give it over {MOST_TRAITS:,} traits")
        for trait in piece.outer_traits:
            if trait.type.startswith("prototype;"):
                name = trait.get("name")
                if name in self.prototypes and name not in within:
                    self.add_outer_traits(_fill_parameters(trait, self.prototypes[name]), (*within, name))
            elif not trait.type.startswith("cmt;"):
                self.traits.append(trait)


def _fill_parameters(use: Trait, definition: Piece) -> Piece:
    """A prototype's definition with its $names$ filled from the parameters of one Prototype trait.

    The engine does this whenever the trait has a second field, even an empty one.
    """
    if len(use.fields) < 2:
        return definition
    _name, parameters, *_ = use.fields
    values = {}
    for parameter in decode(parameters, ","):
        match decode(parameter, "="):
            case [name, value, *_]:
                values[name] = value
    return Piece.from_slot(substitute(definition.slot_text(), values), lenient=True)


@functools.lru_cache(_CACHED_PIECES)
def _decode_types(chain: str) -> list[str]:
    if chain.count("\t") > MOST_TRAITS:
        raise PieceError(f"it has over {MOST_TRAITS:,} traits")
    return decode_chain(chain, MOST_TRAITS + 1)


@functools.lru_cache(_CACHED_PIECES)
def _encode_types(types: tuple[str, ...]) -> str:
    return escape(encode_chain(types), "/")


@functools.lru_cache(_CACHED_PIECES)
def _encode_after_position(basic_state: str, gpid: str | None) -> str:
    """What follows the map, x and y in a basic piece's state: its gpid, and a counted list of properties."""
    own_gpid, *properties = decode(basic_state, ";")[3:] or [""]
    if gpid is None:
        gpid = own_gpid
    return encode([gpid, *(properties or ["0"])], ";")
