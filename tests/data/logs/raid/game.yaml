format: 1
id: raid
name: The Raid
sides: [Blue, Red]
nations:
  Arland: {side: Blue}
  Korsk: {side: Red}
factors: [combat, move]
terrain:
  clear: {move: 1}
  marsh: {move: {default: 2, motor: no}}
  lake: {passable: false}
features:
  river: {kind: edge, move: 2}
  road: {kind: link, move: 0.5}
  railway: {kind: link, rail: yes}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 1210, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: hexsides.csv
    unlisted: clear
  Islands: {spaces: spaces.csv, links: links.csv}
boxes:
  Reserve: {}
piece_types:
  counter:
    conditions: [Forced march]
    sends: Reserve
    traits:
      - Send To Location: {text: Airlift, key: Ctrl+U, map: Main, board: Main, grid_location: "0909"}
calendar: {turns: 6, phases: [Blue movement, Blue combat, Red movement, Red combat]}
tracks: {Supply: 3}
decks: {Events: cards.csv}
units: units.csv
stacking: 2
scenarios:
  Dawn: setup.csv
