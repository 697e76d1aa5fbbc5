format: 1
id: sample
name: Sample
sides: [Blue, Red]
nations:
  Arland: {side: Blue}
  Korsk: {side: Red}
terrain:
  clear: {move: 1}
  forest: {move: 2}
  lake: {passable: false}
features:
  river: {kind: edge, move: 1}
  road: {kind: link, move: 0.5}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
    hexes: hexes.csv
units: units.csv
scenarios:
  Opening: setup.csv
