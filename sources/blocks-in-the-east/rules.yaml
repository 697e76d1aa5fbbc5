terms:
  ground: role != air
  enemies: units where side != this.side
  enemy zoc: zoc(enemies where role = combat and type != fort)
  supply source: if this.side = Axis then Berlin else Siberia
  rail supply:
    cite: 5.4
    means: trace rail(supply source, enemies + enemy zoc)
  stickers: 59

rules:
  Ground stacking:
    cite: [5.1, 3.3]
    text: A hex holds 3 ground units. The Flak Tower does not count.
    for: hex
    count: stack where ground and id != flak
    max: 3
  Combat stacking:
    cite: 5.1
    text: Only 2 of the ground units in a hex may be combat units.
    for: hex
    count: stack where role = combat
    max: 2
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
  HQ on an open railway:
    cite: 5.4
    for: unit
    when: setting up and type = headquarters and arrival = none
    require: in rail supply

  Flak Tower:
    cite: 3.3
    for: unit
    when: id = flak
    require: in Ploesti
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
  City value:
    cite: 5.5
    by: {place: [capital, city, town, box]}
    rows: {capital: 3, city: 1, town or box: 0}

income:
  Cities:
    cite: 5.5
    of: PP
    to: [Germany, USSR, Romania, Hungary]
    amount: sum(places where nation = this and in rail supply and not in enemies, City value(rank))
  Teheran: {cite: 5.5, of: PP, to: USSR, amount: 1}

examples:
  Ukraine pays its way:
    scenario: Case Blue
    expect: income(Free Ukraine, PP) = 4
