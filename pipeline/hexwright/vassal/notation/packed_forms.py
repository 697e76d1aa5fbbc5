"""The forms of fields that have parts of their own."""

from collections.abc import Mapping

from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.notation.forms import (
    FLAG,
    SCALAR_SCHEMA,
    TEXT,
    WHOLE,
    CodedWord,
    Form,
    FormReader,
    FormWriter,
    ListOf,
    Schema,
    UnreadableError,
    expect_mapping,
    list_written,
    make_mapping,
    refuse,
)
from hexwright.vassal.notation.key_form import KEY
from hexwright.vassal.notation.settings import (
    Setting,
    make_settings_schema,
    match_fields,
    read_settings,
    show_settings,
)
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.sequence import decode, decode_first, decode_list, encode, encode_flag

TRAIT_LIST_SCHEMA: Schema = {"type": "array", "items": {"$ref": "#/$defs/Trait"}}


class MappingForm(Form):
    """A field that is written as a mapping."""

    settings: tuple[Setting, ...]
    description = "mapping"
    may_be_empty = False

    def make_schema(self) -> Schema:
        return make_settings_schema(self.settings)


class PropertyLimits(MappingForm):
    """The range of a numeric property. One that has none is not numeric."""

    description = "[limits](#limits)"
    settings = (
        Setting("min", "min", WHOLE, "0"),
        Setting("max", "max", WHOLE, "100"),
        Setting("wrap", "wrap", FLAG, "false"),
    )

    def show(self, raw: str, showing: FormWriter) -> Plain:
        numeric, least, most, wrap = decode_first(raw, ",", 4)
        if numeric != "true":
            return ""
        limits = {"min": least or "0", "max": most or "100"}
        return limits | {"wrap": wrap} if wrap == "true" else limits

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        return encode(["true", *read_settings(self.settings, written, name, reading).values()], ",")


_PLACES = {
    "": "anywhere", "CURSTACK": "current stack", "CURMAP": "current map", "CURZONE": "current zone",
    "CURLOC": "current location", "CURMAT": "current mat", "CURATTACH": "attachments", "MAP": "map",
    "ZONE": "zone", "LOCATION": "location", "XY": "point", "DECK": "deck",
}  # fmt: skip
_COMPARISONS = {
    "EQUALS": "==", "NOT_EQUALS": "!=", "GREATER": ">", "GREATER_EQUALS": ">=", "LESS": "<",
    "LESS_EQUALS": "<=", "MATCH": "=~", "NOT_MATCH": "!~",
}  # fmt: skip
_PLACE_IMPLIED_BY = {
    "deck": "DECK", "location": "LOCATION", "zone": "ZONE", "map": "MAP", "attachment": "CURATTACH",
}  # fmt: skip
_TARGET_PARTS = (
    "sender", "by_place", "where", "map", "board", "zone", "location", "x", "y", "deck", "by_property",
    "property", "value", "compare", "attachment", "attachment_id",
)  # fmt: skip


class FastMatch(MappingForm):
    """The pieces that a trait looks among, which the editor calls Pre-select (Fast Match)."""

    description = "[target](#target)"
    settings = (
        Setting("where", "where", CodedWord(_PLACES), implied_by=_PLACE_IMPLIED_BY),
        *(Setting(name, name) for name in ("map", "board", "zone", "location", "deck")),
        Setting("x", "x", default="0"),
        Setting("y", "y", default="0"),
        Setting("attachment", "attachment"),
        Setting("attachment_id", "attachment_id"),
        Setting("by_property", "by_property", FLAG, "false", {"property": "true"}),
        Setting("property", "property"),
        Setting("compare", "compare", CodedWord(_COMPARISONS), "EQUALS"),
        Setting("value", "value"),
    )

    def show(self, raw: str, showing: FormWriter) -> Plain:
        parts = decode(raw, "|")
        if len(parts) != len(_TARGET_PARTS):
            raise UnreadableError
        slots = dict(zip(_TARGET_PARTS, parts, strict=True))
        if slots["by_place"] != "true":
            slots["where"] = ""
        return show_settings(self.settings, slots, showing)

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        slots = read_settings(self.settings, written, name, reading)
        where = slots["where"]
        slots.update(sender="COUNTER", by_place=encode_flag(bool(where)), where=where or "MAP")
        return encode([slots[part] for part in _TARGET_PARTS], "|")


_CHANGES = {"P": "set", "I": "add", "R": "ask", "E": "ask"}
_CHOICES = ListOf(TEXT)


class PropertyCommand(MappingForm):
    """A command that sets a property, adds to it, or asks the player for its value."""

    description = "[commands](#commands)"
    settings = (
        Setting("text", "text"),
        Setting("key", "key", KEY),
        *(Setting(name, name) for name in ("set", "add", "ask")),
        Setting("choices", "choices", _CHOICES),
    )

    def show(self, raw: str, showing: FormWriter) -> Plain:
        text, key, change = decode_first(raw, ":", 3)
        how, value, choices = decode_first(change, ",", 3)
        if how not in _CHANGES:
            raise UnreadableError
        command = {"text": text, "key": KEY.show(key, showing)}
        shown = {name: part for name, part in command.items() if part} | {_CHANGES[how]: value}
        if how == "E":
            shown["choices"] = decode_list(choices)
        return shown

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        owner = "a command"
        given = match_fields(written, [setting.name for setting in self.settings], owner, reading)
        slots = read_settings(self.settings, given, owner, reading)
        if len(given) < len(expect_mapping(written, owner)):
            return ""  # A field is misspelt, and may be the one that is lacking.
        match sorted(given.keys() - {"text", "key"}):
            case ["set"]:
                change = ["P", slots["set"]]
            case ["add"]:
                change = ["I", slots["add"]]
            case ["ask"]:
                change = ["R", slots["ask"]]
            case ["ask", "choices"] | ["choices"]:
                change = ["E", slots["ask"], slots["choices"]]
            case _:
                raise refuse(written, owner, "needs just one of `set`, `add` and `ask`")
        return encode((slots["text"], slots["key"], encode(change, ",")), ":")


class Access(Form):
    """Who may mask or hide a piece."""

    _ANYONE = CodedWord({"player:": "any player", "side:": "any side"})
    _SIDES = ListOf(TEXT, ":")
    description = f"{_ANYONE.description}, or a list of sides"
    may_be_empty = False

    def show(self, raw: str, showing: FormWriter) -> Plain:
        if raw.startswith("sides:"):
            return self._SIDES.show(raw.removeprefix("sides:"), showing)
        return "any side" if raw == "side:" else "any player"

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        if isinstance(written, str):
            return self._ANYONE.read(written, name, reading)
        return "sides:" + self._SIDES.read(written, name, reading)

    def make_schema(self) -> Schema:
        return {"anyOf": [self._ANYONE.make_schema(), {"type": "array", "items": SCALAR_SCHEMA}]}


class NamedValues(Form):
    """Properties with the values to give them."""

    description = "mapping of properties to values"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        pairs = []
        for parameter in decode_list(raw):
            name, value = decode_first(parameter, ":", 2)
            pairs.append((name, value))
        return make_mapping(pairs)

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        parameters = []
        for key, value in expect_mapping(written, name).items():
            parameters.append(encode((TEXT.read(key, name, reading), TEXT.read(value, key, reading)), ":"))
        return encode(parameters, ",")

    def make_schema(self) -> Schema:
        return {"type": "object", "additionalProperties": SCALAR_SCHEMA}


class InnerPiece(Form):
    """The piece that a Place Marker or a Replace With Other defines itself."""

    description = "list of traits"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        try:
            return showing.show_traits(Piece.from_slot(raw, lenient=True).traits) if raw else []
        except PieceError:
            raise UnreadableError from None

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        traits = reading.read_traits(written)
        if not traits or len(traits) < len(list_written(written)):
            return ""
        *outer, basic = traits
        if (basic.kind and basic.id != "piece") or any(trait.id == "piece" for trait in outer):
            raise refuse(written, name, "should begin with a Basic Piece, and have only that one")
        return Piece(tuple(traits)).slot_text()

    def make_schema(self) -> Schema:
        return TRAIT_LIST_SCHEMA


class PaletteStep(Form):
    """One step of the path to a piece: a component's kind, with its name if it has one."""

    _KINDS = CodedWord(
        {
            "VASSAL.build.module.PieceWindow": "Game Piece Palette",
            "VASSAL.build.widget.TabWidget": "Tabbed Panel",
            "VASSAL.build.widget.PanelWidget": "Panel",
            "VASSAL.build.widget.BoxWidget": "Pull-down Menu",
            "VASSAL.build.widget.ListWidget": "Scrollable List",
            "VASSAL.build.widget.PieceSlot": "Single Piece",
        },
        otherwise=TEXT,
    )
    description = "`Kind: name`"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        java_class, *names = decode(raw, ":")
        kind = str(self._KINDS.show(java_class, showing))
        return make_mapping((kind, name) for name in names) or kind

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        if not isinstance(written, Mapping):
            return self._read_class(written, name, reading)
        if len(written) != 1:
            raise refuse(written, name, "should have one `Kind: name` in each step")
        ((kind, step_name),) = written.items()
        return encode((self._read_class(kind, name, reading), TEXT.read(step_name, name, reading)), ":")

    def make_schema(self) -> Schema:
        return {"type": ["string", "object"]}

    def _read_class(self, written: Plain, name: str, reading: FormReader) -> str:
        java_class = self._KINDS.read(written, name, reading)
        if "." not in java_class:
            raise refuse(written, name, "is no kind of component", among=self._KINDS.words.values())
        return java_class


class CornerForm(Form):
    description = "`[x, y]`"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        return raw.split(",")

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        numbers = list_written(written)
        if len(numbers) != 2:
            raise refuse(written, name, "should be a list of corners, such as [[0, 0], [20, 0], [20, 20]]")
        return ",".join(WHOLE.read(number, name, reading) for number in numbers)

    def make_schema(self) -> Schema:
        return {"type": "array", "items": WHOLE.make_schema()}


_ROW_KINDS = (
    "text", "multi-line text", "label", "ticks", "ticks with max", "ticks with value",
    "ticks with value and max", "spinner",
)  # fmt: skip


class SheetRow(MappingForm):
    """A row of a Property Sheet."""

    description = "[rows](#rows)"
    settings = (
        Setting("name", "name"),
        Setting("type", "type", CodedWord({str(code): word for code, word in enumerate(_ROW_KINDS)}), "0"),
    )

    def show(self, raw: str, showing: FormWriter) -> Plain:
        return show_settings(self.settings, {"type": raw[:1], "name": raw[1:]}, showing)

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        slots = read_settings(self.settings, written, "a row", reading)
        return slots["type"] + slots["name"]
