format: 1
id: red-barricades
name: Red Barricades Campaign Aid
version: 1.0.0
description: >-
  A campaign ledger for house rules that replace the replenishment roll with a budget. It has no map.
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

tracks:
  German DR points: {start: 42, max: 44}
  Russian DR points: {start: 42, max: 44}
  German CPP: {max: 60}
  Russian CPP: {max: 60}

boxes:
  German infantry for sale: {nation: Germany}
  German support for sale: {nation: Germany}
  German groups in play: {nation: Germany}
  Russian infantry for sale: {nation: USSR}
  Russian support for sale: {nation: USSR}
  Russian groups in play: {nation: USSR}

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
