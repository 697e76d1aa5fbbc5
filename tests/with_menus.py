"""A small game whose pieces have many commands."""

import hexwright
from games import edit, write_game

GAME = """sides: [Blue, Red]
nations: {Arland: {side: Blue, color: "#7f9cc4"}, Korsk: {side: Red, color: "#cf7a64"}}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0806, orientation: flat, shifted: even}
    hexes: hexes.csv
    unlisted: clear
boxes: {Reserve: {}}
calendar: {turns: 5}
units: units.csv
scenarios: {One: setup.csv}
"""
# The first line of game.yaml after those.
NEXT_LINE = 15
TYPES = """piece_types:
  counter: {conditions: Disrupted, places: smoke, sends: Reserve}
  gun: {back: Fired, range: 2}
  works: {like: marker, fixed: yes}
  plane: {layer: air}
"""
UNITS = """id,name,nation,kind,type,factors,reduced,steps,count
foot,1st Foot,Arland,,infantry,4-4,2-4,,
guard,Old Guard,Arland,,infantry,,,6-4|4-4|2-4,
late,Militia,Arland,,infantry,1-3,,,
gun,1st Battery,Arland,gun,artillery,3-3,0-0,,
mortar,Mortars,Korsk,gun,artillery,2-3,0-0,,
plane,Scouts,Arland,plane,,1-9,,,
wood,Rifles,Korsk,block,infantry,,,3,
fort,Fort,,works,,,,,4
smoke,Smoke,,marker,,,,,unlimited
bonus,+1,,marker,,,,,unlimited
"""
SETUP = """unit,hex,turn,state
foot,0202,,
fort,0202,,
guard,0202,,
plane,0202,,
gun,0203,,Fired
mortar,0605,,Fired
wood,0505,,
bonus,0101,,
late,0104,2,
"""


def menu_game(folder, more=TYPES, units=UNITS, setup=SETUP):
    hexes = "hex,terrain,place\n0304,town,Bigtown\n"
    return write_game(folder, GAME + more, units=units, setup=setup, hexes=hexes)


def menu_game_on_base(folder, more=TYPES):
    """The same game, as new pieces on a base that has the same map."""
    plain = menu_game(folder / "plain", "", "id,nation\nold,Arland\nsign,\n", "unit,hex\nold,0101\n")
    hexwright.build(plain, folder / "made")[0].replace(folder / "base.vmod")
    game = menu_game(folder / "game", f"{more}base: ../base.vmod")
    edit(game / "game.yaml", "scenarios: {One:", "scenarios: {Two:")
    return game
