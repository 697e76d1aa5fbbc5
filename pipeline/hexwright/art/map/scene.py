"""Layers of SVG, from which a band (a strip of the map's full width) can be had without the rest."""

import functools
import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hexwright.art import font
from hexwright.art.map.clipping import RingPoints, clip_ring

# Ids come from a drawing's repr. These types stand in it under the names that keep released ids the same.
_NAMES_IN_IDS = {
    "MapPlan(": "Plan(",
    "TerrainLook(": "Ground(",
    "LineLook(": "Line(",
    "_PlacedScan(": "_Sheet(",
}
# A font this large gives widths that rounding has not spoiled.
_MEASURING_SIZE = 200
_FAMILIES = f"'{font.FAMILY}','Arial Narrow',sans-serif"
_SLANT = "skewX(-12)"


class Fragment(NamedTuple):
    """An element or a path's data, and the rows of pixels on which it lies."""

    svg: str
    top: float
    bottom: float
    ring: RingPoints | None = None  # of a closed path


@dataclass
class SceneLayer:
    """Fragments that share attributes."""

    attributes: str
    fragments: list[Fragment] = field(default_factory=list)
    # The fragments are path data, and make one shape, so that holes are holes.
    is_one_path: bool = False

    def add(self, *fragments: Fragment) -> None:
        self.fragments += fragments

    def add_svg(self, svg: str) -> None:
        """Add elements that every band is given."""
        self.add(Fragment(svg, -math.inf, math.inf))

    def write_svg(self, top: float, bottom: float) -> str:
        shown = [part for part in self.fragments if part.bottom >= top and part.top <= bottom]
        body = "".join(part.svg for part in shown)
        if not body:
            return ""
        if not self.is_one_path:
            return f"<g {self.attributes}>{body}</g>"
        # A dashed outline would shift if it were cut.
        if "stroke" not in self.attributes:
            body = _write_fill(shown, top, bottom)
        return f'<path {self.attributes} d="{body}"/>'


def _write_fill(paths: Sequence[Fragment], top: float, bottom: float) -> str:
    """Path data that fills the same as these between two heights, and says little of the rest."""
    whole, cut = [], []
    for path in paths:
        if path.ring is None or (top <= path.top and path.bottom <= bottom):
            whole.append(path.svg)
        else:
            cut += [write_path_data(part, closed=True) for part in clip_ring(path.ring, top, bottom)]
    return "".join(whole + sorted(cut))


@dataclass
class Scene:
    """Layers, the lowest first."""

    width: int
    height: int
    reach: float  # how far a stroke may stray from its path
    id_prefix: str
    definitions: list[str] = field(default_factory=list)
    layers: list[SceneLayer] = field(default_factory=list)

    def add_layer(self, attributes: str = "") -> SceneLayer:
        layer = SceneLayer(attributes)
        self.layers.append(layer)
        return layer

    def add_shape(self, paths: list[Fragment], attributes: str) -> None:
        """Add paths as one shape, so that a path inside another makes a hole."""
        self.layers.append(SceneLayer(attributes, paths, is_one_path=True))

    def add_strokes(self, paths: list[Fragment], attributes: str) -> None:
        """Add paths as separate elements, which are much quicker to draw than one that spans the map."""
        elements = [path._replace(svg=f'<path d="{path.svg}"/>') for path in paths]
        self.layers.append(SceneLayer(attributes, elements))

    def cover(self, paint: str) -> None:
        """Add a layer that fills the whole scene."""
        self.add_layer().add_svg(f'<rect width="{self.width}" height="{self.height}" fill="{paint}"/>')

    def define(self, tag: str, content: str, attributes: str = "") -> str:
        """Add an element that shows only where it is used, and give its id."""
        id = f"{self.id_prefix}-{len(self.definitions)}"
        start = f'{tag} id="{id}" {attributes}'.rstrip()
        self.definitions.append(f"<{start}>{content}</{tag}>")
        return id

    def define_pattern(self, x: float, y: float, width: float, height: float, content: str) -> str:
        """Add a pattern that repeats this tile, and give the value of `fill` that uses it."""
        tile = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" patternUnits="userSpaceOnUse"'
        return f"url(#{self.define('pattern', content, tile)})"

    def write_svg(self, top: int, bottom: int) -> str:
        """A document that shows these rows of pixels."""
        return write_document(self._write_band(top, bottom), self.width, top, bottom)

    def write_part(self, pixels: tuple[int, int, int, int], zoom: float) -> str:
        """A document that shows what lies between a left, a top, a right and a bottom, at this zoom."""
        left, top, right, bottom = pixels
        width, height = right - left, bottom - top
        frame = (
            f'width="{math.ceil(width * zoom)}" height="{math.ceil(height * zoom)}"'
            f' viewBox="{left} {top} {width} {height}" preserveAspectRatio="none"'
        )
        return _enclose(self._write_band(top, bottom), frame)

    def _write_band(self, top: int, bottom: int) -> str:
        layers = [layer.write_svg(top - self.reach, bottom + self.reach) for layer in self.layers]
        return f"<defs>{''.join(self.definitions)}</defs>\n" + "\n".join(filter(None, layers))


class _TextRun(NamedTuple):
    """A stretch of a line that is all in one font."""

    face: font.FontFace
    text: str
    width: float  # at size 1


class MapText(NamedTuple):
    """A line of text. `spacing` is added between letters, as a share of the size."""

    text: str
    size: float
    bold: bool = False
    slanted: bool = False
    spacing: float = 0

    @property
    def width(self) -> float:
        runs = _measure_runs(self.text, self.bold, font.get_typeface())
        unspaced, letters = sum(run.width for run in runs), sum(len(run.text) for run in runs)
        return (unspaced + self.spacing * (letters - 1)) * self.size

    def shrink_to(self, width: float) -> "MapText":
        """The text, made smaller if it is wider than this."""
        if self.width > width > 0:
            return self._replace(size=self.size * width / self.width)
        return self

    def place(self, x: float, y: float, angle: float = 0) -> Fragment:
        """The text centred on a point. Its length is stated, so that it keeps its room in any typeface."""
        transform = f"translate({x:.1f} {y:.1f})"
        if round(angle):
            transform += f"rotate({angle:.0f})"
        if self.slanted:
            transform += _SLANT
        # Each font's letters are an element of their own, or the renderer would choose fonts for itself.
        elements = []
        left = -self.width / 2
        for run in _measure_runs(self.text, self.bold, font.get_typeface()):
            width = (run.width + self.spacing * (len(run.text) - 1)) * self.size
            attributes = self._write_attributes(run.face, left, width)
            if run.text.strip(" ") != run.text:
                attributes += ' xml:space="preserve"'
            elements.append(f'<text transform="{transform}" {attributes}>{escape(run.text)}</text>')
            left += width + self.spacing * self.size
        reach = self.size + abs(math.sin(math.radians(angle))) * self.width / 2
        return Fragment("".join(elements), y - reach, y + reach)

    def _write_attributes(self, face: font.FontFace, left: float, width: float) -> str:
        attributes = (
            f'x="{left:.1f}" y="{self.size * font.CAP_HEIGHT / 2:.1f}"'
            f' text-anchor="start" font-size="{self.size * face.scale:.1f}"'
        )
        if face.family != font.FAMILY:
            family = escape(face.family.replace("'", "").replace("\\", ""))
            attributes += f" font-family=\"'{family}',{_FAMILIES}\""
        if face.is_bold:
            attributes += ' font-weight="bold"'
        attributes += f' textLength="{width:.1f}"'
        if not self.spacing:
            attributes += ' lengthAdjust="spacingAndGlyphs"'
        return attributes

    def place_from(self, left: float, y: float) -> Fragment:
        return self.place(left + self.width / 2, y)


def make_id_prefix(drawing: object) -> str:
    """A start for ids that differs between the maps on one web page."""
    described = repr(drawing)
    for name, name_in_ids in _NAMES_IN_IDS.items():
        described = described.replace(name, name_in_ids)
    return "m" + hashlib.sha256(described.encode("utf-8", "replace")).hexdigest()[:8]


def write_document(body: str, width: int, top: int, bottom: int) -> str:
    height = bottom - top
    return _enclose(body, f'width="{width}" height="{height}" viewBox="0 {top} {width} {height}"')


def _enclose(body: str, frame: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame}><g fill-rule="evenodd" stroke-linejoin="round"'
        f' stroke-linecap="round" text-anchor="middle"'
        f' font-family="{_FAMILIES}">{body}</g></svg>'
    )


def write_path_data(points: ArrayLike, closed: bool = False) -> str:
    """A line through the points, in steps of whole tenths of a pixel, which are short to write."""
    tenths = np.rint(np.asarray(points, dtype=float) * 10)
    start_x, start_y = tenths[0] / 10
    # Adding zero turns -0 into 0.
    steps = np.diff(tenths, axis=0).ravel() / 10 + 0.0
    # A minus sign needs no space before it.
    written_steps = " ".join(f"{step:g}" for step in steps.tolist()).replace(" -", "-")
    return f"M{start_x:.1f} {start_y:.1f}l{written_steps}{'z' if closed else ''}"


def make_path(points: ArrayLike, closed: bool = False) -> Fragment:
    rows = np.asarray(points, dtype=float)
    _, ys = rows.T
    return Fragment(write_path_data(rows, closed), float(ys.min()), float(ys.max()), rows if closed else None)


def make_pen(color: str, width: float, dashes: Sequence[float] = (), opacity: float = 1) -> str:
    """The attributes that stroke a path and do not fill it."""
    attributes = f'fill="none" stroke="{color}" stroke-width="{width:.2f}"'
    if dashes:
        lengths = " ".join(f"{length:.1f}" for length in dashes)
        attributes += f' stroke-linecap="butt" stroke-dasharray="{lengths}"'
    if opacity < 1:
        attributes += f' stroke-opacity="{opacity:g}"'
    return attributes


def make_halo(color: str, width: float, opacity: float) -> str:
    """The attributes that set text off from what lies under it."""
    return f'stroke="{color}" stroke-opacity="{opacity}" stroke-width="{width:.1f}" paint-order="stroke"'


def _join_lines(text: str) -> str:
    return font.normalize_text(text).replace("\n", " ")


@functools.lru_cache(maxsize=1024)
def _measure_runs(text: str, bold: bool, typeface: font.Typeface) -> list[_TextRun]:
    runs = []
    for face, letters in typeface.split_runs(_join_lines(text), bold):
        runs.append(_TextRun(face, letters, face.load(_MEASURING_SIZE).getlength(letters) / _MEASURING_SIZE))
    return runs
