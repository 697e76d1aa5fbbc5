"""A piece: a chain of traits, outermost first, that ends in the basic piece."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.vassal.sequence import decode, decode_chain, decode_list, encode, encode_chain, escape, integer
from hexwright.vassal.text import substitute
from hexwright.vassal.traits import Trait

# Far beyond any real piece. The text of a chain grows with the square of its length.
MOST_TRAITS = 5_000
_DEEPEST_PROTOTYPE = 50


class PieceError(ValueError):
    """Text from which the engine cannot build a piece."""


class Position(NamedTuple):
    """In map pixels. `map` is None for a piece that is on no map."""

    map: str | None
    x: int
    y: int


class Piece(NamedTuple):
    traits: tuple[Trait, ...]

    @classmethod
    def decode(cls, type: str, state: str, *, lenient: bool = False) -> "Piece":
        """`lenient` makes do with too few states, where the engine gives up."""
        types = _decode_type(type)
        states = decode_chain(state, len(types))
        if len(states) < len(types):
            if not lenient:
                raise PieceError(f"it has {len(types)} traits but states for only {len(states)}")
            states[-1:-1] = [""] * (len(types) - len(states))
        return cls(tuple(map(Trait, types, states)))

    @classmethod
    def from_slot(cls, text: str, *, lenient: bool = False) -> "Piece":
        """Read the text of a piece slot or prototype definition."""
        parts = decode(text[2:], "/")
        if not text.startswith("+/") or len(parts) < 3:
            raise PieceError("its text does not have the form +/id/type/state")
        return cls.decode(parts[1], parts[2], lenient=lenient)

    @property
    def type(self) -> str:
        return encode_chain([t.type for t in self.traits])

    @property
    def state(self) -> str:
        return encode_chain([t.state for t in self.traits])

    def slot_text(self, id: str = "null") -> str:
        """The text of a slot; with an id, the command that adds the piece to a game."""
        types, states = zip(*self.traits, strict=True)
        return f"+/{escape(id, '/')}/{_encode_type(types)}/{escape(encode_chain(states), '/')}"

    @property
    def name(self) -> str:
        """The basic name, which no layer, label or mask has changed."""
        basic = self.traits[-1]
        return basic.get("name") if basic.id == "piece" and basic.kind else ""

    @property
    def position(self) -> Position:
        map, x, y = self._basic_state()[:3]
        return Position(None if map in ("null", "") else map, integer(x), integer(y))

    @property
    def gpid(self) -> str:
        """The id of the slot that it came from."""
        return self._basic_state()[3]

    def find(self, id: str) -> list[Trait]:
        return [t for t in self.traits if t.id == id]

    def properties(self) -> dict[str, str]:
        """The values of its markers and dynamic properties. The outermost of a name wins."""
        values: dict[str, str] = {}
        for t in reversed(self.traits):
            if t.id == "mark" and t.kind:
                names = t.items("names")
                values.update(zip(names, decode_list(t.state) + [""] * len(names), strict=False))
            elif t.id == "PROP" and t.kind:
                values[t.get("name")] = t.state
        return values

    def with_states(self, states: Mapping[int, str]) -> "Piece":
        """Change the states of some traits, given by their index in `traits`."""
        traits = list(self.traits)
        for index, state in states.items():
            traits[index] = Trait(traits[index].type, state)
        return Piece(tuple(traits))

    def placed(self, map: str | None, x: int, y: int, gpid: str | None = None) -> "Piece":
        """At a map pixel. It keeps its own gpid unless given one."""
        basic = self.traits[-1]
        where = "null" if map is None else escape(map, ";")
        state = f"{where};{x};{y};{_after_position(basic.state, gpid)}"
        return Piece((*self.traits[:-1], Trait(basic.type, state)))

    def expanded(self, prototypes: Mapping[str, "Piece"]) -> "Piece":
        """As it is in play: prototypes replaced by their traits; comments and unknown prototypes gone."""
        traits: list[Trait] = []
        _expand(self, prototypes, (), traits, [20 * MOST_TRAITS])
        return Piece((*traits, self.traits[-1]))

    def _basic_state(self) -> list[str]:
        return [*decode(self.traits[-1].state, ";"), "", "", ""]


def _expand(
    piece: Piece, prototypes: Mapping[str, Piece], within: tuple[str, ...], out: list[Trait], steps: list[int]
) -> None:
    steps[0] -= len(piece.traits)
    if len(out) > MOST_TRAITS or steps[0] < 0 or len(within) > _DEEPEST_PROTOTYPE:
        raise PieceError(f"its prototypes nest too deeply, or give it over {MOST_TRAITS:,} traits")
    for t in piece.traits[:-1]:
        if t.type.startswith("prototype;"):
            name = t.fields[0]
            if name in prototypes and name not in within:
                _expand(_definition(t, prototypes[name]), prototypes, (*within, name), out, steps)
        elif not t.type.startswith("cmt;"):
            out.append(t)


def _definition(use: Trait, definition: Piece) -> Piece:
    """Any second field, even an empty one, runs the whole definition through $ substitution."""
    if len(use.fields) < 2:
        return definition
    pairs = [decode(pair, "=") for pair in decode(use.fields[1], ",")]
    values = {pair[0]: pair[1] for pair in pairs if len(pair) > 1}
    return Piece.from_slot(substitute(definition.slot_text(), values), lenient=True)


@functools.lru_cache(maxsize=1 << 14)
def _decode_type(type: str) -> list[str]:
    if type.count("\t") > MOST_TRAITS:
        raise PieceError(f"it has over {MOST_TRAITS:,} traits")
    return decode_chain(type, MOST_TRAITS + 1)


# A build writes the same pieces into many saves.
@functools.lru_cache(maxsize=1 << 14)
def _encode_type(types: tuple[str, ...]) -> str:
    return escape(encode_chain(types), "/")


@functools.lru_cache(maxsize=1 << 14)
def _after_position(state: str, gpid: str | None) -> str:
    old, *properties = decode(state, ";")[3:] or [""]
    return encode([old if gpid is None else gpid, *(properties or ["0"])], ";")


def inline_piece(marker: Trait) -> Piece | None:
    """The piece that a Place Marker or Replace trait defines itself, rather than taking it from a slot."""
    try:
        return Piece.from_slot(marker.get("spec"), lenient=True)
    except PieceError:
        return None
