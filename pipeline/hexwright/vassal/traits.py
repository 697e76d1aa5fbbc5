"""One trait of a piece. Its text is kept exactly as read, so unknown traits and fields survive."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hexwright.vassal.keys import canonical_key, ctrl, keystroke, named_key
from hexwright.vassal.sequence import decode, decode_list, encode, integer
from hexwright.vassal.trait_table import FREE_ROTATE, NEW_TRAITS, TRAITS, Field, TraitKind

__all__ = ["MARKERS", "Trait", "ctrl", "keystroke", "marker", "named_key", "property_command", "trait"]

Value = str | int | float | bool | Sequence[str]
# These make another piece, and have a gpid of their own for it.
MARKERS = ("placemark", "replace")
# These read all that follows their id as one field.
_UNSPLIT = ("mark", "nonRect")


class Trait(NamedTuple):
    type: str
    state: str = ""

    @property
    def id(self) -> str:
        return _parse(self.type)[0]

    @property
    def fields(self) -> tuple[str, ...]:
        """As written: perhaps fewer than its kind has, perhaps more."""
        return _parse(self.type)[1]

    @property
    def kind(self) -> TraitKind | None:
        """None for a trait that VASSAL itself does not have."""
        return _parse(self.type)[2]

    def get(self, name: str) -> str:
        """A field by name; the engine's default where it was left off."""
        _, fields, kind = _parse(self.type)
        if kind is None:
            raise KeyError(name)
        position = kind.positions[name]
        return fields[position] if position < len(fields) else kind.fields[position].default

    def items(self, name: str) -> list[str]:
        return decode_list(self.get(name))

    def flag(self, name: str) -> bool:
        return self.get(name).lower() == "true"

    def named_fields(self) -> list[tuple[Field, str]]:
        return _named_fields(self.type)

    @property
    def owner(self) -> str:
        """Who hid it or holds it: a side, or a password that must never be shown. Empty for nobody."""
        if not self.type.startswith(("obs;", "hide;", "restrict;")):
            return ""
        owner = decode(self.state, ";")[0]
        return "" if owner == "null" else owner

    def images(self) -> list[str]:
        return _images(self.type)

    def menu(self) -> list[tuple[str, str]]:
        """The text and key of each command that it adds to the piece's menu."""
        return _menu(self.type)

    def with_state(self, state: str) -> "Trait":
        return Trait(self.type, state)

    def with_fields(self, **values: Value) -> "Trait":
        if self.kind is None:
            raise KeyError(f"the fields of '{self.id}' have no names")
        fields = [value for _, value in self.named_fields()] + list(self.fields[len(self.kind.fields) :])
        for name, value in values.items():
            fields[self.kind.positions[name]] = _text(value)
        return Trait(_join(self.id, fields), self.state)

    def canonical(self) -> "Trait":
        """As the engine writes it back, so that traits saved by different versions compare equal."""
        return Trait(_canonical(self.type), self.state)


def trait(id: str, /, state: str | None = None, **values: Value) -> Trait:
    """A new trait with every field written. Keys and menu texts that are not given are left empty."""
    kind = FREE_ROTATE if id == "rotate" and str(values.get("facings")) == "1" else TRAITS[id]
    if unknown := values.keys() - kind.positions.keys():
        raise KeyError(f"'{id}' has no field {min(unknown)}; it has {', '.join(kind.positions)}")
    fields = ["" if f.kind in ("key", "menu") else f.default for f in kind.fields]
    for name, value in (NEW_TRAITS.get(id, {}) | values).items():
        fields[kind.positions[name]] = _text(value)
    built = Trait(_join(id, fields), kind.state if state is None else state)
    if id == "emb2" and "level_names" not in values:
        return built.with_fields(level_names=[""] * len(built.items("images")))
    return built


def marker(properties: Mapping[str, str]) -> Trait:
    """Fixed properties. Their values are never evaluated."""
    return trait("mark", encode(properties.values(), ","), names=list(properties))


def property_command(text: str, key: str, *change: str) -> str:
    """One of the `commands` of a property: the change is ("P", value), ("I", step) or ("R", prompt)."""
    return encode((text, key, encode(change, ",")), ":")


def _text(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, str | int | float) else encode(value, ",")


def _join(id: str, fields: Iterable[str]) -> str:
    return f"{id};{';'.join(fields) if id in _UNSPLIT else encode(fields, ';')}"


@functools.lru_cache(maxsize=1 << 16)
def _parse(type: str) -> tuple[str, tuple[str, ...], TraitKind | None]:
    id, semicolon, rest = type.partition(";")
    if not semicolon:
        return id, (), None
    fields = (rest,) if id in _UNSPLIT else tuple(decode(rest, ";"))
    return id, fields, FREE_ROTATE if id == "rotate" and fields[0] == "1" else TRAITS.get(id)


@functools.lru_cache(maxsize=1 << 16)
def _named_fields(type: str) -> list[tuple[Field, str]]:
    _, fields, kind = _parse(type)
    if kind is None:
        return []
    return [*zip(kind.fields, fields, strict=False), *((f, f.default) for f in kind.fields[len(fields) :])]


@functools.lru_cache(maxsize=1 << 16)
def _canonical(type: str) -> str:
    old = Trait(type)
    if old.kind is None or old.id in ("emb", "mark", "prototype"):
        return type
    values = {field.name: _canonical_value(field, value) for field, value in old.named_fields()}
    if old.id == "emb2":
        _upgrade_layer(values)
    elif old.id == "return" and integer(values["version"]) < 2:
        values.update(version="2", ask=_text(not values["old_deck"]), deck=values["old_deck"])
    elif old.id == "button" and values["version"] == "0":
        x, y, width, height = (int(values[name]) for name in ("x", "y", "width", "height"))
        corners = (x, y, x + width, y, x + width, y + height, x, y + height)
        if width > 0 and height > 0:
            return _join(old.id, [*{**values, "version": "1", "points": "4"}.values(), *map(str, corners)])
        values.update(version="1", whole_shape="true")
    elif old.id in MARKERS:
        values["version"] = "1"
    elif old.id == "obs" and values["style"].startswith("P"):
        values["style"] = "P" + canonical_key(values["style"][1:])
    return _join(old.id, [*values.values(), *old.fields[len(values) :]])


@functools.lru_cache(maxsize=1 << 14)
def _canonical_value(field: Field, value: str) -> str:
    match field.kind:
        case "key":
            return canonical_key(value)
        case "keys":
            # The oldest lists are a run of letters.
            keys = decode_list(value) if "," in value else list(value)
            return encode(map(canonical_key, keys), ",")
        case "commands":
            commands = [[*decode(command, ":"), "", ""][:3] for command in decode_list(value)]
            return encode((encode((a, canonical_key(key), b), ":") for a, key, b in commands), ",")
        case "bool":
            return _text(value.lower() == "true")
        case "int":
            return str(integer(value, int(field.default)))
        case "float":
            try:
                return repr(float(value))
            except ValueError:
                return field.default
        case "target":
            given, defaults = decode(value, "|") if value else [], field.default.split("|")
            return encode(given + defaults[len(given) :], "|")
    return value


def _upgrade_layer(values: dict[str, str]) -> None:
    """Version 0 kept a letter and its modifiers apart. With several letters it stays as it is."""
    actions = ("activate", "up", "down")
    if values["version"] == "0" and all(len(values[f"{action}_letter"]) <= 1 for action in actions):
        values.update(version="1", always_active=_text(not values["activate_letter"]))
        for action in actions:
            letter, held = values[f"{action}_letter"], values[f"{action}_modifiers"]
            values[f"{action}_key"] = canonical_key(f"{ord(letter)},{held}") if letter else ""


@functools.lru_cache(maxsize=1 << 16)
def _images(type: str) -> list[str]:
    read = Trait(type)
    names = []
    for field, value in read.named_fields():
        if field.kind in ("image", "images"):
            names += decode_list(value) if field.kind == "images" else [value]
        elif read.id == "obs" and field.name == "style" and value.startswith("G"):
            names.append(value[1:])
    if read.id == "emb" and read.kind:
        names += [decode(level, ",")[0] for level in read.fields[len(read.kind.fields) :]]
    return [name for name in names if name]


@functools.lru_cache(maxsize=1 << 16)
def _menu(type: str) -> list[tuple[str, str]]:
    values = {field.name: (field.kind, value) for field, value in Trait(_canonical(type)).named_fields()}
    commands = []
    for name, (kind, value) in values.items():
        if kind == "menu" and (key := values.get(name.replace("text", "key"))):
            commands.append((value, key[1]))
        elif kind == "commands":
            commands += [(text, key) for text, key, *_ in (decode(c, ":") for c in decode_list(value))]
    return [(text, key) for text, key in commands if text and key]
