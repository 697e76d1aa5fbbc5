"""What a maker may have meant by a name that means nothing where it stands."""

import re
from typing import TYPE_CHECKING

from hexwright.findings.hints import nearest
from hexwright.rules.values import HEX, UNIT, fold

if TYPE_CHECKING:
    from hexwright.rules.compiler import Compiler


def what_was_meant(compiler: "Compiler", word: str) -> str | None:
    names, key, this = compiler.names, fold(word), compiler.this
    subject = compiler.item or this
    own = names.attributes(subject) if subject else {}
    if compiler.item and this and key in names.attributes(this):
        return f"for the rule's own {this.kind}, write this.{word}"
    if key in ("date", "year", "month"):
        return "give the game's `calendar` a `start` and a `length`"
    if subject is None and key in names.attributes(UNIT):
        return f"a unit has that: give the rule `for: unit`, or write `units where {word} …`"
    for owner, type in (("hex", HEX), ("nation", names.shared.nation)):
        if owner in own and key in names.attributes(type):
            return f"write {owner}.{word}"
    terrain = names.attributes(HEX)["terrain"]
    for name, attribute in ({**own, "hex.terrain": terrain} if "hex" in own else own).items():
        if key in (attribute.type.words or ()):
            return f"write `{name} = {word}`, or for one of several `{name} in ({word}, …)`"
    close = nearest(word, [*compiler.inputs, *own, *names.known()])
    return distance_hint(word) or (close and f"did you mean '{close}'?")


def distance_hint(word: str) -> str | None:
    about_distance = re.search(r"\b(adjacent|next to|distance)\b", fold(word))
    return "write `within 1 hex of …`, or `within 3 hexes of …`" if about_distance else None
