"""What changed in a piece, trait by trait and field by field."""

import functools
from collections import Counter
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from hexwright.modules.diff.descriptions import (
    describe_items,
    describe_new_trait,
    describe_placed_piece,
    describe_target,
    describe_trait,
    get_field,
)
from hexwright.modules.diff.differences import describe_change, describe_list_change
from hexwright.modules.diff.states import compare_states
from hexwright.modules.pairing import Pairing, pair
from hexwright.vassal.keys import describe_key
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.trait_table import Field
from hexwright.vassal.trait_text import MARKERS, name_later_fields
from hexwright.vassal.traits import Trait

# The editor rewrites these fields, or keeps them only for older versions.
_IGNORED_FIELDS = ("gpid", "version", "marker_text", "old_deck", "clone_letter", "delete_letter", "letter")
_LABELS = {"text": "menu text", "followed": "follows", "filter": "condition", "spec": "piece"}
_LIST_KINDS = ("keys", "list", "images", "commands")
# A piece seldom has two of any of these, so two of one kind are the same trait, however it was edited.
_ONE_TO_A_PIECE = ("piece", "obs", "hide", "immob", "markmoved", "footprint")
# Markers defined within markers are followed only so far, since each level reads all below it again. The
# text of each such marker begins with a plus sign.
_DEEPEST_MARKER = 8
_MOST_PLUS_SIGNS = 10 * _DEEPEST_MARKER
# More than this is a new arrangement, which a list of moves would not explain.
_MOST_MOVES_TOLD = 5


class _NumberedTrait(NamedTuple):
    """A trait with its place in the editor's list, which keeps equal traits apart."""

    number: int
    trait: Trait


def have_same_traits(first: Piece, second: Piece) -> bool:
    """Whether the pieces are the same to the letter, but for where they are."""
    return first.outer_traits == second.outer_traits and first.basic.type == second.basic.type


def strip_play_state(piece: Piece) -> tuple[Trait, ...]:
    """Its traits without the state of play, in one spelling: what Refresh Counters would put back."""
    traits = []
    for type, state in piece.traits:
        # A Marker's values are kept as its state, though play never changes them.
        traits.append(normalize_trait(type, state if type.startswith("mark;") else ""))
    return tuple(traits)


def compare_pieces(old: Piece, new: Piece, depth: int = 0) -> list[str]:
    """Each change, in words. `depth` counts the Place Marker traits that these pieces are defined within."""
    if have_same_traits(old, new):
        return []
    sure = _pair_traits(_number_traits(old), _number_traits(new))
    guessed = _pair_lone_traits(sure.removed, sure.added)
    changes = [f"added {describe_new_trait(added.trait)}" for added in guessed.added]
    changes += [f"removed {describe_trait(removed.trait)}" for removed in guessed.removed]
    for was, now in sure.pairs + guessed.pairs:
        if edits := "; ".join(_compare_traits(was.trait, now.trait, depth)):
            changes.append(f"{describe_trait(was.trait)}: {edits}")
    old_order = [was.number for was, _ in sure.pairs]
    if old_order != sorted(old_order):
        changes += ["traits reordered", *_describe_moved_traits(sure.pairs)]
    return changes


def _describe_moved_traits(pairs: list[tuple[_NumberedTrait, _NumberedTrait]]) -> list[str]:
    """Where each trait went, if only a few did. A trait acts on those before it, so its place matters."""
    new_order = [was.number for was, _ in pairs]
    matcher = SequenceMatcher(a=sorted(new_order), b=new_order, autojunk=False)
    unmoved = {i for block in matcher.get_matching_blocks() for i in range(block.b, block.b + block.size)}
    moved = [i for i in range(1, len(pairs)) if i not in unmoved]
    if len(moved) > _MOST_MOVES_TOLD:
        return []
    names = [describe_trait(now.trait) for _, now in pairs]
    return [f"{names[i]} now follows {names[i - 1]}" for i in moved]


def pair_traits(old: Piece, new: Piece) -> dict[int, int]:
    """For each old trait that is still there, its new place. Both count in the editor's order, from 0."""
    sure = _pair_traits(_number_traits(old), _number_traits(new))
    guessed = _pair_lone_traits(sure.removed, sure.added)
    return {was.number: now.number for was, now in sure.pairs + guessed.pairs}


def compare_traits(old: Trait, new: Trait) -> list[str]:
    """Each change, in words, in one trait. There is none if only the editor's spelling differs."""
    return [] if old == new else list(_compare_traits(old.canonical(), new.canonical(), depth=0))


@functools.lru_cache(maxsize=1 << 16)
def normalize_trait(type: str, state: str) -> Trait:
    """The trait in one spelling, without what the editor rewrites in a Place Marker or Replace trait."""
    trait = Trait(type, state).canonical()
    if trait.id not in MARKERS or trait.kind is None:
        return trait
    spec = trait.get("spec")
    if type.count("+") < _MOST_PLUS_SIGNS and (inline := read_inline_piece(trait)):
        spec = Piece(strip_play_state(inline)).slot_text()
    return trait.with_fields(spec=spec, gpid="", marker_text="")


def _number_traits(piece: Piece) -> list[_NumberedTrait]:
    """In the editor's order, which begins with the Basic Piece."""
    return [_NumberedTrait(i, trait.canonical()) for i, trait in enumerate(reversed(piece.traits))]


def _pair_traits(old: list[_NumberedTrait], new: list[_NumberedTrait]) -> Pairing[_NumberedTrait]:
    """The old and new traits of a piece, paired by the surest likeness that they share."""
    return pair(
        old,
        new,
        lambda numbered: numbered.trait,
        lambda numbered: numbered.trait.type,
        lambda numbered: _identify_by_effect(numbered.trait),
        lambda numbered: describe_trait(numbered.trait),
        lambda numbered: _identify_by_menu_keys(numbered.trait),
        lambda numbered: _identify_by_key(numbered.trait),
        lambda numbered: numbered.trait.id if numbered.trait.id in _ONE_TO_A_PIECE else None,
    )


def _pair_lone_traits(removed: list[_NumberedTrait], added: list[_NumberedTrait]) -> Pairing[_NumberedTrait]:
    """The only trait of its kind to go and the only one to come are taken to be one trait, edited."""
    gone = Counter(numbered.trait.id for numbered in removed)
    come = Counter(numbered.trait.id for numbered in added)

    def identify(numbered: _NumberedTrait) -> Hashable:
        id = numbered.trait.id
        # Markers of different names are different properties.
        if id != "mark" and gone[id] == come[id] == 1:
            return id
        return None

    return pair(removed, added, identify)


def _identify_by_effect(trait: Trait) -> Hashable:
    """All of the trait but its description."""
    if trait.kind is None:
        return trait.type
    ignored = ("description", *_IGNORED_FIELDS)
    values = [value for field, value in trait.named_fields() if field.name not in ignored]
    return trait.id, *values


def _identify_by_menu_keys(trait: Trait) -> Hashable:
    keys = [key for _text, key in trait.menu()]
    return (trait.id, *keys) if keys else None


def _identify_by_key(trait: Trait) -> Hashable:
    key = get_field(trait, "key") or get_field(trait, "keys")
    return (trait.id, key) if key else None


def _compare_traits(old: Trait, new: Trait, depth: int) -> Iterator[str]:
    """Each change, in words, in the settings and the state of one trait."""
    if old.kind is None or new.kind is None:
        # An unknown trait may hold a password, so none of its text is shown.
        if old.type != new.type:
            yield "settings changed"
        if old.state != new.state:
            yield "state changed"
        return
    if old.type != new.type:
        yield from _compare_fields(old, new, depth)
        yield from _compare_extra_fields(old, new)
    if old.state != new.state:
        yield from compare_states(old, new)


def _compare_fields(old: Trait, new: Trait, depth: int) -> Iterator[str]:
    for field, now in new.named_fields():
        was = get_field(old, field.name)
        if was == now or _is_ignored(field, new):
            continue
        if field.name == "spec":
            yield from _compare_placed_pieces(old, new, depth)
        elif change := _describe_field_change(field, was, now):
            yield change


def _compare_extra_fields(old: Trait, new: Trait) -> Iterator[str]:
    """Each change in the fields of VASSAL 3.8, and then whether any that follow those changed."""
    before = dict(name_later_fields(old.id, old.extra_fields))
    after = name_later_fields(new.id, new.extra_fields)
    for field, now in after:
        if before[field] != now:
            yield describe_change(field.name.replace("_", " "), before[field], now)
    if old.extra_fields[len(after) :] != new.extra_fields[len(after) :]:
        yield "further settings changed"


def _is_ignored(field: Field, trait: Trait) -> bool:
    if field.name in _IGNORED_FIELDS:
        return True
    # A Layer of version 1 has whole keys, and no longer reads its letters and their modifiers.
    return field.name.endswith(("_letter", "_modifiers")) and get_field(trait, "version") == "1"


def _compare_placed_pieces(old: Trait, new: Trait, depth: int) -> list[str]:
    """Each change, in words, in the piece that a Place Marker or Replace trait makes."""
    was, now = read_inline_piece(old), read_inline_piece(new)
    if was and now and depth < _DEEPEST_MARKER:
        return [f"its piece: {change}" for change in compare_pieces(was, now, depth + 1)]
    return [describe_change(_LABELS["spec"], describe_placed_piece(old), describe_placed_piece(new))]


def _describe_field_change(field: Field, old: str, new: str) -> str | None:
    """The change in words; None if the two values, though written differently, mean the same."""
    label = _LABELS.get(field.name, field.name.replace("_", " "))
    if field.name == "shape":
        return "shape changed"
    if field.kind == "key":
        return describe_change(label, describe_key(old), describe_key(new))
    if field.kind in _LIST_KINDS:
        before, after = describe_items(field, old), describe_items(field, new)
        if before == after or not any(before + after):
            return None
        return describe_list_change(label, before, after)
    if field.kind == "target":
        was, now = describe_target(old), describe_target(new)
        return None if was == now else describe_change("pre-selection", was, now)
    return describe_change(label, old, new)
