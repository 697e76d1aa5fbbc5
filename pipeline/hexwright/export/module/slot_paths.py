"""Where each unit's slot lies in the palette, and the path by which a Place Marker trait finds it."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import avoid_clash
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.modules.contents import ModuleIndex
from hexwright.vassal.components import Component
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import guard_text

PALETTE, SIDE_TABS = "Pieces", "Sides"
# The palette of the pieces that are added to a base.
MORE_PIECES = "More pieces"

_WINDOW = "VASSAL.build.module.PieceWindow"
_TABS, _LIST, _SLOT = (f"VASSAL.build.widget.{kind}" for kind in ("TabWidget", "ListWidget", "PieceSlot"))


def choose_tab(unit: Unit) -> tuple[str, str]:
    """The names of a unit's tab in the palette, and of its list there."""
    if unit.piece_type.is_unit:
        return unit.side or "Neutral", unit.nation or "Units"
    return unit.side or "Markers", "Markers"


def name_placed_slots(game: Game) -> dict[str, str]:
    """The name in the editor of each slot that a menu places, by unit. No other slot may have it."""
    ids = {id for piece_type in game.piece_types.values() for id in piece_type.places}
    return {id: guard_text(f"{game.units[id].name} [{id}]") for id in ids if id in game.units}


def locate_slot(builder: ModuleBuilder, unit: Unit) -> str:
    """The path of a unit's slot. If a slot of the base cannot be told from another, a copy of its text."""
    base, module = builder.game.base, builder.base
    if base and module and (key := base.find_slot(unit)):
        slot_piece = ModuleIndex(module, base.imported).slot_pieces[key]
        slot = slot_piece.slot
        if slot_piece.is_marker and slot.piece:
            return slot.piece.slot_text()
        path = write_path(_list_steps(slot.component))
        target = module.root.follow(path)
        is_found = target is not None and target.component is slot.component
        return path if is_found else slot.component.text
    own_step = (_SLOT, name_placed_slots(builder.game)[unit.id])
    if base:
        return write_path([(_WINDOW, name_more_pieces(builder)), (_LIST, MORE_PIECES), own_step])
    tab, listing = map(guard_text, choose_tab(unit))
    return write_path([(_WINDOW, PALETTE), (_TABS, SIDE_TABS), (_TABS, tab), (_LIST, listing), own_step])


def name_more_pieces(builder: ModuleBuilder) -> str:
    """The name of the added palette. A base that was itself built on another has one already."""
    taken = {palette.name for palette in builder.base.all("PieceWindow")} if builder.base else set()
    return avoid_clash(MORE_PIECES, taken.__contains__, "Yet ")


def _list_steps(component: Component) -> list[tuple[str, str]]:
    steps = []
    while component.parent:
        steps.append((component.tag, component.name))
        component = component.parent
    return steps[::-1]


def write_path(steps: list[tuple[str, str]]) -> str:
    return encode([encode([tag, name] if name else [tag], ":") for tag, name in steps], "/")
