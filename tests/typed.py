"""A small game with piece types of its own."""

import hexwright
from games import edit, write_game

GAME = """sides: [Blue, Red]
nations: {Arland: {side: Blue, color: "#7f9cc4"}, Korsk: {side: Red, color: "#cf7a64"}}
maps:
  Main: {grid: {top_left: 0101, bottom_right: 0806, orientation: ORIENTATION, shifted: even}}
boxes: {Reserve: {}}
calendar: {turns: 5}
units: units.csv
scenarios: {One: SETUP}
"""
# The line of game.yaml on which `piece_types` stands.
TYPES_LINE = 12
TYPES = """piece_types:
  counter: {conditions: [Disrupted, Out of supply], numbers: {Fatigue: {max: 3}}}
  gun: {back: Fired, numbers: {Ammo: 5}}
  tank: {like: counter, facing: 6, label: yes}
  spy: {like: tank, hidden: yes}
  block: {conditions: Disrupted, facing: 6, back: Spent}
  mine: {like: marker, hidden: yes, conditions: Armed}
"""
UNITS = """id,name,nation,kind,type,factors,reduced,steps,count
foot,1st Foot,Arland,,infantry,4-4,2-4,,
guard,Old Guard,Arland,,infantry,6-4,,,
ney,Ney,Arland,,hq,0-8,,,
gun,1st Battery,Arland,gun,artillery,3-3,0-0,,
tank,A Squadron,Arland,Tank,armor,5-6,,,
spy,Scouts,Korsk,spy,cavalry,1-8,0-8,,
wood,Rifles,Korsk,block,infantry,,,3,
mine,Mines,Korsk,mine,,,,,4
"""


def typed_game(folder, setup="foot,0202,,", types=TYPES, units=UNITS, more="", orientation="flat", file=None):
    """`setup` is rows of unit, hex, turn and state, or else the text of `file`."""
    yaml = GAME.replace("ORIENTATION", orientation).replace("SETUP", file or "setup.csv") + types + more
    write_game(folder, yaml, units=units, setup=f"unit,hex,turn,state\n{setup}\n")
    if file:
        (folder / file).write_text(setup, "utf-8")
    return folder


# A piece of each type, in every kind of state.
IN_STATES = """foot,0202,,"reduced, Out of supply, Fatigue 2"
gun,0203,,"Fired, Ammo 0"
tank,0204,,"facing 3, Disrupted"
spy,0505,,"reduced, facing 6, Disrupted, Fatigue 1"
wood,0506,,"2 steps, Spent, facing 2, revealed"
mine,0606,,Armed
guard,0101,2,Disrupted
"""


def typed_on_base(folder, setup, types=TYPES, units=UNITS):
    """The same game, as new pieces on a base that has the same map."""
    plain = typed_game(folder / "plain", "old,0101,,", types="", units="id,nation\nold,Arland\n")
    hexwright.build(plain, folder / "made")[0].replace(folder / "base.vmod")
    game = typed_game(folder / "game", setup, types, units, more="base: ../base.vmod")
    edit(game / "game.yaml", "scenarios: {One:", "scenarios: {Two:")
    return game
