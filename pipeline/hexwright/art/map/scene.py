"""Layers of SVG, from which a band of the map can be had without the rest."""

import functools
import hashlib
import math
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hexwright.art import font


class Item(NamedTuple):
    top: float
    bottom: float
    svg: str


@dataclass
class Layer:
    """Elements that share attributes."""

    attributes: str
    items: list[Item] = field(default_factory=list)
    # The items are path data, and make one shape, so that holes are holes.
    joined: bool = False

    def add(self, svg: str, top: float = -math.inf, bottom: float = math.inf) -> None:
        self.items.append(Item(top, bottom, svg))

    def svg(self, top: float, bottom: float) -> str:
        body = "".join(item.svg for item in self.items if item.bottom >= top and item.top <= bottom)
        if not body:
            return ""
        return f'<path {self.attributes} d="{body}"/>' if self.joined else f"<g {self.attributes}>{body}</g>"


@dataclass
class Scene:
    width: int
    height: int
    reach: float  # how far a stroke may stray from its path
    prefix: str  # of ids
    definitions: list[str] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)

    def layer(self, attributes: str = "") -> Layer:
        self.layers.append(Layer(attributes))
        return self.layers[-1]

    def shape(self, paths: list[Item], attributes: str) -> None:
        self.layers.append(Layer(attributes, paths, joined=True))

    def strokes(self, paths: list[Item], attributes: str) -> None:
        """As separate elements, which are much quicker to draw than one that spans the map."""
        self.layer(attributes).items += [item._replace(svg=f'<path d="{item.svg}"/>') for item in paths]

    def define(self, tag: str, rest: str) -> str:
        """`rest` is an element's attributes and content. Gives its id."""
        name = f"{self.prefix}-{len(self.definitions)}"
        self.definitions.append(f'<{tag} id="{name}"{rest}</{tag}>')
        return name

    def pattern(self, x: float, y: float, width: float, height: float, body: str) -> str:
        """Define a tile, and give the paint that repeats it."""
        box = f' x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" patternUnits="userSpaceOnUse"'
        return f"url(#{self.define('pattern', f'{box}>{body}')})"

    def svg(self, top: int, bottom: int) -> str:
        body = "\n".join(filter(None, (x.svg(top - self.reach, bottom + self.reach) for x in self.layers)))
        return document(f"<defs>{''.join(self.definitions)}</defs>\n{body}", self.width, top, bottom)


def id_prefix(drawing: object) -> str:
    """Ids must differ between the maps on one web page."""
    return "m" + hashlib.sha256(repr(drawing).encode("utf-8", "replace")).hexdigest()[:8]


def document(body: str, width: int, top: int, bottom: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom - top}"'
        f' viewBox="0 {top} {width} {bottom - top}"><g fill-rule="evenodd" stroke-linejoin="round"'
        f' stroke-linecap="round" text-anchor="middle"'
        f" font-family=\"'{font.FAMILY}','Arial Narrow',sans-serif\">{body}</g></svg>"
    )


def path_data(points: ArrayLike, closed: bool = False) -> str:
    """In steps of a tenth of a pixel, which are short to write."""
    tenths = np.rint(np.asarray(points, dtype=float) * 10)
    steps = " ".join(f"{step:g}" for step in (np.diff(tenths, axis=0).ravel() / 10 + 0.0).tolist())
    start = f"M{tenths[0, 0] / 10:.1f} {tenths[0, 1] / 10:.1f}"
    return f"{start}l{steps.replace(' -', '-')}{'z' if closed else ''}"


def path(points: ArrayLike, closed: bool = False) -> Item:
    ys = np.asarray(points, dtype=float)[:, 1]
    return Item(float(ys.min()), float(ys.max()), path_data(points, closed))


def stroke(color: str, width: float, dashes: tuple[float, ...] = (), opacity: float = 1) -> str:
    attributes = f'fill="none" stroke="{color}" stroke-width="{width:.2f}"'
    if dashes:
        attributes += f' stroke-linecap="butt" stroke-dasharray="{" ".join(f"{d:.1f}" for d in dashes)}"'
    return attributes + (f' stroke-opacity="{opacity:g}"' if opacity < 1 else "")


class Words(NamedTuple):
    """A line of text. `spacing` is added between letters, as a share of the size."""

    text: str
    size: float
    bold: bool = False
    slanted: bool = False
    spacing: float = 0

    @property
    def width(self) -> float:
        natural, letters = _measure(self.text, self.bold)
        return (natural + self.spacing * (letters - 1)) * self.size

    def within(self, width: float) -> "Words":
        return self._replace(size=self.size * width / self.width) if self.width > width > 0 else self

    def at(self, x: float, y: float, angle: float = 0) -> Item:
        """Centred on a point. Its length is stated, so that it keeps its room in any typeface."""
        turn = (f"rotate({angle:.0f})" if round(angle) else "") + ("skewX(-12)" if self.slanted else "")
        weight = ' font-weight="bold"' if self.bold else ""
        squeeze = "" if self.spacing else ' lengthAdjust="spacingAndGlyphs"'
        svg = (
            f'<text transform="translate({x:.1f} {y:.1f}){turn}" x="{-self.width / 2:.1f}"'
            f' y="{self.size * font.CAP_HEIGHT / 2:.1f}" text-anchor="start" font-size="{self.size:.1f}"'
            f'{weight} textLength="{self.width:.1f}"{squeeze}>{escape(_shown(self.text))}</text>'
        )
        reach = self.size + abs(math.sin(math.radians(angle))) * self.width / 2
        return Item(y - reach, y + reach, svg)


def _shown(text: str) -> str:
    return font.as_drawn(text).replace("\n", " ")


@functools.lru_cache(maxsize=1024)
def _measure(text: str, bold: bool) -> tuple[float, int]:
    """Its width at size 1, and its number of letters."""
    return font.font(200, bold).getlength(_shown(text)) / 200, len(_shown(text))
