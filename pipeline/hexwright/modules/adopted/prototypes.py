"""Carrying changes to the prototypes of release 1.0.0 over to today's, which divide the same work otherwise.

A prototype's reach is the pieces that use it, directly or not. Both releases give a piece the same gpid.
"""

from collections import defaultdict

from hexwright.modules.adopted.menus import follow_commands, list_changed_commands
from hexwright.modules.adopted.traits import TraitChange, apply_trait_change, list_trait_changes
from hexwright.modules.diff.descriptions import describe_trait
from hexwright.modules.diff.slots import pair_prototypes
from hexwright.modules.index import PROTOTYPE
from hexwright.modules.merge.conflicts import Referee
from hexwright.modules.merge.files import GatheredFiles, ModuleVersion, read_definition, write_definition
from hexwright.modules.merge.layout import arrange, list_part_elements
from hexwright.modules.merge.renames import list_used_prototypes
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece


def carry_prototypes(
    built: ModuleVersion, today: ModuleVersion, edited: ModuleVersion, referee: Referee
) -> tuple[ModuleVersion, ModuleVersion]:
    """Today's module with the maker's changes to prototypes, and the edited one without them."""
    ours, theirs = (read_definition(side.files, side.module.archive.name) for side in (today, edited))
    old_reaches, reaches = _find_reaches(built.module), _find_reaches(ours)
    pieces = dict(ours.prototypes)
    old_types = {
        trait.canonical().type for piece in built.module.prototypes.values() for trait in piece.traits
    }
    traits = [trait for piece in pieces.values() for trait in piece.traits]
    later = {trait for trait in traits if trait.canonical().type not in old_types}
    for was, now in pair_prototypes(built.module, theirs).pairs:
        changes = list_trait_changes(was.piece, now.piece) if was.piece and now.piece else []
        homes = _choose_homes(was.name, built.module, old_reaches[was.name], ours, reaches)
        if not changes or not homes or was.piece == pieces.get(was.name):
            continue
        within_reach = [name for name in pieces if reaches[name] and reaches[name] <= old_reaches[was.name]]
        for change in changes:
            for name in _find_holders(change, within_reach, ours) or homes:
                pieces[name] = apply_trait_change(pieces[name], change, referee.at(f"{name} [Definition]"))
        if commands := list_changed_commands(changes):
            for name in within_reach:
                pieces[name] = follow_commands(pieces[name], commands, later)
        now.component.element.text = was.component.written_text
    for definition in ours.all(PROTOTYPE):
        if pieces.get(definition.name) != ours.prototypes.get(definition.name):
            definition.element.text = pieces[definition.name].slot_text()
    _update_new_pieces(built.module, ours, theirs)
    return _rewrite(today, ours), _rewrite(edited, theirs)


def keep_used_prototypes(merged: ModuleVersion, edited: Module) -> tuple[ModuleVersion, list[str]]:
    """The module with the old prototypes that it uses and lacks, and their names."""
    module = read_definition(merged.files, merged.module.archive.name)
    definitions = {definition.name: definition for definition in edited.all(PROTOTYPE)}
    kept = sorted((list_used_prototypes(module) - module.prototypes.keys()) & edited.prototypes.keys())
    for name in kept:
        inner = [use for use in _name_uses(edited.prototypes[name], edited) if use not in module.prototypes]
        kept += [use for use in dict.fromkeys(inner) if use not in kept]
    for container in module.all("PrototypesContainer")[:1]:
        copies = [definitions[name].copy_element() for name in kept]
        arrange(container.element, [*list_part_elements(container.element), *copies])
    return _rewrite(merged, module), kept


def _find_reaches(module: Module) -> defaultdict[str, set[str]]:
    reaches = defaultdict(set)
    for slot in module.slots:
        for name in _list_within(slot.piece, module) if slot.piece else ():
            reaches[name].add(slot.gpid)
    return reaches


def _list_within(piece: Piece, module: Module) -> set[str]:
    """The prototypes that a piece uses, directly or not."""
    names: set[str] = set()
    waiting = [piece]
    while waiting:
        new = {trait.get("name") for trait in waiting.pop().find("prototype") if trait.kind} - names
        names |= new
        waiting += [module.prototypes[name] for name in new if name in module.prototypes]
    return names


def _choose_homes(
    name: str, built: Module, reach: set[str], today: Module, reaches: defaultdict[str, set[str]]
) -> list[str]:
    """Prototypes that between them reach each of these pieces once, and no others. Empty if none do."""
    old_traits = (
        set(map(describe_trait, built.prototypes[name].traits)) if name in built.prototypes else set()
    )

    def rank(candidate: str) -> tuple[int, bool, int]:
        shared = old_traits.intersection(map(describe_trait, today.prototypes[candidate].traits))
        return len(reaches[candidate]), candidate == name, len(shared)

    homes, left = [], set(reach)
    for candidate in sorted(today.prototypes, key=rank, reverse=True):
        if reaches[candidate] and reaches[candidate] <= left:
            homes.append(candidate)
            left -= reaches[candidate]
    return [] if left else homes


def _find_holders(change: TraitChange, candidates: list[str], today: Module) -> list[str]:
    """Those of the prototypes that now have the trait which was changed: by name, or as one of its kind."""
    if change.was is None:
        return []
    holders = defaultdict(list)
    for name in candidates:
        for trait in today.prototypes[name].find(change.was.id):
            holders[describe_trait(trait)].append(name)
    if len(holders) == 1 and change.was.id not in ("mark", "prototype"):
        return next(iter(holders.values()))
    return list(dict.fromkeys(holders[describe_trait(change.was)]))


def _update_new_pieces(built: Module, today: Module, edited: Module) -> None:
    """Give each piece that the maker added today's prototypes, if it uses the same as a built piece did."""
    todays_pieces = {slot.gpid: slot.piece for slot in today.slots}
    todays_uses = {}
    for slot in built.slots:
        if slot.piece and (now := todays_pieces.get(slot.gpid)):
            todays_uses[_name_uses(slot.piece, built)] = now.find("prototype")
    for slot in edited.slots:
        uses = _name_uses(slot.piece, built) if slot.piece else ()
        if slot.piece and uses and uses in todays_uses and slot.gpid not in todays_pieces:
            traits, replacement = [], todays_uses[uses]
            for trait in slot.piece.traits:
                if trait.id == "prototype" and trait.get("name") in uses:
                    traits += replacement
                    replacement = []
                else:
                    traits.append(trait)
            slot.component.element.text = Piece(tuple(traits)).slot_text()


def _name_uses(piece: Piece, built: Module) -> tuple[str, ...]:
    """The built prototypes that the piece itself names."""
    names = [trait.get("name") for trait in piece.find("prototype") if trait.kind]
    return tuple(name for name in names if name in built.prototypes)


def _rewrite(version: ModuleVersion, module: Module) -> ModuleVersion:
    files = GatheredFiles(version.files)
    write_definition(files, module)
    return version._replace(module=read_definition(files, module.archive.name), files=files)
