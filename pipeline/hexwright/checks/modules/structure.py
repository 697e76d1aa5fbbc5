"""The module's own components: those that it needs, their numbers, and names that must agree."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import skip_without_base
from hexwright.checks.modules.destinations import find_deck_names
from hexwright.checks.modules.evaluated import find_evaluated_texts
from hexwright.checks.modules.place_mentions import find_place_mentions
from hexwright.findings import Finding, Fix, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import PROTOTYPE, ModuleParts
from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.numbering import GridError, read_integer, read_spacing
from hexwright.vassal.sequence import decode_list
from hexwright.vassal.text import is_computed

# Kinds of component, their attributes that must be numbers, and the function that reads those as VASSAL does.
_NUMBERS = (
    (("HexGrid", "SquareGrid"), ("x0", "y0"), read_integer),
    (("HexGridNumbering", "SquareGridNumbering"), ("hOff", "vOff", "hLeading", "vLeading"), read_integer),
    (("Region",), ("originx", "originy"), read_integer),
    (("SetupStack", "DrawPile"), ("x", "y"), read_integer),
    (("Board", "DrawPile"), ("width", "height"), read_integer),
    (("Map", "PrivateMap", "PlayerHand", "WidgetMap"), ("edgeWidth", "edgeHeight"), read_integer),
    (("HexGrid", "SquareGrid"), ("dx", "dy"), read_spacing),
)
# The components that a map needs, and what its pieces cannot be without each.
_MAP_INPUT = {"PieceMover": "moved", "KeyBufferer": "selected", "MenuDisplayer": "right-clicked"}
_MAP_HOLDS = (*_MAP_INPUT, "StackMetrics", "SetupStack", "DrawPile")
_ENGINE_BUTTONS = ("", "Undo", "Step", "Server", "Retire", "Notes", "Inventory", "Pieces", "Charts", "Turn")
_BUTTON_TEXT_ATTRIBUTES = {"text", "buttonText", "buttonName"}


class _NameScope(NamedTuple):
    """Where a name must be unique: among the maps or decks of the module, or the parts of one `owner`."""

    kind: str
    owner: Component | None = None
    owner_name: str = ""


@check("missing-encoder", "error", Input.MODULE, on=ModuleParts)
def missing_encoder(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """The build file lacks a BasicCommandEncoder before its first piece.

    VASSAL needs it to read pieces, and adds a missing one too late. Make
    `<VASSAL.build.module.BasicCommandEncoder/>` the module's first child.

    Example:
        $ hexwright check Normandy
        == Normandy/buildFile.xml
        <VASSAL.build.GameModule name="Normandy">
      +   <VASSAL.build.module.BasicCommandEncoder/>
          <VASSAL.build.module.PieceWindow name="Counters">
            <VASSAL.build.widget.PieceSlot gpid="1">+/null/piece;;;;Fort/</VASSAL.build.widget.PieceSlot>
          </VASSAL.build.module.PieceWindow>
        </VASSAL.build.GameModule>
    """
    if parts.module.is_extension or not _has_piece_before_encoder(parts.module):
        return
    causes = Causes(found)
    fix = Fix(description="add a BasicCommandEncoder as the module's first child")
    causes.add("no BasicCommandEncoder comes before the first piece", parts.module.root, fix=fix)
    yield from causes.make_findings()


def _has_piece_before_encoder(module: Module) -> bool:
    for component in module.components:
        # A class of the module's own may be an encoder.
        if component.kind.endswith("Encoder") or component.custom:
            return False
        if component.kind in (PROTOTYPE, *SLOTS):
            return True
    return False


@check("bad-number", "error", Input.MODULE, on=ModuleParts)
def bad_number(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An attribute that must be a number is not one.

    VASSAL stops loading the module with a dialog. Positions and a grid's origin must be whole numbers:
    even 40.0 is refused.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
      - <VASSAL.build.module.map.DrawPile name="Events" x="350.0" y="200"/>
      + <VASSAL.build.module.map.DrawPile name="Events" x="350" y="200"/>
    """
    causes = Causes(found)
    for kinds, attributes, read in _NUMBERS:
        for component in parts.find_components(*kinds):
            for attribute in attributes:
                try:
                    read(component.attributes, attribute, default=1)
                except GridError as error:
                    causes.add(
                        "{component}: {reason}",
                        component,
                        component=component.title,
                        attribute=attribute,
                        reason=str(error),
                    )
    yield from causes.make_findings()


@check("duplicate-component", "warning", Input.MODULE, on=ModuleParts)
def duplicate_component(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Two maps, two decks, or two boards or zones of one map, have the same name.

    Saved games and traits find these by name, and always get the first. Zones often share a name on
    purpose, so for them this is only a note. So it is for decks that no trait or button names.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Allied Cards [Map Window]
          Discards [Deck]
        German Cards [Map Window]
      -   Discards [Deck]
      +   German Discards [Deck]
        Bad Weather [Single Piece]
          Return To Deck: key = Ctrl+D, deck = Discards
    """
    namesakes = defaultdict(list)
    for scope, component in _find_named_components(parts.module):
        namesakes[scope, component.name].append(component)
    causes = Causes(found)
    for (scope, name), components in namesakes.items():
        if not name or not parts.owns_clash(components):
            continue
        if scope.owner is None:
            is_idle = scope.kind == "decks" and not _may_be_looked_up(parts, name)
            excuse = "nothing looks for a deck of this name" if is_idle else None
            causes.add(
                "several {kind} are named '{name}'", components, excuse=excuse, kind=scope.kind, name=name
            )
            continue
        severity: Severity | None = "note" if scope.kind == "zones" else None
        causes.add(
            "several {kind} of '{owner}' are named '{name}'",
            components,
            severity=severity,
            kind=scope.kind,
            owner=scope.owner_name,
            name=name,
        )
    yield from causes.make_findings()


def _may_be_looked_up(parts: ModuleParts, name: str) -> bool:
    """Whether a command may send cards to a deck of this name, draw on it, or read its properties."""
    if not parts.is_all_known or len(parts.module.loaded) > 1:
        return True
    if any(deck == name or is_computed(deck) for _, deck in find_deck_names(parts)):
        return True
    if any(command.flag("variableDeck") for command in parts.find_components("DeckSendKeyCommand")):
        return True
    if any((mention.kind, mention.name) == ("deck", name) for _, mention in find_place_mentions(parts)):
        return True
    return any(f"{name}_" in text for _, text in find_evaluated_texts(parts))


def _find_named_components(module: Module) -> Iterator[tuple[_NameScope, Component]]:
    """Each component that the engine finds by name."""
    for map in module.maps:
        yield _NameScope("maps"), map.component
        for board in map.board_components:
            yield _NameScope("boards", map.component, map.name), board
            for zone in board.all("Zone"):
                yield _NameScope("zones", board, board.name), zone
    for deck in module.all("DrawPile"):
        yield _NameScope("decks"), deck


@check("inert-map", "warning", Input.MODULE, on=ModuleParts)
def inert_map(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A map lacks a component without which its pieces cannot be handled.

    The editor adds these by itself, but VASSAL does not add them to a build file written by other means.
    A map that is only for display needs none.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.module.Map mapName="Main Map">
          <VASSAL.build.module.map.KeyBufferer/>
          <VASSAL.build.module.map.MenuDisplayer/>
      +   <VASSAL.build.module.map.PieceMover/>
        </VASSAL.build.module.Map>
    """
    causes = Causes(found)
    for map in parts.module.maps:
        window = map.component
        # Classes of the module's own may do the same jobs.
        if window not in parts.own or any(part.custom for part in [window, *window.children]):
            continue
        # A chart that is a map only so that it can be zoomed.
        if window.kind == "WidgetMap" and not any(
            map_part.kind in _MAP_HOLDS for map_part in window.children
        ):
            continue
        if lacking := tuple(kind for kind in _MAP_INPUT if not window.all(kind)):
            causes.add(
                "pieces on '{map}' cannot be {actions: or }: it has no {lacking: or }",
                window,
                map=map.name,
                actions=tuple(_MAP_INPUT[kind] for kind in lacking),
                lacking=lacking,
            )
    yield from causes.make_findings()


@check("undefined-button", "warning", Input.MODULE, on=ModuleParts)
def undefined_button(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Toolbar Menu or Multi-Action Button lists a button that is not there.

    These find buttons by their text, so changing a button's text drops it from the list without a word.
    Where a menu only lacks one of its items, and no button has a text like it, this is a note.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        One Die [Dice Button]: text = 1d6
        Two Dice [Dice Button]: text = 2d6
      - [Toolbar Menu]: text = Dice, menu items = One Die, Two Dice
      + [Toolbar Menu]: text = Dice, menu items = 1d6, 2d6
    """
    skip_without_base(parts)
    texts = _collect_button_texts(parts.module)
    known = sorted(texts)
    causes = Causes(found)
    for menu in parts.find_components("ToolbarMenu", "MultiActionButton"):
        items = decode_list(menu.get("menuItems"))
        still_works = menu.kind == "ToolbarMenu" and not texts.isdisjoint(items)
        unlisted = [text for text in known if text and text not in items]
        for item in items:
            # Makers type a row of dashes as a separator.
            if item not in texts and any(letter.isalnum() for letter in item):
                severity: Severity | None = (
                    "note" if still_works and not _seems_renamed(item, unlisted) else None
                )
                hint = suggest(item, known)
                causes.add("no button has the text '{text}'", menu, hint=hint, severity=severity, text=item)
    yield from causes.make_findings()


def _seems_renamed(item: str, texts: list[str]) -> bool:
    """Whether one of the texts is nearly this one, or is the same but for a hotkey in brackets."""
    return bool(nearest(_drop_brackets(item), map(_drop_brackets, texts)))


def _drop_brackets(text: str) -> str:
    return re.sub(r"\s*[(\[].*", "", text)


def _collect_button_texts(module: Module) -> set[str]:
    """All that may be the text of a button."""
    texts = set(_ENGINE_BUTTONS)
    for component in module.everything:
        for attribute, value in component.attributes.items():
            if component.custom or attribute.lower().endswith(("text", "buttonname", "label")):
                texts.add(value)
        # Old buttons with no text of their own show their name.
        if _BUTTON_TEXT_ATTRIBUTES.isdisjoint(component.attributes):
            texts.add(component.name)
    return texts


@check("extension-mismatch", "error", Input.MODULE, on=ModuleParts)
def extension_mismatch(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An extension adds to a part that its module lacks, or is for another module.

    VASSAL refuses to load the extension. Usually a palette tab or a map was renamed in the module.

    Example:
        $ hexwright check Normandy.vmod Airborne.vmdx
        == Normandy.vmod (in VASSAL's editor)
        Counters [Game Piece Palette]
      + Main Map [Map Window]
        == Airborne.vmdx (an extension of Normandy)
        Main Map [Map Window]
          Drop Zone [At-Start Stack]
    """
    skip_without_base(parts)
    extension, base = parts.module, parts.module.base
    if base is None:
        # It is no extension.
        return
    causes = Causes(found)
    if extension.name != base.name and not extension.root.flag("anyModule"):
        causes.add(
            "this extends '{extended}', not '{module}'",
            extension.root,
            key="name",
            extended=extension.name,
            module=base.name,
        )
    for wrapper in parts.find_components("ExtensionElement"):
        target = wrapper.get("target")
        if wrapper.children and base.root.follow(target) is None:
            first_added, *_ = wrapper.children
            causes.add("the module has no '{target}' to add this to", first_added, target=target)
    yield from causes.make_findings()
