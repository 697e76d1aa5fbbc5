"""What a piece does, as its traits tell, so that no caller need know a trait by its id."""

from collections.abc import Mapping

from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.sequence import decode, encode, parse_integer
from hexwright.vassal.states import StateError, with_named_state
from hexwright.vassal.traits import Trait, make_marker

_BASIC, _LAYER, _MARKER, _MASK, _PROPERTY, _ROTATION = "piece", "emb2", "mark", "obs", "PROP", "rotate"
_DOES_NOT_STACK, _INVISIBLE, _MAT, _SEND_TO = "immob", "hide", "mat", "sendto"
_MOVED_MARK = "markmoved"
# Two of the choices of a Does Not Stack trait.
_NEVER_MOVES, _STACKS_NORMALLY = "V", "L"


def find_main_image(piece: Piece) -> str:
    """The image by which a maker would know it: its own, or else the first of its innermost layer."""
    for trait in reversed(piece.traits):
        if trait.kind is None or trait.id not in (_BASIC, _LAYER):
            continue
        images = trait.items("images") if trait.id == _LAYER else [trait.get("image")]
        for image in images:
            if image.strip():
                return image
    return ""


def with_main_image(piece: Piece, new: str) -> Piece:
    """The piece with `new` wherever it has its main image."""
    old = find_main_image(piece)
    *outer, basic = piece.traits
    for i, trait in enumerate(outer):
        if old and trait.id == _LAYER and old in trait.items("images"):
            images = [new if image == old else image for image in trait.items("images")]
            outer[i] = trait.with_fields(images=images)
    if basic.get("image") == old:
        basic = basic.with_fields(image=new)
    return Piece((*outer, basic))


def with_name(piece: Piece, name: str) -> Piece:
    return Piece((*piece.outer_traits, piece.basic.with_fields(name=name)))


def is_of_custom_class(piece: Piece) -> bool:
    """Whether the module's own code stands in for the Basic Piece."""
    return piece.basic.kind is None


def read_fixed_properties(piece: Piece) -> dict[str, str]:
    """The values of its Marker traits."""
    return Piece(tuple(piece.find(_MARKER))).properties()


def with_fixed_properties(piece: Piece, values: Mapping[str, str], prototypes: Mapping[str, Piece]) -> Piece:
    """The piece with these values. Its own Markers are changed, and a prototype's is covered by a new one."""
    traits = list(piece.traits)
    for i, trait in enumerate(traits):
        held = read_fixed_properties(Piece((trait,)))
        if held.keys() & values.keys():
            traits[i] = make_marker({name: values.get(name, value) for name, value in held.items()})
    in_play = Piece(tuple(traits)).expanded(prototypes).properties()
    if covering := {name: value for name, value in values.items() if in_play.get(name, "") != value}:
        traits.insert(0, make_marker(covering))
    return Piece(tuple(traits))


def with_states_of(piece: Piece, model: Piece) -> Piece:
    """The piece with the state of each trait that `model` has too. Fixed properties stay as they are."""
    states = {trait.type: trait.state for trait in model.traits if trait.id != _MARKER}
    return Piece(tuple(trait.with_state(states.get(trait.type, trait.state)) for trait in piece.traits))


def is_fixture(piece: Piece) -> bool:
    """Whether a Does Not Stack trait keeps it from being moved."""
    return any(trait.kind and trait.get("move") == _NEVER_MOVES for trait in piece.find(_DOES_NOT_STACK))


def has_stacking_trait(piece: Piece) -> bool:
    """Whether it has a Does Not Stack trait of any kind, as labels and buttons do."""
    return bool(piece.find(_DOES_NOT_STACK))


def can_stack(piece: Piece) -> bool:
    if piece.find(_MAT):
        return False
    return all(trait.get("stack") == _STACKS_NORMALLY for trait in piece.find(_DOES_NOT_STACK))


def has_mask(piece: Piece) -> bool:
    return bool(piece.find(_MASK))


def is_masked(piece: Piece) -> bool:
    return any(trait.owner for trait in piece.find(_MASK))


def is_invisible(piece: Piece) -> bool:
    return any(trait.owner for trait in piece.find(_INVISIBLE))


def can_be_masked_for(piece: Piece, side: str) -> bool:
    """Whether its masks can belong to this side. One that belongs to a player needs a password."""
    for mask in piece.find(_MASK):
        rule, *sides = mask.get("access").split(":")
        if rule != "side" and side not in sides:
            return False
    return True


def find_masking_side(piece: Piece) -> str | None:
    """The first of the sides that its mask belongs to, if it lists any."""
    for mask in piece.find(_MASK):
        rule, *sides = decode(mask.get("access"), ":")
        if rule == "sides" and sides:
            return sides[0]
    return None


def with_mask_owner(piece: Piece, side: str | None) -> Piece:
    """The piece masked by a side, or for None face up."""
    return _with_state_for_kind(piece, _MASK, encode([side or "null", ""], ";"))


def with_way_back(piece: Piece, position: Position | None) -> Piece:
    """The piece with the place to which its Send To Location traits return it; None clears that."""
    if position is None:
        return _with_state_for_kind(piece, _SEND_TO, ";;")
    return _with_state_for_kind(piece, _SEND_TO, encode(position.encode(), ";"))


def list_ways_back(piece: Piece) -> list[str]:
    """The states of its Send To Location traits. One of them changes when a command sends the piece."""
    return [trait.state for trait in piece.find(_SEND_TO)]


def is_marked_moved(piece: Piece) -> bool:
    return any(trait.state == "true" for trait in piece.find(_MOVED_MARK))


def find_rotation(piece: Piece, facings: int) -> int | None:
    """The index of its innermost rotation that has so many facings."""
    for i, trait in reversed(list(enumerate(piece.traits))):
        if trait.id == _ROTATION and trait.kind and parse_integer(trait.get("facings")) == facings:
            return i
    return None


def find_setting(piece: Piece, name: str) -> int | None:
    """The index of its innermost layer, dynamic property or rotation of this name."""
    for i, trait in reversed(list(enumerate(piece.traits))):
        if trait.id in (_LAYER, _PROPERTY, _ROTATION) and trait.kind and trait.get("name") == name:
            return i
    return None


def find_followers(piece: Piece, name: str) -> list[int]:
    """The indexes of the layers whose level is the property of this name."""
    return [i for i, trait in enumerate(piece.traits) if _follows(trait, name)]


def is_rotation(trait: Trait) -> bool:
    return trait.id == _ROTATION


def count_flips(piece: Piece) -> int | None:
    """How many times it has been turned from its front. None unless one layer plainly turns it over."""
    try:
        turned = with_named_state(piece, "reduced")
    except StateError:
        return None
    upright = with_named_state(piece, "full")
    for now, front, back in zip(piece.traits, upright.traits, turned.traits, strict=True):
        if front != back:
            level, _, _ = now.state.partition(";")
            # A layer that is switched off has a negative level, so the count starts from the back.
            return max(0, parse_integer(level) - parse_integer(back.state) + 1)
    return None


def _follows(trait: Trait, name: str) -> bool:
    return trait.id == _LAYER and trait.flag("follow") and trait.get("followed") == name


def _with_state_for_kind(piece: Piece, trait_id: str, state: str) -> Piece:
    """The piece with this state in every trait of one kind."""
    return piece.with_states({i: state for i, trait in enumerate(piece.traits) if trait.id == trait_id})
