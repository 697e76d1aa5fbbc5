"""The tiny module with a point-to-point map or an area map in place of its hexes."""

import csv
import re

from based import entries, tiny, with_entry

GRID = "VASSAL.build.module.map.boardPicker.board."
TOWNS = {
    "Caen": (100, 75),
    "Bayeux": (160, 110),
    "St. Lô": (300, 60),
    "Vire": (410, 190),
    "Flers": (230, 240),
}
AREAS = {
    "Coast": "0,0;130,0;140,300;0,300",
    "Fens": "130,0;300,0;300,150;135,150",
    "Uplands": "300,0;560,0;560,150;300,150",
    "Vale": "135,150;560,150;560,300;140,300",
}


def region_grid(points):
    regions = "".join(
        f'<{GRID}Region name="{name}" originx="{x}" originy="{y}"/>' for name, (x, y) in points.items()
    )
    return f'<{GRID}RegionGrid snapto="true">{regions}</{GRID}RegionGrid>'


def zone(name, path, grid=""):
    format = "$gridLocation$" if grid else "$name$"
    tag = f"{GRID}mapgrid.Zone"
    return f'<{tag} name="{name}" path="{path}" locationFormat="{format}">{grid}</{tag}>'


# Along the foot of the board: a box, and a track that is neither a box nor spaces.
FURNITURE = zone("Reserve Box", "0,310;150,310;150,420;0,420") + zone(
    "Supply", "200,310;560,310;560,420;200,420", region_grid({str(n): (240 + 70 * n, 360) for n in range(5)})
)


def zoned(*parts):
    return f"<{GRID}ZonedGrid>{''.join(parts)}</{GRID}ZonedGrid>"


def with_grid(tmp_path, grid):
    module = tiny(tmp_path)
    text = entries(module)["buildFile.xml"].decode()
    text = re.sub(rf"<{GRID}HexGrid .*</{GRID}HexGrid>", lambda _: grid, text, flags=re.DOTALL)
    with_entry(module, "buildFile.xml", text.encode())
    return module


def point_to_point(tmp_path):
    return with_grid(tmp_path, zoned(FURNITURE, region_grid(TOWNS)))


def area_map(tmp_path):
    areas = [zone(name, path) for name, path in AREAS.items()]
    return with_grid(tmp_path, zoned(FURNITURE, *areas, zone("Table", "0,0;560,0;560,420;0,420")))


def read_rows(table):
    return list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
