"""The names by which the engine knows a game's locations and units."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from hexwright.board.location import Location
from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.location_reading import LocationReading
from hexwright.export.module.pieces.chits import name_deck
from hexwright.export.module.translation.code import read_text
from hexwright.model.in_play import UNIT_ID
from hexwright.model.pieces import Unit
from hexwright.vassal.text import guard_text, is_computed


class EngineNames:
    """Those of a new module."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._game = builder.game

    @property
    def unit_name(self) -> str:
        """Code for the text by which a piece tells which unit it is."""
        return read_text(UNIT_ID)

    @cached_property
    def units(self) -> Mapping[str, Unit]:
        """The units by that text. One that marks a track is no piece to the rules."""
        markers = {marker.unit for _track, printed in self._game.printed_tracks for marker in printed.markers}
        return {guard_text(id): unit for id, unit in self._game.units.items() if id not in markers}

    @cached_property
    def locations(self) -> Mapping[str, Mapping[str, Location]]:
        """By window, and by the LocationName of a piece there. Private boards are left out."""
        game, spell = self._game, LocationReading.choose(self._game).spell
        windows: dict[str, dict[str, Location]] = defaultdict(dict)
        for map in game.maps.values():
            for label in map.board:
                name = label if map.has_hexes else spell(guard_text(label))
                windows[self._builder.maps[map.name]][name] = Location(map.name, label)
        boxes = Boxes(self._builder)
        for box in game.boxes:
            plan = boxes.plan(box.name)
            name = plan.zone if is_computed(plan.name) else spell(guard_text(plan.name))
            windows[plan.map][name] = box.location
            if game.is_cup(box.name):
                windows[plan.map][name_deck(plan.zone)] = box.location
        for map in game.maps.values():
            if map.private_to:
                windows.pop(self._builder.maps[map.name], None)
        return windows

    @cached_property
    def spots(self) -> Mapping[Location, tuple[str, str]]:
        """The window and the name of each hex and space that all can see."""
        spots: dict[Location, tuple[str, str]] = {}
        for window, locations in self.locations.items():
            spots |= {location: (window, name) for name, location in locations.items() if location.is_on_map}
        return spots
