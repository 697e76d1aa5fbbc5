"""Shading in play: of territories and regions on demand, and of the sheets that a scenario leaves out.

Each is a zone that is highlighted while a global property, its switch, holds the name of a highlight.
"""

import colorsys
import itertools
from collections import defaultdict
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.art.colors import to_rgb
from hexwright.board.location import Location, Locations
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, add, find_or_add
from hexwright.export.module.ground import find_region_extents
from hexwright.export.module.names import list_engine_names, name_for_engine, name_switch
from hexwright.export.module.toolbar import add_property
from hexwright.export.module.zones import add_zone, outline_labels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

OUT_OF_PLAY = "Out of play"

# Counter colours are pale, and a pale wash over a map looks grey. So a hue is deepened, and a grey darkened.
_DEEPENING, _MOST_GREY_SATURATION = 2.4, 0.15
_HUE_BRIGHTNESS, _GREY_BRIGHTNESS = 0.9, 0.4
# Regions take these in turn. None is the green or the brown of a map.
_REGION_COLORS = ("#e0409a", "#f08a1c", "#7a4fe0", "#18b4d8", "#e8322a", "#2858e8")
# A longer menu would run off a small screen, so it is split.
_LONGEST_MENU = 25


class _Shading(NamedTuple):
    """Locations that are shaded while the global property `switch` holds the name of `highlight`."""

    name: str  # of the nation, region or sheet
    title: str  # of its zone
    switch: str
    highlight: str
    color: str
    locations: Locations


def list_shaded_maps(game: Game) -> set[str]:
    """The names of the maps on which players can shade anything."""
    maps: set[str] = set()
    for shading in [*_shade_territories(game), *_shade_regions(game)]:
        maps.update(location.map for location in shading.locations if location.is_on_map)
    return maps


def add_shading(game: Game, zoned: Element, map: GameMap) -> None:
    """Add the zones that shade a map. They come last, since the first zone that holds a point names it."""
    shaded = []
    for shading in [*_shade_territories(game), *_shade_regions(game), *_shade_sheets(game)]:
        if labels := [location.label for location in shading.locations if location.map == map.name]:
            shaded.append((shading, labels))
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


def add_shading_switches(builder: ModuleBuilder) -> None:
    """Add the properties that switch shading on, and the menus of territories and of regions."""
    game = builder.game
    for shading in _shade_sheets(game):
        add_property(builder, shading.switch)
    # A menu finds its buttons by their text, so no two may have the same.
    texts: list[str] = []
    if buttons := _add_buttons(builder, _shade_territories(game), texts):
        _add_menu(builder, "Territories", "Shade a nation's Rightful Territory", "territory", buttons)
    if buttons := _add_buttons(builder, _shade_regions(game), texts):
        _add_menu(builder, "Regions", "Shade a region", "region", buttons)


def _shade_territories(game: Game) -> list[_Shading]:
    shadings = []
    for nation, locations in game.territories(1).rightful.items():
        switch, color = name_switch("Shade", nation), game.nations[nation].color
        shadings.append(_Shading(nation, f"Rightful Territory of {nation}", switch, switch, color, locations))
    return shadings


def _shade_regions(game: Game) -> list[_Shading]:
    if game.base:
        # There most regions are the base's own zones, and a base must come through an import unchanged.
        return []
    shadings = []
    colors = itertools.cycle(_REGION_COLORS)
    for region, locations in find_region_extents(game).items():
        switch = name_switch("Region", region)
        shadings.append(_Shading(region, f"Region {region}", switch, switch, next(colors), locations))
    return shadings


def _shade_sheets(game: Game) -> list[_Shading]:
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
            _Shading(sheet, f"Sheet {sheet}", switch, OUT_OF_PLAY, "#202020", frozenset(locations))
        )
    return shadings


def _add_buttons(builder: ModuleBuilder, shadings: list[_Shading], taken: list[str]) -> list[str]:
    """Add a button that switches each shading on and off, and give their texts, which join `taken`."""
    buttons = []
    for shading in shadings:
        if not any(location.is_on_map for location in shading.locations):
            continue
        (text,) = list_engine_names([f"Shade {shading.name}"], taken)
        taken.append(text)
        switch = shading.switch
        # "P" sets the property to a value: here its own name, or nothing if it holds that already.
        toggle = ["P", f'{{{switch}=="{switch}" ? "" : "{switch}"}}']
        add(
            add_property(builder, switch), "properties.ChangePropertyButton", text=text, tooltip=text,
            propChanger=toggle, reportFormat="",
        )  # fmt: skip
        buttons.append(text)
    return buttons


def _add_menu(builder: ModuleBuilder, title: str, tooltip: str, icon: str, buttons: list[str]) -> None:
    """Add a menu of the buttons. Many are sorted into submenus, each named by its first and last."""
    items = buttons
    if len(buttons) > _LONGEST_MENU:
        items, in_order = [], sorted(buttons, key=str.casefold)
        for start in range(0, len(in_order), _LONGEST_MENU):
            part = in_order[start : start + _LONGEST_MENU]
            text = f"{part[0]} … {part[-1].removeprefix('Shade ')}"
            add(builder.root, "ToolbarMenu", name=text, text=text, menuItems=part)
            items.append(text)
    add(
        builder.root, "ToolbarMenu", name=title, text=title, tooltip=tooltip, icon=builder.draw_icon(icon),
        menuItems=items,
    )  # fmt: skip


def _deepen(color: str) -> str:
    """A counter's colour made strong enough to shade a map, as "red,green,blue"."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in to_rgb(color)))
    brightness = _HUE_BRIGHTNESS if saturation > _MOST_GREY_SATURATION else _GREY_BRIGHTNESS
    parts = colorsys.hsv_to_rgb(hue, min(1, saturation * _DEEPENING), value * brightness)
    return ",".join(str(round(part * 255)) for part in parts)
