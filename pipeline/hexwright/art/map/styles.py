"""How terrain and features look, and which look a name asks for."""

import colorsys
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.art.colors import BLACK, mix_css, to_css
from hexwright.board.network import Feature
from hexwright.model.maps import TERRAIN_BAR, Terrain

PAPER = "#f6f1e1"
LAND = "#efe9cb"
INK = "#2b2622"
GRID_INK = "#5c5440"
WATER = "#a8cee3"
SHORE = "#4a86ad"
WATER_INK = "#2c6590"


# The styles of line that are water, each with its width in hexes.
WATER_WIDTHS = {"strait": 0.2, "great river": 0.115, "river": 0.07, "canal": 0.05, "stream": 0.042}


class TerrainLook(NamedTuple):
    name: str
    texture: str  # "" if its name asks for none; for a mix, its parts' with bars between, the lowest first
    color: str
    water: bool


class LineLook(NamedTuple):
    name: str
    style: str
    color: str
    link: bool  # it runs from centre to centre, and not along hexsides

    @property
    def is_water(self) -> bool:
        return self.style in WATER_WIDTHS


# Each look has its colour and the words that ask for it. In a name with several, the earliest here wins.
_GROUNDS = {
    "fort": (
        LAND,
        "fort fortress fortification fortified bunker redoubt castle citadel stronghold entrenchment",
    ),
    "town": (LAND, "town village hamlet settlement suburb building farmhouse"),
    "city": ("#e2d8bf", "city cities urban metropolis capital industrial factory built"),
    "marsh": ("#cfe0c8", "marsh marshes marshland swamp bog fen wetland mangrove paddy paddies delta polder"),
    "ice": ("#eef4f6", "ice glacier snow icecap frozen"),
    "mountain": ("#c9ae86", "mountain mountainous alpine alp peak mtn"),
    "hills": ("#e0cd9c", "hill hilly hilltop highland upland ridge height foothill slope plateau knoll"),
    "jungle": ("#9cc48c", "jungle rainforest bamboo"),
    "conifers": ("#b3cca0", "taiga conifer coniferous pine boreal"),
    "orchard": ("#dbe4b0", "orchard grove vineyard plantation olive"),
    "forest": ("#bdd39b", "forest forested wood wooded woodland tree"),
    "rough": ("#dccfa9", "rough broken rocky rock rugged badland rubble ruin lava crater gully balka ravine"),
    "desert": ("#f3dca9", "desert sand sandy dune erg beach arid"),
    "tundra": ("#dde2d5", "tundra arctic moor moorland heath barren"),
    "scrub": ("#dde0b0", "scrub brush bush bocage hedgerow thicket"),
    "steppe": ("#eee3b4", "steppe prairie savanna savannah grass grassland veldt"),
    "fields": ("#ebe5b4", "field farm farmland cultivated crop grain"),
    "lake": ("#b2d7ea", "lake reservoir lagoon pond loch shallow"),
    "sea": (WATER, "sea ocean water"),
    "clear": (LAND, "clear open plain flat lowland land coast coastal meadow pass valley island"),
}
_EDGES = {
    "strait": (SHORE, "strait sea lake water ocean estuary channel"),
    "canal": (SHORE, "canal"),
    "stream": (SHORE, "stream creek brook"),
    "river": (SHORE, "river"),
    "wadi": ("#a98a55", "wadi gully ravine ditch balka"),
    "cliff": ("#7d5a36", "cliff escarpment slope crest ridge mountain alpine bluff"),
    "wall": ("#55504a", "wall fort fortified fortification trench entrenchment wire minefield"),
    "hedge": ("#5d8a4a", "hedge hedgerow bocage"),
    "border": ("#8c3b4a", "border boundary frontier front"),
    "barrier": ("#b3261e", "impassable blocked prohibited"),
}
_LINKS = {
    "railway": ("#3b3632", "rail railway railroad"),
    "ferry": ("#2f6690", "ferry ford sea crossing strait lane"),
    "bridge": ("#3b3632", "bridge pontoon"),
    "track": ("#96693a", "track trail path pass"),
    "highway": ("#c2452d", "highway motorway autobahn"),
    "road": ("#b5763c", "road street route causeway"),
}
# A river that fills its hexes, but not a river bank or a river valley.
_WATERWAY = re.compile(r"\b(river|stream|canal|estuary|strait|channel|bay|fjord)s?( hex)?$", re.IGNORECASE)
_GREAT = {"major", "great", "large", "big", "wide", "main", "primary", "navigable"}
_SLIGHT = {"minor", "small", "secondary", "dirt"}
# The styles that have a great and a slight form, and those forms.
_GRADED = {"river": ("great river", "stream"), "road": ("highway", "track")}

# In a mix these lie under the rest, which have this share in its colour.
_RELIEF, _COVER_SHARE = ("mountain", "hills", "rough"), 0.3
_UNMARKED = ("", "clear", "lake", "sea")

# Each further terrain of one look is darker by this share, up to the second.
_DARKENING, _MOST_DARKENING = 0.08, 0.5
# Each further line of one style has this share of an invented colour.
_INVENTED_SHARE = 0.45
# Invented hues start at one that no known terrain has, and go on by the golden angle.
_FIRST_HUE, _HUE_STEP = 0.92, 0.382
# After so many hues they come close again, and so are made darker, in three shades.
_HUES_PER_SHADE, _SHADES, _SHADE_STEP = 8, 3, 0.07


def choose_terrain_looks(terrains: Mapping[str, Terrain]) -> dict[str, TerrainLook]:
    """The look of each terrain. No two look the same, unless their colours say so."""
    looks = {}
    uses: Counter[tuple[str, str]] = Counter()
    for name, terrain in terrains.items():
        if terrain.parts:
            continue
        texture, usual_color = _choose_texture(terrain.style or name, terrain)
        color = terrain.color
        if color is None:
            color = _vary_terrain_color(usual_color, earlier_uses=uses[texture, usual_color])
            uses[texture, usual_color] += 1
        looks[name] = TerrainLook(name, texture, color, water=texture in ("lake", "sea"))
    for name, terrain in terrains.items():
        if terrain.parts:
            looks[name] = _mix_looks(terrain, [looks[part] for part in terrain.parts])
    return looks


def choose_line_looks(features: Mapping[str, Feature]) -> dict[str, LineLook]:
    """The look of each feature. One with no known style, or with an earlier one's, has a colour invented."""
    looks = {}
    used_styles = set()
    invented_count = 0
    for name, feature in features.items():
        style, color = _choose_style(feature.style or name, feature)
        if not color or style in used_styles:
            invented = _invent_color(invented_count, lightness=0.4, saturation=0.55)
            invented_count += 1
            color = mix_css(color, invented, _INVENTED_SHARE) if color else invented
        used_styles.add(style)
        looks[name] = LineLook(name, style, feature.color or color, feature.link)
    return looks


def _mix_looks(mix: Terrain, parts: list[TerrainLook]) -> TerrainLook:
    """The look of several terrains in one hex: the marks of them all, on a blend of their colours."""
    if mix.is_water:
        return next((part for part in parts if part.water), parts[0])._replace(name=mix.name)
    parts = sorted(parts, key=lambda part: part.texture not in _RELIEF)
    color, *others = [part.color for part in parts if part.color != LAND] or [LAND]
    for other in others:
        color = mix_css(color, other, _COVER_SHARE)
    textures = dict.fromkeys(part.texture for part in parts if part.texture not in _UNMARKED)
    return TerrainLook(mix.name, TERRAIN_BAR.join(textures), color, water=False)


def _choose_texture(called: str, terrain: Terrain) -> tuple[str, str]:
    """The texture that a name asks for, and its usual colour. Both are empty if it asks for none."""
    words = _split_words(called)
    asked_for = _find_looks(words, _GROUNDS)
    if _WATERWAY.search(called) and not terrain.is_stated_dry:
        look = "lake"
    elif terrain.is_water:
        look = "lake" if "lake" in asked_for else "sea"
    elif asked_for:
        look = asked_for[0]
    else:
        return "", ""
    if look == "city" and words & _SLIGHT:
        look = "town"
    color, _ = _GROUNDS[look]
    # Wooded hills have the trees of the one on the colour of the other.
    if look in ("mountain", "hills", "marsh") and ("forest" in asked_for or "conifers" in asked_for):
        return "forest", color
    return look, color


def _vary_terrain_color(usual_color: str, earlier_uses: int) -> str:
    """A colour unlike those of earlier terrains of this look: the usual one darkened, or one invented."""
    if not usual_color:
        return _invent_color(earlier_uses, lightness=0.8, saturation=0.42)
    return mix_css(usual_color, BLACK, min(_DARKENING * earlier_uses, _MOST_DARKENING))


def _choose_style(called: str, feature: Feature) -> tuple[str, str]:
    """The style of line that a name asks for, and its usual colour, which is empty if it has none."""
    words = _split_words(called)
    table = _LINKS if feature.link else _EDGES
    asked_for = ["railway"] if feature.rail else _find_looks(words, table)
    style = next(iter(asked_for), "plain")
    if style not in table:
        return style, ""
    color, _ = table[style]
    if style in _GRADED and words & (_GREAT | _SLIGHT):
        great, slight = _GRADED[style]
        style = great if words & _GREAT else slight
        if style in table:
            color, _ = table[style]
    return style, color


def _split_words(name: str) -> set[str]:
    """The words of a name such as "lightWoods", in lower case, with and without a final s."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    words = set(re.findall(r"[a-z]+", spaced.lower()))
    return words | {word.removesuffix("s") for word in words}


def _find_looks(words: set[str], table: Mapping[str, tuple[str, str]]) -> list[str]:
    """The looks that any of the words asks for, in the table's order."""
    return [look for look, (_, synonyms) in table.items() if words & {look, *synonyms.split()}]


def _invent_color(number: int, lightness: float, saturation: float) -> str:
    """One of a series of colours that are easy to tell apart."""
    hue = (_FIRST_HUE + number * _HUE_STEP) % 1
    shade = number // _HUES_PER_SHADE % _SHADES
    red, green, blue = colorsys.hls_to_rgb(hue, lightness - shade * _SHADE_STEP, saturation)
    return to_css((round(red * 255), round(green * 255), round(blue * 255)))
