format: 1
id: eastfront
name: EastFront, with Optional Rules
version: 1.0.0
description: >-
  A block game of the war in the East, with four optional rules for production. Illustrative and unofficial:
  the map, the forces and the base incomes are invented for this example.

include: [../eto/map/map.yaml, rules.yaml, options.yaml]
documents: options.md

sides: [Axis, Allies]
nations:
  Germany: {side: Axis}
  Romania: {side: Axis}
  Hungary: {side: Axis}
  Finland: {side: Axis}
  Italy: {side: Axis}
  USSR: {side: Allies}
  Western Allies: {side: Allies}

calendar:
  start: June 1941
  length: 1 month
  turns: 48
  phases: [Production, Axis first fortnight, Allied first fortnight, Axis second fortnight, Allied second fortnight]
dice: [1d6, 2d6, 3d6, 4d6]

# The optional rules keep their counts on the PP track.
tracks:
  Axis PP:
    printed: {name: PP track, first: [250, 330], last: [1610, 670], per_row: 5, digits: 3}
  Soviet PP: {printed: {like: Axis PP, digits: 3}}
  Axis losses: {printed: {like: Axis PP, digits: 3}}
  Soviet losses: {printed: {like: Axis PP, digits: 3}}
  Western losses: {printed: {like: Axis PP, digits: 3}}
  # The turn on which a player made the choice, or 0.
  Mobilisation turn: {max: 48, printed: {like: Axis PP, digits: 2}}
  Bombing halt turn: {max: 48, printed: {like: Axis PP, digits: 2}}

piece_types:
  fixture: {like: marker, fixed: yes}

units: units.csv

scenarios:
  Summer 1941:
    description: Barbarossa. Any of the four options may be added. The forces are illustrative.
    game: EastFront
    may_use: any
    setup: summer-1941.csv
  Summer 1942:
    description: The drive to the Volga, with losses beginning to tell. The forces are illustrative.
    game: EastFront
    start: June 1942
    options: Rising Costs
    may_use: [Mobilisation, No Strategic Bombing]
    tracks: {Soviet losses: 84, Axis losses: 9}
    setup: summer-1942.csv
  First Strike:
    description: What if Soviet tanks had crossed the frontier first, in July 1941? The forces are illustrative.
    game: EuroFront
    start: July 1941
    options: Total War
    statuses:
      war economy: {Germany: Total War}
    setup: first-strike.csv

waivers:
  - check: unscoped-option
    match: No Strategic Bombing
    reason: Alone of the four, the original of this rule names no games. It is allowed in all of them.
