# All that the two games here share. Their rules use every part of the language that a module can judge.
sides: [Blue, Red]
nations:
  Arland: {side: Blue, claims: [Disputed]}
  Borovia: {side: Blue, eliminated_to: Borovian losses}
  Korsk: {side: Red}
  Dravia: {side: Red}
  Elm:
terrain:
  clear: {move: 1}
  forest: {move: 2}
  hills: {move: 2}
  lake: {passable: false}
features:
  river: {kind: edge, move: 1, zoc: no}
  road: {kind: link, move: 0.5}
factors: [attack, defense]
calendar: {start: March 1741, length: 1 month, turns: 12, phases: [March, Fight]}
tracks:
  Morale: {start: 5, min: -10, max: 20}
boxes:
  Borovian losses: {}
  Reserve: {nation: Arland}
piece_types:
  counter: {conditions: [Disrupted], numbers: {Fatigue: {max: 4}}}
  gun: {like: counter, back: Fired, facing: 6}
  scout: {like: counter, hidden: yes}
units: units.csv

terms:
  enemies: units where side != this.side
  friends: units where side = this.side
  abroad: not in nation.rightful

statuses:
  stance:
    levels:
      At war: {nations: [Arland, Korsk], gives: {share: 1}}
      Wary: {nations: [Borovia], gives: {share: 1/2}}
      Calm: {gives: {share: 1/3}}
    default: Calm
    changes:
      Invaded: {from: Wary, to: At war, when: any(enemies where in this.home and type = cavalry)}
      Alarmed: {from: Calm, to: Wary, nations: [Dravia, Elm], when: turn >= 5 or Borovia.stance = At war}
      Weary: {from: At war, to: Calm, nations: [Korsk, Dravia], when: Morale < -5}
  rank:
    levels: {Great: [Arland, Korsk], Minor: [Borovia]}

tables:
  Billets:
    by: {ground: [clear, forest, hills, lake], month: 1 to 12}
    rows:
      clear or lake, any: 3
      forest, 6 or less: 2
      forest, over 7: 1
      hills, any: = 1 + round down(month / 6)
  Cohesion:
    by: {ratio: number}
    rows: {under 1/2: 0, 1/2 to 1: = 2 * ratio, over 1: 3}

income:
  Taxes: {of: gold, amount: stance.share * count(places where control = this.side)}

rules:
  Stacking: {text: A hex holds two units., for: hex, count: stack where kind != gun, max: 2}
  Billeting: {for: hex, count: stack, max: "Billets(terrain, turn)"}
  No mixed stacks: {for: hex, require: count(stack where side = Blue) = 0 or count(stack where side = Red) = 0}
  Weight: {for: hex, when: terrain = forest, require: "sum(stack, attack) <= 7 + Morale / 3"}
  Expedition:
    for: nation
    when: stance != At war
    count: forces where abroad and not Disrupted
    max: min(2, count(forces where not abroad) / 2)
  Levy: {for: nation, when: rank != none, count: forces where steps >= 2, min: 2 * stance.share}
  Guns: {for: side, count: units where side = this and kind = gun and not Fired, exactly: 1}
  Garrison: {for: place, when: rank = capital, count: units where within 1 hex of this, min: 1}
  Held: {for: place, when: rank = city, require: control = nation.side or any(stack)}
  Command: {for: unit, when: type = infantry, require: within 2 hexes of (friends where type = headquarters)}
  Pinned: {for: unit, when: Disrupted or Fatigue > 2, require: not in zoc(enemies)}
  Screened: {for: unit, when: kind = gun, require: not in (zoc(enemies) - (friends where type = infantry))}
  Escort: {for: unit, when: type = headquarters, count: friends where within 1 hex of this and it != this, min: 1}
  Neutrality: {for: unit, when: hex.nation = Elm, unless: phase = Fight, require: Elm.stance != Calm}
  Disputed ground: {for: unit, when: in Disputed and date after May 1741, require: side = Blue or reduced}
  Aim: {for: unit, when: kind = gun and not Fired, require: facing <= 4}
  Odd: {for: unit, when: hex.terrain = hills, require: "round(attack * 2 / defense) != 1 or hidden"}
  Far: {for: unit, when: nation = Dravia, require: "distance(this, Korskgrad) <= 2 + abs(Morale) / 4"}
  Line: {for: unit, when: nation = Arland, require: "in trace(Arlburg, Elm, 4)"}
  Conquest: {for: unit, when: type = cavalry, require: hex.control = side}
  Cohesive:
    require: Cohesion(count(units where side = Blue) / count(units where side = Red and not hidden)) >= 3/2
  Strength: {for: side, require: "sum(units where side = this and not hidden, attack - defense / 2) >= 6"}
  Freshest: {require: "max(units where side = Blue and not hidden, Fatigue) > min(Morale, 3)"}
  Losses: {for: side, count: eliminated where side = this, max: 2}
  Pool: {count: pieces where type = cavalry and not in Reserve, max: 3}
  Resting: {for: piece, when: in Reserve, require: not Disrupted}
  King: {require: "unit(king) in Arland or unit(king).Fatigue >= 3 or unit(king) = none"}
  Spy: {require: not any(units where side = Blue and within 1 hex of unit(spy))}
  Solvent: {when: turn < last turn, require: "income(Blue, gold) >= income(Korsk, gold)"}
  Late only: {scenarios: Autumn, count: markers where type = control, max: 2}
  "Signs $Turn$ {\"\\} <b>": {text: "<html>It's {1} $Turn$ \\ Ж", for: unit, when: id = odd, require: in Korsk}
  Supply: {for: unit, when: nation = Korsk, require: "in trace(Korskgrad, enemies)"}
  Entry: {for: arrival, require: in nation.home}
  Crowded entry: {for: arrival, count: (units + arrivals) where hex = this.hex, max: 1}
  Safe entry: {for: arrival, when: kind != marker, require: not in zoc(enemies)}
  Few entries: {for: side, count: arrivals where side = this, max: 2}

victory:
  Campaign:
    points:
      Towns: sum(places where control = this and rank != box, if rank = capital then 5 else 3/2)
      Losses: count(eliminated where side != this) / 4
      Spirit: {to: Blue, when: any(units where side = Blue and in Korsk), amount: Morale}
    levels: {-1 or less: Red victory, 0 to 4: Draw, 5 or more: Blue victory}
    outright:
      Red triumph: Arlburg.control = Red

layers:
  Tight:
    patches:
      - {replace: rules/Stacking/max, old: 2, new: 1}

scenarios:
  Spring: {setup: setup.csv}
  Autumn:
    start: 7
    options: Tight
    statuses: {stance: {Dravia: Wary}}
    control: {Red: [Borov]}
    setup: setup.csv

# The set-up is only a start for random positions.
severity: {broken-rule: note, broken-limit: note, overstacked: note, table-gap: note, idle-rule: note}
