"""Tooltips, labels and reports that tell the name of a masked piece.

VASSAL masks `PieceName`, and the names that a Report Action is given. It never masks `BasicName`.
"""

import re
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.modules.piece_keys import list_answered_keys, list_restricted_keys
from hexwright.vassal.components import Component
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import is_beanshell
from hexwright.vassal.traits import Trait

_PRIVATE_WINDOWS = ("PrivateMap", "PlayerHand")
# Commands of these traits change a piece where it stands, and leave it masked.
_QUIET_TRAITS = ("emb2", "rotate", "pivot", "translate", "markmoved", "label", "PROP")
# The name where it is text: not compared, and not within quotation marks.
_NAME_IN_BEANSHELL = re.compile(r"[{+]\s*(?:old|new)?BasicName\s*[+}]")
_NAME_IN_FORMAT = re.compile(r"\$(?:old|new)?BasicName\$")


@check("mask-leak", "warning", Input.MODULE, on=ModuleParts)
def mask_leak(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A tooltip, a label or a report gives away the name of a masked piece.

    A Mask does not hide `$BasicName$`. In a Mouse-over Stack Viewer or a Text Label use `$PieceName$`, and
    in a Report Action `$newPieceName$`. Those give the masked name while the piece is masked.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Mask: key = Ctrl+H
      -   Text Label: starts on level = $BasicName$
      +   Text Label: starts on level = $PieceName$
    """
    causes = Causes(found)
    maskable = [alike for alike in parts.like_pieces if _can_hide_name(alike.piece)]
    for piece, components in maskable:
        if any(map(_is_telling_label, _list_unmasked_traits(piece))):
            causes.add("a Text Label outside the Mask shows BasicName while the piece is masked", components)
        for command in _find_telling_commands(piece):
            causes.add(
                "the report of '{command}' gives BasicName while the piece is masked",
                components,
                command=command,
            )
    if maskable:
        for viewer in parts.find_components("CounterDetailViewer"):
            if _is_telling_viewer(viewer):
                causes.add("this viewer shows the BasicName of masked pieces to every player", viewer)
    yield from causes.make_findings()


def _can_hide_name(piece: Piece) -> bool:
    """Whether it has a Mask that puts another name in place of its own."""
    masks = [trait for trait in piece.traits if trait.type.startswith("obs;")]
    return bool(piece.name) and any(
        mask.get("mask_name") not in (piece.name, "$BasicName$") for mask in masks
    )


def _tells_name(text: str) -> bool:
    """Whether the text always holds the basic name. One that chooses may well allow for the mask."""
    if is_beanshell(text):
        return "?" not in text and "If(" not in text and bool(_NAME_IN_BEANSHELL.search(text))
    return bool(_NAME_IN_FORMAT.search(text))


def _list_unmasked_traits(piece: Piece) -> Iterator[Trait]:
    """The traits that follow the Mask in the editor, and so are drawn over it."""
    for trait in piece.traits:
        if trait.id == "obs":
            return
        yield trait


def _is_telling_label(trait: Trait) -> bool:
    return trait.id == "label" and _tells_name(trait.state)


def _find_telling_commands(piece: Piece) -> Iterator[str]:
    """The menu commands that leave the piece masked, and whose report names it."""
    reported: set[str] = set()
    for trait in piece.find("report"):
        if trait.kind and _tells_name(trait.get("format")):
            reported |= list_answered_keys(trait.type) or set()
    if not reported:
        return
    # A restricted key may be off while the piece is masked, and a trigger may unmask it.
    reported -= list_restricted_keys(piece.traits)
    for trait in piece.traits:
        if trait.id in ("obs", "macro"):
            reported -= list_answered_keys(trait.type) or set()
    for trait in piece.traits:
        if trait.id in _QUIET_TRAITS:
            yield from (text for text, key in trait.menu() if key in reported)


def _is_telling_viewer(viewer: Component) -> bool:
    """Whether it names every piece of a map that all can see. A filter may keep the masked ones out."""
    if viewer.above(*_PRIVATE_WINDOWS) or viewer.get("propertyFilter").strip("{} "):
        return False
    if "listed layers" in viewer.get("display") or "other than" in viewer.get("display"):
        return False
    return _tells_name(viewer.get("counterReportFormat"))
