"""Shading in play: of territories and regions on demand, and of the sheets that a scenario leaves out.

Each is a zone that is highlighted while a global property, its switch, holds the name of a highlight.
"""

import colorsys
import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.art.colors import to_rgb
from hexwright.board.location import Location, Locations
from hexwright.export.module.elements import BOARD, add, find_or_add
from hexwright.export.module.ground import find_region_extents
from hexwright.export.module.names import name_for_engine, name_switch
from hexwright.export.module.zones import add_zone, outline_labels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

OUT_OF_PLAY = "Out of play"

# Counter colours are pale, and a pale wash over a map looks grey. So a hue is deepened, and a grey darkened.
_DEEPENING, _MOST_GREY_SATURATION = 2.4, 0.15
_HUE_BRIGHTNESS, _GREY_BRIGHTNESS = 0.9, 0.4
# Regions take these in turn. None is the green or the brown of a map.
_REGION_COLORS = ("#e0409a", "#f08a1c", "#7a4fe0", "#18b4d8", "#e8322a", "#2858e8")


class Shading(NamedTuple):
    """Locations that are shaded while the global property `switch` holds the name of `highlight`."""

    name: str  # of the nation, region or sheet
    title: str  # of its zone
    switch: str
    highlight: str
    color: str
    locations: Locations
    # Where they change in the course of the game: the locations from each turn on.
    history: Mapping[int, Locations] | None = None

    @property
    def stages(self) -> list["Shading"]:
        """A shading for each extent that it ever has. Where there are several, each has its own switch."""
        if self.history is None:
            return [self]
        first_turns: dict[Locations, int] = {}
        for turn, locations in self.history.items():
            if locations:
                first_turns.setdefault(locations, turn)
        return [
            self._replace(
                title=f"{self.title} from turn {turn}",
                switch=f"{self.switch}__from_{turn}",
                locations=locations,
                history=None,
            )
            for locations, turn in first_turns.items()
        ]

    @property
    def maps(self) -> set[str]:
        """The names of the maps on which it ever shades anything."""
        return {location.map for stage in self.stages for location in stage.locations if location.is_on_map}


def list_shaded_maps(game: Game) -> set[str]:
    """The names of the maps on which players can shade anything."""
    maps: set[str] = set()
    for shading in [*shade_territories(game), *shade_regions(game)]:
        maps |= shading.maps
    return maps


def add_shading(game: Game, zoned: Element, map: GameMap) -> None:
    """Add the zones that shade a map. They come last, since the first zone that holds a point names it."""
    shaded = []
    for shading in [*shade_territories(game), *shade_regions(game), *shade_sheets(game)]:
        for stage in shading.stages:
            if labels := [location.label for location in stage.locations if location.map == map.name]:
                shaded.append((stage, labels))
    if not shaded:
        return
    highlighter = find_or_add(zoned, BOARD + "mapgrid.ZonedGridHighlighter")
    colors = {shading.highlight: shading.color for shading, _ in shaded}
    for name, color in colors.items():
        add(
            highlighter, BOARD + "mapgrid.ZoneHighlight", name=name, color=_deepen(color), opacity=38,
            coverage="Entire Zone", style="Plain",
        )  # fmt: skip
    taken = [zone.get("name", "") for zone in zoned]
    names = name_for_engine((shading.title for shading, _ in shaded), taken)
    for shading, labels in shaded:
        path = outline_labels(map, labels)
        add_zone(zoned, names[shading.title], path, useHighlight=True, highlightProperty=shading.switch)


def shade_territories(game: Game) -> list[Shading]:
    shadings = []
    for nation, locations in game.territories(1).rightful.items():
        switch, color = name_switch("Shade", nation), game.nations[nation].color
        history = _keep_if_followed(game, {turn: era.rightful[nation] for turn, era in game.eras.items()})
        title = f"Rightful Territory of {nation}"
        shadings.append(Shading(nation, title, switch, switch, color, locations, history))
    return shadings


def shade_regions(game: Game) -> list[Shading]:
    if game.base:
        # There most regions are the base's own zones, and a base must come through an import unchanged.
        return []
    shadings = []
    colors = itertools.cycle(_REGION_COLORS)
    for region, locations in find_region_extents(game).items():
        switch = name_switch("Region", region)
        history = _keep_if_followed(game, {turn: era.regions[region] for turn, era in game.eras.items()})
        title = f"Region {region}"
        shadings.append(Shading(region, title, switch, switch, next(colors), locations, history))
    return shadings


def _keep_if_followed(game: Game, history: Mapping[int, Locations]) -> Mapping[int, Locations] | None:
    """The history in order, or None if the module does not follow it. A base has its own turns."""
    if game.base or "territories" in game.aids_off or len(set(history.values())) == 1:
        return None
    return dict(sorted(history.items()))


def shade_sheets(game: Game) -> list[Shading]:
    """A shading for each named sheet, if any scenario is played on only some of them."""
    if not any(scenario.sheets for scenario in game.scenarios):
        return []
    locations_on: dict[str, set[Location]] = defaultdict(set)
    for map in game.maps.values():
        for sheet, labels in map.board.sheet_labels.items():
            locations_on[sheet].update(Location(map.name, label) for label in labels)
    shadings = []
    for sheet, locations in locations_on.items():
        switch = name_switch("Sheet", sheet)
        shadings.append(
            Shading(sheet, f"Sheet {sheet}", switch, OUT_OF_PLAY, "#202020", frozenset(locations))
        )
    return shadings


def _deepen(color: str) -> str:
    """A counter's colour made strong enough to shade a map, as "red,green,blue"."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in to_rgb(color)))
    brightness = _HUE_BRIGHTNESS if saturation > _MOST_GREY_SATURATION else _GREY_BRIGHTNESS
    parts = colorsys.hsv_to_rgb(hue, min(1, saturation * _DEEPENING), value * brightness)
    return ",".join(str(round(part * 255)) for part in parts)
