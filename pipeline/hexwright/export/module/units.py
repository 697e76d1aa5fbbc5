"""Units as pieces, and the palette that holds them."""

from collections import defaultdict
from collections.abc import Mapping

from lxml.etree import _Element as Element

from hexwright.art.pieces import Block, Counter, Marker
from hexwright.art.render import Drawing
from hexwright.art.shrunk import Shrunk
from hexwright.export.module.draft import Draft, add, slug
from hexwright.export.module.prototypes import Prototypes, marks
from hexwright.model.in_play import STEP, UNIT_ID
from hexwright.model.pieces import Unit
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait, trait

# Properties that the engine or the module gives a meaning. A column of such a name gets "Unit" before it.
_RESERVED = frozenset(
    """BasicName PieceName CurrentMap CurrentBoard CurrentZone CurrentX CurrentY LocationName DeckName
    OldMap OldBoard OldZone OldLocation OldX OldY Selected Moved Immobile Restricted Invisible Obscured
    ObscuredToOthers InvisibleToOthers NoStack IgnoreGrid Terrain Territory RightfulTerritory Place
    Whereabouts UnitId UniqueID Side Kind DeadPile Step Turn Phase Scenario Inner Outer snapshot visibleState
    backMap backPoint location PieceId""".split()  # noqa: SIM905
)


def own_properties(columns: Mapping[str, str]) -> dict[str, str | None]:
    return {f"Unit{name}" if name in _RESERVED else name: value for name, value in columns.items()}


def slot(parent: Element, piece: Piece, size: tuple[int, int], tag: str = "widget.PieceSlot") -> None:
    add(parent, tag, piece.slot_text(), entryName=piece.name, gpid=piece.gpid, width=size[0], height=size[1])


def add_palette(draft: Draft, prototypes: Prototypes) -> dict[str, Piece]:
    """Each unit's piece, by id."""
    pieces = {id: _piece(draft, prototypes, unit) for id, unit in draft.game.units.items()}
    if not pieces:
        return pieces
    tabs: dict[str, dict[str, list[Unit]]] = {side: defaultdict(list) for side in draft.game.sides}
    for unit in draft.game.units.values():
        is_marker = unit.piece_type.kind == "marker"
        tab = tabs.setdefault(unit.side or ("Markers" if is_marker else "Neutral"), defaultdict(list))
        tab["Markers" if is_marker else unit.nation or "Units"].append(unit)
    window = add(
        draft.root, "PieceWindow", name="Pieces", text="Pieces", tooltip="All the pieces of the game",
        icon=draft.icon("palette"), hidden=False, defaultWidth=500,
    )  # fmt: skip
    by_side = add(window, "widget.TabWidget", entryName="Sides")
    for side, lists in ((side, lists) for side, lists in tabs.items() if lists):
        by_nation = add(by_side, "widget.TabWidget", entryName=plain(side))
        for nation, units in lists.items():
            listing = add(
                by_nation, "widget.ListWidget", entryName=plain(nation), width=480, height=150, divider=220
            )
            for unit in units:
                slot(listing, pieces[unit.id], draft.size_of(unit))
    return pieces


def _piece(draft: Draft, prototypes: Prototypes, unit: Unit) -> Piece:
    row, steps = unit.row, len(unit.faces)
    images = [face_image(draft, unit, step) for step in range(1 if row.kind == "block" else steps)]
    traits: list[Trait]
    if row.kind == "block":
        traits = [prototypes.block(unit), *([prototypes.block_steps(steps)] if steps > 1 else [])]
    else:
        traits = [prototypes.marker() if row.kind == "marker" else prototypes.counter(unit)]
        if steps > 1:
            traits += [prototypes.steps(steps), face_layer(unit, images)]
    known = {UNIT_ID: unit.id, "Side": unit.side if row.kind == "marker" else None}
    known |= {"Nation": unit.nation if row.kind != "counter" else None}
    # Under a layer of faces, a picture of its own would show round the edge of a smaller one.
    basic = trait("piece", image="" if len(images) > 1 else images[0], name=plain(unit.name))
    piece = Piece((*traits, marks(known | described(unit)), basic))
    return piece.placed(None, 0, 0, str(draft.piece_ids["unit", unit.id]))


def described(unit: Unit) -> dict[str, str | None]:
    row = unit.row
    known = {"Type": row.type, "Size": row.size, "Class": row.class_, "Factors": unit.faces[0].factors}
    return known | own_properties(row.properties)


def face_layer(unit: Unit, images: list[str]) -> Trait:
    steps = len(images)
    names = [f"+ ({left} of {steps} steps)" for left in range(steps - 1, 0, -1)]
    if steps == 2:
        names = ["+ (flipped)" if unit.piece_type.kind == "marker" else "+ (reduced)"]
    return trait(
        "emb2", name="Face", images=images, level_names=["", *names], follow=True, followed=STEP, loop=False
    )


def face_image(draft: Draft, unit: Unit, step: int) -> str:
    name, picture = f"unit{step + 1 if step else ''}-{slug(unit.id)}", unit.faces[step].picture
    if picture is None:
        return draft.draw(name, _drawing(unit, step, min(400, max(24, *draft.size_of(unit)))))
    if (size := draft.fitted(picture)) != (picture.width, picture.height):
        return draft.draw(name, Shrunk(picture.data, size))
    row = unit.row
    return draft.embed(row.image[step] if step < len(row.image) else row.reduced_image or "", picture)


def _drawing(unit: Unit, step: int, pixels: int) -> Drawing:
    row, steps = unit.row, len(unit.faces)
    factors = unit.faces[step].factors or ""
    if row.kind == "marker":
        return Marker(pixels, unit.color, unit.name, factors or ("back" if step else ""))
    if row.kind == "block":
        shown = [face.factors or "" for face in unit.faces] if row.steps or steps > 1 else []
        edges = tuple(int(text) if text in ("1", "2", "3", "4", "5", "6") else text for text in shown)
        centre = "" if row.factors in shown else row.factors or ""
        return Block(pixels, unit.color, unit.name, row.type or "", row.size or "", centre, edges)
    pips = (steps - step, steps) if steps > 2 else None
    return Counter(pixels, unit.color, unit.name, row.type or "", row.size or "", factors, step > 0, pips)
