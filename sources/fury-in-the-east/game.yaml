format: 1
id: fury-in-the-east
name: Fury in the East, with Errata
version: 1.0.0
description: >-
  The first ten months of the war in the East, with dated errata and the Soviet militia. Illustrative and
  unofficial: the map, the forces and the outline of play are invented for this example.

include: [../eto/map/map.yaml, rules.yaml, combat.yaml, errata.yaml]
documents: [rules.md, errata.md]

sides: [Axis, Soviet]
nations:
  Germany: {side: Axis}
  Romania: {side: Axis}
  Hungary: {side: Axis}
  Finland: {side: Axis}
  Italy: {side: Axis}
  USSR: {side: Soviet}

calendar:
  start: June 1941
  length: 1 month
  turns: 10
  phases:
    [Axis reinforcement, Axis movement, Axis combat, Axis supply,
     Soviet reinforcement, Soviet movement, Soviet combat, Soviet supply]
  clear: {Axis supply: battles, Soviet supply: [battles, Engaged]}
  printed: {first: [230, 260], last: [1630, 260]}
dice: [1d6]

tracks:
  Axis victory points:
    max: 120
    printed: {first: [230, 560], last: [1630, 560], digits: 3}

boxes:
  Militia lost for good: {rect: [152, 780, 620, 260]}

# The Regions menu shades where militia may be put.
regions:
  Leningrad militia: {within: 2, of: Leningrad}
  Moscow militia: {within: 2, of: Moscow}

piece_types:
  counter:
    places: oos
    conditions: {Engaged: {text: ENG, color: red}}  # it attacks, or is attacked, in the coming combat phase
  axis unit: {like: counter, places: entered}
  militia: {like: counter, eliminated_to: Militia lost for good}
  fixture: {like: marker, fixed: yes}

factors: [strength, move]
units: units.csv

scenarios:
  Barbarossa:
    description: June 1941. The forces are illustrative.
    setup: barbarossa.csv
  Typhoon:
    description: October 1941. Both great cities call out their militia. The forces are illustrative.
    start: October 1941
    tracks: {Axis victory points: 46}
    setup: typhoon.csv

waivers:
  - check: table-overlap
    match: Campaign
    reason: The errata move the lowest band up to 49, and say nothing of the next, which here begins at 41.
