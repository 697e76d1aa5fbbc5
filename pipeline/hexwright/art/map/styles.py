"""How terrain and features look, and which look a name asks for."""

import colorsys
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.art.colors import BLACK, css, mix, rgb
from hexwright.board.network import Feature
from hexwright.model.maps import Terrain

PAPER = "#f6f1e1"
LAND = "#efe9cb"
INK = "#2b2622"
WATER = "#a8cee3"
SHORE = "#4a86ad"


class Ground(NamedTuple):
    name: str
    texture: str
    color: str
    water: bool


class Line(NamedTuple):
    name: str
    style: str
    color: str
    link: bool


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
_FLOWING = re.compile(r"\b(river|stream|canal|estuary|strait|channel|bay|fjord)s?( hex)?$", re.IGNORECASE)
_GREAT = {"major", "great", "large", "big", "wide", "main", "primary", "navigable"}
_SLIGHT = {"minor", "small", "secondary", "dirt"}


def grounds(terrain: Mapping[str, Terrain]) -> dict[str, Ground]:
    """No two terrains look the same, unless their colours say so."""
    found, seen = {}, Counter[tuple[str, str]]()
    for name, spec in terrain.items():
        words = _words(spec.style or name)
        looks = _looks(words, _GROUNDS)
        water = spec.is_water
        look = ("lake" if "lake" in looks else "sea") if water else next(iter(looks), "")
        if _FLOWING.search(spec.style or name) and not spec.is_stated_dry:
            look = "lake"
        if look == "city" and words & _SLIGHT:
            look = "town"
        color = _GROUNDS[look][0] if look else ""
        if look in ("mountain", "hills", "marsh") and {"forest", "conifers"} & set(looks):
            look = "forest"
        repeat = seen[look, color]
        seen[look, color] += spec.color is None
        color = css(mix(rgb(color), BLACK, min(0.08 * repeat, 0.5))) if look else _tint(repeat, 0.8, 0.42)
        found[name] = Ground(name, look, spec.color or color, look in ("lake", "sea"))
    return found


def lines(features: Mapping[str, Feature]) -> dict[str, Line]:
    found, seen = {}, Counter[str]()
    for name, spec in features.items():
        words, link = _words(spec.style or name), spec.link
        table = _LINKS if link else _EDGES
        style = "railway" if spec.rail else next(iter(_looks(words, table)), "plain")
        color = table[style][0] if style in table else ""
        if style == "river" and words & (_GREAT | _SLIGHT):
            style = "great river" if words & _GREAT else "stream"
        elif style == "road" and words & (_GREAT | _SLIGHT):
            style = "highway" if words & _GREAT else "track"
            color = table[style][0]
        if not color or seen[style]:
            tint = _tint(seen["plain"], 0.4, 0.55)
            color = css(mix(rgb(color), rgb(tint), 0.45)) if color else tint
            seen["plain"] += style != "plain"
        seen[style] += 1
        found[name] = Line(name, style, spec.color or color, link)
    return found


def _words(name: str) -> set[str]:
    words = re.findall(r"[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return {*words, *(word.removesuffix("s") for word in words)}


def _looks(words: set[str], table: Mapping[str, tuple[str, str]]) -> list[str]:
    return [look for look, (_, synonyms) in table.items() if words & {look, *synonyms.split()}]


def _tint(number: int, lightness: float, saturation: float) -> str:
    """Hues a golden angle apart, from one that no known terrain has."""
    parts = colorsys.hls_to_rgb((0.92 + number * 0.382) % 1, lightness - number // 8 % 3 * 0.07, saturation)
    red, green, blue = (round(part * 255) for part in parts)
    return css((red, green, blue))
