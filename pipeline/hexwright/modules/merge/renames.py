"""Following one side's renaming of a prototype in what the other side has written since."""

from collections.abc import Mapping

from hexwright.modules.index import PROTOTYPE
from hexwright.modules.merge.settings import HOLDS_PIECE
from hexwright.modules.merge.tree import MergeSide
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece


def list_used_prototypes(module: Module) -> set[str]:
    names: set[str] = set()
    for slot in map(module.slot, module.all(*HOLDS_PIECE)):
        if slot.piece:
            names.update(trait.get("name") for trait in slot.piece.find("prototype") if trait.kind)
    return names


def find_renamed_prototypes(side: MergeSide) -> dict[str, str]:
    """The new name of each prototype that the side renamed, in all that uses it too."""
    new_names = {}
    for old in side.base.all(PROTOTYPE):
        if old in side.now and old.name not in side.module.prototypes:
            new_names[old.name] = side.now[old].name
    still_used = list_used_prototypes(side.module) if new_names else set()
    return {old: new for old, new in new_names.items() if old not in still_used}


def follow_renames(module: Module, new_names: Mapping[str, str]) -> None:
    """Use the new names in the module's editable XML, where the old ones lead nowhere."""
    for slot in map(module.slot, module.all(*HOLDS_PIECE)):
        if slot.piece is None:
            continue
        traits = list(slot.piece.traits)
        for index, trait in enumerate(traits):
            name = trait.get("name") if trait.id == "prototype" and trait.kind else ""
            if name in new_names and name not in module.prototypes:
                traits[index] = trait.with_fields(name=new_names[name])
        if tuple(traits) != slot.piece.traits:
            slot.component.element.text = Piece(tuple(traits)).slot_text()
