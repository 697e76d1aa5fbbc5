"""Counter sheets whose counters' places are known. Run it with two seeds to score those between."""

import io
import math
import random
import sys
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter

from hexwright.art.font import load_font
from hexwright.scan.counters import find_counters

COLOURS = ["#8a9a5b", "#9aa0a6", "#d08770", "#8fa8cc", "#e8d27a", "#b03030", "#c9b28f"]
# The columns and rows of a block, and how many blocks there are across and down.
LAYOUTS = [
    ((10, 2), (2, 5)),
    ((8, 2), (1, 4)),
    ((12, 9), (1, 1)),
    ((1, 1), (9, 7)),
    ((10, 1), (1, 6)),
    ((4, 4), (3, 2)),
]
# A cut that is further out than this share of a counter shows a strip of its neighbour.
TOLERANCE = 0.04


@dataclass
class SheetDesign:
    size: int = 60
    block: tuple[int, int] = (4, 2)  # columns and rows
    blocks: tuple[int, int] = (2, 2)
    gutter: int = 24
    margin: int = 70
    bleed: int = 0
    outlined: bool = False
    cut_marks: bool = False
    title: bool = False
    blanks: float = 0
    tilt: float = 0
    scanned: bool = False
    seed: int = 0


def choose_design(seed):
    dice = random.Random(seed)
    size = dice.randint(45, 130)
    block, blocks = dice.choice(LAYOUTS)
    gutter = round(size * dice.uniform(0.25, 0.6))
    scanned = dice.random() < 0.4
    return SheetDesign(
        size,
        block,
        blocks,
        gutter,
        margin=round(size * dice.uniform(0.9, 2)),
        bleed=dice.choice([0, round(size * 0.08)]) if block != (1, 1) else 0,
        outlined=dice.random() < 0.4,
        cut_marks=dice.random() < 0.5,
        title=dice.random() < 0.6,
        blanks=dice.choice([0, 0.1, 0.2]),
        tilt=dice.uniform(-1, 1) if scanned else 0,
        scanned=scanned,
        seed=seed,
    )


def draw_sheet(design):
    """The picture, and the left and top of each counter that is not blank, row by row."""
    dice, size = random.Random(design.seed), design.size
    lefts, tops = (_list_starts(design, *counts) for counts in zip(design.block, design.blocks, strict=True))
    sheet = Image.new("RGB", (lefts[-1] + size + design.margin, tops[-1] + size + design.margin), "white")
    draw = ImageDraw.Draw(sheet)
    colours, colour = {}, dice.choice(COLOURS)
    for y in tops:
        for x in lefts:
            colour = dice.choice(COLOURS) if dice.random() < 0.08 else colour
            colours[x, y] = colour
    for bleed in (design.bleed, 0):
        for (x, y), colour in colours.items():
            draw.rectangle((x - bleed, y - bleed, x + size - 1 + bleed, y + size - 1 + bleed), colour)
    places = []
    for x, y in colours:
        if design.outlined:
            draw.rectangle((x, y, x + size, y + size), outline="black")
        if dice.random() >= design.blanks:
            _draw_face(draw, x, y, size, dice)
            places.append((x, y))
    if design.cut_marks:
        _draw_cut_marks(draw, design, lefts, tops)
    if design.title:
        draw.text(
            (lefts[0], size * 0.15), "Salt Road, sheet 1 of 2", "black", load_font(size // 4, bold=True)
        )
    if design.scanned:
        return _scan(sheet, places, design)
    return sheet, places


def is_right(counters, places, size):
    """Whether just these counters were found, each with every side within the tolerance."""
    if len(counters) != len(places):
        return False
    for counter, (x, y) in zip(counters, places, strict=True):
        sides = zip(counter.box, (x, y, x + size, y + size), strict=True)
        if any(abs(found - true) > max(2, TOLERANCE * size) for found, true in sides):
            return False
    return True


def _list_starts(design, in_block, blocks):
    return [design.margin + i * design.size + i // in_block * design.gutter for i in range(in_block * blocks)]


def _draw_face(draw, x, y, size, dice):
    def at(*shares):
        return [(x, y)[i % 2] + share * size for i, share in enumerate(shares)]

    if dice.random() < 0.15:
        word = dice.choice(["Rout", "Fort", "Turn", "OOS"])
        draw.text(at(0.5, 0.5), word, "black", load_font(size * 0.3, bold=True), anchor="mm")
        return
    width = max(1, size // 40)
    draw.rectangle(at(0.27, 0.24, 0.73, 0.54), dice.choice([None, "white"]), "black", width)
    if dice.random() < 0.6:
        draw.line(at(0.27, 0.24, 0.73, 0.54, 0.73, 0.24, 0.27, 0.54), "black", width)
    else:
        draw.ellipse(at(0.35, 0.31, 0.65, 0.47), None, "black", width)
    draw.text(
        at(0.5, 0.15), "X" * dice.randint(1, 3), "black", load_font(size * 0.13, bold=False), anchor="mm"
    )
    factors = "-".join(str(dice.randint(1, 9)) for _ in range(dice.randint(2, 3)))
    draw.text(at(0.5, 0.76), factors, "black", load_font(size * 0.28, bold=True), anchor="mm")


def _draw_cut_marks(draw, design, lefts, tops):
    size = design.size
    near, far = design.bleed + size * 0.05, design.bleed + size * 0.3
    for x in {*lefts, *(left + size for left in lefts)}:
        draw.line((x, tops[0] - far, x, tops[0] - near), "black")
        draw.line((x, tops[-1] + size + near, x, tops[-1] + size + far), "black")
    for y in {*tops, *(top + size for top in tops)}:
        draw.line((lefts[0] - far, y, lefts[0] - near, y), "black")
        draw.line((lefts[-1] + size + near, y, lefts[-1] + size + far, y), "black")


def _scan(sheet, places, design):
    """The sheet turned, blurred, grainy and saved as a JPEG, and the places turned with it."""
    sheet = sheet.rotate(design.tilt, Image.Resampling.BICUBIC, fillcolor="white")
    grain = Image.frombytes("L", sheet.size, random.Random(0).randbytes(sheet.width * sheet.height))
    sheet = Image.blend(sheet.filter(ImageFilter.GaussianBlur(0.7)), grain.convert("RGB"), 0.06)
    saved = io.BytesIO()
    sheet.save(saved, "JPEG", quality=70)
    middle = complex(sheet.width - design.size, sheet.height - design.size) / 2
    turn = complex(math.cos(math.radians(design.tilt)), -math.sin(math.radians(design.tilt)))
    turned = [(complex(x, y) - middle) * turn + middle for x, y in places]
    return Image.open(saved).convert("RGB"), [(place.real, place.imag) for place in turned]


if __name__ == "__main__":
    seeds = range(*map(int, sys.argv[1:]))
    right = 0
    for seed in seeds:
        design = choose_design(seed)
        sheet, places = draw_sheet(design)
        counters = find_counters(sheet)
        if is_right(counters, places, design.size):
            right += 1
        else:
            print(f"{len(counters)} of {len(places)}: {counters[:1]} for {places[0]} in {design}")
    print(f"{right} of {len(seeds)} right")
