"""The text that defines a trait, which VASSAL calls its type: taken apart, and brought up to date.

A module has few distinct types and a great many traits, so all that is worked out from a type is cached.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexwright.vassal.keys import canonical_key
from hexwright.vassal.sequence import decode, decode_first, decode_list, encode, encode_flag, parse_integer
from hexwright.vassal.trait_table import FREE_ROTATE, LATER_FIELDS, TRAITS, Field, TraitKind

# These make another piece, and have a gpid of their own for it.
MARKERS = ("placemark", "replace")
# These read all that follows their id as one field.
_UNSPLIT = ("mark", "nonRect")
# The engine writes these back exactly as it read them.
_KEPT_AS_WRITTEN = ("emb", "mark", "prototype")
_CACHED_TYPES = 1 << 16


class ParsedTraitType(NamedTuple):
    id: str
    fields: tuple[str, ...]  # as written: perhaps fewer than its kind has, perhaps more
    kind: TraitKind | None  # None for a trait that VASSAL itself does not have

    @property
    def extra_fields(self) -> tuple[str, ...]:
        """Those that follow the ones that its kind names."""
        return self.fields[len(self.kind.fields) :] if self.kind else self.fields


@functools.lru_cache(_CACHED_TYPES)
def parse_type(type: str) -> ParsedTraitType:
    """A type split into its id and fields, with its row of the table of traits."""
    id, semicolon, rest = type.partition(";")
    if not semicolon:
        return ParsedTraitType(id, (), None)
    fields = (rest,) if id in _UNSPLIT else tuple(decode(rest, ";"))
    if id == "rotate" and fields[0] == "1":
        return ParsedTraitType(id, fields, FREE_ROTATE)
    return ParsedTraitType(id, fields, TRAITS.get(id))


def write_type(id: str, fields: Iterable[str]) -> str:
    """The type with this id and these fields: the reverse of `parse_type`."""
    if id in _UNSPLIT:
        return ";".join([id, ";".join(fields)])
    return f"{id};{encode(fields, ';')}"


@functools.lru_cache(_CACHED_TYPES)
def name_fields(type: str) -> list[tuple[Field, str]]:
    """Each field of the type's kind, with its value or else its default."""
    _, values, kind = parse_type(type)
    if kind is None:
        return []
    left_off = [(field, field.default) for field in kind.fields[len(values) :]]
    return [*zip(kind.fields, values, strict=False), *left_off]


@functools.lru_cache(_CACHED_TYPES)
def list_images(type: str) -> list[str]:
    """The names of all the images that a trait of this type may draw."""
    parsed = parse_type(type)
    names = []
    for field, value in name_fields(type):
        if field.kind == "image":
            names.append(value)
        elif field.kind == "images":
            names += decode_list(value)
        elif parsed.id == "obs" and field.name == "style" and value.startswith("G"):
            names.append(value.removeprefix("G"))  # what the owner of a masked piece sees
    if parsed.id == "emb":
        # The oldest layer ends with a field for each level.
        for level in parsed.extra_fields:
            image, *_level_name = decode(level, ",")
            names.append(image)
    return list(filter(None, names))


@functools.lru_cache(_CACHED_TYPES)
def list_menu_commands(type: str) -> list[tuple[str, str]]:
    """The text and key of each command that has both."""
    named = name_fields(canonicalize_type(type))
    values = {field.name: value for field, value in named}
    commands = []
    for field, value in named:
        if field.kind == "menu":
            # The key for `up_text` is `up_key`, and so on.
            commands.append((value, values.get(field.name.replace("text", "key"), "")))
        elif field.kind == "commands":
            for command in decode_list(value):
                text, key = decode_first(command, ":", 2)
                commands.append((text, key))
    return [(text, key) for text, key in commands if text and key]


@functools.lru_cache(_CACHED_TYPES)
def canonicalize_type(type: str) -> str:
    """The type as today's engine writes it back: every field given, and old versions upgraded."""
    parsed = parse_type(type)
    if parsed.kind is None or parsed.id in _KEPT_AS_WRITTEN:
        return type
    values = {field.name: _canonicalize_value(field, value) for field, value in name_fields(type)}
    extra_fields = parsed.extra_fields
    if parsed.id == "emb2":
        _upgrade_layer(values)
    elif parsed.id == "return":
        _upgrade_return(values)
    elif parsed.id == "button":
        extra_fields = _upgrade_button(values) or extra_fields
    elif parsed.id in LATER_FIELDS:
        extra_fields = drop_later_defaults(parsed.id, extra_fields)
    elif parsed.id in MARKERS:
        values["version"] = "1"
    elif parsed.id == "obs" and values["style"].startswith("P"):
        values["style"] = "P" + canonical_key(values["style"].removeprefix("P"))  # the key to peek with
    return write_type(parsed.id, [*values.values(), *extra_fields])


def name_later_fields(id: str, extra_fields: Sequence[str]) -> list[tuple[Field, str]]:
    """Each field that VASSAL 3.8 adds to a kind of trait, with its value or else its default."""
    later = LATER_FIELDS.get(id, ())
    left_off = [(field, field.default) for field in later[len(extra_fields) :]]
    return [*zip(later, extra_fields, strict=False), *left_off]


def drop_later_defaults(id: str, extra_fields: Sequence[str]) -> tuple[str, ...]:
    """The extra fields without those of VASSAL 3.8 that end them and are at their defaults."""
    later, kept = LATER_FIELDS[id], list(extra_fields)
    while 0 < len(kept) <= len(later) and kept[-1] == later[len(kept) - 1].default:
        kept.pop()
    return tuple(kept)


@functools.lru_cache(maxsize=1 << 14)
def _canonicalize_value(field: Field, value: str) -> str:
    """A field's value in the one spelling that today's engine writes for its kind."""
    match field.kind:
        case "key":
            return canonical_key(value)
        case "keys":
            # The oldest lists are a run of letters.
            keys = decode_list(value) if "," in value else list(value)
            return encode(map(canonical_key, keys), ",")
        case "commands":
            return encode(map(_canonicalize_command, decode_list(value)), ",")
        case "bool":
            return encode_flag(value.lower() == "true")
        case "int":
            return str(parse_integer(value, int(field.default)))
        case "float":
            return _canonicalize_float(value, field.default)
        case "target":
            given = decode(value, "|") if value else []
            defaults = field.default.split("|")
            return encode(given + defaults[len(given) :], "|")
    return value


def _canonicalize_command(command: str) -> str:
    text, key, change = decode_first(command, ":", 3)
    return encode((text, canonical_key(key), change), ":")


def _canonicalize_float(value: str, default: str) -> str:
    try:
        return repr(float(value))
    except ValueError:
        return default


def _upgrade_layer(values: dict[str, str]) -> None:
    """Bring the fields of a Layer of version 0 up to version 1, in place.

    Version 0 kept each key as a letter and its modifiers. A Layer with several letters for one action is left
    as it is.
    """
    letters = {action: values[f"{action}_letter"] for action in ("activate", "up", "down")}
    if values["version"] != "0" or max(map(len, letters.values())) > 1:
        return
    values.update(version="1", always_active=encode_flag(not letters["activate"]))
    for action, letter in letters.items():
        modifiers = values[f"{action}_modifiers"]
        values[f"{action}_key"] = canonical_key(f"{ord(letter)},{modifiers}") if letter else ""


def _upgrade_return(values: dict[str, str]) -> None:
    """Bring a Return To Deck up to version 2, in place. Before that, no deck meant asking the player."""
    if parse_integer(values["version"]) < 2:
        deck = values["old_deck"]
        values.update(version="2", ask=encode_flag(not deck), deck=deck)


def _upgrade_button(values: dict[str, str]) -> tuple[str, ...]:
    """Bring an Action Button of version 0 up to version 1, in place, and give the fields to add.

    Its rectangle becomes a polygon, whose corners are those fields. There are none if the rectangle is empty,
    or the button needs no upgrade.
    """
    if values["version"] != "0":
        return ()
    left, top = int(values["x"]), int(values["y"])
    right, bottom = left + int(values["width"]), top + int(values["height"])
    if right <= left or bottom <= top:
        values.update(version="1", whole_shape="true")
        return ()
    values.update(version="1", points="4")
    return tuple(map(str, (left, top, right, top, right, bottom, left, bottom)))
