"""Fields that hold several things, or a thing that is spread over several fields, as one slot for each.

Each packing changes a trait's slots in place. The slot `state` has its state, and `extra` the fields that
follow those of its kind, each with a semicolon before it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hexwright.vassal.notation.forms import (
    COLOR,
    FLAG,
    IMAGE,
    TEXT,
    WHOLE,
    CodedWord,
    ListOf,
    UnreadableError,
    WholeNumber,
)
from hexwright.vassal.notation.key_form import KEY
from hexwright.vassal.notation.packed_forms import CornerForm, InnerPiece, PaletteStep
from hexwright.vassal.notation.settings import Setting, Slots
from hexwright.vassal.sequence import decode, decode_first, decode_list, encode, encode_flag, parse_integer
from hexwright.vassal.trait_table import LATER_FIELDS
from hexwright.vassal.trait_text import drop_later_defaults, name_later_fields


class Packing(NamedTuple):
    replaces: tuple[str, ...]  # the slots that are not shown as they are
    settings: tuple[Setting, ...]  # what is shown in their place
    unpack: Callable[[Slots], None]
    pack: Callable[[Slots], None]


def _unpack_position(slots: Slots) -> None:
    map, x, y, gpid = decode_first(slots["state"], ";", 4)
    _count, *remembered = decode(slots["state"], ";")[4:] or [""]
    slots.update(map="" if map == "null" else map, x=x or "0", y=y or "0", gpid=gpid)
    slots["remembered"] = encode(remembered, ";")


def _pack_position(slots: Slots) -> None:
    remembered = decode(slots["remembered"], ";") if slots["remembered"] else []
    place = slots["map"] or "null", slots["x"], slots["y"]
    slots["state"] = encode([*place, slots["gpid"], str(len(remembered) // 2), *remembered], ";")


_POSITION = Packing(
    ("state", "clone_letter", "delete_letter"),
    (
        Setting("map", "map"),
        Setting("x", "x", WHOLE, "0"),
        Setting("y", "y", WHOLE, "0"),
        Setting("gpid", "gpid"),
        Setting("remembered", "remembered", ListOf(TEXT, ";")),
    ),
    _unpack_position,
    _pack_position,
)


def _unpack_levels(slots: Slots) -> None:
    # The oldest Layers can need several letters for one action, which no key of today stands for.
    if slots["version"] == "0":
        raise UnreadableError
    level = parse_integer(slots["state"].partition(";")[0], default=1)
    names = decode_list(slots["level_names"])
    while names and not names[-1]:
        names.pop()
    slots.update(level=str(abs(level)), active=encode_flag(level > 0), level_names=encode(names, ","))


def _pack_levels(slots: Slots) -> None:
    names = decode_list(slots["level_names"])
    names += [""] * (len(decode_list(slots["images"])) - len(names))
    sign = "" if slots["active"] == "true" else "-"
    slots.update(state=sign + slots["level"], level_names=encode(names, ","))


_OLD_LAYER_KEYS = [f"{act}_{part}" for act in ("activate", "up", "down") for part in ("letter", "modifiers")]
_LEVELS = Packing(
    ("state", "version", *_OLD_LAYER_KEYS),
    (
        Setting("level", "level", WholeNumber(least=1), "1"),
        Setting("active", "active", FLAG, "false", {"always_active": "true"}),
    ),
    _unpack_levels,
    _pack_levels,
)


def _unpack_range(slots: Slots) -> None:
    is_restricted, is_fixed = slots["restrict_range"] == "true", slots["fixed_range"] == "true"
    if is_restricted and not is_fixed and not slots["range_property"]:
        raise UnreadableError
    if not is_restricted or not is_fixed:
        slots["range"] = ""
    if not is_restricted or is_fixed:
        slots["range_property"] = ""


def _pack_range(slots: Slots) -> None:
    slots["restrict_range"] = encode_flag(bool(slots["range"] or slots["range_property"]))
    slots["fixed_range"] = encode_flag(not slots["range_property"])
    slots["range"] = slots["range"] or "1"


_RANGE = Packing(
    ("restrict_range", "fixed_range", "range"),
    (Setting("range", "range", WHOLE),),
    _unpack_range,
    _pack_range,
)

_SELECT = {"": "normally", "n": "never", "i": "shift", "t": "ctrl", "c": "alt"}
_BAND_SELECT = {"": "normally", "Z": "never", "A": "alt", "B": "alt+shift"}


def _unpack_selecting(slots: Slots) -> None:
    letters = slots["select"]
    for slot, codes in (("click", _SELECT), ("band", _BAND_SELECT)):
        slots[slot] = next((code for code in codes if code and code in letters), "")
    slots["ignore_grid"] = encode_flag("g" in letters)


def _pack_selecting(slots: Slots) -> None:
    slots["select"] = slots["click"] + ("g" if slots["ignore_grid"] == "true" else "") + slots["band"]


_SELECTING = Packing(
    ("select",),
    (
        Setting("click", "select", CodedWord(_SELECT)),
        Setting("band", "band_select", CodedWord(_BAND_SELECT)),
        Setting("ignore_grid", "ignore_grid", FLAG, "false"),
    ),
    _unpack_selecting,
    _pack_selecting,
)

_MASK_STYLES = {"I": "inset", "2": "image inset", "B": "background", "P": "plain", "G": "use image"}


def _unpack_mask(slots: Slots) -> None:
    style, detail = slots["style"][:1], slots["style"][1:]
    owner, options = decode_first(slots["state"], ";", 2)
    if options:
        raise UnreadableError
    slots.update(style=style, peek_key="", overlay="", owner="" if owner == "null" else owner)
    if style in ("P", "G"):
        slots["peek_key" if style == "P" else "overlay"] = detail


def _pack_mask(slots: Slots) -> None:
    slots["style"] += {"P": slots["peek_key"], "G": slots["overlay"]}.get(slots["style"], "")
    slots["state"] = encode([slots["owner"] or "null", ""], ";")


_MASK = Packing(
    ("style", "state"),
    (
        Setting("style", "style", CodedWord(_MASK_STYLES), "I", {"overlay": "G", "peek_key": "P"}),
        Setting("overlay", "owner_image", IMAGE),
        Setting("peek_key", "peek_key", KEY),
        Setting("owner", "masked_by"),
    ),
    _unpack_mask,
    _pack_mask,
)


def _unpack_marker(slots: Slots) -> None:
    spec = "" if slots["spec"] == "null" else slots["spec"]
    is_path = spec.startswith("VASSAL.")
    slots.update(piece="" if is_path else spec, path=spec if is_path else "")


def _pack_marker(slots: Slots) -> None:
    slots["spec"] = slots["piece"] or slots["path"] or "null"


_MARKER = Packing(
    ("spec", "marker_text", "version"),
    (Setting("piece", "piece", InnerPiece()), Setting("path", "from_palette", ListOf(PaletteStep(), "/"))),
    _unpack_marker,
    _pack_marker,
)


def _unpack_click_zone(slots: Slots) -> None:
    numbers = slots["extra"].split(";")[1:]
    count = 2 * parse_integer(slots["points"])
    if not 0 <= count <= len(numbers):
        raise UnreadableError
    corners = [f"{x},{y}" for x, y in zip(numbers[0:count:2], numbers[1:count:2], strict=True)]
    slots.update(corners=";".join(corners), extra="".join(f";{field}" for field in numbers[count:]))


def _pack_click_zone(slots: Slots) -> None:
    corners = list(filter(None, slots["corners"].split(";")))
    slots["points"] = str(len(corners))
    slots["extra"] = "".join(";" + corner.replace(",", ";") for corner in corners) + slots["extra"]


_CLICK_ZONE = Packing(
    ("x", "y", "width", "height", "version", "points", "whole_shape"),
    (
        Setting("corners", "click_zone", ListOf(CornerForm(), ";")),
        Setting("whole_shape", "whole_piece", FLAG, "true", {"corners": "false"}),
    ),
    _unpack_click_zone,
    _pack_click_zone,
)


def _unpack_facing(slots: Slots) -> None:
    slots["facing"] = str(parse_integer(slots["state"]) + 1)


def _pack_facing(slots: Slots) -> None:
    slots["state"] = str(int(slots["facing"]) - 1)


_FACING = Packing(
    ("state",), (Setting("facing", "facing", WholeNumber(least=1), "1"),), _unpack_facing, _pack_facing
)


def _unpack_later_fields(id: str, slots: Slots) -> None:
    _nothing, *extra_fields = decode(slots["extra"], ";")
    later = name_later_fields(id, extra_fields)
    slots.update({field.name: value for field, value in later})
    slots["extra"] = _join_extra(extra_fields[len(later) :])


def _pack_later_fields(id: str, slots: Slots) -> None:
    _nothing, *unknown = decode(slots["extra"], ";")
    later = [slots[field.name] for field in LATER_FIELDS[id]]
    slots["extra"] = _join_extra(drop_later_defaults(id, later + unknown))


def _join_extra(fields: Sequence[str]) -> str:
    return ";" + encode(fields, ";") if fields else ""


def _list_later_settings(id: str) -> list[Setting]:
    """The settings for the fields that VASSAL 3.8 adds to a trait."""
    return [
        Setting(field.name, field.name, FLAG if field.kind == "bool" else TEXT, field.default)
        for field in LATER_FIELDS[id]
    ]


_SORTING = Packing(
    (),
    tuple(_list_later_settings("locCommand")),
    partial(_unpack_later_fields, "locCommand"),
    partial(_pack_later_fields, "locCommand"),
)


def _unpack_trail(slots: Slots) -> None:
    _unpack_later_fields("footprint", slots)
    visible, _map, point_count = decode_first(slots["state"], ";", 3)
    if parse_integer(point_count):
        raise UnreadableError
    slots["visible"] = encode_flag(visible == "true")


def _pack_trail(slots: Slots) -> None:
    _pack_later_fields("footprint", slots)
    slots["state"] = f"{slots['visible']};;0;false"


_TRAIL = Packing(
    ("state",),
    (Setting("visible", "visible", FLAG, "false", {"starts_on": "true"}), *_list_later_settings("footprint")),
    _unpack_trail,
    _pack_trail,
)


def _unpack_sheet(slots: Slots) -> None:
    slots["background"] = ",".join([slots["red"], slots["green"], slots["blue"]]) if slots["red"] else ""
    # With no key, the engine takes Ctrl and the letter of older versions, or else Ctrl+P.
    slots["key"] = slots["key"] or slots["letter"][:1]
    values = decode(slots["state"], "~")
    slots["values"] = slots["state"] if any(values) else ""


def _pack_sheet(slots: Slots) -> None:
    slots["red"], slots["green"], slots["blue"] = decode_first(slots["background"], ",", 3)
    slots["state"] = slots["values"] or "~" * (len(decode(slots["rows"], "~")) - 1)


_SHEET = Packing(
    ("red", "green", "blue", "letter", "state"),
    (Setting("background", "background", COLOR), Setting("values", "values", ListOf(TEXT, "~"))),
    _unpack_sheet,
    _pack_sheet,
)


def _unpack_deck(slots: Slots) -> None:
    """Nothing: the canonical trait already has its deck in the field of today."""


def _pack_deck(slots: Slots) -> None:
    # The editor writes it twice, for older versions to read.
    slots["old_deck"] = slots["deck"]


_DECK = Packing(("old_deck", "version"), (), _unpack_deck, _pack_deck)

# By the id of the trait.
PACKINGS = {
    "piece": _POSITION,
    "attach": _RANGE,
    "button": _CLICK_ZONE,
    "emb2": _LEVELS,
    "footprint": _TRAIL,
    "globalkey": _RANGE,
    "immob": _SELECTING,
    "locCommand": _SORTING,
    "obs": _MASK,
    "placemark": _MARKER,
    "propertysheet": _SHEET,
    "replace": _MARKER,
    "return": _DECK,
    "rotate": _FACING,
    "setpieceprop": _RANGE,
}
