"""The public fields of each trait. Their names follow the labels of VASSAL's editor, and are for good.

A field has the name that vassal/trait_table.py gives it, and the form of its kind there, unless a table here
says otherwise. The tables go by the trait's id, and then by that name.
"""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.vassal.notation.forms import (
    COLOR,
    DECIMAL,
    FLAG,
    IMAGE,
    TEXT,
    WHOLE,
    Amount,
    CodedWord,
    Form,
    ListOf,
    NameOf,
    WholeNumber,
)
from hexwright.vassal.notation.key_form import KEY
from hexwright.vassal.notation.packed_forms import (
    Access,
    FastMatch,
    NamedValues,
    PropertyCommand,
    PropertyLimits,
    SheetRow,
)
from hexwright.vassal.notation.packings import PACKINGS, Packing
from hexwright.vassal.notation.settings import Setting, Slots
from hexwright.vassal.trait_table import FREE_ROTATE, TRAITS, TraitKind
from hexwright.vassal.traits import Trait, make_trait

# Can Rotate with one facing has other fields than with several, so it has a layout of its own.
FREE_ROTATION = "free rotation"
# Old forms of Layer and Non-Rectangular, which are kept verbatim.
_SUPERSEDED = ("emb", "nonRect")

_FORM_OF_KIND: dict[str, Form] = {
    "bool": FLAG, "int": WHOLE, "float": DECIMAL, "key": KEY, "keys": ListOf(KEY), "list": ListOf(TEXT),
    "image": IMAGE, "images": ListOf(IMAGE), "target": FastMatch(), "commands": ListOf(PropertyCommand()),
}  # fmt: skip
_FORM_OF_NAME: dict[str, Form] = {
    "color": COLOR, "background": COLOR, "fill": COLOR, "line": COLOR, "access": Access(),
    "limits": PropertyLimits(), "parameters": NamedValues(),
    **dict.fromkeys(("x_index", "y_index", "x_offset", "y_offset"), Amount()),
    "deck_count": CodedWord({"-1": "all", "0": "none"}, otherwise=TEXT),
    "placement": CodedWord({"0": "top", "1": "bottom", "2": "above", "3": "below"}),
}  # fmt: skip

_PERCENT = WholeNumber(0, 100)
_VERTICAL = CodedWord({"t": "top", "c": "center", "b": "bottom"})
_HORIZONTAL = CodedWord({"l": "left", "c": "center", "r": "right"})
_DESTINATIONS = {
    "L": "point", "G": "grid location", "Z": "zone", "R": "region", "A": "any piece", "C": "next piece",
    "N": "nearest piece",
}  # fmt: skip
_FORMS: dict[str, dict[str, Form]] = {
    "prototype": {"name": NameOf("prototype")},
    "AreaOfEffect": {"opacity": _PERCENT, "state": FLAG},
    "attach": {
        "on_attach": CodedWord({"nothing": "nothing", "follow": "attach back", "attachAll": "attach to all"}),
        "on_detach": CodedWord({"nothing": "nothing", "remove": "detach back"}),
        "before_attach": CodedWord({"clear": "clear", "nothing": "nothing"}),
    },
    "border": {"compare": CodedWord({"AND": "and", "OR": "or", "XOR": "xor", "NOR": "nor"})},
    "deselect": {"mode": CodedWord({"D": "this piece", "A": "all pieces", "S": "all others"})},
    "emb2": {"only_if_state": FLAG},
    "footprint": {"selected_opacity": _PERCENT, "other_opacity": _PERCENT},
    "hideCmd": {"action": CodedWord({"Hide": "hide", "Disable": "disable"})},
    "immob": {
        "move": CodedWord({"N": "normally", "I": "if selected", "V": "never"}),
        "stack": CodedWord({"L": "normally", "R": "never"}),
    },
    "label": {
        "font_style": CodedWord({"0": "plain", "1": "bold", "2": "italic", "3": "bold italic"}),
        **dict.fromkeys(("v_position", "v_justify"), _VERTICAL),
        **dict.fromkeys(("h_position", "h_justify"), _HORIZONTAL),
    },
    "locCommand": {"locations": CodedWord({"locRegions": "regions", "locZones": "zones"})},
    "macro": {"loop_type": CodedWord({"counted": "counted", "while": "while", "until": "until"})},
    "markmoved": {"state": FLAG},
    "playSound": {"sound": NameOf("sound")},
    "propertysheet": {
        "rows": ListOf(SheetRow(), "~"),
        "commit": CodedWord({"0": "every keystroke", "1": "apply", "2": "close"}),
    },
    "report": {"state": WHOLE},
    "rotate": {"facings": WholeNumber(2, 3600)},
    FREE_ROTATION: {"facings": CodedWord({"1": "any"}, otherwise=WholeNumber(1, 1)), "state": DECIMAL},
    "sendto": {"mode": CodedWord(_DESTINATIONS)},
    "setprop": {
        "level": CodedWord(
            {"Current Zone/Current Map/Module": "current", "Named Zone": "zone", "Named Map": "map"}
        )
    },
    "table": {"state": ListOf(TEXT)},
}

_FROM_DECK = {"deck_count": "from_deck"}
_OFFSETS = {"x_index": "x_offset", "x_offset": "x_times", "y_index": "y_offset", "y_offset": "y_times"}
_DIRECT = {"target": "direct_to", "target_is_facing": "direct_to_facing"}
_NAMES: dict[str, dict[str, str]] = {
    "AreaOfEffect": {
        "always_on": "always_visible", "shader": "map_shading", "globally_visible": "visible_to_all",
        "on_text": "show_text", "on_key": "show_key", "off_text": "hide_text", "off_key": "hide_key",
        "state": "visible",
    },
    "attach": {**_FROM_DECK, "automatic": "auto_attach"},
    "border": {"property2": "second_property"},
    "deselect": {"mode": "deselect", "unstack": "remove_from_stack"},
    "emb2": {
        "up_text": "increase_text", "up_key": "increase_key", "down_text": "decrease_text",
        "down_key": "decrease_key", "follow": "follows", "followed": "follow_expression",
        "only_if_state": "only_if_is",
    },
    "footprint": {
        "starts_on": "starts_visible", "globally_visible": "visible_to_all", "fill": "fill_color",
        "line": "line_color", "width": "line_thickness", "other_opacity": "unselected_opacity",
        "point_buffer": "points_off_map", "display_buffer": "trails_off_map",
    },
    "globalkey": {**_FROM_DECK, "parameters": "set_properties"},
    "hide": {"color": "background", "state": "hidden_by"},
    "hideCmd": {"action": "restriction"},
    "label": {
        "v_position": "vertical", "h_position": "horizontal", "v_justify": "vertical_justify",
        "h_justify": "horizontal_justify", "degrees": "rotate", "state": "label",
    },
    "locCommand": {"this_map_only": "current_map_only"},
    "macro": {
        "pre_key": "before_key", "post_key": "after_key", "count": "loop_count", "start": "index_start",
        "step": "index_step",
    },
    "markmoved": {
        "set_text": "moved_text", "set_key": "moved_key", "clear_text": "unmoved_text",
        "clear_key": "unmoved_key", "state": "moved",
    },
    "matPiece": {"x": "detection_x", "y": "detection_y", "find_key": "attach_key"},
    "obs": {"mask_name": "masked_name"},
    "pivot": {"text2": "second_text", "key2": "second_key", "angle2": "second_angle"},
    "placemark": {"match": "match_rotation", "parameters": "set_properties"},
    "PROP": {"state": "value"},
    "replace": {"match": "match_state", "above_only": "match_above_only", "parameters": "set_properties"},
    "report": {"cycle_down_keys": "previous_keys", "state": "cycle_position"},
    "restrict": {"movement": "restrict_movement", "state": "owner"},
    "rotate": _DIRECT,
    FREE_ROTATION: {**_DIRECT, "state": "angle"},
    "sendto": {**_OFFSETS, "mode": "destination"},
    "setpieceprop": _FROM_DECK,
    "setprop": {"level": "look_in"},
    "submenu": {"items": "commands"},
    "table": {"state": "cells"},
    "translate": {**_OFFSETS, "x": "right", "y": "up"},
}  # fmt: skip

_IMPLIED: dict[str, dict[str, Mapping[str, str]]] = {
    "AreaOfEffect": {
        "always_on": {"key": "false", "on_key": "false"},
        "fixed_radius": {"radius_property": "false"},
    },
    "emb2": {"follow": {"followed": "true"}, "always_active": {"activate_key": "false"}},
    "macro": {
        "loop": dict.fromkeys(("count", "loop_while", "loop_until"), "true"),
        "loop_type": {"loop_while": "while", "loop_until": "until"},
        "use_index": {"index": "true"},
    },
    "report": {"state": {"cycle_formats": "0"}},
    "return": {"ask": {"deck": "false"}},
    "sendto": {"mode": {"grid_location": "G", "region": "R", "zone": "Z", "filter": "A"}},
}
# Where what a maker would expect is not what VASSAL assumes for a field that is left off.
_DEFAULTS = {"return": {"ask": "true"}, "translate": {"y": "0"}, FREE_ROTATION: {"facings": ""}}
# The field that a lone value stands for.
_SHORTHANDS = {"prototype": "name", "cmt": "comment", "basicName": "name"}
# These say what a trait is for, so they come first.
_LEADING = ("name", "text", "key")
EXTRA = "extra"


class TraitLayout(NamedTuple):
    id: str
    kind: TraitKind
    settings: tuple[Setting, ...]
    packing: Packing | None
    shorthand: str | None
    blank: Slots  # of a new trait


def list_layouts() -> list[TraitLayout]:
    """Every layout, in the order of the traits' names."""
    ids = [id for id in (*TRAITS, FREE_ROTATION) if id not in _SUPERSEDED]
    return sorted(map(get_layout, ids), key=lambda layout: layout.kind.title)


def find_layout(trait: Trait) -> TraitLayout | None:
    """The layout of a trait, or None if it is of a custom class or an old form."""
    if trait.kind is None or trait.id in _SUPERSEDED:
        return None
    return get_layout(FREE_ROTATION if trait.kind is FREE_ROTATE else trait.id)


@functools.cache
def get_layout(key: str) -> TraitLayout:
    """The layout for a trait's id, or for FREE_ROTATION."""
    new = make_trait("rotate", facings=1) if key == FREE_ROTATION else make_trait(key)
    kind = new.kind
    assert kind is not None
    blank = {field.name: value for field, value in new.named_fields()} | {"state": new.state, EXTRA: ""}
    packing = PACKINGS.get(key)
    not_shown = packing.replaces if packing else ()
    kinds = {field.name: field.kind for field in kind.fields}
    if new.state or "state" in _NAMES.get(key, {}):
        kinds["state"] = "text"
    settings = [_make_setting(key, slot, kinds[slot], blank) for slot in kinds if slot not in not_shown]
    settings += packing.settings if packing else ()
    names = [setting.name for setting in settings]
    settings.sort(key=lambda setting: _rank(setting.name, names))
    return TraitLayout(new.id, kind, tuple(settings), packing, _SHORTHANDS.get(key), blank)


def _make_setting(key: str, slot: str, kind: str, blank: Slots) -> Setting:
    form = _FORMS.get(key, {}).get(slot) or _FORM_OF_NAME.get(slot) or _FORM_OF_KIND.get(kind, TEXT)
    name = _NAMES.get(key, {}).get(slot, slot)
    default = _DEFAULTS.get(key, {}).get(slot, blank[slot])
    return Setting(slot, name, form, default, _IMPLIED.get(key, {}).get(slot, {}))


def _rank(name: str, names: list[str]) -> tuple[int, bool]:
    """Where a field is shown among `names`. A command's key follows its text, and the description is last."""
    if name in _LEADING:
        return _LEADING.index(name) - len(_LEADING), False
    if name == "description":
        return len(names), False
    text = name.removesuffix("key") + "text"
    return (names.index(text), True) if text in names else (names.index(name), False)
