# Its regions are so wide that the module counts in them hex by hex. Some lie on both maps.
format: 1
id: plains
name: The Plains
sides: [Blue, Red]
nations:
  Arland: {side: Blue, claims: [Steppe]}
  Korsk: {side: Red}
  Elm: {side: Red}
maps:
  West: {grid: {top_left: 0101, bottom_right: 1212, orientation: flat, shifted: even}, hexes: west.csv}
  East: {grid: {top_left: 2101, bottom_right: 2706, orientation: flat, shifted: even}, hexes: east.csv}
regions:
  Steppe: {union: [{hexes: 0701-0906}, {hexes: 1001-1212, from: 3}]}
calendar: {turns: 4, phases: [March]}
piece_types: {scout: {hidden: yes}}
units: units.csv

statuses:
  stance:
    levels: {At war: [], Wary: [Arland, Korsk, Elm]}
    changes:
      Invaded: {from: Wary, to: At war, when: count(units where side != this.side and in this.home) > 4}

rules:
  Garrison: {for: nation, count: units where nation = this and in this.rightful, min: 3}
  Border:
    for: nation
    when: stance = Wary
    count: units where side != this.side and within 2 hexes of this.home
    max: 4
  Riders: {count: units where type = cavalry and in Steppe, max: 2}
  Weight: {require: "sum(units where in Korsk, steps) <= 9"}
  One rider: {for: hex, count: stack where type = cavalry, max: 1}

scenarios:
  Start: {setup: setup.csv}

# The set-up is only a start for random positions.
severity: {broken-rule: note, broken-limit: note, overstacked: note, idle-rule: note}
