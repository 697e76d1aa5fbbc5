format: 1
id: blocks-in-the-east
name: Blocks in the East, with Chrome
version: 1.0.0
description: >-
  A block game of the war in the East, with twelve event cards. Illustrative and unofficial: the map, the
  forces and most of the cards' effects are invented for this example.

include: [../eto/map/map.yaml, rules.yaml, supply.yaml, combat.yaml, cards.yaml]
documents: chrome.md

sides: [Axis, Soviet]
nations:
  Germany: {side: Axis}
  Romania: {side: Axis}
  Hungary: {side: Axis}
  Finland: {side: Axis}
  Italy: {side: Axis}
  Free Ukraine: {side: Axis, color: "#7fb2e0"}
  USSR: {side: Soviet}

calendar:
  start: June 1941
  length: 1 month
  turns: 48
  phases:
    [Weather, Axis production, Axis rail movement, Axis movement, Axis combat, Axis blitz,
     Soviet production, Soviet rail movement, Soviet movement, Soviet combat, Soviet blitz, Victory]
  clear:
    Soviet production: [Hit, Axis Activated, Axis In reserve]
    Victory: [Hit, Soviet Activated]
dice: [1d6, 2d6, 3d6, 4d6]

tracks:
  Axis PP:
  Axis oil: {start: 20}
  Soviet PP:
  Partisans: {max: 30}
  Bad weather: {max: 1}  # 0 while the weather is good

piece_types:
  block:
    conditions: {Hit: {color: red}}  # half of a step (5.6)
    places: white-drum
  hq: {like: block, conditions: [Activated]}
  armor: {like: block, conditions: [In reserve]}
  aircraft: {like: block, takes_control: no}
  transport: {like: aircraft, range: 1}  # how far it drops supplies (3.1)
  fixture: {like: marker, fixed: yes}
  factory: {like: fixture, numbers: {Built: {max: 10}}, conditions: [Evacuating]}
  emplacement: {like: counter, fixed: yes, takes_control: no}

# How a log's moves are judged (5.11). The allowances are invented.
movement:
  phases: [Axis movement, Axis blitz, Soviet movement, Soviet blitz]
  allowance: {default: 3, motorized: 5}
  zoc: no
  special:
    Rail move: {by: rail, allowance: any, phases: [Axis rail movement, Soviet rail movement]}
    Flight: {by: air, allowance: 6, units: aircraft}

units: units.csv

scenarios:
  Dortmund Campaign:
    description: The whole war, from June 1941. Any cards may be added. The forces are illustrative.
    options: [Dortmund Withdrawals, The Stalin Line, Rumanian Pride]
    may_use: any
    control: {Soviet: Teheran}
    setup: campaign.csv
  Case Blue:
    description: July 1942, with six of the cards in play. The forces are illustrative.
    start: July 1942
    options:
      - Dortmund Withdrawals
      - Von Richthofen Takes Over
      - Magyar Pride
      - Rumanian Pride
      - Rise of Ukraine
      - NKVD
      - Cossack Mountain Cavalry
    control:
      Axis: [Baltic States, Byelorussia, Ukraine, Crimea, Bessarabia, Northern Bukovina, Ceded Karelia]
      Soviet: Teheran
    statuses:
      independence: {Free Ukraine: Recognised}
    setup: case-blue.csv

waivers:
  - check: broken-limit
    match: Stickers
    reason: The box lists 59 stickers, and one for each piece makes 51. A second flag on each factory would explain it.
