"""The base's pieces as the tables change them, and new pieces from its prototypes."""

from collections.abc import Iterator, Mapping

from hexwright.export.module import commands as do
from hexwright.export.module.draft import Draft, add
from hexwright.export.module.prototypes import marks
from hexwright.export.module.units import described, face_image, face_layer, slot
from hexwright.model.base_module import Base, Edit
from hexwright.model.in_play import STEP, UNIT_ID
from hexwright.model.pieces import Unit
from hexwright.modules.contents import Contents, Stock, image_of
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import plain
from hexwright.vassal.traits import MARKERS, Trait, Value, marker, trait


def update_pieces(draft: Draft, base: Base, contents: Contents) -> dict[str, Piece]:
    """Each unit's piece as its slot now holds it, with its gpid."""
    pieces, new = {}, []
    markers = set(_placed_as_markers(contents.module)) if base.edits else set()
    for id, unit in draft.game.units.items():
        if key := base.slots.get(unit.version_of or id):
            stock = contents.stock[key]
            assert stock.slot.piece
            piece = stock.slot.piece
            if edit := base.edits.get(id):
                piece = _edit(draft, stock, piece, edit)
                if edit.name and stock.slot.component not in markers:
                    stock.slot.component.element.set("entryName", plain(edit.name))
            pieces[id] = piece.placed(None, 0, 0, stock.slot.gpid)
        else:
            pieces[id] = _new_piece(draft, unit)
            new.append(pieces[id])
    if new:
        window = add(draft.root, "PieceWindow", name="More pieces", text="More pieces", hidden=False)
        listing = add(window, "widget.ListWidget", entryName="More pieces")
        for piece in new:
            slot(listing, piece, (draft.counter, draft.counter))
    return pieces


def _placed_as_markers(module: Module) -> Iterator[Component]:
    """The slots that Place Marker and Replace traits find by name, which must therefore keep it."""
    pieces = [*(slot.piece for slot in module.slots if slot.piece), *module.prototypes.values()]
    paths = {t.get("spec") for piece in pieces for t in piece.traits if t.id in MARKERS}
    for path in paths:
        if not path.startswith("+/") and (reached := module.root.follow(path)):
            yield reached[0]


def _edit(draft: Draft, stock: Stock, piece: Piece, edit: Edit) -> Piece:
    element = stock.slot.component.element
    traits = _with_properties(list(piece.traits), stock, edit.properties)
    if edit.name:
        traits[-1] = traits[-1].with_fields(name=plain(edit.name))
    if edit.image:
        image = draft.embed(edit.image, edit.picture) if edit.picture else edit.image
        traits = _with_image(traits, image_of(piece), image)
    element.text = (edited := Piece(tuple(traits))).slot_text()
    return edited


def _with_properties(traits: list[Trait], stock: Stock, changes: Mapping[str, str]) -> list[Trait]:
    """A value is changed in the piece's own marker. One from a prototype is covered by a new marker."""
    values = {name: plain(value) for name, value in changes.items()}
    for index, own in enumerate(traits):
        if own.id == "mark" and (held := Piece((own,)).properties()).keys() & values.keys():
            traits[index] = marker({name: values.get(name, value) for name, value in held.items()})
    now = Piece(tuple(traits)).expanded(stock.prototypes).properties()
    covering = {name: value for name, value in values.items() if now.get(name, "") != value}
    return [marker(covering), *traits] if covering else traits


def _with_image(traits: list[Trait], old: str, new: str) -> list[Trait]:
    def swapped(layer: Trait) -> Trait:
        return layer.with_fields(images=[new if image == old else image for image in layer.items("images")])

    *outer, basic = (swapped(t) if old and t.id == "emb2" and old in t.items("images") else t for t in traits)
    return [*outer, basic.with_fields(image=new) if basic.get("image") == old else basic]


def _new_piece(draft: Draft, unit: Unit) -> Piece:
    images = [
        face_image(draft, unit, step)
        for step in range(1 if unit.piece_type.kind == "block" else len(unit.faces))
    ]
    # As in the editor, a prototype that is listed later lies further out.
    traits = [trait("prototype", name=name) for name in reversed(unit.prototypes)]
    known = marks({UNIT_ID: unit.id, "Nation": unit.nation} | described(unit))
    if len(images) > 1:
        flipping: dict[str, Value] = {
            "follow": False,
            "loop": True,
            "up_text": do.FLIP.text,
            "up_key": do.FLIP.key,
        }
        traits.append(face_layer(unit, images).with_fields(name=STEP, followed="", **flipping))
    basic = trait("piece", image="" if len(images) > 1 else images[0], name=plain(unit.name))
    # The unit's own properties come first, to override the prototypes'.
    return Piece((known, *traits, basic)).placed(None, 0, 0, str(draft.piece_ids["unit", unit.id]))
