"""Games that are made of published tables by a mapping alone. In their YAML, @ is the tables' folder."""

from games import write_game
from support import SHARED

TABLES = (SHARED / "corpus" / "tables").as_posix()

ASSAYE = """
nations: {British: {side: British}, Indian: {side: Indian}}
terrain: {file: @/assaye/terrain_type.csv, columns: {move: base_cost, passable: pass}}
maps:
  Main:
    grid: {columns: 20, rows: 20, orientation: pointy, shifted: even}
    hexes: {file: @/assaye/terrain.csv, matrix: terrain}
units:
  file: @/assaye/unit.csv
  columns: {name: label, nation: color, type: pad, factors: [combat, movement]}
charts: {CRT: @/assaye/CRT.csv}
scenarios:
  Battle:
    setup: {file: @/assaye/unit.csv, columns: {hex: {column: n, row: m, first: 0}, turn: enter_time}}
"""
# Nobody starts in reach of the enemy, so a layer brings up a cavalry regiment and a battery.
_ASSAYE_BATTLE = """
factors: [combat, movement]
combat: {table: @/assaye/CRT.csv}
victory: {Battle: {points: {Losses: "sum(eliminated where side != this, VP)"}}}
waivers: [{check: duplicate-id, reason: the first hill is right}]
layers:
  Contact:
    patches:
      - {replace: setup/8/hex, old: "column 7, row 10 (counted from 0)", new: "0808"}
      - {replace: setup/12/hex, old: "column 8, row 10 (counted from 0)", new: "0809"}
"""


def mapped(tmp_path, yaml, **tables):
    return write_game(tmp_path, yaml.replace("@", TABLES), **tables)


def write_assaye_battle(folder):
    return mapped(folder, ASSAYE.replace("charts: {CRT: @/assaye/CRT.csv}", "") + _ASSAYE_BATTLE)
