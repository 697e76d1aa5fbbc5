format: 1
id: eto
name: "ETO: National Commitment"
version: 1.0.0
description: >-
  The war in the East at corps scale, with rules for how far each nation is committed to it. Illustrative and
  unofficial: the map, the forces and their ratings are invented for this example.

include: [map/map.yaml, rules.yaml, volumes.yaml]
documents: commitment.md

sides: [Axis, Soviet, Western]
nations:
  Germany: {side: Axis}
  Italy: {side: Axis}
  Romania: {side: Axis}
  Hungary: {side: Axis}
  Finland: {side: Axis}
  Slovakia: {side: Axis}
  Bulgaria: {side: Axis}
  Croatia: {side: Axis}
  Sweden: {side: Axis}
  USSR: {side: Soviet}
  # These lie off the map.
  Britain: {side: Western, color: "#c8ab7a"}
  Egypt: {side: Western}
  British Mandate: {side: Western}
  Occupied France: {side: Axis}
  Spain: {side: Axis}
  Vichy France:
  Switzerland:

# Sweden's line of communication to Berlin.
features:
  ferry: {kind: link, move: 4, style: track}
maps:
  Eastern Front:
    links: [map/links.csv, ferries.csv]

regions:
  Oil Fields: [Ploesti, Baku, Grozny, Maikop]

boxes:
  London: {nation: Britain}
  Alexandria: {nation: Egypt}
  Madrid: {nation: Spain}
  Force Pool: {rect: [120, 160, 1000, 520]}

calendar:
  start: 1941-06-22
  length: 1 week
  turns: 203
  phases: [Politics, Axis movement, Axis combat, Allied supply, Allied movement, Allied combat, Axis supply]
dice: [1d6]

tracks:
  Axis EP: {start: 12}
  Axis FP: {start: 8}
  Axis PP: {start: 6}
  Soviet EP: {start: 10}
  Soviet FP: {start: 12}
  Soviet PP: {start: 12}

piece_types:
  counter:
    # Leave to go abroad, given during play (553.3). Clear it when the unit is rebuilt (553.3.3).
    conditions: {Released by event: {text: REL, color: green}}
    # A unit that is caught Fudging is dissolved (553.4).
    places: fudging
    sends: Force Pool
    commands: {Send to Force Pool: Dissolve}
  fixture: {like: marker, fixed: yes}

units: units.csv

scenarios:
  Barbarossa:
    description: 22 June 1941. The forces are illustrative.
    game: TITE
    options: Thunder in the East
    setup: barbarossa.csv
  The Road to Kiev:
    description: Late August 1941, with Hungary's expedition deep in the Ukraine. The forces are illustrative.
    game: TITE
    options: Thunder in the East
    start: 1941-08-24
    setup: kiev.csv
  Bagration:
    description: June 1944. The Red Army's approach has roused Hungary and Finland. The forces are illustrative.
    game: TITE
    options: Thunder in the East
    start: 1944-06-22
    statuses:
      commitment: {Romania: Fully Active, Hungary: Fully Active, Finland: Fully Active}
    setup: bagration.csv
  Watch on the Aegean:
    description: Summer 1943. A British landing in Greece would rouse Bulgaria. The forces are illustrative.
    game: TMS
    options: The Middle Sea
    start: 1943-06-20
    setup: balkans.csv

waivers:
  - check: table-gap
    match: July 1941
    reason: The preview speaks of the time before July 1941 and the time after it, and leaves out the month.
  - check: boundary-gap
    reason: The same gap, as the text has it.
  - check: broken-rule
    match: Romania breaks 'Home Army type'
    reason: The preview makes Romania Limited Active, and gives it no type of Home Army.
  - check: broken-rule
    match: Occupied France breaks 'Home Army type'
    reason: The preview makes Occupied France Limited Active, and gives it no type of Home Army.
