"""Write an invented game of a given size, the same each time: python benchmarks/games.py NAME DIR"""

import argparse
import csv
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml
from PIL import Image, ImageDraw


class Size(NamedTuple):
    columns: int
    rows: int
    units: int
    scenarios: int
    ready_made: bool = False
    """The map and the counters come as pictures, so nothing is drawn."""
    hex_size: int | None = None
    spaces: int = 0
    """The areas of a second map."""
    rules: int = 0


GAMES = {
    "peer-small": Size(60, 40, 1000, 1, ready_made=True),
    "peer-large": Size(60, 40, 4000, 10, ready_made=True),
    # Large maps get smaller hexes by default, which would flatter the comparison of these four.
    "base": Size(50, 40, 500, 2, hex_size=60),
    "hexes-x10": Size(160, 125, 500, 2, hex_size=60),
    "units-x10": Size(50, 40, 5000, 2, hex_size=60),
    "scenarios-x10": Size(50, 40, 500, 20, hex_size=60),
    "base-spaces": Size(50, 40, 500, 2, hex_size=60, spaces=200),
    "spaces-x10": Size(50, 40, 500, 2, hex_size=60, spaces=2000),
    "base-rules": Size(50, 40, 500, 2, hex_size=60, rules=12),
    "rules-x10": Size(50, 40, 500, 2, hex_size=60, rules=120),
    "monster": Size(160, 125, 5000, 20),
}
NATIONS = {
    "Arland": ("Blue", "#7f9cc4"),
    "Borovia": ("Blue", "#a9c48a"),
    "Cendria": ("Blue", "#d8c878"),
    "Dravik": ("Red", "#cf7a64"),
    "Estmar": ("Red", "#b89ac8"),
    "Falken": ("Red", "#a8a8a0"),
}
TERRAIN = {
    "sea": {"passable": False, "color": "#a8cce0"},
    "marsh": {"move": 3, "color": "#b8d0b8"},
    "clear": {"move": 1, "color": "#ece6c8"},
    "forest": {"move": 2, "color": "#90b478"},
    "hills": {"move": 2, "color": "#d0b888"},
    "mountain": {"move": 4, "color": "#a08868"},
}
BY_HEIGHT = ("sea", "marsh", "clear", "clear", "clear", "forest", "forest", "hills", "mountain")
TYPES = ("infantry", "infantry", "infantry", "armor", "artillery", "cavalry", "mountain", "mechanized")
SIZES = ("regiment", "brigade", "division", "corps")
SYLLABLES = ("al", "bor", "cas", "dun", "el", "fen", "gor", "hal", "is", "kor", "lin", "mar", "nov", "os")
STACKING = 6
# Pixels of ready-made pictures: between columns, between rows, and across a counter.
DX, DY, COUNTER = 78, 90, 60
AREA = 130

Cell = tuple[int, int]


class Hex(NamedTuple):
    hex: str
    terrain: str
    nation: str
    place: str


class Unit(NamedTuple):
    id: str
    name: str
    nation: str
    type: str
    size: str
    factors: str
    reduced: str


def write_game(size: Size, folder: Path) -> None:
    dice = random.Random(1)
    hexes, units = ground(size, dice), forces(size, dice)
    folder.mkdir(parents=True, exist_ok=True)
    write_table(folder / "hexes.csv", Hex._fields, hexes.values())
    write_table(folder / "hexsides.csv", ("from", "to", "feature", "name"), hexsides(hexes))
    grid = {"top_left": hexes[1, 1].hex, "bottom_right": hexes[size.columns, size.rows].hex}
    grid |= {"orientation": "flat", "shifted": "even"}
    board = {"grid": grid, "hexes": "hexes.csv", "hexsides": "hexsides.csv"}
    if size.hex_size:
        board["hex_size"] = size.hex_size
    if size.ready_made:
        board["image"] = "map.png"
        grid["anchors"] = {hexes[cell].hex: centre(cell) for cell in (min(hexes), max(hexes))}
        paint_map(hexes, folder / "map.png")
        rows = [(*unit, *paint_counter(unit, folder / "images")) for unit in units]
        write_table(folder / "units.csv", (*Unit._fields, "image", "reduced_image"), rows)
    else:
        write_table(folder / "units.csv", Unit._fields, units)
    scenarios = {f"Scenario {n}": {"setup": f"setup{n}.csv"} for n in range(1, size.scenarios + 1)}
    for scenario in scenarios.values():
        write_table(folder / scenario["setup"], ("unit", "hex"), setup(units, hexes, dice))
    game = {
        "format": 1,
        "id": "bench",
        "name": "Benchmark",
        "nations": {name: {"side": side, "color": color} for name, (side, color) in NATIONS.items()},
        "terrain": TERRAIN,
        "features": {"river": {"kind": "edge", "move": 1}, "road": {"kind": "link", "move": 0.5}},
        "maps": {"Main": board},
        "units": "units.csv",
        "stacking": STACKING,
        "calendar": {"turns": 30},
        "scenarios": scenarios,
    }
    if size.spaces:
        write_table(folder / "spaces.csv", ("space", "terrain", "nation", "rect"), areas(size.spaces, dice))
        game["maps"]["Theatre"] = {"spaces": "spaces.csv"}
    if size.rules:
        game["rules"] = {f"Rule {number}": make_rule(number) for number in range(size.rules)}
    (folder / "game.yaml").write_text(yaml.safe_dump(game, sort_keys=False), "utf-8")


def write_table(path: Path, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([heading, *rows])


def ground(size: Size, dice: random.Random) -> dict[Cell, Hex]:
    """Rolling country with seas in its hollows, and two columns of three nations with wavy borders."""
    digits = len(str(max(size.columns, size.rows)))
    nations, hexes = list(NATIONS), {}
    for c in range(1, size.columns + 1):
        for r in range(1, size.rows + 1):
            height = math.sin(c / 7 + math.cos(r / 5)) + math.sin(r / 9 + math.sin(c / 4))
            terrain = BY_HEIGHT[0 if height < -1.3 else clamp((height + 1 + dice.random()) * 2.2, 1, 8)]
            east = c + 2 * math.sin(r / 4) > size.columns / 2
            band = clamp((r + 2 * math.sin(c / 5)) * 3 / size.rows, 0, 2)
            nation = "" if terrain == "sea" else nations[3 * east + band]
            place = town_name(len(hexes)) if nation and dice.random() < 0.03 else ""
            hexes[c, r] = Hex(f"{c:0{digits}}{r:0{digits}}", terrain, nation, place)
    return hexes


def clamp(value: float, least: int, most: int) -> int:
    return max(least, min(most, int(value)))


def town_name(number: int) -> str:
    count = len(SYLLABLES)
    return "".join(SYLLABLES[number // count**place % count] for place in range(4)).title()


def hexsides(hexes: dict[Cell, Hex]) -> Iterator[tuple[str, str, str, str]]:
    """Rivers that run from north to south, and a net of roads, all on land."""
    for c, r in hexes:
        sides = []
        if c % 12 == 6:
            sides += [((c + 1, r + down), "river", f"River {town_name(c)}") for down in (0, 1)]
        if r % 8 == 3:
            sides.append(((c + 1, r), "road", ""))
        if c % 10 == 7:
            sides.append(((c, r + 1), "road", ""))
        for other, feature, name in sides:
            if other in hexes and hexes[c, r].nation and hexes[other].nation:
                yield hexes[c, r].hex, hexes[other].hex, feature, name


def forces(size: Size, dice: random.Random) -> list[Unit]:
    """No two look alike, since each shows its own number. Two in three have a reduced side."""
    nations, units = list(NATIONS), []
    for n in range(1, size.units + 1):
        kind, attack, defence, move = dice.choice(TYPES), *(dice.randint(2, 12) for _ in range(3))
        reduced = f"{attack // 2}-{defence // 2}-{move}" if dice.random() < 2 / 3 else ""
        nation, factors = nations[n % len(nations)], f"{attack}-{defence}-{move}"
        units.append(Unit(f"u{n}", f"{n} {kind.title()}", nation, kind, dice.choice(SIZES), factors, reduced))
    return units


def setup(units: list[Unit], hexes: dict[Cell, Hex], dice: random.Random) -> Iterator[tuple[str, str]]:
    """Every unit starts at home, within the stacking limit."""
    room = {nation: [h.hex for h in hexes.values() if h.nation == nation] * STACKING for nation in NATIONS}
    for places in room.values():
        dice.shuffle(places)
    for unit in units:
        yield unit.id, room[unit.nation].pop()


def areas(count: int, dice: random.Random) -> Iterator[tuple[str, str, str, str]]:
    across, nations = math.isqrt(count), list(NATIONS)
    for number in range(count):
        row, column = divmod(number, across)
        nation = nations[column * len(nations) // across]
        rect = f"{20 + column * AREA} {20 + row * AREA} {AREA} {AREA}"
        yield f"Area {number}", dice.choice(BY_HEIGHT[1:]), nation, rect


def make_rule(number: int) -> dict[str, object]:
    """One of three kinds, each with figures of its own. The set-ups keep them all."""
    nation = list(NATIONS)[number // 3 % len(NATIONS)]
    kinds = [
        {"for": "hex", "count": f"stack where nation = {nation}", "max": STACKING + number},
        {"for": "unit", "when": f"nation = {nation}", "require": f"within {number} hexes of {nation}"},
        {"for": "nation", "count": "forces where type = armor", "max": 1000 + number},
    ]
    return kinds[number % len(kinds)]


def centre(cell: Cell) -> list[int]:
    column, row = cell
    return [column * DX, row * DY + (0 if column % 2 else DY // 2)]


def paint_map(hexes: dict[Cell, Hex], path: Path) -> None:
    columns, rows = max(hexes)
    picture = Image.new("RGB", ((columns + 1) * DX, (rows + 2) * DY), "white")
    pen = ImageDraw.Draw(picture)
    for cell, hex in hexes.items():
        x, y = centre(cell)
        pen.regular_polygon((x, y, DX * 2 / 3), 6, fill=TERRAIN[hex.terrain]["color"], outline="gray")
        pen.text((x, y - DY / 3), hex.hex, "black", anchor="mm")
    picture.save(path)


def paint_counter(unit: Unit, folder: Path) -> list[str]:
    """The file names of its front and its back, which is empty if it has none."""
    folder.mkdir(exist_ok=True)
    names = [f"{unit.id}.png", f"{unit.id}-back.png" if unit.reduced else ""]
    for name, factors, ink in zip(names, (unit.factors, unit.reduced), ("black", "white"), strict=True):
        if name:
            picture = Image.new("RGB", (COUNTER, COUNTER), NATIONS[unit.nation][1])
            pen = ImageDraw.Draw(picture)
            pen.text((COUNTER / 2, 8), unit.id, ink, anchor="mm")
            pen.rectangle((16, 18, COUNTER - 16, COUNTER - 22), outline=ink)
            pen.text((COUNTER / 2, COUNTER - 10), factors, ink, anchor="mm")
            picture.save(folder / name)
    return names


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=GAMES)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    write_game(GAMES[arguments.name], arguments.folder)
