"""A small game with boxes, tracks and a turn record printed on its scan."""

from PIL import Image

from games import write_game

YAML = """\
sides: [Blue, Red]
nations:
  West: {side: Blue, eliminated_to: Losses}
  East: {side: Red, eliminated_to: Camp}
maps:
  Main:
    image: map.png
    grid:
      top_left: 0101
      bottom_right: 0404
      orientation: flat
      shifted: even
      anchors: {0101: [90, 80], 0404: [360, 444]}
  Mat: {image: mat.png}
boxes:
  Losses: {map: Main, rect: [600, 20, 240, 160]}
  Reserve: {map: Mat, polygon: [[20, 20], [280, 20], [280, 180], [150, 280], [20, 180]]}
  Camp: {}
calendar:
  turns: 6
  phases: [Move, Fight, Rally]
  printed: {map: Main, first: [100, 600], last: [600, 600]}
reinforcements: turn record
tracks:
  Victory points:
    start: 3
    max: 9
    printed: {map: Main, first: [60, 720], last: [960, 720]}
  Ammo:
    start: 19
    max: 45
    printed: {like: Victory points, digits: 2}
  Morale: 5
units: units.csv
scenarios:
  One: {setup: setup.csv, start: 2, tracks: {Victory points: 4, Morale: 7}}
"""
UNITS = """\
id,name,nation,kind,factors,reduced
a,Alpha,West,,4-4,2-4
b,Bravo,West,,4-4,
c,Charlie,West,,4-4,
d,Delta,West,,4-4,
e,Echo,West,,4-4,
x,Xray,East,block,3,
y,Yankee,East,block,3,
"""
SETUP = """\
unit,hex,turn
a,0101,
b,0102,
c,Reserve,
d,0104,3
e,Reserve,
x,0401,
y,0402,
"""


def write_printed_game(folder, *changes, **tables):
    """The game's folder. Each change is a pair of a text in game.yaml and what to put in its place."""
    yaml = YAML
    for old, new in changes:
        assert old in yaml, old
        yaml = yaml.replace(old, new, 1)
    write_game(folder, yaml, **({"units": UNITS, "setup": SETUP} | tables))
    Image.new("RGB", (1020, 800), "white").save(folder / "map.png")
    Image.new("RGB", (300, 300), "white").save(folder / "mat.png")
    return folder
