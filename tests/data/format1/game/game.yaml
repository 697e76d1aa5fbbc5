# A game as it was written for the first release.
format: 1
id: frontier
name: Frontier <1> & "Beyond"
version: 1.10
description: A game for tests.

sides: [North, South]
nations:
  Aland: {side: North, color: "#7f9cc4", claims: [Marches]}
  Brinia: {side: North, color: "#a9c48a"}
  Cor $tia$: {side: South, color: "#cf7a64"}

terrain:
  clear: {}
  forest: {move: {default: 2, armor: 3}}
  sea: {passable: false}
features:
  river: {kind: edge, move: 1}

maps:
  Front:
    sheets:
      A: {grid: {top_left: 0101, bottom_right: 0606, orientation: flat, shifted: even}}
      B: {grid: {top_left: 0106, bottom_right: 0601, orientation: flat, shifted: even}, right_of: A}
    hexes: hexes.csv
    unlisted: clear
    missing: [A0101]
  Island:
    grid: {top_left: A1, bottom_right: E7, order: row-column, orientation: pointy, shifted: even, diagonal: left}

regions:
  Marches: {hexes: [B0101-B0206]}
boxes:
  Reserve: {nation: Aland}

units: units.csv
stacking: 3
decks:
  Events: cards.csv
charts:
  Combat: combat.csv
calendar: {turns: 6, start: 1941-06-22, length: 1 week, phases: [Move, Fight]}
dice: [2d6, d10-1]

scenarios:
  Whole War: {setup: war.csv}
  West / Only: {setup: west.csv, sheets: [A], start: 3}

documents: rules.md
tracks:
  Score: {start: 3, max: 20}
rules:
  Home defence: {cite: 1.1, for: unit, when: nation = Brinia, require: in Brinia.rightful}
baseline: baseline.json
waivers:
  - {check: overstacked, match: A0303, reason: As printed.}
