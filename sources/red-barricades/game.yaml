format: 1
id: red-barricades
name: Red Barricades Campaign Aid
version: 1.0.0
description: >-
  A campaign ledger for house rules that replace the replenishment roll with a budget. It has no hexes.
  Illustrative and unofficial: the groups are invented, and it is not any publisher's product.

include: rules.yaml
documents: house-rules.md

sides: [German, Russian]
nations:
  Germany: {side: German, color: "#9fb8cc"}
  USSR: {side: Russian, color: "#c9994f"}

calendar:
  start: 1942-10-25
  length: 1 day
  turns: 7
  phases: [Choose DR points, Set-up, Scenario, Refit]
dice: [2d6, 1d6]

# Points and purchases are secret (1.1, 1.2 and 3.1), so each side keeps them on a board of its own.
maps:
  German ledger: {private: German}
  Russian ledger: {private: Russian}

tracks:
  German DR points:
    start: 42
    max: 44
    printed: {map: German ledger, first: [100, 180], last: [1180, 180], digits: 2}
  Russian DR points:
    start: 42
    max: 44
    printed: {map: Russian ledger, first: [100, 180], last: [1180, 180], digits: 2}
  German CPP:
    max: 60
    printed: {map: German ledger, first: [100, 360], last: [1180, 360], digits: 2}
  Russian CPP:
    max: 60
    printed: {map: Russian ledger, first: [100, 360], last: [1180, 360], digits: 2}

boxes:
  German infantry for sale: {nation: Germany}
  German support for sale: {nation: Germany}
  German groups in play: {nation: Germany}
  Russian infantry for sale: {nation: USSR}
  Russian support for sale: {nation: USSR}
  Russian groups in play: {nation: USSR}
  German purchases: {nation: Germany, map: German ledger, rect: [40, 470, 1200, 230]}
  Russian purchases: {nation: USSR, map: Russian ledger, rect: [40, 470, 1200, 230]}

piece_types:
  counter: {places: isolated}

units: units.csv

scenarios:
  Seven Days in October:
    description: The ledger on the morning of 25 October 1942. The groups are illustrative.
    setup: october.csv

waivers:
  - check: table-gap
    match: Penalty
    reason: The house rules stop at 16, so on the letter 17 or 18 points cost nothing.
  - check: table-overlap
    match: Store
    reason: The house rules give 6, 7, 9 and 7, 6, 9 both the reward and the penalty. The penalty is taken.
  - check: budget-overspend
    reason: The house rules do not say what happens to a player who runs out. Such plans count as illegal.
  - check: dead-end
    reason: A player can spend so freely by day 5 that no day 6 is legal. `hexwright rules plan` warns of it.
