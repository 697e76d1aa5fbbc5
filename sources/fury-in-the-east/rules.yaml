terms:
  militia: type = militia
  troops: {means: "type not in (leader, supply)", cite: [2, 3]}
  enemies: units where side != this.side and troops
  Leningrad threatened:
    cite: The threat to Leningrad
    means: any(units where side = Axis and nation != Finland and within 4 hexes of Leningrad)
  Moscow threatened:
    cite: The threat to Moscow
    means: >-
      any(units where side = Axis and within 4 hexes of Moscow)
      or any((units + markers) where side = Axis and in (Rzhev, Vyazma, Kaluga, Tula, Ryazan, Stalinogorsk))

rules:
  Stacking:
    cite: 2
    for: hex
    count: stack where troops
    max: 3

  Militia pool:
    cite: Militia
    count: pieces where militia
    max: 11
  Militia for one city:
    cite: Militia
    for: place
    when: in (Leningrad, Moscow)
    count: pieces where militia and within 3 hexes of this
    max: 6
  Militia placement:
    cite: Placing militia
    for: arrival
    when: militia
    require: within 2 hexes of (Leningrad, Moscow)
  Militia need a threat:
    cite: Placing militia
    for: arrival
    when: militia and within 2 hexes of (Leningrad, Moscow)
    require: if within 2 hexes of Leningrad then Leningrad threatened else Moscow threatened
  Militia avoid the enemy:
    cite: Placing militia
    text: Militia are not placed in an enemy ZOC, except a Finnish one at Leningrad.
    for: arrival
    when: militia
    unless: within 2 hexes of Leningrad and not in zoc(enemies where nation != Finland)
    require: not in zoc(enemies)
  Militia stacking:
    cite: Placing militia
    for: arrival
    when: militia
    count: (units + arrivals) where hex = this.hex and troops
    max: 3
  Militia stay close:
    cite: Moving militia
    for: unit
    when: militia
    require: within 3 hexes of (Leningrad, Moscow)

  Lone Supply Head:
    cite: Supply Heads
    text: A Supply Head in a Soviet ZOC needs another German unit with it.
    for: unit
    when: type = supply and in zoc(enemies)
    require: count(stack where nation = Germany) >= 2

tables:
  Overrun cost:
    cite: 4
    by: {terrain cost: 1 to 6}
    rows:
      any: = terrain cost

victory:
  Campaign:
    cite: 6
    text: Only the Soviets' decisive victory is the published game's. The others are illustrative.
    score: Axis victory points
    # Of levels that overlap, as the errata make the last two do, the later counts.
    levels:
      80 or more: Axis decisive
      60 to 79: Axis marginal
      41 to 59: Soviet marginal
      40 or less: Soviet decisive

examples:
  An overrun in forest:
    expect: Overrun cost(2) = 5
  Both cities call out their militia:
    scenario: Typhoon
    expect: [Leningrad threatened, Moscow threatened, count(arrivals where militia) = 11]
  The map's 40 should be 49:
    cite: Victory points
    given: {Axis victory points: 49}
    victory: Soviet decisive
  One point more:
    given: {Axis victory points: 50}
    victory: Soviet marginal
