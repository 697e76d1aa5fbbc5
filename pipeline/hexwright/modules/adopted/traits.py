"""The changes to one piece's traits: listed, and made to a later version of the piece."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.modules.diff.descriptions import describe_trait
from hexwright.modules.diff.pieces import compare_traits, pair_traits
from hexwright.modules.merge.conflicts import Referee
from hexwright.modules.merge.order import find_moved
from hexwright.modules.merge.pieces import list_in_editor_order, merge_versions
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait


class TraitChange(NamedTuple):
    """A trait that is added has no `was`, and one that is removed has no `now`."""

    was: Trait | None
    now: Trait | None
    after: str = ""  # the trait that it follows in the editor's list, if it is added or moved and is not last


def list_trait_changes(old: Piece, new: Piece) -> list[TraitChange]:
    """What turns the old piece into the new one, in an order in which it can be done."""
    before, after = list_in_editor_order(old), list_in_editor_order(new)
    new_places = pair_traits(old, new)
    old_places = {now: was for was, now in new_places.items()}
    moved = find_moved(sorted(new_places), [old_places[place] for place in sorted(old_places)])
    changes = [TraitChange(trait, None) for place, trait in enumerate(before) if place not in new_places]
    labels = _label_traits(after)
    for place, trait in enumerate(after):
        was = before[old_places[place]] if place in old_places else None
        previous = labels[place - 1] if place else ""
        if was is None:
            is_among_last = all(later not in old_places for later in range(place, len(after)))
            changes.append(TraitChange(None, trait, "" if is_among_last else previous))
        elif old_places[place] in moved:
            changes.append(TraitChange(was, trait, previous))
        elif compare_traits(was, trait):
            changes.append(TraitChange(was, trait))
    return changes


def apply_trait_change(piece: Piece, change: TraitChange, referee: Referee) -> Piece:
    """The piece with the change, merged with whatever has become of that trait since."""
    traits = list_in_editor_order(piece)
    place = find_trait(traits, change.was) if change.was else None
    ours = traits.pop(place) if place is not None else None
    if ours and ours.id == "piece":
        # A Basic Piece is always there, always first, and its state is only where the editor drew it.
        was, now = (
            trait and trait.with_state(ours.state) for trait in (change.was, change.now or change.was)
        )
        basic = merge_versions(was, ours, now, referee) or ours
        return Piece((*reversed(traits), basic))
    merged = merge_versions(change.was, ours, change.now, referee)
    if merged:
        labels = [label.casefold() for label in _label_traits(traits)]
        if change.after.casefold() in labels:
            place = labels.index(change.after.casefold()) + 1
        traits.insert(len(traits) if place is None else place, merged)
    return Piece(tuple(reversed(traits)))


def find_trait(traits: Sequence[Trait], wanted: Trait) -> int | None:
    """The place of the trait that is most like this one, if it is like enough to be the same."""
    differences = {
        place: len(compare_traits(wanted, trait))
        for place, trait in enumerate(traits)
        if trait.id == wanted.id
    }
    name = describe_trait(wanted)
    fitting = [place for place in differences if describe_trait(traits[place]) == name]
    # Markers of different names are different properties, and prototypes are nothing but their names.
    if not fitting and wanted.id not in ("mark", "prototype"):
        fitting = [place for place, count in differences.items() if count <= 1 or len(differences) == 1]
    return min(fitting, key=differences.__getitem__, default=None)


def _label_traits(traits: Sequence[Trait]) -> list[str]:
    """A name for each trait, with a number after those that repeat an earlier one."""
    uses: Counter[str] = Counter()
    labels = []
    for name in map(describe_trait, traits):
        uses[name] += 1
        labels.append(name if uses[name] == 1 else f"{name} #{uses[name]}")
    return labels
