"""Time to draw a busy map of 20,000 hexes: python benchmarks/map_drawing.py"""

import math
import os
import random
import tempfile
import time
from pathlib import Path

from hexwright.art.map import make_map_picture
from hexwright.project import Project

COLUMNS, ROWS = 142, 141
KINDS = ("sea", "clear", "clear", "forest", "clear", "marsh", "forest", "hills", "mountain")
GAME = f"""
format: 1
id: busy
name: Busy
nations: {{{", ".join(f"N{n}: {{}}" for n in range(36))}}}
features: {{river: {{kind: edge}}, railway: {{kind: link}}, road: {{kind: link}}}}
maps:
  Main:
    grid: {{columns: {COLUMNS}, rows: {ROWS}, orientation: flat, shifted: even}}
    hex_size: 60
    hexes: hexes.csv
    hexsides: hexsides.csv
"""


def write_game(folder):
    dice = random.Random(1)
    hexes, sides = ["hex,terrain,nation,place"], ["from,to,feature,name"]
    for c in range(1, COLUMNS + 1):
        for r in range(1, ROWS + 1):
            here = f"{c:03}{r:03}"
            height = math.sin(c / 7 + math.cos(r / 5)) + math.sin(r / 9 + math.sin(c / 4)) + dice.random()
            kind = KINDS[min(8, max(0, int((height + 1.3) * 2.3)))]
            town = f"Town {here}" if kind != "sea" and dice.random() < 0.04 else ""
            hexes.append(f"{here},{kind},N{c // 24 * 6 + r // 24},{town}")
            if c < COLUMNS and r < ROWS:
                if c % 8 == 4:
                    sides += [f"{here},{c + 1:03}{r + down:03},river,River {c}" for down in (0, 1)]
                if r % 8 == 3:
                    sides.append(f"{here},{c + 1:03}{r:03},railway,")
                if c % 10 == 7:
                    sides.append(f"{here},{c:03}{r + 1:03},road,")
    for name, lines in (("game.yaml", [GAME]), ("hexes.csv", hexes), ("hexsides.csv", sides)):
        (folder / name).write_text("\n".join(lines), "utf-8")


with tempfile.TemporaryDirectory() as scratch:
    write_game(Path(scratch))
    game = Project(Path(scratch)).load()
map = game.maps["Main"]
start, before = time.perf_counter(), os.times()
png = make_map_picture(game, map).png()
own, workers = (sum(os.times()[i : i + 2]) - sum(before[i : i + 2]) for i in (0, 2))
print(f"{map.size[0]} x {map.size[1]} pixels, {len(png) / 1e6:.1f} MB, {time.perf_counter() - start:.1f} s")
print(f"processor time: {own:.1f} s here, {workers:.1f} s in workers")
