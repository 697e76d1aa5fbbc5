terms:
  Soviets defend: any(defenders where side = Soviet)

rules:
  Soviets must attack:
    cite: Compulsory attacks
    text: A Soviet unit in a German zone of control must attack, unless a river lies between. Mark it Engaged.
    for: unit
    when: >-
      phase = Soviet movement and side = Soviet
      and in zoc(units where nation = Germany and troops, (river, major river))
    require: Engaged
  Germans must be attacked:
    cite: Compulsory attacks
    text: A German unit in a Soviet zone of control must be attacked, unless a river lies between. Mark it Engaged.
    for: unit
    when: >-
      phase = Soviet movement and nation = Germany
      and in zoc(units where side = Soviet and troops, (river, major river))
    require: Engaged

# The errata say only how to read the Soviet chart. Its figures are invented, and so is the table.
terrain:
  forest: {properties: {left of slash: 1, right of slash: 0}}
  taiga: {properties: {left of slash: 1, right of slash: 0}}
  marsh: {properties: {left of slash: 1, right of slash: 1}}
  hills: {properties: {left of slash: 1, right of slash: 1}}
  mountain: {properties: {left of slash: 2, right of slash: 2}}
  city: {properties: {left of slash: 2, right of slash: 1}}
features:
  river: {combat: {attack: x1/2}}
  major river: {combat: {attack: x1/2}}

combat:
  cite: 7
  table: crt.csv
  results:
    AL: The attacker loses a step
    AR: The attacker retreats
    BL: Both sides lose a step
    DR: The defender retreats
    DL: The defender loses a step and retreats
  modifiers:
    Soviets defend in terrain: {cite: The terrain chart, when: Soviets defend, shift: -terrain.left of slash}
    Soviets attack into terrain: {cite: The terrain chart, when: not Soviets defend, shift: -terrain.right of slash}

examples:
  Panzers attack Moscow:
    cite: The terrain chart
    setup: {ge-pz41: 5340, ge-pz56: 5340, su-3: Moscow}
    battle: {from: 5340, to: Moscow, attack: 16, defense: 4, column: "2:1"}
  The Soviets counterattack:
    cite: The terrain chart
    setup: {su-s1: 5340, su-s2: 5340, ge-1: Moscow}
    battle: {from: 5340, to: Moscow, attack: 12, defense: 4, column: "2:1"}
