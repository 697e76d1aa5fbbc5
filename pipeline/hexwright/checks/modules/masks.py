"""Tooltips, labels and reports that tell the name of a masked piece.

VASSAL masks `PieceName`, and the names that a Report Action is given. It never masks `BasicName`.
"""

import functools
import re
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.evaluated import read_calculation
from hexwright.checks.modules.viewers import shows_to_all
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.modules.piece_keys import list_answered_keys, list_restricted_keys
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import is_beanshell, split_format
from hexwright.vassal.traits import Trait

# Commands of these traits change a piece where it stands, and leave it masked.
_QUIET_TRAITS = ("emb2", "rotate", "pivot", "translate", "markmoved", "label", "PROP")
_BASIC_NAMES = frozenset({"BasicName", "oldBasicName", "newBasicName"})
# A property where it is part of the text: neither compared nor passed to a function.
_PRINTED_IN_BEANSHELL = re.compile(r"(?<=[{+])\s*(\w+)\s*(?=[+}])")


@check("mask-leak", "warning", Input.MODULE, on=ModuleParts)
def mask_leak(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A tooltip, a label or a report gives away the name of a masked piece.

    A Mask does not hide `$BasicName$`, nor a Calculated Property below it in the list that copies that. In a
    Mouse-over Stack Viewer or a Text Label use `$PieceName$`, and in a Report Action `$newPieceName$`. Those
    give the masked name while the piece is masked.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Mask: key = Ctrl+H
      -   Text Label: starts on level = $BasicName$
      +   Text Label: starts on level = $PieceName$
    """
    causes = Causes(found)
    viewers = parts.find_components("CounterDetailViewer")
    for piece, components in parts.like_pieces:
        if not _can_hide_name(piece):
            continue
        if any(map(_is_telling_label, _list_unmasked_traits(piece))):
            causes.add("a Text Label outside the Mask shows BasicName while the piece is masked", components)
        for command in _find_telling_commands(piece):
            causes.add(
                "the report of '{command}' gives BasicName while the piece is masked",
                components,
                command=command,
            )
        telling = _list_telling_properties(piece)
        for viewer in viewers:
            shown = telling & _list_printed(viewer.get("counterReportFormat"))
            if shown and shows_to_all(viewer, piece):
                causes.add(
                    "a stack viewer shows everyone {property}, which names masked pieces such as '{piece}'",
                    viewer,
                    key=f"viewer {min(shown)}",
                    property=min(shown),
                    piece=piece.name,
                )
    yield from causes.make_findings()


def _can_hide_name(piece: Piece) -> bool:
    """Whether it has a Mask that puts another name in place of its own."""
    masks = [trait for trait in piece.traits if trait.type.startswith("obs;")]
    return bool(piece.name) and any(
        mask.get("mask_name") not in (piece.name, "$BasicName$") for mask in masks
    )


@functools.lru_cache(maxsize=1 << 12)
def _list_printed(text: str) -> frozenset[str]:
    """The properties whose values a text always holds. One that chooses may well allow for the mask."""
    if not is_beanshell(text):
        return frozenset(part for part, is_name in split_format(text) if is_name)
    if "?" in text or "If(" in text:
        return frozenset()
    return frozenset(_PRINTED_IN_BEANSHELL.findall(text))


def _tells_name(text: str) -> bool:
    return not _BASIC_NAMES.isdisjoint(_list_printed(text))


def _list_telling_properties(piece: Piece) -> set[str]:
    """The properties that give its name to any player: BasicName, and those outside the Mask that copy it."""
    names = {"BasicName"}
    for trait in _list_unmasked_traits(piece):
        if trait.id == "calcProp" and trait.kind and _tells_name(read_calculation(trait)):
            names.add(trait.get("name"))
    return names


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
