format: 1
id: march
name: The March
sides: [Blue, Red]
nations:
  Arland: {side: Blue}
  Borovia: {side: Blue}
  Korsk: {side: Red, claims: [Coast]}
terrain:
  clear: {move: 1}
  forest:
    move: {default: 2, motorized: 3}
  lake: {passable: false}
features:
  river: {kind: edge, move: 1}
  road: {kind: link, move: 0.5}
  ferry: {kind: link, move: 3}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0403, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: hexsides.csv
    places: places.csv
    links: links.csv
regions:
  Coast: {hexes: [0101, 0102]}
piece_types:
  gun:
    like: counter
    conditions: [Disrupted]
calendar: {turns: 6}
units: units.csv
decks:
  Events:
    cards: cards.csv
stacking: 3
scenarios:
  Opening:
    setup: setup.csv
  Later:
    setup: later.md
    start: 2
rules:
  Stay home:
    for: unit
    when: nation = Borovia
    require: in Borovia
  Steady:
    for: unit
    require: morale <= 9
