"""The colours in which terrain is marked over a scan. A drawn map's own are too pale and too alike."""

from itertools import cycle

from hexwright.art.map.styles import choose_terrain_looks
from hexwright.model.game import Game

_YELLOW, _GREEN, _BROWN, _BLUE, _TEAL = "#f4d03f", "#1e9e4a", "#b5651d", "#2e86de", "#17b8b0"
_RED, _PURPLE, _ORANGE, _GREY, _LIME = "#e5383b", "#8e44ad", "#f28c28", "#6c7a89", "#9acd32"
_BY_TEXTURE = {
    "clear": _YELLOW,
    **dict.fromkeys(("forest", "conifers", "jungle"), _GREEN),
    **dict.fromkeys(("orchard", "scrub", "steppe", "fields"), _LIME),
    **dict.fromkeys(("hills", "desert"), _ORANGE),
    **dict.fromkeys(("mountain", "rough"), _BROWN),
    **dict.fromkeys(("sea", "lake"), _BLUE),
    **dict.fromkeys(("marsh", "ice", "tundra"), _TEAL),
    "town": _RED,
    "city": _PURPLE,
    "fort": _GREY,
}
# For a terrain whose own is taken, or that has none.
_SPARE = ("#e84393", "#3f3d9e", "#00a8e8", "#7b241c", "#556b2f", "#c39bd3", "#0b5345", "#ff9f80")


def choose_marking_colors(game: Game) -> dict[str, str]:
    """A colour for each kind of terrain: the one that it states, or else a strong one that suits its name."""
    colors: dict[str, str] = {}
    spare = cycle(_SPARE)
    for name, look in choose_terrain_looks(game.terrain_kinds).items():
        usual = _BY_TEXTURE.get(look.texture)
        is_free = usual is not None and usual not in colors.values()
        colors[name] = game.terrain[name].color or (usual if usual and is_free else next(spare))
    return colors
