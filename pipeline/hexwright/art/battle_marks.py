"""The parts of a battle's markers. The engine writes the number, the odds and the result on them."""

from dataclasses import dataclass

from hexwright.art.canvas import encode_png, render_elements

_RED, _PAPER, _INK, _GOLD = "#b3261e", "#fffaf0", "#1d1b19", "#ffd54a"


@dataclass(frozen=True)
class AttackArrow:
    """A disc with a point, so many degrees clockwise from the top. The disc is half of `pixels` wide."""

    pixels: int
    bearing: float

    def png(self) -> bytes:
        shape = f'transform="rotate({self.bearing:g})" d="M0-21L8.7-6.7A11 11 0 1 1-8.7-6.7Z"'
        arrow = (
            f'<g stroke-linejoin="round"><path {shape} fill="none" stroke="{_INK}" stroke-width="4.4"/>'
            f'<path {shape} fill="{_RED}" stroke="{_PAPER}" stroke-width="2.2"/></g>'
        )
        return encode_png(render_elements(arrow, (-24, -24, 48, 48), self.pixels, self.pixels))


@dataclass(frozen=True)
class OddsPlaque:
    """A bar with round ends, and a disc in its left end."""

    width: int
    height: int

    def png(self) -> bytes:
        middle = self.height / 2
        disc = f'<circle cx="{middle}" cy="{middle}" r="{middle - 2.5}" fill="{_RED}"/>'
        return _render_bar(self.width, self.height, _PAPER, disc)


@dataclass(frozen=True)
class ResultPlaque:
    """A bar for the result, or until that is rolled for what is added to the roll."""

    width: int
    height: int
    is_rolled: bool

    def png(self) -> bytes:
        return _render_bar(self.width, self.height, _GOLD if self.is_rolled else _PAPER)


def _render_bar(width: int, height: int, color: str, contents: str = "") -> bytes:
    bar = (
        f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="{height / 2 - 1}" fill="{color}"'
        f' stroke="{_INK}" stroke-width="1.5"/>'
    )
    return encode_png(render_elements(bar + contents, (0, 0, width, height), width, height))
