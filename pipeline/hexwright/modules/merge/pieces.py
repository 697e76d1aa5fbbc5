"""Merging a piece, trait by trait and field by field."""

from collections.abc import Hashable

from hexwright.modules.diff.descriptions import (
    describe_items,
    describe_target,
    describe_trait,
    get_field,
    read_marks,
)
from hexwright.modules.diff.pieces import compare_traits, normalize_trait, pair_traits
from hexwright.modules.diff.states import compare_states
from hexwright.modules.merge.conflicts import REMOVED, Referee
from hexwright.modules.merge.order import merge_listed_values, merge_members, merge_order
from hexwright.modules.pairing import pair
from hexwright.vassal.keys import describe_key
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.trait_table import Field
from hexwright.vassal.trait_text import write_type
from hexwright.vassal.traits import Trait, make_marker

# A second trait of one of these kinds, with the same name, would only hide the first.
_ONE_OF_A_NAME = ("piece", "mark", "PROP", "calcProp", "obs", "hide", "immob")
# The editor rewrites these fields unasked, so they are never in conflict.
_REWRITTEN_FIELDS = ("gpid", "marker_text")


def list_in_editor_order(piece: Piece) -> list[Trait]:
    """Its traits, beginning with the Basic Piece."""
    return list(reversed(piece.traits))


def merge_pieces(base: Piece, ours: Piece, theirs: Piece, referee: Referee) -> Piece:
    """The piece with both sides' changes. It stands where ours does. `base` may have no traits at all."""
    if theirs in (base, ours):
        return ours
    was = dict(enumerate(list_in_editor_order(base)))
    mine = _number_like_base(base, ours, first_new=len(was))
    other = _number_like_base(base, theirs, first_new=len(was) + len(mine))
    other = _number_twins_alike(mine, other, first_new=len(was))

    merged = []
    for number in merge_order(list(was), list(mine), list(other)):
        if trait := merge_versions(was.get(number), mine.get(number), other.get(number), referee):
            merged.append(trait)
    # The Basic Piece is innermost, wherever the rest have moved.
    basic = next((trait for trait in merged if trait.id == "piece"), None)
    if basic is None:
        return Piece(tuple(reversed(merged))) if merged else ours
    merged.remove(basic)
    return Piece((*reversed(merged), basic.with_state(ours.basic.state)))


def merge_trait(base: Trait, ours: Trait, theirs: Trait, referee: Referee) -> Trait:
    """The trait with both sides' changes to its fields and its state."""
    was, mine, other = base.canonical(), ours.canonical(), theirs.canonical()
    if other in (was, mine):
        return ours
    if mine == was:
        return theirs
    if not compare_traits(base, theirs):
        return ours
    if not compare_traits(base, ours):
        return theirs
    referee = referee.about(describe_trait(base))
    if was.kind is None or not was.kind == mine.kind == other.kind:
        return theirs if referee.settle(_tell_change(base, ours), _tell_change(base, theirs)) else ours
    if was.id == "mark":
        return _merge_markers(was, mine, other, referee)

    fields = [_merge_field(field, was, mine, other, referee) for field in was.kind.fields]
    further = referee.about("further settings")
    fields += further.choose(was.extra_fields, mine.extra_fields, other.extra_fields, ";".join)
    return Trait(write_type(was.id, fields), _merge_states(was, mine, other, referee))


def _number_like_base(base: Piece, side: Piece, first_new: int) -> dict[int, Trait]:
    """A side's traits in order, each under its number in the base, or under a new one if it has none."""
    base_numbers = {now: was for was, now in pair_traits(base, side).items()}
    traits = enumerate(list_in_editor_order(side))
    return {base_numbers.get(place, first_new + place): trait for place, trait in traits}


def _number_twins_alike(ours: dict[int, Trait], theirs: dict[int, Trait], first_new: int) -> dict[int, Trait]:
    """Their traits, with our numbers for those that we have added too."""
    traits = ours | theirs

    def identify_by_name(number: int) -> Hashable:
        trait = traits[number]
        if trait.id in _ONE_OF_A_NAME:
            return describe_trait(trait)
        # Two like items in one menu cannot both be meant.
        return (trait.id, *trait.menu()) if trait.menu() else None

    twins = pair(
        [number for number in ours if number >= first_new],
        [number for number in theirs if number >= first_new],
        lambda number: normalize_trait(*traits[number]),
        lambda number: get_field(traits[number], "gpid") or None,
        identify_by_name,
    )
    our_numbers = {other: mine for mine, other in twins.pairs}
    return {our_numbers.get(number, number): trait for number, trait in theirs.items()}


def merge_versions(
    base: Trait | None, ours: Trait | None, theirs: Trait | None, referee: Referee
) -> Trait | None:
    """What becomes of one trait, which any of the three may lack. None if it goes."""
    if base is None:
        if ours and theirs and compare_traits(ours, theirs):
            difference = "; ".join(compare_traits(ours, theirs))
            if referee.about(describe_trait(ours)).settle("added it", f"added it otherwise ({difference})"):
                return theirs
        return ours or theirs
    if ours and theirs:
        return merge_trait(base, ours, theirs, referee)
    referee = referee.about(describe_trait(base))
    if ours and compare_traits(base, ours):
        return None if referee.settle(_tell_change(base, ours), REMOVED) else ours
    if theirs and compare_traits(base, theirs):
        return theirs if referee.settle(REMOVED, _tell_change(base, theirs)) else None
    return None


def _tell_change(old: Trait, new: Trait) -> str:
    return f"changed it ({'; '.join(compare_traits(old, new))})"


def _merge_field(field: Field, base: Trait, ours: Trait, theirs: Trait, referee: Referee) -> str:
    was, mine, other = base.get(field.name), ours.get(field.name), theirs.get(field.name)
    if other in (was, mine):
        return mine
    if mine == was:
        return other
    if field.name in _REWRITTEN_FIELDS or field.name.endswith(("_letter", "_modifiers")):
        return mine
    if field.name == "spec":
        old, our_piece, their_piece = map(read_inline_piece, (base, ours, theirs))
        if old and our_piece and their_piece:
            return merge_pieces(old, our_piece, their_piece, referee.about("its piece")).slot_text()
    if field.kind in ("keys", "commands") and (listed := merge_listed_values(was, mine, other)) is not None:
        return listed
    label = "menu text" if field.name == "text" else field.name.replace("_", " ")
    return referee.about(label).choose(was, mine, other, lambda value: _show_field(field, value))


def _show_field(field: Field, value: str) -> str:
    if field.kind == "key":
        return describe_key(value)
    if field.kind == "target":
        return describe_target(value)
    if field.kind in ("keys", "commands"):
        return ", ".join(describe_items(field, value))
    return value


def _merge_states(base: Trait, ours: Trait, theirs: Trait, referee: Referee) -> str:
    """The trait's state. A conflict is told in `diff`'s words, which never show a password."""
    if ours.state == base.state:
        return theirs.state
    if theirs.state in (base.state, ours.state):
        return ours.state
    our_change, their_change = compare_states(base, ours), compare_states(base, theirs)
    if our_change and their_change:
        theirs_wins = referee.settle(f"has {'; '.join(our_change)}", f"has {'; '.join(their_change)}")
    else:
        theirs_wins = bool(their_change)
    return theirs.state if theirs_wins else ours.state


def _merge_markers(base: Trait, ours: Trait, theirs: Trait, referee: Referee) -> Trait:
    """A Marker, property by property."""
    was, mine, other = read_marks(base), read_marks(ours), read_marks(theirs)
    merged = {}
    for name in dict.fromkeys([*merge_members(list(was), list(mine), list(other)), *mine, *other]):
        versions = was.get(name), mine.get(name), other.get(name)
        value = referee.about(name).choose(*versions, show=lambda value: value or "")
        if value is not None:
            merged[name] = value
    return make_marker(merged)
