"""A small game with a use for each aid that judges the position."""

from games import write_game

GAME = """
sides: [Blue, Red]
nations:
  Arland: {side: Blue, claims: [March]}
  Korsk: {side: Red}
maps:
  Main: {grid: {columns: 6, rows: 4, orientation: flat, shifted: odd}, hexes: hexes.csv, places: places.csv}
regions:
  March: {union: [{hexes: "0301", until: 1}, {hexes: "0302", from: 2}]}
  Truce: {hexes: "0404", from: 3}
calendar: {turns: 4, phases: [Move]}
piece_types: {scout: {hidden: yes}}
units: units.csv
scenarios: {Start: {setup: setup.csv}}
statuses:
  stance:
    levels: {At war: [Korsk], Wary: [Arland]}
rules:
  Stay home: {for: unit, when: nation.stance = Wary, require: in nation.rightful, text: The wary stay home.}
  No horses: {for: unit, when: side = Red and in Arland, require: type != cavalry}
  Crowding: {for: unit, when: side = Red, require: not in Arlburg}
  Supply: {for: unit, when: side = Blue, require: "in trace(Arlburg, units where side != this.side)"}
victory:
  Campaign:
    points:
      Cities: 5 * count(places where control = this)
      Horses: count(units where side = this and type = cavalry)
    levels: {-1 or less: Red victory, 0 or more: Blue victory}
"""
TABLES = {
    "hexes": "hex,nation\n0101,Arland\n0102,Arland\n0201,Arland\n0601,Korsk\n0602,Korsk\n",
    "places": "name,hex\nArlburg,0101\nKorskgrad,0601\n",
    "units": "id,name,nation,kind,type\nfoot,Foot,Arland,,infantry\n"
    "spy,Spy,Korsk,scout,infantry\nrider,Rider,Korsk,scout,cavalry\n",
    "setup": "unit,hex\nfoot,0102\nspy,0601\nrider,0602\n",
}


def write_watch(folder, more=""):
    return write_game(folder, GAME + more, **TABLES)
