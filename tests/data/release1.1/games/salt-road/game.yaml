# A small game with no hexes and no image: the whole board is drawn from these tables. Copy it to start your own.
format: 1
id: salt-road
name: The Salt Road
version: 1.0.0
description: >-
  The Crown marches on the salt towns of the coast. An invented game of areas and points.
documents: rules.md

sides: [Coast, Highland]
nations:
  League: {side: Coast, color: "#6f9fcf", eliminated_to: Coast losses}
  Crown: {side: Highland, color: "#cf6f5c", eliminated_to: Highland losses}

# The name of a terrain or a feature chooses how it is drawn.
terrain:
  clear: {move: 1}
  fields: {move: 1}
  scrub: {move: 1}
  orchard: {move: 1}
  marsh: {move: 2}
  forest: {move: 2}
  hills: {move: 2}
  mountain: {move: 3}
  city: {move: 1}
  fort: {move: 1}
  sea: {passable: false}
features:
  river: {kind: edge, move: 1}
  road: {kind: link, move: 1}
  ferry: {kind: link, move: 1}

# A space with a polygon is an area, and one without is a point. Areas that touch need no link.
maps:
  The Wend Valley: {spaces: spaces.csv, links: links.csv, hexsides: rivers.csv}
regions:
  Salt country: [Saltpans, Midford, Apple Vale]

# Positions are in pixels from the top left corner.
boxes:
  Coast losses: {rect: [1030, 20, 290, 105]}
  Highland losses: {rect: [1030, 140, 290, 105]}
  Weather cup: {rect: [1030, 440, 160, 120]}
  Weather: {rect: [1205, 440, 115, 120]}
cups:
  Weather cup: {units: weather, drawn_to: Weather}

calendar:
  start: April 1711
  length: 1 month
  turns: 5
  phases: [Weather, Highland acts, Coast acts, Rally]
  clear: {Rally: [Shaken, battles]}
  printed: {first: [90, 655], last: [650, 655], size: [140, 100]}
reinforcements: turn record

tracks:
  Salt:
    start: 3
    max: 6
    printed: {first: [800, 655], last: [1280, 655], size: [80, 100]}

dice:
  - {name: Battle, faces: [Hit, Hit, Shaken, Miss, Miss, Miss], count: 5, ask: yes}

piece_types:
  counter: {conditions: [Shaken], places: redoubt}
  leader: {like: counter}
  gun: {like: counter, back: Fired, numbers: {Powder: {start: 3, max: 3}}}
  scout: {like: counter, hidden: yes}
  works: {like: marker, fixed: yes}
  weather: {like: marker}
buttons:
  Reload: {command: Flip, pieces: gun, state: Fired}

factors: [strength, move]
units: units.csv
counter_size: 60

rules:
  Stacking: {cite: 2, for: space, count: stack where kind != leader, max: 3}
  Guns keep to low ground: {cite: 2, for: unit, when: kind = gun, require: space.terrain != mountain}

# Each point of strength rolls a Battle die. Two of its six faces hit, as a 5 or a 6 would.
terms:
  dice: if Shaken or Fired or Powder = 0 then 0 else strength
combat:
  cite: 3
  hits: 5
  attack: dice
  defense: dice
  modifiers:
    Five dice attack: {when: "sum(attackers, dice) > 5", attack: "- (sum(attackers, dice) - 5)"}
    Five dice defend: {when: "sum(defenders, dice) > 5", defense: "- (sum(defenders, dice) - 5)"}

victory:
  The salt trade:
    cite: 4
    score: Salt
    levels: {3 or less: Highland wins, 4 or more: Coast wins}

examples:
  The Guard storms the Saltpans:
    setup: {guard: Saltpans, osric: Saltpans, pans: Saltpans, watch: {space: Saltpans, state: Shaken}}
    battle: {from: Saltpans, to: Saltpans, attack: 5, defense: 3, defender_chances: {3: 1/27}}
  Just enough salt: {given: {Salt: 4}, victory: Coast wins}

scenarios:
  The Spring March:
    description: The Crown's guns have reached the ford.
    setup: setup.csv
