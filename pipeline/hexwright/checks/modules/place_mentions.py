"""The maps, boards, zones and decks that a module names in expressions and in pre-selections."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.evaluated import find_evaluated_texts
from hexwright.checks.modules.sending import find_sends, is_fixed_name
from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.modules.trait_fields import read_send_mode
from hexwright.vassal.beanshell import read_beanshell
from hexwright.vassal.sequence import decode_first
from hexwright.vassal.text import is_beanshell

# The engine's properties whose value is the name of a place, and the kind of that place.
_KIND_OF_PROPERTY = {
    "CurrentMap": "map", "OldMap": "map", "CurrentBoard": "board", "OldBoard": "board", "CurrentZone": "zone",
    "OldZone": "zone", "DeckName": "deck", "OldDeckName": "deck",
}  # fmt: skip
# A clause of a filter of the old kind, without braces: CurrentMap = Main Map.
_OLD_CLAUSE = re.compile(rf"\s*({'|'.join(_KIND_OF_PROPERTY)})\s*(!?=)(?![=~])(.*)")
_QUOTED = re.compile(r'\s*\{\s*"([^"\\]*)"\s*\}\s*')
_TARGET_FIELDS = 14
_PLACES_OF_LEVEL = {"Named Map": "map", "Named Zone": "zone"}


class PlaceMention(NamedTuple):
    kind: str  # map, board, zone or deck
    name: str
    is_exclusion: bool = False  # it is only tested that a piece is not there


def find_place_mentions(parts: ModuleParts) -> Iterator[tuple[WrittenIn, PlaceMention]]:
    """Each mention in the module's own traits and components, but for those that other checks judge."""
    for at, text in find_evaluated_texts(parts):
        for mention in _list_in_expression(text):
            yield at, mention
    for use in parts.find_traits("globalkey", "attach", "setpieceprop"):
        for mention in _list_in_target(use.trait.get("target")):
            yield use, mention
    for component in parts.module.components:
        if component.kind.endswith("KeyCommand") and not component.custom:
            for mention in _list_in_target(component.get("target")):
                yield component, mention
    for use in parts.find_traits("setprop"):
        if kind := _PLACES_OF_LEVEL.get(use.trait.get("level")):
            yield use, PlaceMention(kind, _read_constant(use.trait.get("place")))
    yield from _find_quoted_destinations(parts)


def _find_quoted_destinations(parts: ModuleParts) -> Iterator[tuple[WrittenIn, PlaceMention]]:
    """The destinations that are written as {"Name"}."""
    for use, trait, _map in find_sends(parts, modes="LGZR"):
        for kind in ("map", "zone") if read_send_mode(trait) == "Z" else ("map",):
            if _QUOTED.fullmatch(trait.get(kind)):
                yield use, PlaceMention(kind, _read_constant(trait.get(kind)))
    for use in parts.find_traits("return"):
        trait = use.trait.canonical()
        if trait.get("key") and not trait.flag("ask") and _QUOTED.fullmatch(trait.get("deck")):
            yield use, PlaceMention("deck", _read_constant(trait.get("deck")))


@functools.lru_cache(maxsize=1 << 14)
def _list_in_expression(text: str) -> list[PlaceMention]:
    if not is_beanshell(text):
        clauses = filter(None, map(_OLD_CLAUSE.fullmatch, re.split(r"&&|\|\|", text)))
        return [
            PlaceMention(_KIND_OF_PROPERTY[property], _read_constant(value.strip()), operator == "!=")
            for property, operator, value in map(re.Match.groups, clauses)
        ]
    reading = read_beanshell(text)
    mentions = [
        PlaceMention(each.role, each.name) for each in reading.mentions if each.role in ("map", "zone")
    ]
    for comparison in reading.comparisons:
        if comparison.property in _KIND_OF_PROPERTY and comparison.operator in ("==", "!="):
            kind = _KIND_OF_PROPERTY[comparison.property]
            mentions.append(PlaceMention(kind, comparison.constant, comparison.operator == "!="))
    return mentions


@functools.lru_cache(maxsize=1 << 14)
def _list_in_target(target: str) -> list[PlaceMention]:
    """The places in a pre-selection, without those in the parts that are switched off."""
    fields = decode_first(target, "|", _TARGET_FIELDS)
    _source, by_place, how, map, _board, zone, _location, _x, _y, deck, *by_property = fields
    is_by_property, property, value, comparison = by_property
    mentions = []
    if by_place == "true":
        if how in ("", "MAP", "ZONE", "LOCATION", "XY"):
            mentions.append(PlaceMention("map", _read_constant(map)))
        if how == "ZONE":
            mentions.append(PlaceMention("zone", _read_constant(zone)))
        if how == "DECK":
            mentions.append(PlaceMention("deck", _read_constant(deck)))
    kind = _KIND_OF_PROPERTY.get(_read_constant(property))
    if is_by_property == "true" and kind and comparison in ("", "EQUALS", "NOT_EQUALS"):
        mentions.append(PlaceMention(kind, _read_constant(value), comparison == "NOT_EQUALS"))
    return mentions


def _read_constant(field: str) -> str:
    """The name that a field gives, plainly or as {"Name"}; empty if it is worked out in play."""
    if quoted := _QUOTED.fullmatch(field):
        field = quoted[1]
    return field if is_fixed_name(field) else ""
