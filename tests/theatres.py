"""Small maps of spaces to ask and to break."""

import hexwright
from games import game, write_game

GROUND = """
nations: {West: {side: Blue}, East: {side: Red}}
terrain:
  clear: {move: 1}
  woods: {move: {default: 2, motor: 4}}
  ridge: {move: 1, adds: yes}
  peak: {passable: false}
features:
  river: {kind: edge, move: 1}
  wall: {kind: edge, passable: false, zoc: false}
  railway: {kind: link, move: 1/2}
  road: {kind: link, move: {motor: 1}}
  trail: {kind: link, move: {motor: no}}
  ferry: {kind: link, passable: false, move: {marines: 3}}
"""

# Two rows of two areas, and a point to the right of them.
AREAS = """space,x,y,terrain,nation,polygon
Coast,50,50,clear,West,"0,0 100,0 100,100 0,100"
Fens,50,150,woods,West,"0,100 100,100 100,200 0,200"
Uplands,150,50,ridge|woods,East,"100,0 200,0 200,100 100,100"
Vale,150,150,clear,East,"100,100 200,100 200,200 100,200"
Capital,300,100,woods,East,
"""
LINKS = "from,to\nVale,Capital\n"


def write_theatre(tmp_path, spaces=AREAS, links=LINKS, keys="", more="", **tables):
    """A game whose only map has these tables. `keys` are more of the map's, and `more` of the game's."""
    if links:
        keys, tables["links"] = f"links: links.csv, {keys}", links
    yaml = f"{GROUND}maps:\n  Theatre: {{spaces: spaces.csv, {keys}}}\n{more}"
    return write_game(tmp_path / "game", yaml, spaces=spaces, **tables)


def ask(folder):
    return hexwright.Geography(game(folder))


def labels(hexes):
    return [hex.label for hex in hexes]
