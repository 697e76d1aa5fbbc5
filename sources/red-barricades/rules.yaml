terms:
  first two days: day 2 + day 3
  first three days: day 2 + day 3 + day 4
  next two days: day 5 + day 6
  German rolls: count(pieces where in German purchases)
  Russian rolls: count(pieces where in Russian purchases)
  strength rolls:
    cite: 3.1
    text: One roll serves a pair of groups, so the longer list decides how many are made. A dummy counts.
    means: max(German rolls, Russian rolls)

rules:
  One German dummy: {cite: 3.1, count: pieces where id = dummy and in German purchases, max: 1}
  One Russian dummy: {cite: 3.1, count: pieces where id = dummy and in Russian purchases, max: 1}

budgets:
  DR points:
    cite: [1.1, 1.3, 1.4, 1.5, 1.6]
    choices: {day 2: 6 to 9, day 3: 6 to 9, day 4: 6 to 9, day 5: 6 to 9, day 6: 6 to 9}
    require:
      the opening minimum: first three days >= 21
      the middle minimum: next two days >= 13
    total: Store(first two days, first three days) - Penalty(next two days)
    remainder: day 7

tables:
  Store:
    cite: 1.4
    # `number` leaves it to the budget to say what can happen.
    by: {days 2 and 3: number, days 2 to 4: number}
    rows:
      12, any: 44
      13, any: 43
      any, 22: 41
      any, 23 or more: 40
      otherwise: 42
  Penalty:
    cite: 1.5
    by: {days 5 and 6: number}
    rows:
      13: 0
      14 to 15: 1
      16: 2
    assume: 0
  CPP:
    cite: 1.2
    text: Only the rows that the house rules quote.
    by: {modified roll: 6 to 8}
    rows:
      6: 16
      7 to 8: 15
  Open rolls:
    cite: 2.1
    text: The rolls that both players watch, in order, with their sections in the published rules.
    by: {step: 1 to 10}
    rows:
      1: Encirclement and mines (11.6041-42)
      2: Escape from isolation (11.6063)
      3: Wounded leaders (11.610)
      4: Hardening and promotion (11.6112-13)
      5: Snipers and booby traps (11.6121-23)
      6: Repairs (11.6131-35)
      7: Withdrawal of vehicles (11.6142)
      8: Removal of fortifications (11.615)
      9: Morale (11.617)
      10: Weather (11.618)
  Strength:
    cite: 3.1
    text: The house rules show only what 4, 7 and 11 do. The published table has the rest.
    by: {roll: 2 to 12}
    rows:
      4 or 7: full
      11: depleted
      otherwise: see the published table
  Ammunition:
    cite: 3.1
    by: {roll: 2 to 12}
    rows:
      8 or less: normal
      over 8: scarce
  Weapons kept:
    cite: 3.2
    by: {group: [company, weapons platoon], weapons: 0 to 20}
    rows:
      company, any: = round up(weapons / 2)
      weapons platoon, any: = weapons - round down(weapons / 2)
  Inverse roll:
    cite: 3.3
    by: {roll: 2 to 12}
    rows: {2: 12, 3: 11, 4: 10, 5: 9, 6: 8, 7: 7, 8: 6, 9: 5, 10: 4, 11: 3, 12: 2}
  Leader rolls:
    cite: 3.3
    text: How many rolls a player makes for companies that are in pairs.
    by: {companies: 0 to 20}
    rows:
      any: = round down(companies / 2)
  Odd company:
    cite: 3.3
    text: The leader roll of a company that has no partner.
    by: {own companies: [odd, even], enemy companies: [odd, even]}
    rows:
      odd, even: counts as 7
      odd, odd: the German rolls for both
      even, any: there is no odd company

examples:
  The thrifty German:
    cite: 1.7
    given: {day 2: 6, day 3: 6, day 4: 9, day 5: 6, day 6: 7}
    expect:
      - CPP(day 2 - 1 + 1) = 16
      - CPP(day 3 + 1) = 15
      - DR points = 44
      - DR points - first two days = 32
  The German pays one more:
    cite: 1.7
    given: {day 2: 6, day 3: 7, day 4: 8, day 5: 6, day 6: 7}
    expect: [CPP(day 3 + 1) = 15, DR points = 43, DR points - first two days = 30]
  The hasty Russian:
    cite: 1.7
    given: {day 2: 8, day 3: 8, day 4: 8, day 5: 6, day 6: 7}
    expect:
      - CPP(day 2 - 1) = 15
      - CPP(day 3 - 2) = 16
      - DR points = 40
      - DR points - first three days = 16
  Three groups against four:
    cite: 3.1
    setup:
      ge-a1: German purchases
      ge-i1: {box: German purchases, count: 2}
      ru-i5: {box: Russian purchases, count: 3}
      ru-o3: Russian purchases
    expect:
      - strength rolls = 4
      - Strength(7) = full and Strength(11) = depleted and Strength(4) = full
      - Ammunition(10) = scarce
  Leaders:
    cite: 3.3
    expect: [Inverse roll(6) = 8, Inverse roll(11) = 3]
  Three Russian companies:
    cite: 3.3
    expect:
      - Leader rolls(3) = 1 and Leader rolls(2) = 1
      - Odd company(odd, even) = "counts as 7"
      - Odd company(odd, odd) = "the German rolls for both"

layers:
  Mended store:
    kind: house rule
    text: >-
      What the author probably meant: 17 or 18 points on days 5 and 6 cost two, haste outweighs thrift, and
      nobody may overspend.
    patches:
      - {replace: tables/Penalty/rows, old: {16: 2}, new: {16 or more: 2}}
      - {replace: tables/Store/rows, old: {"13, any": 43}, new: {"13, 21": 43}}
      - {add: budgets/DR points/require, new: {no debt: day 7 >= 0}}
