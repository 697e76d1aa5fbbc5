terms:
  ground: arm = ground
  major: {means: "ground and size in (corps, army)", cite: 554.1}
  abroad: not in nation.rightful
  # The unit table releases some units from the start.
  has leave: released or Released by event
  # The Soviet and Western sides are allies.
  enemy: if this.side = Axis then side != Axis else side = Axis
  enemy troops: units where enemy and ground
  closed nations: nations where occupation != Conquered and (commitment = Neutral or enemy)
  cut off: closed nations + enemy troops + (zoc(enemy troops) - (units where ground and not enemy))
  faction capital: if this.side = Axis then Berlin else if this.side = Soviet then Moscow else London
  connected:
    text: Has a line of communication to its faction's capital.
    means: in trace(faction capital, cut off) and not in enemy troops
  invading:
    text: Stands in a nation that is at war on the other side.
    means: >-
      hex.nation.commitment in (Fully Active, Limited Active)
      and (if side = Axis then hex.nation.side != Axis else hex.nation.side = Axis)
  season begins:
    cite: 554.2
    text: Turns 1, 14, 27 and so on.
    means: turn = 1 + 13 * round down(turn / 13)

statuses:
  size:
    cite: 553.0
    levels:
      Large: [Germany, USSR, Britain]
      Medium: [Italy, Spain, Turkey, Vichy France]
      Small:
    default: Small

  commitment:
    cite: 553.0
    # Each volume adds its own roster; see volumes.yaml. The nations here are this example's choice.
    levels:
      Fully Active:
        cite: 553.1
        nations: [Britain]
        gives: {deployment: anywhere, share: 1, manpower: yes}
      Limited Active:
        cite: 553.2
        nations: [Croatia]
        gives: {deployment: Home Army, share: 1, manpower: yes}
      Pro-Faction:
        cite: 553.5
        gives: {deployment: nowhere, share: 1/2, manpower: no}
      Neutral:
        cite: 553.6
        gives: {deployment: nowhere, share: 0, manpower: no}
    default: Neutral
    changes:
      Emergency Commitment:
        cite: 553.2.1
        from: Limited Active
        to: Fully Active
        when: >-
          any(enemy troops where in this.home)
          or (date after 1943 and any(enemy troops where within 3 hexes of this.home))

  home army:
    cite: 553.3
    levels:
      Expeditionary: {nations: [Hungary, Greece], cite: 553.3.1}
      Non-Intervention: {nations: [Bulgaria, Croatia, Finland], cite: 553.3.2}

  occupation:
    cite: 554.3
    levels:
      Conquered: [Norway, Denmark, Serbia, Montenegro, Albania, Greece]

tables:
  Transit:
    cite: [553.1, 553.2, 553.5, 553.6]
    by:
      host: [Fully Active, Limited Active, Pro-Faction, Neutral]
      guest: [Large, Medium, Small]
      date: June 1941 to May 1945
    rows:
      Fully Active, any, any: may stay
      Limited Active, Large, any: may stay
      Limited Active, Medium, before July 1941: barred
      Limited Active, Medium, after July 1941: may stay
      Limited Active, Small, any: barred
      Pro-Faction, Large, any: may pass
      Pro-Faction, Medium or Small, any: barred
      Neutral, any, any: barred
  Equipment:
    cite: 554.2
    by: {place: [capital, city]}
    rows: {capital: 3, city: 1}
  Manpower:
    cite: 554.2
    by: {nation: [Large, Medium, Small]}
    rows: {Large: 6, Medium: 3, Small: 1}

rules:
  Fudging by an Expeditionary army:
    cite: [553.3.1, 553.4]
    text: Four Major units may be abroad at most, and no more than stay at home. The rest are Fudging.
    for: nation
    when: commitment = Limited Active and home army = Expeditionary
    count: forces where major and abroad and not has leave
    max: min(4, count(forces where major and not abroad))
  Fudging by an Expeditionary HQ:
    cite: [553.3.1, 553.4]
    text: One HQ may be abroad. A second is Fudging.
    for: nation
    when: commitment = Limited Active and home army = Expeditionary
    count: forces where arm = HQ and abroad and not has leave
    max: 1
  Fudging by a Non-Intervention army:
    cite: [553.3.2, 553.4]
    text: A ground unit outside its Rightful Territory is Fudging, unless an event has released it.
    for: unit
    when: nation.commitment = Limited Active and nation.home army = Non-Intervention
    unless: has leave or arm in (air, naval)
    require: in nation.rightful
  Home Army type:
    cite: 553.3
    text: A Limited Active nation has one of the two types of Home Army.
    for: nation
    when: commitment = Limited Active
    require: home army != none
  Transit rights:
    cite: [553.2, 553.5, 553.6]
    text: Troops may stay in another nation only if its commitment lets them, or if they are invading it.
    for: unit
    when: ground and hex.nation != none and hex.nation != nation
    unless: hex.nation.occupation = Conquered or invading
    require: Transit(hex.nation.commitment, nation.size, date) = may stay
  Bases among neutrals:
    cite: [553.5, 553.6]
    text: Aircraft, ships and HQs may no more stay in a Neutral or Pro-Faction nation than troops may.
    for: unit
    when: not ground and hex.nation != none and hex.nation != nation
    unless: hex.nation.occupation = Conquered
    require: hex.nation.commitment in (Fully Active, Limited Active)
  Deployment:
    cite: [553.5, 553.6]
    text: A nation that is not at war has no forces on the map.
    for: unit
    require: nation.commitment.deployment != nowhere
  Stacking:
    cite: 554.1
    for: hex
    count: stack where major
    max: 2
  No mixed stacks:
    cite: 554.1
    for: hex
    when: any(stack where side = Axis)
    count: stack where side != Axis
    max: 0

income:
  Cities:
    cite: [553.1, 553.2, 553.5]
    of: EP
    when: season begins
    amount: >-
      commitment.share *
      sum(places where nation = this and rank in (capital, city) and connected
          and not in (Stockholm, Madrid), Equipment(rank))
  Oil fields:
    cite: [553.1, 553.2, 553.5]
    of: FP
    when: season begins
    amount: commitment.share * 4 * count(places where nation = this and in Oil Fields and connected)
  Recruits:
    cite: [553.1, 553.1.1]
    of: PP
    when: season begins and commitment.manpower
    amount: if this = Slovakia then 1/2 else Manpower(size)

examples:
  Full, half and nothing:
    scenario: Barbarossa
    expect:
      - income(Hungary, EP) = 3
      - income(Romania, FP) = 4
      - income(Sweden, EP) = 1/2
      - income(Sweden, PP) = 0
      - income(Turkey, EP) = 0
      - income(Slovakia, PP) = 1/2
  Romania joins in:
    scenario: Barbarossa
    given: {turn: 2}
    expect: [Romania.commitment = Fully Active, Hungary.commitment = Limited Active]
