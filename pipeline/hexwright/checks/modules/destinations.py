"""Zones, regions, decks and palette pieces that a command names, but that are not there."""

import re
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import (
    has_known_boards,
    has_known_grid,
    severity_if_unused,
    skip_without_base,
)
from hexwright.checks.modules.sending import SendToLocation, find_sends, is_fixed_name
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.modules.trait_fields import describe_path, is_palette_path, read_path_names, read_send_mode
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.trait_text import MARKERS

# The field that a Send To Location reads in each of these modes. It is also the kind of place that it names.
_AREA_FIELDS = {"Z": "zone", "R": "region"}
# The names of the zones or the regions of a map; or, under None, of every map.
_AreaNames = dict[tuple[MapWindow | None, str], list[str]]


@check("undefined-destination", "error", Input.MODULE, on=ModuleParts)
def undefined_destination(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Send To Location trait names a zone, region or grid location that is not there.

    The command reports Bad Data and leaves the piece where it is.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
            [Multi-zoned Grid]
              Eliminated Units [Zone]
        Guards [Single Piece]
      -   Send To Location: key = Ctrl+E, mode = Zone, map = Main Map, zone = Dead Pile
      +   Send To Location: key = Ctrl+E, mode = Zone, map = Main Map, zone = Eliminated Units
    """
    skip_without_base(parts)
    area_names = _list_area_names(parts.module)
    causes = Causes(found, parts)
    for send in find_sends(parts, modes="ZRG"):
        if send.map and not has_known_boards(send.map):
            continue
        severity = severity_if_unused(parts, send.at)
        if read_send_mode(send.trait) in _AREA_FIELDS:
            _judge_area(send, area_names, severity, causes)
        else:
            _judge_grid_location(send, severity, causes)
    yield from causes.make_findings()


def _list_area_names(module: Module) -> _AreaNames:
    names: _AreaNames = {}
    for kind in _AREA_FIELDS.values():
        names[None, kind] = []
        for map in module.maps:
            names[map, kind] = sorted({area.get("name") for area in map.component.all(kind.title())})
            names[None, kind] += names[map, kind]
    return names


def _judge_area(
    send: SendToLocation, area_names: _AreaNames, severity: Severity | None, causes: Causes
) -> None:
    """Add a cause if the zone or region is not on the trait's map or, where that is unknown, on any map."""
    at, trait, map = send
    kind = _AREA_FIELDS[read_send_mode(trait)]
    name, known = trait.get(kind), area_names[map, kind]
    if not is_fixed_name(name) or name in known:
        return
    hint = suggest(name, known)
    if map is None:
        causes.add("no map has a {kind} '{name}'", at, hint=hint, severity=severity, kind=kind, name=name)
        return
    causes.add(
        "the map '{map}' has no {kind} '{name}'",
        at,
        hint=hint,
        severity=severity,
        map=map.name,
        kind=kind,
        name=name,
    )


def _judge_grid_location(send: SendToLocation, severity: Severity | None, causes: Causes) -> None:
    """Add a cause if the trait's board surely lacks its grid location."""
    at, trait, map = send
    location = trait.get("grid_location")
    if map is None or not is_fixed_name(location):
        return
    board = map.boards.get(trait.get("board"))
    if board is None or not board.sized:
        # The board or its image is missing, which is reported by itself.
        return
    if not board.locate(location) and has_known_grid(map, board.name):
        causes.add(
            "the board '{board}' has no location '{location}'",
            at,
            severity=severity,
            board=board.name,
            location=location,
        )


@check("undefined-deck", "error", Input.MODULE, on=ModuleParts)
def undefined_deck(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Return To Deck trait, or a deck's own command, names a deck that is not there.

    The command reports Bad Data and the cards stay where they are.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Discards [Deck]
        Bad Weather [Single Piece]
      -   Return To Deck: key = Ctrl+D, deck = Discard
      +   Return To Deck: key = Ctrl+D, deck = Discards
    """
    skip_without_base(parts)
    decks = [deck.name for deck in parts.module.all("DrawPile")]
    causes = Causes(found, parts)
    for at, name in find_deck_names(parts):
        if is_fixed_name(name) and name not in decks and not _is_deck_id(name, len(decks)):
            hint, severity = suggest(name, decks), severity_if_unused(parts, at)
            causes.add("there is no deck '{deck}'", at, hint=hint, severity=severity, deck=name)
    yield from causes.make_findings()


def find_deck_names(parts: ModuleParts) -> Iterator[tuple[WrittenIn, str]]:
    """The deck that each command sends cards to, unless a player or an expression chooses it."""
    for deck in parts.find_components("DrawPile"):
        if deck.flag("reshufflable"):
            yield deck, deck.get("reshuffleTarget")
    for command in parts.find_components("DeckSendKeyCommand"):
        if not command.flag("variableDeck"):
            yield command, command.get("targetDeck")
    for use in parts.find_traits("return"):
        trait = use.trait.canonical()
        if trait.get("key") and not trait.flag("ask"):
            yield use, trait.get("deck")


def _is_deck_id(name: str, deck_count: int) -> bool:
    """Whether it is one of Deck0, Deck1 and so on, by which the engine also knows the decks."""
    return name.startswith("Deck") and 0 <= parse_integer(name.removeprefix("Deck"), -1) < deck_count


@check("undefined-marker", "error", Input.MODULE, on=ModuleParts)
def undefined_marker(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Place Marker or Replace trait points at a palette piece that is no longer there.

    The trait remembers a path through the palette, so renaming or moving the piece breaks it. VASSAL then
    reports Bad Data or, without a word, takes the first piece of the same panel. Select the piece again.
    It is a note where that first piece seems to be the one that was meant.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Counters [Game Piece Palette]
          Engineers [Single Piece]
      -     Place Marker: key = Ctrl+F, piece = Counters > Fort
      +     Place Marker: key = Ctrl+F, piece = Counters > Trench
          Trench [Single Piece]
    """
    skip_without_base(parts)
    causes = Causes(found, parts)
    for use in parts.find_traits(*MARKERS):
        if is_palette_path(use.trait.get("spec")) and use.trait.get("key"):
            _judge_marker_path(parts, use, use.trait.get("spec"), causes)
    yield from causes.make_findings()


def _judge_marker_path(parts: ModuleParts, at: WrittenIn, spec: str, causes: Causes) -> None:
    """Add a cause if the palette path `spec` leads nowhere, or to another piece than the one it names."""
    module = parts.module
    path, severity = describe_path(spec), severity_if_unused(parts, at)
    reached = (module.base or module).root.follow(spec)
    if reached is None:
        causes.add("there is no piece at '{path}'", at, severity=severity, path=path)
        return
    slot, name_matches = reached
    if name_matches or slot.kind not in SLOTS or slot.parent is None:
        return
    siblings = slot.parent.all(*SLOTS)
    known = [module.slot(sibling).name for sibling in siblings]
    *_, wanted = read_path_names(spec)
    # A slot with no name of its own goes by its piece's, which a label or a layer may change.
    if wanted in known or not all(sibling.name for sibling in siblings):
        return
    causes.add(
        "there is no piece at '{path}', so '{placed}' is placed instead",
        at,
        hint=suggest(wanted, known),
        severity=severity,
        excuse="that seems to be the same piece under a new name"
        if _is_renamed_first(wanted, known)
        else None,
        key=path,
        path=path,
        placed=known[0],
    )


def _is_renamed_first(wanted: str, known: list[str]) -> bool:
    """Whether the first name is the wanted one with a slip mended or with words added."""
    first, *_ = known
    # Pieces whose names differ by a number, as T-27 and T-37 do, are different pieces.
    if re.findall(r"\d+", wanted) != re.findall(r"\d+", first):
        return False
    words = _list_words(wanted)
    with_more_words = [name for name in known if words and words <= _list_words(name)]
    return first == (min(with_more_words, key=len, default=None) or nearest(wanted, known))


def _list_words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
