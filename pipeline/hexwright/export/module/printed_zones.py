"""The zones of the boxes and cells that are printed on a map, and their spots."""

from functools import cached_property

from lxml.etree import _Element as Element

from hexwright.art.map.printed import BOX_NAME_ROOM
from hexwright.export.module.box_zones import BoxPlan, add_zone_property, furnish_box
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.displays import measure_pieces
from hexwright.export.module.names import name_for_engine
from hexwright.export.module.spots import list_box_spots, list_cell_spots
from hexwright.export.module.zones import add_zone
from hexwright.model.maps import GameMap
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.printed import PrintedArea, PrintedCell, Strip

# What a piece on a cell can read: the name of the strip, and the cell's number.
STRIP, CELL_NUMBER = "PrintedTrack", "PrintedCell"


class PrintedZones:
    """How the engine knows each printed box and cell."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._game = builder.game
        self.strip_names = name_for_engine(strip.name for strip in self._game.strips)
        self.cells: dict[str, tuple[Strip, PrintedCell]] = {}
        for strip in self._game.strips:
            self.cells |= {cell.name: (strip, cell) for cell in strip.cells}
        # Markers find a cell's zone by its number, so those names are given first.
        self._zone_names = {}
        for name, (strip, cell) in self.cells.items():
            self._zone_names[name] = f"{self.strip_names[strip.name]} {cell.number}"
        boxes = [box.name for box in self._game.boxes if box.printed and box.name not in self.cells]
        self._zone_names |= name_for_engine(boxes, self._zone_names.values())

    @cached_property
    def piece_size(self) -> int:
        return max(measure_pieces(self._builder))

    def count_markers(self, name: str) -> int:
        """How many markers can stand on the cell of this name. A box has none."""
        if name not in self.cells:
            return 0
        strip, _cell = self.cells[name]
        return sum(len(printed.markers) for _, printed in self._game.printed_tracks if printed.strip is strip)

    def plan(self, name: str, area: PrintedArea) -> BoxPlan:
        """The zone and the spots of a box or a cell. A spot that another box covers is left out."""
        if name in self.cells:
            _strip, cell = self.cells[name]
            spots = list_cell_spots(cell, self.piece_size)
        else:
            name_room = BOX_NAME_ROOM if self._game.maps[area.map].is_drawn else 0
            spots = list_box_spots(area, self.piece_size, name_room)
            own = self._game.places[name].location
            spots = [spot for spot in spots if self._game.find_printed_place(area.map, *spot) == own] or spots
        if self._game.is_cup(name):
            own = self._game.places[name].location
            # Whatever is dropped in the box then snaps into the cup.
            left, top, right, bottom = area.bounds
            middle = (round((left + right) / 2), round((top + bottom) / 2))
            spots = [middle] if self._game.find_printed_place(area.map, *middle) == own else spots[:1]
        return BoxPlan(name, self._builder.maps[area.map], self._zone_names[name], spots)


def add_printed_zones(builder: ModuleBuilder, zoned: Element, map: GameMap) -> None:
    """Add a zone for each box and cell on the map. Add them before any other, so that they win."""
    areas = builder.game.printed_places[map.name]
    if not areas:
        return
    zones = PrintedZones(builder)
    out_of_play = OutOfPlay(builder.game).list_places()
    for name, area in areas.items():
        plan = zones.plan(name, area)
        zone = add_zone(zoned, plan.zone, [(round(x), round(y)) for x, y in area.outline])
        furnish_box(zone, plan, snaps=True, is_out_of_play=name in out_of_play)
        if name in zones.cells:
            strip, cell = zones.cells[name]
            add_zone_property(zone, STRIP, zones.strip_names[strip.name])
            add_zone_property(zone, CELL_NUMBER, str(cell.number))
