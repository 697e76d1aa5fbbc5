import pytest

from games import write_game

FRONT = """
sides: [Blue, Red]
nations:
  West: {side: Blue, ceded: [March]}
  East: {side: Red}
calendar: {start: 1941-06-22, length: 1 week}
terrain:
  clear: {move: 1}
  marsh: {move: {default: 2, motor: no}}
  sea: {passable: false}
features:
  river: {kind: edge, move: {default: 1, motor: 2}}
  cliff: {kind: edge, passable: false, zoc: false}
  railway: {kind: link, move: 1/3}
maps:
  Front:
    grid: {columns: 7, rows: 3, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: sides.csv
    links: links.csv
boxes: {Homeland: {nation: West}}
regions:
  March: {union: [0501, {hexes: [0502], from: 1941-07-06}], until: 4}
  Late: {hexes: [0703], from: 2}
units: units.csv
scenarios:
  Pocket: {setup: setup.csv}
"""


@pytest.fixture
def front(tmp_path):
    """Seven columns of three. A railway runs along the top row, and a marsh fills column 4."""
    return write_game(
        tmp_path / "front",
        FRONT,
        hexes="hex,terrain,nation,place\n0101,clear,West,Pörten\n0102-0103,clear,West,\n0201-0303,clear,West,\n"
        "0401-0403,marsh,West,\n0501-0603,clear,East,\n0701-0702,clear,East,\n0703,sea,,\n",
        sides="from,to,feature,name\n0102,0202,river,\n0602,0702,cliff,\n"
        + "".join(f"0{c}01,0{c + 1}01,railway,Main Line\n" for c in range(1, 6)),
        links="from,to,feature,move\n0101,Homeland,railway,3\n",
        units="id,name,nation,kind,type,note\nw1,=1+1,West,,motor,@here\nw2,Two,West,,,-2\ne1,Foe,East,,,\n"
        "e2,Late Foe,East,,,\nm,Marker,East,marker,,\n",
        setup="unit,hex,turn\nw1,0601,\nw2,0401,\ne1,0402,\ne2,0301,2\nm,0201,\n",
    )
