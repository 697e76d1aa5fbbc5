"""Making today's menus follow a command whose text or key the maker changed in a module of release 1.0.0.

There a command was one trait. Today it also has an item of the menu, and other traits that wait for its key.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from hexwright.modules.adopted.traits import TraitChange
from hexwright.vassal.keys import canonical_key
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait


class MenuCommand(NamedTuple):
    text: str
    key: str


def list_changed_commands(changes: Iterable[TraitChange]) -> dict[MenuCommand, MenuCommand]:
    """What each command that has another text or key has become."""
    changed: dict[MenuCommand, MenuCommand] = {}
    for change in changes:
        if change.was is None or change.now is None:
            continue
        before, after = _list_commands(change.was), _list_commands(change.now)
        # Commands that were only put in another order are none of these.
        gone, new = (
            [each for each in before if each not in after],
            [each for each in after if each not in before],
        )
        if len(gone) == len(new):
            changed.update(zip(gone, new, strict=True))
    return changed


def follow_commands(piece: Piece, changed: dict[MenuCommand, MenuCommand], later: Collection[Trait]) -> Piece:
    """The prototype with the new texts and keys, in those of its traits that came with a `later` release."""
    return Piece(tuple(_follow(trait, changed) if trait in later else trait for trait in piece.traits))


def _list_commands(trait: Trait) -> list[MenuCommand]:
    return [MenuCommand(text, canonical_key(key)) for text, key in trait.menu()]


def _follow(trait: Trait, changed: dict[MenuCommand, MenuCommand]) -> Trait:
    commands = _list_commands(trait)
    if trait.id == "macro" and commands:
        (item,) = commands
        return trait.with_fields(**changed[item]._asdict()) if item in changed else trait
    new_keys = {was.key: now.key for was, now in changed.items() if was.key != now.key}
    if commands or trait.kind is None:
        return trait
    for field, value in trait.named_fields():
        if field.kind == "key" and canonical_key(value) in new_keys:
            trait = trait.with_fields(**{field.name: new_keys[canonical_key(value)]})
        elif field.kind == "keys":
            keys = trait.items(field.name)
            if (followed := [new_keys.get(canonical_key(key), key) for key in keys]) != keys:
                trait = trait.with_fields(**{field.name: followed})
    return trait
