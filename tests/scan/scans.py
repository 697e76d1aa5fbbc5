"""Made-up scans with a known grid, and pictures with none. Run it to measure `map fit` on many of them."""

import io
import math
import random
import sys
import time

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from hexwright.art.font import load_font
from hexwright.board.lattice import REGULAR, Lattice, Layout
from hexwright.findings import FindingError, Source
from hexwright.scan.fit import fit_grid

STYLES = ("lines", "faint", "light", "ticks", "dots", "dashes", "thick", "tiles")
DECOYS = ("noise", "clouds", "land", "squares", "oblongs", "bricks", "triangles", "diamonds", "spots", "text")
GROUNDS = ((232, 224, 190), (150, 180, 120), (200, 170, 120), (130, 170, 210), (240, 238, 230))


def clouds(rng, size, grain):
    coarse = (max(2, int(size[1] / grain)), max(2, int(size[0] / grain)))
    values = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, coarse, np.uint8)
    return Image.fromarray(values).resize(size, Image.Resampling.BICUBIC)


def land(rng, size, scale, dark=False):
    """Patches of ground, woods, roads and names."""
    image = Image.new("RGB", size, rng.choice(GROUNDS))
    for color in rng.sample(GROUNDS, 3):
        image.paste(color, mask=clouds(rng, size, scale * 3).point(lambda v: 255 * (v > 170)))
    trees = clouds(rng, size, max(2, scale / 20)).point(lambda v: 255 * (v > 140))
    trees.paste(0, mask=clouds(rng, size, scale * 3).point(lambda v: 255 * (v < 165)))
    image.paste((60, 110, 50), mask=trees)
    draw = ImageDraw.Draw(image)
    for _ in range(int(sum(size) / scale / 2)):
        x, y, heading = rng.uniform(0, size[0]), rng.uniform(0, size[1]), rng.uniform(0, 7)
        draw.text(
            (x, y), rng.choice(["Altdorf", "Le Mesnil", "Hill 112"]), "black", load_font(round(scale / 4))
        )
        points = []
        for _ in range(30):
            heading += rng.gauss(0, 0.3)
            x, y = x + math.cos(heading) * scale / 3, y + math.sin(heading) * scale / 3
            points.append((x, y))
        draw.line(
            points, rng.choice(["#36b", "#222", "#a33"]), max(1, round(scale * rng.uniform(0.02, 0.08)))
        )
    return image.point(lambda v: v // 3) if dark else image


def worn(rng, image):
    """As a scanner and JPEG leave it."""
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.9)))
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal((*image.size[::-1], 1), np.float32)
    image = Image.fromarray((np.asarray(image) + noise * rng.uniform(0, 9)).clip(0, 255).astype(np.uint8))
    image.save(out := io.BytesIO(), "JPEG", quality=rng.randint(35, 90))
    return Image.open(out).convert("RGB")


def scan(seed, style, spacing=None, shape=None, pointy=None):
    """A picture, its layout, and its cells."""
    rng = random.Random(f"{seed}{style}")
    dy = spacing or math.exp(rng.uniform(math.log(20), math.log(260)))
    lattice = Lattice(rng.random() < 0.5 if pointy is None else pointy, rng.randrange(2))
    dx = dy * REGULAR * rng.choice([1, rng.uniform(0.98, 1.02), rng.uniform(0.9, 1.1)])
    columns, rows = shape or (max(6, min(60, int(rng.uniform(700, 2200) / dy))) for _ in range(2))
    layout = Layout(lattice, dy * rng.uniform(0.7, 2), dy * rng.uniform(0.7, 2), dx, dy)
    cells = [(column, row) for column in range(columns) for row in range(rows)]
    right, bottom = (round(value + dy * 1.2) for value in layout.center(cells[-1]))
    size = (right + round(rng.choice([0, 0.2, 0.7]) * right), bottom + rng.randrange(round(dy)))
    image = land(rng, size, dy, dark=style == "light")
    draw = ImageDraw.Draw(image)
    if size[0] > right:
        draw.rectangle((right, 0, *size), "white")
        box = rng.uniform(0.4, 1.2) * dy
        for x in np.arange(right + 5, size[0] - box, box):
            for y in np.arange(5, size[1] - box, box):
                draw.rectangle((x, y, x + box, y + box), outline="black", width=2)
                draw.text(
                    (x + box / 4, y + box / 4), rng.choice(["DE", "AR", "-"]), "black", load_font(box // 3)
                )
    _print_grid(rng, image, layout, cells, style)
    return worn(rng, image), layout, cells


def _print_grid(rng, image, layout, cells, style):
    dy, draw = layout.dy, ImageDraw.Draw(image)
    mask = Image.new("L", (image.width * 2, image.height * 2))
    pen = ImageDraw.Draw(mask)
    width = round(2 * max(1, dy * (0.07 if style == "thick" else rng.uniform(0.008, 0.025))))
    tick, numbered, dotted = rng.uniform(0.1, 0.25), rng.random() < 0.7 and dy > 35, rng.random() < 0.3
    for cell in cells:
        (x, y), corners = layout.center(cell), np.array(layout.corners(cell)) * 2
        if style == "tiles":
            draw.polygon(layout.corners(cell), rng.choice(GROUNDS))
        if numbered:
            draw.text((x, y - dy * 0.33), "{:02}{:02}".format(*cell), "#333", load_font(round(dy / 6)), "mm")
        if dotted and style != "dots":
            pen.ellipse((2 * x - width, 2 * y - width, 2 * x + width, 2 * y + width), 255)
        for a, b in zip(corners, np.roll(corners, 1, 0), strict=True):
            if style == "dots":
                pen.ellipse((*(a - width * 1.3), *(a + width * 1.3)), 255)
            spans = {
                "ticks": [(0, tick), (1 - tick, 1)],
                "dashes": [(0.1, 0.25), (0.42, 0.58), (0.75, 0.9)],
                "dots": [],
                "tiles": [],
            }.get(style, [(0, 1)])
            for start, end in spans:
                pen.line((*(a + (b - a) * start), *(a + (b - a) * end)), 255, width)
    strength = rng.uniform(0.06, 0.15) if style == "faint" else rng.uniform(0.35, 0.9)
    image.paste("white" if style == "light" else "black", mask=mask.reduce(2).point(lambda v: v * strength))


def decoy(seed, kind, size=None):
    rng = random.Random(f"{seed}{kind}")
    size, step = size or (rng.randint(400, 1600), rng.randint(400, 1600)), rng.uniform(16, 110)
    if kind in ("noise", "clouds"):
        grain = 1 if kind == "noise" else step / 4
        return Image.merge("RGB", [clouds(rng, size, grain) for _ in range(3)])
    image = land(rng, size, step) if kind == "land" or rng.random() < 0.5 else Image.new("RGB", size, "white")
    draw, width = ImageDraw.Draw(image), rng.randint(1, 3)
    rise = step * {"squares": 1, "oblongs": rng.uniform(0.5, 0.9), "text": 0.4}.get(kind, REGULAR)
    for row in range(int(size[1] / rise) + 2):
        y = row * rise
        if kind in ("squares", "oblongs", "bricks", "triangles"):
            draw.line((0, y, size[0], y), "black", width)
        for column in range(-1, int(size[0] / step) + 2):
            x = (column + (kind not in ("squares", "oblongs")) * (row % 2) / 2) * step
            if kind in ("squares", "oblongs", "bricks"):
                draw.line((x, y, x, y + rise), "black", width)
            elif kind in ("triangles", "diamonds"):
                draw.line((x - step / 2, y + rise, x, y, x + step / 2, y + rise), "black", width)
            elif kind == "spots":
                draw.ellipse((x, y, x + step / 8, y + step / 8), "black")
            elif kind == "text":
                draw.text(
                    (x, y), "".join(rng.choices("etaoin shr", k=7)), "black", load_font(round(step / 3))
                )
    return worn(rng, image.transpose(Image.Transpose.TRANSPOSE) if rng.random() < 0.5 else image)


def errors(found, layout, cells):
    """The worse spacing's error, and the worst centre's, as shares."""
    if found.lattice.pointy != layout.lattice.pointy:
        return 1, 1
    centres = [layout.center(cell) for cell in cells]
    worst = max(math.dist(centre, found.center(found.cell_at(*centre))) for centre in centres)
    return max(abs(found.dx / layout.dx - 1), abs(found.dy / layout.dy - 1)), worst / layout.dy


def measure(seeds):
    for kind in STYLES + DECOYS:
        right, slowest, worst = 0, 0, 0
        for seed in seeds:
            image, layout, cells = scan(seed, kind) if kind in STYLES else (decoy(seed, kind), None, None)
            start = time.process_time()
            try:
                found = fit_grid(image, Source("scan"))
            except FindingError:
                found = None
            slowest = max(slowest, time.process_time() - start)
            spacing, centre = errors(found.layout, layout, cells) if found and layout else (1, 1)
            if (spacing < 0.005 and centre < 0.08 and found.stray < 0.08) if layout else not found:
                right, worst = right + 1, max(worst, centre if layout else 0)
            else:
                print(f"  {kind} {seed}: {found and (found.layout, found.stray)} for {layout}")
        print(
            f"{kind}: {right} of {len(seeds)}, centres within {worst:.1%}, slowest {slowest:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    measure(range(int(sys.argv[1]), int(sys.argv[2])))
