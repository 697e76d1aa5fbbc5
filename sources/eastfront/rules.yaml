statuses:
  war economy:
    levels: {Normal: , Total War: }
    default: Normal

tables:
  Season:
    cite: 1
    text: Summer 1941 is 1, Winter 1941 is 2, and so on.
    by: {turn: 1 to 48}
    rows:
      any: = round up(turn / 6)
  Cost rates:
    cite: 1
    by: {power: [Soviets, Western Allies, Axis], losses: 0 to 999}
    rows:
      Soviets, any: Soviet
      Western Allies, any: Allied
      Axis, any: Axis

terms:
  Soviet armour rates: Cost rates(Soviets, Soviet losses)

income:
  German production: {of: PP, to: Germany, amount: 60, cite: 1}
  Soviet production: {of: PP, to: USSR, amount: 64, cite: 1}
  Western production: {of: PP, to: Western Allies, amount: 30, cite: 1}

rules:
  Stacking:
    cite: 1
    for: hex
    count: stack
    max: 4

examples:
  Total War grows by the Season:
    scenario: First Strike
    given: {turn: June 1942}
    expect: income(Germany, PP) = 60 + 15
  On the brink of dearer units:
    options: Rising Costs
    expect:
      - Cost rates(Soviets, 99) = Soviet and Cost rates(Soviets, 100) = Allied
      - Cost rates(Western Allies, 39) = Allied and Cost rates(Western Allies, 40) = Extreme
      - Cost rates(Axis, 34) = Axis and Cost rates(Axis, 35) = Extreme
  The second month on the move:
    options: Mobilisation
    given: {turn: 4, Mobilisation turn: 3}
    expect: ["income(USSR, PP) = 64 - 5", Soviet armour rates = Extreme]
  Two years without bombing:
    options: No Strategic Bombing
    given: {turn: December 1943, Bombing halt turn: 7}
    expect:
      - income(Western Allies, PP) = 30 + 15
      - income(Germany, PP) = 60 + 5
