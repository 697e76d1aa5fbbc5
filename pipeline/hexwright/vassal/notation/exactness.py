"""What only the very same bytes need: how many fields an older VASSAL wrote, and spellings that do nothing.

These notes stand under `exact`. They are used only while they leave the trait's meaning as its readable
fields give it, so an edit to those always wins, and deleting the notes changes nothing in play.
"""

from collections.abc import Mapping

from hexwright.vassal.notation.layouts import EXTRA, TraitLayout
from hexwright.vassal.notation.settings import Slots
from hexwright.vassal.sequence import decode, encode, parse_integer
from hexwright.vassal.trait_text import write_type
from hexwright.vassal.traits import Trait

FIELD_COUNT, KEY_NUMBERS = "fields", "key_numbers"
# Slots whose parts have grown in number with VASSAL's versions: the note that counts them, and the delimiter.
_COUNTED = {"state": ("state_fields", ";"), "target": ("target_fields", "|")}
# Far more than any slot has, and few enough that a slip of the finger does no harm.
_MOST_PARTS = 100
_LAST_LETTER = 0xFFFF
# Java gives each modifier an old bit and a new one. Old Layers have only the old.
_OLD_MODIFIER_BITS = 0b1111


def split_slots(trait: Trait) -> Slots:
    """Each field of a trait, as written or else at its default, with its state and any further fields."""
    slots = {field.name: value for field, value in trait.named_fields()}
    slots["state"] = trait.state
    slots[EXTRA] = ";" + encode(trait.extra_fields, ";") if trait.extra_fields else ""
    return slots


def join_slots(layout: TraitLayout, slots: Slots, field_count: int | None = None) -> Trait:
    """The trait with these slots, or with only the first so many of its fields."""
    fields = [slots[field.name] for field in layout.kind.fields[:field_count]]
    return Trait(write_type(layout.id, fields) + slots[EXTRA], slots["state"])


def list_note_names(layout: TraitLayout) -> list[str]:
    counts = [note for slot, (note, _delimiter) in _COUNTED.items() if slot in layout.blank]
    return [FIELD_COUNT, KEY_NUMBERS, *counts, *layout.blank]


def note_differences(layout: TraitLayout, wanted: Trait, fresh: Trait) -> dict[str, str]:
    """The notes that turn `fresh`, which was read from the readable fields, into `wanted`."""
    notes = {}
    fields = layout.kind.fields[: len(wanted.fields)]
    if len(fields) < len(layout.kind.fields):
        notes[FIELD_COUNT] = str(len(fields))
    wanted_slots, fresh_slots = split_slots(wanted), _write_as_of_old(layout, fresh, len(fields))
    for slot in [*(field.name for field in fields), "state", EXTRA]:
        if wanted_slots[slot] != fresh_slots[slot]:
            notes.update(_note_slot(slot, wanted_slots[slot], fresh_slots[slot]))
    return notes


def apply_notes(layout: TraitLayout, fresh: Trait, notes: Mapping[str, str]) -> Trait:
    field_count = max(1, parse_integer(notes.get(FIELD_COUNT, ""), default=len(layout.kind.fields)))
    slots = _write_as_of_old(layout, fresh, field_count)
    for slot, (note, delimiter) in _COUNTED.items():
        if note in notes:
            slots[slot] = _resize(slots[slot], delimiter, parse_integer(notes[note]))
    return join_slots(layout, slots | dict(notes), field_count)


def _note_slot(slot: str, wanted: str, fresh: str) -> dict[str, str]:
    """The count of a slot's parts if that is all that differs, and otherwise its text."""
    if slot in _COUNTED:
        note, delimiter = _COUNTED[slot]
        count = len(decode(wanted, delimiter))
        if _resize(fresh, delimiter, count) == wanted:
            return {note: str(count)}
    return {slot: wanted}


def _resize(text: str, delimiter: str, count: int) -> str:
    parts = decode(text, delimiter) + [""] * _MOST_PARTS
    return encode(parts[:count], delimiter)


def _write_as_of_old(layout: TraitLayout, fresh: Trait, field_count: int) -> Slots:
    """The trait's slots, with values copied to where a VASSAL that wrote so few fields kept them."""
    slots = split_slots(fresh)
    if layout.id == "emb2" and field_count <= layout.kind.positions["version"]:
        for action in ("activate", "up", "down"):
            code, _, modifiers = slots[f"{action}_key"].partition(",")
            number = parse_integer(code)
            slots[f"{action}_letter"] = chr(number) if 0 < number <= _LAST_LETTER else ""
            slots[f"{action}_modifiers"] = str(parse_integer(modifiers) & _OLD_MODIFIER_BITS)
    return slots
