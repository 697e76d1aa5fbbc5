# yaml-language-server: $schema=game.schema.json
# The line above gives completion and help in editors such as VS Code.
# Change this game into yours. `hexwright check .` finds mistakes, and `hexwright build .` makes the module.

format: 1
id: GAME_ID  # names the output files
name: GAME_NAME
version: 0.1

sides: [Blue, Red]
nations:
  Westmark: {side: Blue, color: "#8fa8cc", claims: [East Bank]}
  Ostland: {side: Red, color: "#d08770"}

terrain:
  clear: {move: 1}
  forest: {move: {default: 2, armor: 3}}  # a cost for one type of unit
  city: {move: 1, combat: {defense: x2}}
  lake: {passable: false}

features:
  river: {kind: edge, move: 1}   # lies along a hexside, and adds to the cost
  road: {kind: link, move: 1/2}  # crosses a hexside, and replaces the cost

maps:
  Main:
    # Give the labels of two corners as they are printed, and say which columns sit half a hex lower.
    grid: {top_left: 0101, bottom_right: 0806, orientation: flat, shifted: even}
    # This map is drawn. To use a scan, add `image: map.png`; `hexwright map fit map.png` finds its grid.
    # For areas or points, give a table of `spaces` in place of the grid and the two tables below.
    hexes: hexes.csv
    hexsides: hexsides.csv

regions:
  East Bank: {hexes: [0501-0603]}  # a block of hexes, by two corners

units: units.csv  # any table may be a spreadsheet instead
stacking: 2

calendar:
  turns: 6
  phases: [Blue moves, Blue fights, Red moves, Red fights]

# Try `hexwright odds . --from 0403 --to 0504`. In VASSAL, select both sides' units and press Ctrl+O.
factors: [attack, defense, move]  # names the figures on the counters
combat:
  table:  # or the name of a file
    columns: ["1:1", "2:1", "3:1"]
    rows: {1-2: [AR, AR, DR], 3-4: [AR, DR, DE], 5-6: [DR, DE, DE]}
  results: {AR: Attacker retreats, DR: Defender retreats, DE: Defender eliminated}

# Take the # off any of these lines to try it. Positions are in pixels from the map's top left corner.
# dice: [1d6, 2d6]
# piece_types: {counter: {conditions: [Disrupted], facing: 6}}  # also numbers, back, hidden, range and more
# boxes: {Reserve: {rect: [80, 990, 300, 130]}}
# tracks: {Victory points: {max: 7, printed: {first: [80, 900], last: [710, 900]}}}

# Take the # off all four lines to count victory points.
# victory:
#   Campaign:
#     points: {Towns: count(places where control = this)}
#     levels: {-1 or less: Red wins, 0: Draw, 1 or more: Blue wins}  # by Blue's points less Red's

scenarios:
  The Bridge: {setup: setup.csv}
