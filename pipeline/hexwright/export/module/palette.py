"""The palette that holds a new module's units."""

from collections.abc import Mapping, Sequence

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.markers import TrackMarker
from hexwright.export.module.names import TRACKS
from hexwright.export.module.slot_paths import PALETTE, SIDE_TABS, choose_tab, name_placed_slots
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_text


def add_palette(builder: ModuleBuilder, pieces: Mapping[str, Piece], markers: Sequence[TrackMarker]) -> None:
    """Add a tab for each side, and in it a list for each nation. `pieces` is by the unit's id."""
    spares = [marker for marker in markers if marker.unit is None]
    if not pieces and not spares:
        return
    window = add(
        builder.root, "PieceWindow", name=PALETTE, text=PALETTE, tooltip="All the pieces of the game",
        icon=builder.draw_icon("palette"), hidden=False, defaultWidth=500,
    )  # fmt: skip
    side_tabs = add(window, "widget.TabWidget", entryName=SIDE_TABS)
    placed = name_placed_slots(builder.game)
    for side, lists in _sort_into_tabs(builder.game).items():
        nation_tabs = add(side_tabs, "widget.TabWidget", entryName=guard_text(side))
        for nation, units in lists.items():
            listing = add(
                nation_tabs,
                "widget.ListWidget",
                entryName=guard_text(nation),
                width=480,
                height=150,
                divider=220,
            )
            for unit in units:
                add_slot(listing, pieces[unit.id], builder.measure_unit(unit))
                if unit.id in placed:
                    listing[-1].set("entryName", placed[unit.id])
    if spares:
        listing = add(side_tabs, "widget.ListWidget", entryName=TRACKS, width=480, height=150, divider=220)
        for marker in spares:
            add_slot(listing, marker.piece, marker.size)


def _sort_into_tabs(game: Game) -> dict[str, dict[str, list[Unit]]]:
    """The units by the names of their tab and their list, in the order of game.yaml. None is empty."""
    tabs: dict[str, dict[str, list[Unit]]] = {side: {} for side in game.sides}
    for nation in game.nations.values():
        if nation.side:
            tabs[nation.side][nation.name] = []
    for unit in game.units.values():
        tab, listing = choose_tab(unit)
        tabs.setdefault(tab, {}).setdefault(listing, []).append(unit)
    tabs = {tab: {name: units for name, units in lists.items() if units} for tab, lists in tabs.items()}
    return {tab: lists for tab, lists in tabs.items() if lists}
