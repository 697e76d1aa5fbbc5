"""What surrounds the hexes: the paper, the title, the legend and the credit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hexwright.art.map import labels, lines, textures
from hexwright.art.map.ground import outline
from hexwright.art.map.numbers import Box
from hexwright.art.map.plan import Plan
from hexwright.art.map.scene import Item, Layer, Scene, Words, path_data, stroke
from hexwright.art.map.styles import INK, PAPER, Ground, Line


class Key(NamedTuple):
    """An entry of the legend. Its sample is drawn for a hex 100 wide, centred on 0, 0."""

    name: str
    sample: str


def draw_margin(scene: Scene, plan: Plan) -> None:
    unit, (width, height) = plan.unit, plan.size
    rim = outline(plan, plan.tile_at.keys())
    sheet = Item(0, height, f"M-1-1H{width + 1}V{height + 1}H-1z")
    scene.shape([sheet, *rim], f'fill="{PAPER}"')
    scene.shape(rim, stroke("#5c5440", max(1, unit * 0.02)))
    layer, keys = scene.layer(f'fill="{INK}"'), _keys(plan)
    half = unit * (0.58 if plan.layout.lattice.pointy else 0.5)
    above = min(min(y for _, y in plan.centers) - half, unit)
    below = min(height - max(y for _, y in plan.centers) - half, unit)
    scale = f"One hex is {plan.km:g} km." if plan.km else ""
    if not _panel(layer, plan, keys, scale) and above > 12:
        _strip(layer, plan, keys, above)
    if below > 9 and (small_print := f"{plan.credit} {scale}".strip()):
        words = Words(small_print, min(below * 0.6, max(9, unit * 0.19))).within(width - unit)
        layer.items.append(words.at(unit / 2 + words.width / 2, height - below / 2))


def _keys(plan: Plan) -> list[Key]:
    corners = (np.array(plan.layout.corners((0, 0))) - plan.layout.center((0, 0))) * 100 / plan.unit
    hexagon = path_data(corners, closed=True)

    def ground_key(ground: Ground) -> Key:
        shape = f'<path d="{hexagon}" fill="{ground.color}" stroke="#8a8068" stroke-width="2"/>'
        return Key(ground.name, shape + textures.marks(ground.texture, ground.color, 0))

    def line_key(line: Line) -> Key:
        return Key(
            line.name, "".join(f'<path d="M-50 10Q-25-25 0 0T50-10" {s}/>' for s in lines.strokes(line, 170))
        )

    keys = [*map(ground_key, plan.grounds), *map(line_key, plan.lines)]
    if len(plan.nations) > 1:
        keys.append(Key("border", f'<path d="M-50 0H50" {lines.border_stroke(170)}/>'))
    ranks = [rank for rank in labels.RANKS if any(town.rank == rank for town in plan.towns)]
    if len(ranks) > 1:
        keys += [Key(rank, labels.symbol(rank, 0, 0, 200)) for rank in ranks]
    return [key._replace(name=key.name[:1].upper() + key.name[1:]) for key in keys]


def _entry(layer: Layer, key: Key, words: Words, x: float, y: float, size: float) -> None:
    """From its left end."""
    moved = f"translate({x + size * 0.6:.1f} {y:.1f})scale({size / 100:.3f})"
    layer.add(f'<g transform="{moved}">{key.sample}</g>', y, y)
    layer.items.append(words.at(x + size * 1.35 + words.width / 2, y))


def _strip(layer: Layer, plan: Plan, keys: list[Key], height: float) -> None:
    """One line in the top margin. The legend is left out if it would be too small to read."""
    room, y = plan.size[0] - plan.unit, height / 2
    title = Words(plan.title, min(height * 0.58, plan.unit * 0.34), bold=True).within(room / 2)
    layer.items.append(title.at(plan.unit / 2 + title.width / 2, y))
    widths = [1.85 + Words(key.name, 0.45).width for key in keys]
    size = min(height * 0.72, (room - title.width - height / 2) / max(sum(widths), 1))
    x = plan.unit / 2 + room - size * (sum(widths) - 0.5)
    for key, width in zip(keys if size >= 15 else [], widths, strict=False):
        _entry(layer, key, Words(key.name, size * 0.45), x, y, size)
        x += width * size


def _panel(layer: Layer, plan: Plan, keys: list[Key], scale: str) -> bool:
    """A framed legend, where enough hexes are missing."""
    unit, empty = plan.unit, _empty_room(plan)
    column = 1.9 + min(max((Words(key.name, 0.42).width for key in keys), default=0), 5)
    for size, columns in ((unit * s, c) for s in (1.4, 1, 0.8, 0.6, 0.45) for c in (2, 3, 1, 4)):
        rows = -(-len(keys) // columns)
        width, height = size * (column * columns + 0.8), size * (rows * 1.2 + 3.2)
        if keys and (box := empty(width + unit / 2, height + unit / 2)):
            break
    else:
        return False
    # It stands in the middle of the widest space.
    while wider := empty(box[2] - box[0] + unit / 2, box[3] - box[1] + unit / 2):
        box = wider
    left, top = (box[0] + box[2] - width) / 2, (box[1] + box[3] - height) / 2
    for inset, weight in ((0, 0.035), (size * 0.09, 0.012)):
        frame = f'x="{left + inset:.0f}" y="{top + inset:.0f}" width="{width - 2 * inset:.0f}"'
        layer.add(f'<rect {frame} height="{height - 2 * inset:.0f}" {stroke(INK, max(1, size * weight))}/>')
    title = Words(plan.title.upper(), size * 0.9, bold=True, spacing=0.06).within(width - size)
    layer.items.append(title.at(left + width / 2, top + size * 1.1))
    layer.items.append(Words(scale, size * 0.36, slanted=True).at(left + width / 2, top + size * 1.95))
    for number, key in enumerate(keys):
        x, y = left + size * (0.5 + number // rows * column), top + size * (3.2 + number % rows * 1.2)
        _entry(layer, key, Words(key.name, size * 0.42).within(size * 5), x, y, size)
    return True


def _empty_room(plan: Plan) -> Callable[[float, float], Box | None]:
    """A function that finds a box of some size with no hex in it."""
    step = plan.unit / 2
    taken = np.zeros((int(plan.size[1] / step) + 1, int(plan.size[0] / step) + 1), dtype=np.int32)
    columns, rows = (np.array(plan.centers) // step).astype(int).T
    for i, j in np.ndindex(3, 3):
        taken[np.clip(rows + j - 1, 0, len(taken) - 1), np.clip(columns + i - 1, 0, taken.shape[1] - 1)] = 1
    taken[[0, -1]] = taken[:, [0, -1]] = 1
    sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    def find(width: float, height: float) -> Box | None:
        w, h = int(width / step) + 1, int(height / step) + 1
        free = np.argwhere(sums[h:, w:] - sums[:-h, w:] - sums[h:, :-w] + sums[:-h, :-w] == 0)
        if not len(free):
            return None
        y, x = free[np.abs(free - free.mean(axis=0)).sum(axis=1).argmin()].tolist()
        return x * step, y * step, (x + w) * step, (y + h) * step

    return find
