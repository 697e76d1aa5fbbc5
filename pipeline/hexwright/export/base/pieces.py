"""The base's pieces as the tables change them, and new pieces from its prototypes."""

from collections.abc import Mapping

from hexwright.export.module import commands as do
from hexwright.export.module.draft import Draft, add
from hexwright.export.module.prototypes import marks
from hexwright.export.module.units import described, face_image, face_layer, slot
from hexwright.model.base_module import Base, Edit
from hexwright.model.game import Unit
from hexwright.model.in_play import STEP, UNIT_ID
from hexwright.resolve.base.contents import Contents, Stock, image_of
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait, Value, marker, trait


def update_pieces(draft: Draft, base: Base, contents: Contents) -> dict[str, Piece]:
    """Each unit's piece as its slot now holds it, with its gpid."""
    pieces, new = {}, []
    for id, unit in draft.game.units.items():
        if key := base.slots.get(unit.version_of or id):
            stock = contents.stock[key]
            assert stock.slot.piece
            piece = (
                _edit(draft, stock, stock.slot.piece, base.edits[id])
                if id in base.edits
                else stock.slot.piece
            )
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


def _edit(draft: Draft, stock: Stock, piece: Piece, edit: Edit) -> Piece:
    element = stock.slot.component.element
    traits = _with_properties(list(piece.traits), stock, edit.properties)
    if edit.name:
        traits[-1] = traits[-1].with_fields(name=plain(edit.name))
        element.set("entryName", plain(edit.name))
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
        face_image(draft, unit, step) for step in range(1 if unit.row.kind == "block" else len(unit.faces))
    ]
    # As in the editor, a prototype that is listed later lies further out.
    traits = [trait("prototype", name=name) for name in reversed(unit.row.prototypes)]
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
