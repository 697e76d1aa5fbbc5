"""The title and the legend: in a framed panel where enough hexes are missing, or else in the top margin."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from hexwright.art.map import borders, labels, pens, textures
from hexwright.art.map.crowding import Bounds
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Fragment, MapText, SceneLayer, make_pen, write_path_data
from hexwright.art.map.styles import INK, LineLook, TerrainLook

# Lines and towns are shown as for hexes this wide, in a sample 100 wide, so that they stand out.
_LINE_SAMPLE_UNIT, _TOWN_SAMPLE_UNIT = 170, 200

# In the order tried. The first are the widths of a sample, in hexes.
_PANEL_SAMPLE_SIZES = (1.4, 1, 0.8, 0.6, 0.45)
_PANEL_COLUMN_COUNTS = (2, 3, 1, 4)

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


def list_entries(plan: MapPlan) -> list[LegendEntry]:
    entries = [_make_entry(look.name, _draw_terrain_sample(plan, look)) for look in plan.grounds]
    entries += [_make_entry(look.name, _draw_line_sample(look)) for look in plan.lines]
    if len(plan.nations) > 1:
        pen = borders.make_border_pen(_LINE_SAMPLE_UNIT)
        entries.append(_make_entry("border", f'<path d="M-50 0H50" {pen}/>'))
    ranks = sorted({town.rank for town in plan.towns}, key=labels.RANKS.index)
    if len(ranks) > 1:
        for rank in ranks:
            entries.append(_make_entry(rank, labels.draw_town_symbol(rank, 0, 0, _TOWN_SAMPLE_UNIT)))
    return entries


def place_panel(plan: MapPlan, entries: list[LegendEntry]) -> LegendPanel | None:
    """The largest panel that covers no hex, in the middle of the widest space; None if none fits."""
    if not entries:
        return None
    unit, empty_paper = plan.unit, _EmptyPaper(plan)
    longest_name = max(MapText(entry.name, _PANEL_TEXT).width for entry in entries)
    column_width = _PANEL_BESIDE_NAME + min(longest_name, _LONGEST_NAME)
    for share, columns in itertools.product(_PANEL_SAMPLE_SIZES, _PANEL_COLUMN_COUNTS):
        size, rows = unit * share, math.ceil(len(entries) / columns)
        width = size * (column_width * columns + _PANEL_SIDE_MARGINS)
        height = size * (rows * _ROW_PITCH + _FIRST_ROW_Y)
        if space := empty_paper.find_widest_around(width, height):
            left, top, right, bottom = space
            left, top = (left + right - width) / 2, (top + bottom - height) / 2
            return LegendPanel(left, top, width, height, size, rows, column_width)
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
    layer.add(MapText(scale, size * _SCALE_TEXT, slanted=True).place(middle, panel.top + size * _SCALE_Y))

    for i, entry in enumerate(entries):
        column, row = divmod(i, panel.rows)
        x = panel.left + size * (_PANEL_INDENT + column * panel.column_width)
        y = panel.top + size * (_FIRST_ROW_Y + row * _ROW_PITCH)
        name = MapText(entry.name, size * _PANEL_TEXT).shrink_to(size * _LONGEST_NAME)
        _draw_entry(layer, entry.sample, name, x, y, size)


def draw_strip(layer: SceneLayer, plan: MapPlan, entries: list[LegendEntry], height: float) -> None:
    """Draw the title at the left of the top margin, and at its right the legend, if that can be read."""
    map_width, _ = plan.size
    left, room, y = plan.unit / 2, map_width - plan.unit, height / 2
    title = MapText(plan.title, min(height * 0.58, plan.unit * 0.34), bold=True).shrink_to(room / 2)
    layer.add(title.place_from(left, y))

    widths = [_STRIP_BESIDE_NAME + MapText(entry.name, _STRIP_TEXT).width for entry in entries]
    room_for_entries = room - title.width - height / 2
    size = min(height * 0.72, room_for_entries / max(sum(widths), 1))
    if size < _SMALLEST_STRIP_SAMPLE:
        return
    x = left + room - size * (sum(widths) - _STRIP_GAP)
    for entry, width in zip(entries, widths, strict=True):
        _draw_entry(layer, entry.sample, MapText(entry.name, size * _STRIP_TEXT), x, y, size)
        x += width * size


def _make_entry(name: str, sample: str) -> LegendEntry:
    return LegendEntry(name[:1].upper() + name[1:], sample)


def _draw_terrain_sample(plan: MapPlan, look: TerrainLook) -> str:
    corners = (np.array(plan.layout.corners((0, 0))) - plan.layout.center((0, 0))) * 100 / plan.unit
    hexagon = write_path_data(corners, closed=True)
    ground = f'<path d="{hexagon}" fill="{look.color}" stroke="#8a8068" stroke-width="2"/>'
    return ground + textures.draw_marks(look.texture, look.color, variant=0)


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


class _EmptyPaper:
    """The parts of a map that have no hex, on a grid of squares half a hex wide."""

    def __init__(self, plan: MapPlan) -> None:
        self._step = step = plan.unit / 2
        width, height = plan.size
        last_column, last_row = int(width / step), int(height / step)
        taken = np.zeros((last_row + 1, last_column + 1), dtype=np.int32)
        columns, rows = (np.array(plan.centers) // step).astype(int).T
        # A hex takes the square of its centre and the eight around it. The map's rim is taken too.
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            taken[np.clip(rows + dy, 0, last_row), np.clip(columns + dx, 0, last_column)] = 1
        taken[[0, last_row], :] = 1
        taken[:, [0, last_column]] = 1
        # A summed-area table: how many squares are taken above and to the left of each corner.
        self._sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    def find_widest_around(self, width: float, height: float) -> Bounds | None:
        """An empty box with room to spare for this size, grown as far as it can be. None if there is none."""
        widest = None
        while box := self._find(width + self._step, height + self._step):
            widest = box
            left, top, right, bottom = box
            width, height = right - left, bottom - top
        return widest

    def _find(self, width: float, height: float) -> Bounds | None:
        """The most central of the empty boxes of this size, or None if there is none."""
        step, sums = self._step, self._sums
        columns, rows = int(width / step) + 1, int(height / step) + 1
        taken_within = (
            sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
        )
        corners = np.argwhere(taken_within == 0)
        if not len(corners):
            return None
        from_middle = np.abs(corners - corners.mean(axis=0)).sum(axis=1)
        row, column = corners[from_middle.argmin()].tolist()
        return column * step, row * step, (column + columns) * step, (row + rows) * step
