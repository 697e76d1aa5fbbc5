"""What a maker may have meant by a name that means nothing where it stands."""

import re
from collections.abc import Iterable

from hexwright.findings.hints import nearest
from hexwright.rules.binding.game_fields import FieldsByName
from hexwright.rules.binding.namespace import Namespace
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.syntax import KEYWORDS
from hexwright.rules.value_types import HEX, UNIT, ValueType

_ABOUT_DISTANCE = re.compile(r"\b(adjacent|next to|distance)\b")
# A name may hold "of" with no quotes.
_KEYWORD = re.compile(rf"\b(?:{'|'.join(sorted(KEYWORDS - {'of'}))})\b")


def suggest_for_name(
    word: str, names: Namespace, this: ValueType | None, item: ValueType | None, inputs: Iterable[str]
) -> str | None:
    """A hint for an unknown name, in an expression about `this` and `item`, or a table's `inputs`."""
    key = fold_identifier(word)
    if item and this and key in names.list_fields(this):
        return f"for the rule's own {this.kind}, write this.{word}"
    if key in ("date", "year", "month"):
        return "give the game's `calendar` a `start` and a `length`"
    if item is None and this is None and key in names.list_fields(UNIT):
        return f"a unit has that: give the rule `for: unit`, or write `units where {word} …`"
    own_fields = names.list_fields(item or this)
    known = [*inputs, *own_fields, *names.list_all()]
    if hint := _suggest_quotes(key, known):
        return hint
    if hint := _suggest_field(word, names, own_fields) or suggest_distance(word):
        return hint
    if meant := nearest(word, known):
        return f"did you mean '{meant}'?"
    return None


def suggest_distance(word: str) -> str | None:
    if _ABOUT_DISTANCE.search(fold_identifier(word)):
        return "write `within 1 hex of …`, `within 3 hexes of …` or `distance(a, b)`"
    return None


def _suggest_quotes(key: str, known: Iterable[str]) -> str | None:
    """A hint if the word is what is left of a name, such as In reserve, once a keyword has split it."""
    for name in known:
        parts = _KEYWORD.split(fold_identifier(name))
        if len(parts) > 1 and key in map(str.strip, parts):
            return f'write "{name}" in double quotes, since part of that name is a word of the language'
    return None


def _suggest_field(word: str, names: Namespace, own_fields: FieldsByName) -> str | None:
    """A hint if the word is a field of the subject's hex or nation, or a value that a field can have."""
    key = fold_identifier(word)
    for owner, type in (("hex", HEX), ("nation", names.fields.nation_type)):
        if owner in own_fields and key in names.list_fields(type):
            return f"write {owner}.{word}"
    comparable = dict(own_fields)
    if "hex" in own_fields:
        comparable["hex.terrain"] = names.list_fields(HEX)["terrain"]
    for name, field in comparable.items():
        if field.type.find_word(word) is not None:
            return f"write `{name} = {word}`, or for one of several `{name} in ({word}, …)`"
    return None
