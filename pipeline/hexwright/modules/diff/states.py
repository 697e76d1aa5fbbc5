"""What changed in a trait's state of play.

The state of a trait that can hold a password is never put into words. Nor is where a piece has been: its
trail, or its way back.
"""

from hexwright.modules.diff.descriptions import read_marks
from hexwright.modules.diff.differences import describe_change
from hexwright.modules.trait_fields import read_layer_level
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.traits import Trait

# What a piece is while one of these traits has an owner.
_WHEN_OWNED = {"obs": "masked", "hide": "invisible", "restrict": "owned by a player"}
# The traits whose state is shown as it is, and what to call it.
_STATE_LABELS = {"PROP": "value", "label": "text", "table": "cells", "propertysheet": "values"}
# All that an empty spreadsheet or property sheet holds.
_CELL_SEPARATORS = "~,"


def compare_states(old: Trait, new: Trait) -> list[str]:
    """Each change, in words, between two traits of one kind whose states differ."""
    if new.id == "mark":
        return _compare_marks(old, new)
    if new.id in _WHEN_OWNED:
        return _compare_owners(old, new)
    if new.id == "emb2" and new.flag("follow"):
        # Its level only echoes a property, whose change is told.
        return []
    if new.id in ("emb", "emb2"):
        return _compare_words(_describe_level(old), _describe_level(new))
    if new.id == "rotate":
        return _compare_words(_describe_facing(old), _describe_facing(new))
    if new.id == "markmoved":
        return _compare_moved_marks(old, new)
    if new.id in _STATE_LABELS and (old.state + new.state).strip(_CELL_SEPARATORS):
        return [describe_change(_STATE_LABELS[new.id], old.state, new.state)]
    return []


def _compare_marks(old: Trait, new: Trait) -> list[str]:
    """Each property that both Markers have, and whose value changed, in words."""
    before, after = read_marks(old), read_marks(new)
    changes = []
    for name, value in after.items():
        if name in before and before[name] != value:
            # A Marker of one property already goes by that property's name.
            label = "value" if len(after) == 1 else name
            changes.append(describe_change(label, before[name], value))
    return changes


def _compare_owners(old: Trait, new: Trait) -> list[str]:
    """Whether the trait gained, lost or changed its owner, in words that never name the owner."""
    if old.owner == new.owner:
        return []
    if not old.owner:
        return [f"now {_WHEN_OWNED[new.id]}"]
    if not new.owner:
        return [f"no longer {_WHEN_OWNED[new.id]}"]
    return ["changed hands"]


def _compare_moved_marks(old: Trait, new: Trait) -> list[str]:
    if new.state == "true":
        return ["now marked"]
    if old.state == "true":
        return ["no longer marked"]
    return []


def _compare_words(was: str, now: str) -> list[str]:
    return [] if was == now else [f"{was} -> {now}"]


def _describe_level(layer: Trait) -> str:
    level = parse_integer(read_layer_level(layer), -1)
    always_on = layer.id == "emb2" and layer.get("version") == "1" and layer.flag("always_active")
    if level > 0 or always_on:
        return f"level {abs(level)}"
    return "off"


def _describe_facing(rotator: Trait) -> str:
    turns_freely = rotator.get("facings") == "1"
    if not turns_freely:
        return f"facing {parse_integer(rotator.state) + 1}"
    try:
        return f"{-float(rotator.state) % 360:.0f} degrees"
    except ValueError:
        return "0 degrees"
