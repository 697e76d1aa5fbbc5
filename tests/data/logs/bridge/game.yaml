format: 1
id: "bridge"
name: "Bridge"
version: 0.1

sides: [Blue, Red]
nations:
  Westmark: {side: Blue, color: "#8fa8cc", claims: [East Bank]}
  Ostland: {side: Red, color: "#d08770"}

terrain:
  clear: {move: 1}
  forest: {move: {default: 2, armor: 3}}
  city: {move: 1, combat: {defense: x2}}
  lake: {passable: false}

features:
  river: {kind: edge, move: 1} 
  road: {kind: link, move: 1/2}

maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0806, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: hexsides.csv

regions:
  East Bank: {hexes: [0501-0603]}

units: units.csv
stacking: 2

calendar:
  turns: 6
  phases: [Blue moves, Blue fights, Red moves, Red fights]

factors: [attack, defense, move]
combat:
  table:
    columns: ["1:1", "2:1", "3:1"]
    rows: {1-2: [AR, AR, DR], 3-4: [AR, DR, DE], 5-6: [DR, DE, DE]}
  results: {AR: Attacker retreats, DR: Defender retreats, DE: Defender eliminated}

scenarios:
  The Bridge: {setup: setup.csv}
tracks: {Supply: {max: 5, start: 1}}
statuses:
  stance:
    levels: {Wary: Westmark, Bold: }
rules:
  Stay home: {for: unit, when: nation = Westmark and Westmark.stance = Wary, require: not in Ostland, cite: 4.1}
  Fed: {count: units where nation = Westmark and in Ostland, max: Supply}
