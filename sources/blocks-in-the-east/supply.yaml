# Supply and production. The ranges, the months of ice and all amounts but Teheran's are invented.
terms:
  blocked: (enemies where ground) + zoc(enemies where role = combat and type != fort)
  supply source: if this.side = Axis then Berlin else Siberia
  rail supply:
    cite: 5.4
    means: trace rail(supply source, blocked)
  White Sea frozen: month in (December, January, February, March, April)
  open port:
    cite: 5.10
    text: Axis ships reach Narvik and a captured Murmansk. The Soviets need a second harbour that is free of ice.
    means: >-
      if this.side = Axis then in Narvik or (in Murmansk and control = Axis)
      else in Murmansk and control = Soviet and Archangelsk.control = Soviet and not White Sea frozen
  supply range: if Bad weather = 0 then 3 else 2
  supplied:
    cite: 5.10
    means: in trace cost(rail supply + (places where open port), blocked, supply range)

  productive: control = this.side and in rail supply
  kept from Germany: "no"

rules:
  HQ on an open railway:
    cite: 5.4
    for: unit
    when: setting up and type = headquarters and arrival = none
    require: in rail supply
  Out of supply:
    cite: 5.10
    text: At the end of a turn, a unit with no line of supply has a white drum. It cannot be reinforced.
    for: unit
    when: phase = Victory and ground
    require: supplied or in (markers where id = white-drum)
  Murmansk surrenders:
    cite: 5.10
    text: Soviet units that are cut off in Murmansk surrender, however many steps they have.
    for: unit
    when: phase = Victory and side = Soviet and in Murmansk
    require: supplied

statuses:
  oil:
    cite: 5.5
    text: Nations with oil fields of their own do not count the oil that they use.
    levels: {Counted: Germany, Free: [Hungary, Romania, USSR]}

tables:
  City value:
    cite: 5.5
    by: {place: [capital, city, town, box]}
    rows: {capital: 3, city: 1, town or box: 0}

income:
  Cities:
    cite: 5.5
    of: PP
    to: [Germany, USSR, Romania, Hungary]
    when: campaign
    amount: sum(places where nation = this and productive, City value(rank))
  Captured cities:
    cite: [5.5, 3.4]
    of: PP
    to: Germany
    when: campaign
    amount: sum(places where nation = USSR and productive and not kept from Germany, City value(rank))
  Teheran:
    cite: 5.5
    of: PP
    to: USSR
    when: campaign and Teheran.control = Soviet
    amount: 1
  Short scenario:
    cite: 5.9
    of: PP
    to: [Germany, USSR, Romania, Hungary]
    when: not campaign
    amount: if this in (Germany, USSR) then 25 else 3

examples:
  Ukraine pays its way:
    scenario: Case Blue
    expect: income(Free Ukraine, PP) = 4
  Teheran in Soviet hands:
    cite: 5.5
    scenario: Dortmund Campaign
    setup: {}
    expect: [Teheran.control = Soviet, "income(USSR, PP) = 36 + 1"]
  Teheran in Axis hands:
    cite: 5.5
    scenario: Dortmund Campaign
    setup: {ge-mtn: Teheran}
    expect: [Teheran.control = Axis, "income(USSR, PP) = 36"]
  Germany draws on Lvov:
    setup: {axis: Lvov}
    expect: income(Germany, PP) = 14 + 1
  Ukraine keeps Lvov:
    cite: 3.4
    options: Rise of Ukraine
    setup: {axis: Lvov}
    expect: income(Germany, PP) = 14
  Petsamo in good weather:
    cite: 5.10
    setup: {ge-mtn: Petsamo}
    this: ge-mtn
    expect: supplied
  Petsamo in bad weather:
    cite: 5.10
    setup: {ge-mtn: Petsamo}
    given: {Bad weather: 1}
    this: ge-mtn
    expect: not supplied
  Germans in Murmansk:
    cite: 5.10
    setup: {ge-mtn: Murmansk, su-14: Kandalaksha}
    given: {Bad weather: 1}
    this: ge-mtn
    expect: supplied
  Murmansk cut off in summer:
    cite: 5.10
    setup: {su-14: Murmansk, ge-mtn: 4406}
    this: su-14
    expect: supplied and not in rail supply
  Murmansk cut off in winter:
    cite: 5.10
    setup: {su-14: Murmansk, ge-mtn: 4406}
    given: {turn: January 1942}
    this: su-14
    expect: not supplied
