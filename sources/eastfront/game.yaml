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

tracks:
  Axis PP:
  Soviet PP:
  Axis losses:
  Soviet losses:
  Western losses:
  # The turn on which a player made the choice, or 0.
  Mobilisation turn: {max: 48}
  Bombing halt turn: {max: 48}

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
