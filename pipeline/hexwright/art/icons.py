"""Toolbar icons, and the mark on a piece that has moved. Each is drawn on a field of 24 by 24."""

from dataclasses import dataclass

from hexwright.art.canvas import encode_png, render_elements

_SIZE = 24
_INK, _PAPER = "#2b333b", "#fbf8ee"
_BLUE, _RED, _GOLD, _GREEN = "#86abd6", "#d9634c", "#f0c24f", "#9cc27e"


def _draw_path(path: str, fill: str = "none") -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _draw_tile(x: float, y: float, width: float, height: float, fill: str, turn: int = 0) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="1.5" fill="{fill}"'
        f' transform="rotate({turn} 12 24)"/>'
    )


def _draw_disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _draw_dots(radius: float, *centres: tuple[float, float]) -> str:
    dots = "".join(_draw_disc(x, y, radius, _INK) for x, y in centres)
    return f'<g stroke="none">{dots}</g>'


def _draw_bold(path: str, color: str = _INK) -> str:
    return f'<path d="{path}" stroke="{color}" stroke-width="2.6"/>'


_LENS = _draw_bold("M15.5 15.5L21.5 21.5") + _draw_disc(10.5, 10.5, 7.5, _PAPER)
_UNIT = _draw_tile(2.5, 2.5, 16, 16, _BLUE) + _draw_path(
    "M5.5 7.5h10v6h-10ZL15.5 13.5M5.5 13.5L15.5 7.5", _PAPER
)
ICONS = {
    "palette": _draw_tile(2.5, 2.5, 8, 8, _BLUE)
    + _draw_tile(13.5, 2.5, 8, 8, _RED)
    + _draw_tile(2.5, 13.5, 8, 8, _GREEN)
    + _draw_tile(13.5, 13.5, 8, 8, _GOLD),
    "dice": _draw_tile(2.5, 2.5, 19, 19, _PAPER)
    + _draw_dots(1.8, (7, 7), (17, 7), (12, 12), (7, 17), (17, 17)),
    "charts": _draw_tile(2.5, 3.5, 19, 17, _PAPER)
    + _draw_path("M2.5 8.5v-4l1-1h17l1 1v4Z", _BLUE)
    + _draw_path("M2.5 12.5h19M2.5 16.5h19M8.5 3.5v17M15.5 3.5v17"),
    "aids": _draw_tile(2.5, 2.5, 19, 19, _PAPER) + _draw_bold("M6.5 12.5l4 4l7-9", _GREEN),
    "notes": _draw_tile(3.5, 2.5, 15, 19, _PAPER)
    + _draw_path("M6.5 7.5h9M6.5 11.5h6M6.5 15.5h3")
    + _draw_path("M12 19l1-4l7-7l3 3l-7 7Z", _GOLD),
    "inventory": "".join(
        _draw_tile(2.5, y, 5, 5, color) + _draw_path(f"M10.5 {y + 1}h11M10.5 {y + 4}h7")
        for y, color in ((2.5, _BLUE), (9.5, _RED), (16.5, _GREEN))
    ),
    "zoom-in": _LENS + _draw_bold("M7 10.5h7M10.5 7v7"),
    "zoom-out": _LENS + _draw_bold("M7 10.5h7"),
    "zoom": _LENS + _draw_path("M6 10.5a4.5 4.5 0 0 1 4.5-4.5"),
    "overview": _draw_tile(1.5, 3.5, 21, 17, _GREEN)
    + _draw_path("M2 16q6-1 9 4H2Z", _BLUE)
    + _draw_path("M10.5 6.5h9v7h-9Z", _PAPER),
    "range": _draw_path("M1.5 17L17 1.5L22.5 7L7 22.5Z", _GOLD)
    + _draw_path("M5 13.5l2 2M8 10.5l3 3M11 7.5l2 2M14 4.5l3 3"),
    "clear-moved": _draw_path("M1.5 7.5h8v-5l9 8l-9 8v-5h-8Z", _GOLD)
    + _draw_bold("M14 14l7.5 7.5M21.5 14l-7.5 7.5", _RED),
    "clear-conditions": _draw_tile(5.5, 2.5, 15, 15, _BLUE)
    + _draw_tile(1.5, 4.5, 8, 8, _GOLD)
    + _draw_bold("M14 14l7.5 7.5M21.5 14l-7.5 7.5", _RED),
    "dead-pile": _draw_path(
        "M7.5 21.5v-4q-4-2-4-7a8.5 8 0 0 1 17 0q0 5-4 7v4ZM10.5 21.5v-3M13.5 21.5v-3", _PAPER
    )
    + _draw_dots(2.3, (8.5, 11.5), (15.5, 11.5)),
    "reinforcements": _UNIT + _draw_path("M15.5 11.5h4v4h4v4h-4v4h-4v-4h-4v-4h4Z", _GREEN),
    "cards": _draw_tile(8.5, 1.5, 12, 17, _BLUE)
    + _draw_tile(3.5, 5.5, 12, 17, _PAPER)
    + _draw_path("M9.5 10l3 4l-3 4l-3-4Z", _RED),
    "hand": _draw_tile(7.5, 4, 9, 15, _BLUE, turn=-22)
    + _draw_tile(7.5, 3.5, 9, 15, _GOLD)
    + _draw_tile(7.5, 4, 9, 15, _PAPER, turn=22),
    "boxes": _draw_tile(1.5, 3.5, 21, 17, _PAPER)
    + _draw_path("M1.5 7.5h21M12.5 7.5v13")
    + _draw_tile(4.5, 11.5, 5, 5, _BLUE)
    + _draw_tile(14.5, 11.5, 5, 5, _RED),
    "cup": _draw_tile(6.5, 2.5, 7, 7, _RED, turn=-15)
    + _draw_tile(11.5, 3.5, 7, 7, _BLUE, turn=15)
    + _draw_path("M3.5 8.5h17l-3 13h-11Z", _GOLD),
    "territory": _draw_path("M5.5 3.5q4-2 8 0t8 0v10q-4 2-8 0t-8 0Z", _RED) + _draw_bold("M4.5 2.5v19"),
    "region": _draw_tile(1.5, 3.5, 21, 17, _GREEN) + _draw_path("M6 9l5-3l7 2l1 6l-5 4l-7-2Z", _GOLD),
    "camera": _draw_path("M1.5 7.5h5l2-3h7l2 3h5v13h-21Z", _BLUE) + _draw_disc(12, 13.5, 4.3, _PAPER),
    "map": _draw_path("M1.5 5.5l7-2l7 2l7-2v15l-7 2l-7-2l-7 2Z", _GREEN)
    + _draw_path("M8.5 3.5l7 2v15l-7-2Z", _PAPER),
    "turn": _draw_path("M6.5 2.5h11q0 7-4 9.5q4 2.5 4 9.5h-11q0-7 4-9.5q-4-2.5-4-9.5Z", _PAPER)
    + _draw_path("M7 21.5l5-5.5l5 5.5ZM8.5 7.5h7l-3.5 4Z", _GOLD)
    + _draw_bold("M5 2.5h14M5 21.5h14"),
    "hide-pieces": _draw_path("M1.5 12q10.5-13 21 0q-10.5 13-21 0Z", _PAPER)
    + _draw_disc(12, 12, 3.8, _BLUE)
    + _draw_bold("M4 21L20 3", _RED),
    "tracks": _draw_path("M1.5 11.5h21v8h-21ZM8.5 11.5v8M15.5 11.5v8", _PAPER)
    + _draw_path("M8.5 11.5h7v8h-7Z", _GOLD)
    + _draw_path("M8 3.5h8l-4 5.5Z", _RED),
}


@dataclass(frozen=True)
class Icon:
    """A toolbar icon. `name` is a key of ICONS."""

    name: str

    def png(self) -> bytes:
        return _render(ICONS[self.name], _SIZE)


@dataclass(frozen=True)
class MovedMark:
    """A square badge, `pixels` wide. About a quarter of a counter's width suits it."""

    pixels: int = 20

    def png(self) -> bytes:
        arrow = f'<path d="M5 10h7V5.5L20 12l-8 6.5V14H5Z" fill="{_INK}" stroke="none"/>'
        return _render(_draw_disc(12, 12, 11, _GOLD) + arrow, self.pixels)


def _render(body: str, pixels: int) -> bytes:
    style = f'fill="none" stroke="{_INK}" stroke-width="1.2" stroke-linejoin="round" stroke-linecap="round"'
    return encode_png(render_elements(f"<g {style}>{body}</g>", (0, 0, _SIZE, _SIZE), pixels, pixels))
