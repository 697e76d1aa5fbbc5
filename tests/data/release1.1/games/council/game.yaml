format: 1
id: council
name: Council of War
version: 1.0.0
description: Two fronts far apart, a third player, cards and odd dice.

sides: [Blue, Red, Green]
nations:
  Arland: {side: Blue}
  Belmark: {side: Blue}
  Korsk: {side: Red}
  Verdia: {side: Green}

terrain:
  clear: {move: 1}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 4030, orientation: flat, shifted: even}
    unlisted: clear
    hex_size: 70

units: units.csv
decks:
  Events: cards.csv
calendar: {start: 1815-06-18 11:00, length: 1 hour 30 minutes, turns: 8}
dice:
  - 3d6+1
  - {roll: 2d10, ask: yes, key: F5}
  - {name: Average, faces: [2, 3, 3, 4, 4, 5], count: 2}
  - {name: Battle $die$, faces: [Foot, Foot, "{Horse}", flag.svg], count: 3, ask: yes}
charts:
  Combat: combat.csv
  Flag: flag.svg

scenarios:
  East: {setup: east.csv, sides: [Red, Green]}
  South: {setup: south.csv, sides: [Blue, Red, Belmark]}
