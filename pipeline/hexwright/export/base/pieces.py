"""The base's pieces as the tables change them, and the palette of new ones."""

from collections.abc import Iterable

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.pieces.units import PieceBuilder
from hexwright.export.module.slot_paths import MORE_PIECES, name_more_pieces, name_placed_slots
from hexwright.model.base_module import BaseModule, PieceEdit
from hexwright.model.pieces import Unit
from hexwright.modules.contents import ModuleIndex
from hexwright.vassal import behaviours
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_text
from hexwright.vassal.trait_text import MARKERS


def edit_pieces(builder: ModuleBuilder, base: BaseModule, index: ModuleIndex) -> dict[str, Piece]:
    """Apply the tables' edits, and give each of the base's pieces as its slot then holds it, by unit."""
    must_keep_name = _find_slots_placed_as_markers(index.module) if base.edits else set()
    placed = name_placed_slots(builder.game)
    pieces = {}
    for id, unit in builder.game.units.items():
        key = base.find_slot(unit)
        if key is None:
            continue
        slot = index.slot_pieces[key].slot
        piece = slot.piece
        assert piece is not None
        if edit := base.edits.get(id):
            piece = _apply_edit(builder, base, piece, edit)
            slot.component.element.text = piece.slot_text()
            if edit.name and slot.component not in must_keep_name and id not in placed:
                slot.component.element.set("entryName", guard_text(edit.name))
        pieces[id] = piece.placed(None, 0, 0, index.slot_pieces[key].piece.gpid)
    return pieces


def add_new_pieces(
    builder: ModuleBuilder, piece_builder: PieceBuilder, units: Iterable[Unit]
) -> dict[str, Piece]:
    """Add a palette with these units, and give their pieces by id."""
    pieces = {unit.id: piece_builder.build(unit) for unit in units}
    if pieces:
        name, placed = name_more_pieces(builder), name_placed_slots(builder.game)
        window = add(builder.root, "PieceWindow", name=name, text=name, hidden=False)
        listing = add(window, "widget.ListWidget", entryName=MORE_PIECES)
        for id, piece in pieces.items():
            add_slot(listing, piece, (builder.counter_size, builder.counter_size))
            if id in placed:
                listing[-1].set("entryName", placed[id])
    return pieces


def _apply_edit(builder: ModuleBuilder, base: BaseModule, piece: Piece, edit: PieceEdit) -> Piece:
    values = {name: guard_text(value) for name, value in edit.properties.items()}
    piece = behaviours.with_fixed_properties(piece, values, base.prototypes)
    if edit.name:
        piece = behaviours.with_name(piece, guard_text(edit.name))
    if edit.image:
        image = builder.embed(edit.image, edit.picture) if edit.picture else edit.image
        piece = behaviours.with_main_image(piece, image)
    return piece


def _find_slots_placed_as_markers(module: Module) -> set[Component]:
    """The slots that Place Marker and Replace traits find by name."""
    pieces = [slot.piece for slot in module.slots if slot.piece] + list(module.prototypes.values())
    paths: set[str] = set()
    for piece in pieces:
        paths.update(trait.get("spec") for trait in piece.traits if trait.id in MARKERS)
    slots = set()
    for path in paths:
        defines_own_piece = path.startswith("+/")
        if not defines_own_piece and (reached := module.root.follow(path)):
            slot, _is_exact = reached
            slots.add(slot)
    return slots
