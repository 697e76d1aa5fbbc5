terms:
  ground: role != air
  enemies: units where side != this.side
  campaign: scenario != Case Blue
  side just done: if phase = Soviet production then Germany.side else USSR.side
  stickers: 59

rules:
  # Battles are fought inside a hex, so each side is counted by itself. Reserves get no exception.
  Axis ground stacking: &ground
    cite: [5.1, 3.3]
    text: A side has at most 3 ground units in a hex. The Flak Tower does not count.
    for: hex
    count: stack where side = Axis and ground and id != flak
    max: 3
  Soviet ground stacking: {<<: *ground, count: stack where side = Soviet and ground}
  Axis combat stacking: &combat
    cite: 5.1
    text: Only 2 of a side's ground units in a hex may be combat units.
    for: hex
    count: stack where side = Axis and role = combat
    max: 2
  Soviet combat stacking: {<<: *combat, count: stack where side = Soviet and role = combat}
  Axis aircraft in a battle: &air
    cite: 5.1
    text: A side may bring 2 air units into a battle.
    for: hex
    when: any(stack where side = Axis) and any(stack where side = Soviet)
    count: stack where side = Axis and not ground
    max: 2
  Soviet aircraft in a battle: {<<: *air, count: stack where side = Soviet and not ground}
  Germans in Finland:
    cite: 5.2
    count: units where nation = Germany and ground and in Finland
    max: 1
  Arrivals in a city:
    cite: 5.3
    for: arrival
    when: hex != none
    count: arrivals where hex = this.hex
    max: 2
  Black dots:
    cite: 5.9
    text: Units with a black dot stay out of the short scenarios.
    when: not campaign
    count: pieces where dot
    max: 0
  Evacuation:
    cite: 5.5
    text: A Soviet factory cannot be evacuated while a German unit is next to it.
    count: markers where side = Soviet and Evacuating and within 1 hex of (units where nation = Germany)
    max: 0
  Half steps lapse:
    cite: 5.6
    text: A lone hit is forgotten once the Blitz Phase is over.
    when: phase in (Soviet production, Victory)
    count: units where Hit
    max: 0
  HQs stand down:
    cite: 5.7
    text: An HQ cannot stay activated after its side's Blitz Phase.
    when: phase in (Soviet production, Victory)
    count: units where Activated and side = side just done
    max: 0
  Reserves lapse:
    cite: 5.7
    text: Armour cannot stay in reserve for the enemy's turn.
    when: phase in (Soviet production, Victory)
    count: units where "In reserve" and side = side just done
    max: 0

  Flak Tower:
    cite: 3.3
    for: unit
    when: id = flak
    require: in Ploesti
  Flak Tower alone:
    cite: 3.3
    text: The Flak Tower is destroyed if it is left alone with enemy combat units.
    for: unit
    when: id = flak
    require: count(stack where side = Axis) > 1 or not any(stack where side = Soviet and role = combat)
  Ukrainians:
    cite: 3.4
    text: Ukrainian units stay on Soviet soil.
    for: unit
    when: nation = Free Ukraine
    require: in USSR
  Forts next to the enemy:
    cite: 3.5
    for: arrival
    when: type = fort and within 1 hex of enemies
    require: steps = 1

  # The box against its list of contents.
  Cards: {cite: 1, count: cards, exactly: 12}
  Blocks: {cite: 1, count: "counters where part in (red block, orange block, green block, black block)", exactly: 30}
  Red blocks: {cite: 2, count: counters where part = red block, exactly: 3}
  Orange blocks: {cite: 2, count: counters where part = orange block, exactly: 5}
  Green blocks: {cite: 2, count: counters where part = green block, exactly: 3}
  Black blocks: {cite: 2, count: counters where part = black block, exactly: 19}
  Disc: {cite: 1, count: counters where part = disc, exactly: 1}
  Factories: {cite: 1, count: counters where part = factory, exactly: 8}
  Cubes: {cite: 1, count: counters where part = cube, exactly: 12}
  Black drums: {cite: 1, count: counters where part = black drum, exactly: 20}
  White drums: {cite: 1, count: counters where part = white drum, exactly: 10}
  Stickers:
    cite: [1, 2]
    text: Every piece of the expansion but a drum takes one sticker.
    count: counters where part not in (none, black drum, white drum)
    exactly: stickers
    severity: warning

tables:
  Fort cost:
    cite: 3.5
    by: {steps: 1 to 4}
    rows:
      any: = 3 * steps
  Air supply:
    cite: 3.1
    text: How many ground units the transport plane can supply.
    by: {steps: 1 to 4}
    rows:
      any: = steps
  Shock Army technology:
    cite: 5.8
    by: {infantry technology: 1 to 2}
    rows: {1 to 2: 2}
  HQ may activate:
    cite: 5.7
    by: {phase: [rail movement, movement, exploitation, reaction, strategic war], HQ: [armor, air, minor, other]}
    rows:
      rail movement or movement, any: yes
      exploitation, armor or minor: yes
      reaction or strategic war, air or minor: yes
      otherwise: no
  Strategic HQ reconnaissance:
    cite: 5.7
    text: How many attempts a strategic HQ may make.
    by: {HQs of its nation: 1 or more}
    rows: {1: 1, 2 or more: 0}
  Tactical HQ step cost:
    cite: 5.7
    text: What the usual cost of a step is multiplied by.
    by: {step: 1 to 4}
    rows: {1: 2, 2 or more: 1}

statuses:
  extra Panzer HQ:
    cite: 5.8
    levels: {Withheld: Germany, Granted: }
    changes:
      Across the Manych:
        from: Withheld
        to: Granted
        # On this map, the Caucasus begins at the Manych and the lower Don.
        when: Rostov.control = Axis and any(units where side = Axis and ground and in Caucasus)

examples:
  The factories at start:
    cite: 4
    scenario: Dortmund Campaign
    expect:
      - count(markers where nation = Germany and makes = armor and Built = 5) = 5
      - count(markers where nation = Germany and makes = air and Built = 5) = 4
      - count(markers where nation = Germany and makes = oil and Built = 5) = 1
      - count(markers where nation = USSR and makes = armor and Built = 5) = 5
      - count(markers where nation = USSR and makes = air and Built = 5) = 5
  Romanians cross the Manych:
    cite: 5.8
    setup: {axis: Rostov, ro-cav: Salsk}
    expect: Germany.extra Panzer HQ = Granted
  Rostov holds out:
    cite: 5.8
    setup: {ge-fk4: Rostov, ro-cav: Salsk}
    expect: Germany.extra Panzer HQ = Withheld
