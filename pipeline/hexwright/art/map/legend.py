"""The title and the legend: in a framed panel where the map leaves room for one, or else in a margin."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from hexwright.art.map import borders, labels, pens, textures
from hexwright.art.map.crowding import Bounds
from hexwright.art.map.empty_paper import EmptyPaper
from hexwright.art.map.scene import Fragment, MapText, SceneLayer, make_pen, write_path_data
from hexwright.art.map.styles import INK, LAND, LineLook, TerrainLook
from hexwright.model.maps import RANKS

# Lines and towns are shown as for hexes this wide, in a sample 100 wide, so that they stand out.
_LINE_SAMPLE_UNIT, _TOWN_SAMPLE_UNIT = 170, 200

# In the order tried. The first are the widths of a sample, in hexes.
_PANEL_SAMPLE_SIZES = (1.4, 1, 0.8, 0.6, 0.45)
_PANEL_COLUMN_COUNTS = (2, 3, 1, 4, 6)

# In widths of a sample.
_SAMPLE_MIDDLE, _NAME_START = 0.6, 1.35
_STRIP_TEXT, _STRIP_BESIDE_NAME, _STRIP_GAP = 0.45, 1.85, 0.5
_PANEL_TEXT, _PANEL_BESIDE_NAME, _LONGEST_NAME = 0.42, 1.9, 5
_PANEL_INDENT, _PANEL_SIDE_MARGINS = 0.5, 0.8
_TITLE_TEXT, _TITLE_Y = 0.9, 1.1
_SCALE_TEXT, _SCALE_Y = 0.36, 1.95
_FIRST_ROW_Y, _ROW_PITCH = 3.2, 1.2
_OUTER_FRAME, _INNER_FRAME, _INNER_FRAME_INSET = 0.035, 0.012, 0.09

# In pixels. The names beside smaller samples could not be read.
_SMALLEST_STRIP_SAMPLE = 15
_LARGEST_STRIP_SAMPLE = 150
_MOST_STRIP_ROWS = 4
# The share of a strip's height that its samples take.
_STRIP_FILLED = 0.72

# The corners of a sample of terrain, for a map that has no hexes.
SQUARE = ((-47, -45), (47, -45), (47, 49), (-47, 49))


class LegendEntry(NamedTuple):
    name: str
    sample: str  # SVG for a hex 100 wide, centred on 0, 0


class LegendPanel(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    sample_size: float  # the width of an entry's sample, in pixels
    rows: int
    column_width: float  # in widths of a sample


def list_ground_entries(looks: Iterable[TerrainLook], outline: ArrayLike) -> list[LegendEntry]:
    """An entry for each terrain, in a sample with these corners."""
    shape = write_path_data(outline, closed=True)
    entries = []
    for look in looks:
        ground = f'<path d="{shape}" fill="{look.color}" stroke="#8a8068" stroke-width="2"/>'
        entries.append(
            _make_entry(look.name, ground + textures.draw_marks(look.texture, look.color, variant=0))
        )
    return entries


def list_line_entries(looks: Iterable[LineLook]) -> list[LegendEntry]:
    return [_make_entry(look.name, _draw_line_sample(look)) for look in looks]


def make_border_entry() -> LegendEntry:
    return _make_entry("border", f'<path d="M-50 0H50" {borders.make_border_pen(_LINE_SAMPLE_UNIT)}/>')


def list_town_entries(ranks: Collection[str | None]) -> list[LegendEntry]:
    """An entry for each rank of place, if there are several to tell apart."""
    entries = []
    for rank in RANKS:
        if rank in ranks:
            entries.append(_make_entry(rank, labels.draw_town_symbol(rank, 0, 0, _TOWN_SAMPLE_UNIT)))
    return entries if len(entries) > 1 else []


def list_nation_entries(colors: Iterable[tuple[str, str]]) -> list[LegendEntry]:
    entries = []
    for nation, color in colors:
        entries.append(
            LegendEntry(nation, f'<circle r="32" fill="{LAND}" stroke="{color}" stroke-width="20"/>')
        )
    return entries


def place_panel(
    size: tuple[int, int], unit: float, taken: Sequence[Bounds], entries: list[LegendEntry]
) -> LegendPanel | None:
    """The largest panel that covers nothing taken, in the middle of the widest space; None if none fits."""
    if not entries:
        return None
    empty_paper = EmptyPaper(size, unit / 2, taken)
    longest_name = max(MapText(entry.name, _PANEL_TEXT).width for entry in entries)
    column_width = _PANEL_BESIDE_NAME + min(longest_name, _LONGEST_NAME)
    for share, columns in itertools.product(_PANEL_SAMPLE_SIZES, _PANEL_COLUMN_COUNTS):
        sample, rows = unit * share, math.ceil(len(entries) / columns)
        width = sample * (column_width * columns + _PANEL_SIDE_MARGINS)
        height = sample * (rows * _ROW_PITCH + _FIRST_ROW_Y)
        if space := empty_paper.find_widest_around(width, height):
            left, top, right, bottom = space
            left, top = (left + right - width) / 2, (top + bottom - height) / 2
            return LegendPanel(left, top, width, height, sample, rows, column_width)
    return None


def draw_panel(
    layer: SceneLayer, panel: LegendPanel, title: str, scale: str, entries: list[LegendEntry]
) -> None:
    size = panel.sample_size
    layer.add_svg(_draw_frame(panel, inset=0, weight=size * _OUTER_FRAME))
    layer.add_svg(_draw_frame(panel, inset=size * _INNER_FRAME_INSET, weight=size * _INNER_FRAME))

    middle = panel.left + panel.width / 2
    heading = MapText(title.upper(), size * _TITLE_TEXT, bold=True, spacing=0.06)
    layer.add(heading.shrink_to(panel.width - size).place(middle, panel.top + size * _TITLE_Y))
    small_print = MapText(scale, size * _SCALE_TEXT, slanted=True).shrink_to(panel.width - size)
    layer.add(small_print.place(middle, panel.top + size * _SCALE_Y))

    for i, entry in enumerate(entries):
        column, row = divmod(i, panel.rows)
        x = panel.left + size * (_PANEL_INDENT + column * panel.column_width)
        y = panel.top + size * (_FIRST_ROW_Y + row * _ROW_PITCH)
        name = MapText(entry.name, size * _PANEL_TEXT).shrink_to(size * _LONGEST_NAME)
        _draw_entry(layer, entry.sample, name, x, y, size)


def draw_strip(layer: SceneLayer, title: MapText, entries: list[LegendEntry], band: Bounds) -> None:
    """Draw the title at the left of a band, and at its right the legend, if that can be read."""
    left, top, right, bottom = band
    height = bottom - top
    if right <= left:
        return
    title = title.shrink_to((right - left) / 2 if entries else right - left)
    layer.add(title.place_from(left, top + height / 2))
    if not entries:
        return

    room = right - left - title.width - title.size
    layouts = []
    for row_count in range(1, _MOST_STRIP_ROWS + 1):
        per_row = math.ceil(len(entries) / row_count)
        rows = [entries[start : start + per_row] for start in range(0, len(entries), per_row)]
        widest = max(sum(map(_measure_strip_entry, row)) for row in rows)
        layouts.append((min(height * _STRIP_FILLED / len(rows), room / widest, _LARGEST_STRIP_SAMPLE), rows))
    size, rows = max(layouts, key=lambda layout: layout[0])
    if size < _SMALLEST_STRIP_SAMPLE:
        return
    for number, row in enumerate(rows):
        x = right - size * (sum(map(_measure_strip_entry, row)) - _STRIP_GAP)
        y = top + height / 2 + (number - (len(rows) - 1) / 2) * size * _ROW_PITCH
        for entry in row:
            _draw_entry(layer, entry.sample, MapText(entry.name, size * _STRIP_TEXT), x, y, size)
            x += _measure_strip_entry(entry) * size


def _measure_strip_entry(entry: LegendEntry) -> float:
    return _STRIP_BESIDE_NAME + MapText(entry.name, _STRIP_TEXT).width


def _make_entry(name: str, sample: str) -> LegendEntry:
    return LegendEntry(name[:1].upper() + name[1:], sample)


def _draw_line_sample(look: LineLook) -> str:
    wave = "M-50 10Q-25-25 0 0T50-10"
    return "".join(f'<path d="{wave}" {pen}/>' for pen in pens.make_pens(look, _LINE_SAMPLE_UNIT))


def _draw_frame(panel: LegendPanel, inset: float, weight: float) -> str:
    corner = f'x="{panel.left + inset:.0f}" y="{panel.top + inset:.0f}"'
    size = f'width="{panel.width - 2 * inset:.0f}" height="{panel.height - 2 * inset:.0f}"'
    return f"<rect {corner} {size} {make_pen(INK, max(1, weight))}/>"


def _draw_entry(layer: SceneLayer, sample: str, name: MapText, left: float, y: float, size: float) -> None:
    placing = f"translate({left + size * _SAMPLE_MIDDLE:.1f} {y:.1f})scale({size / 100:.3f})"
    layer.add(Fragment(f'<g transform="{placing}">{sample}</g>', top=y, bottom=y))
    layer.add(name.place_from(left + size * _NAME_START, y))
