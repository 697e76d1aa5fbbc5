"""A small game with every kind of board: a mat, areas with points, hexes, and a private screen."""

from games import write_game

_YAML = """
nations: {North: {side: Blue, color: "#7f9cc4"}, South: {side: Red, color: "#cf7a64"}}
terrain: {clear: {}, woods: {}, ridge: {adds: yes}, town: {}, sea: {}}
features: {railway: {kind: link}, river: {kind: edge}}
maps:
  Mat: {}
  Theatre: {spaces: spaces.csv, links: links.csv}
  Field:
    grid: {top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even}
    hexes: hexes.csv
    unlisted: clear
  Screen: {private: Blue}
boxes:
  Pool: {map: Mat, rect: [20, 60, 300, 200]}
  Ambush: {map: Screen, rect: [20, 60, 200, 200]}
  Feint: {map: Screen, rect: [240, 60, 200, 200]}
  Depot: {map: Field, rect: [700, 100, 200, 200]}
regions:
  Victory Ridge: [0202, 0203]
  Heartland: [Vale, Capital]
units: units.csv
scenarios: {One: {setup: setup.csv}}
"""
# Keep lies in the middle of Vale, and Twin so near to Capital that their discs overlap.
_SPACES = """space,x,y,terrain,nation,polygon
Coast,,,clear,North,"20,20 420,20 420,320 20,320"
Vale,220,470,woods,South,"20,320 420,320 420,620 20,620"
Keep,220,470,town,South,
$Bay$ & {Sound},,,sea,,"420,20 520,20 520,120 420,120"
Capital,700,400,town,South,
Twin,750,400,clear,South,
Junction,700,200,ridge|woods,South,
Far,950,550,clear,South,
"""
_LINKS = """from,to,feature
Coast,Junction,railway
Junction,Capital,river
Capital,Twin,
Twin,Far,
Keep,Capital,
"""
_HEXES = """hex,terrain,place
0202,ridge|woods,
0303,town,Bigtown
0304,town,Bigtown
"""
_UNITS = """id,name,nation,count
foot,Foot,North,9
horse,Horse,South,9
scout,Scout,North,1
spy,Spy,North,1
guard,Guard,South,1
"""
_SETUP = """unit,hex,count
foot,Coast,5
horse,Coast,2
foot,Vale,1
horse,$Bay$ & {Sound},1
foot,$Bay$ & {Sound},1
guard,Capital,
scout,0101,
spy,Ambush,
"""


def write_campaign(folder):
    return write_game(folder, _YAML, spaces=_SPACES, links=_LINKS, hexes=_HEXES, units=_UNITS, setup=_SETUP)
