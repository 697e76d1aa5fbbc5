layers:
  Total War:
    cite: 2
    text: If Germany is invaded before Summer 1942, it gains 5 PP a turn, and 5 more with each new Season.
    applies_to: [EastFront, WestFront, EuroFront]
    patches:
      - add: statuses/war economy/changes
        new:
          Germany invaded:
            nations: Germany
            to: Total War
            when: >-
              date before June 1942
              and any((units + markers) where nation in (USSR, Western Allies) and in Germany)
      - add: income/Total War
        new:
          of: PP
          to: Germany
          when: war economy = Total War
          amount: 5 + 5 * (Season(turn) - Season(war economy since))

  Rising Costs:
    cite: 3
    text: Units cost more after 100 Soviet, 40 Western or 35 Axis losses.
    applies_to: [EastFront, WestFront, EuroFront]
    patches:
      - replace: tables/Cost rates/rows
        old:
          Soviets, any: Soviet
          Western Allies, any: Allied
          Axis, any: Axis
        new:
          Soviets, under 100: Soviet
          Soviets, 100 or more: Allied
          Western Allies, under 40: Allied
          Western Allies, 40 or more: Extreme
          Axis, under 35: Axis
          Axis, 35 or more: Extreme

  Mobilisation:
    cite: 4
    text: Moving the factories costs the Soviets 10 PP and then 5, with armour at Extreme rates meanwhile.
    applies_to: [EastFront, EuroFront]
    patches:
      - add: terms/moving phase
        new: if Mobilisation turn > 0 and turn >= Mobilisation turn then turn - Mobilisation turn + 1 else 0
      - add: tables/Factories on the move
        new:
          by: {phase: 0 to 48}
          rows: {0: 0, 1: -10, 2: -5, 3 or more: 0}
      - add: income/Mobilisation
        new: {of: PP, to: USSR, amount: Factories on the move(moving phase)}
      - replace: terms/Soviet armour rates
        old: Cost rates(Soviets, Soviet losses)
        new: if moving phase in (1, 2) then "Extreme" else Cost rates(Soviets, Soviet losses)

  No Strategic Bombing:
    cite: 5
    text: From Winter 1941 the Allies may stop bombing. They gain 5 PP a turn, then 10, then 15; the Axis gains 5.
    patches:
      - add: terms/bombing halted
        new: Bombing halt turn > 0 and turn >= Bombing halt turn
      - add: tables/Bombers stood down
        new:
          by: {Seasons since: 0 to 7}
          rows: {0: 5, 1: 10, 2 or more: 15}
      - add: income
        new:
          Bombers stood down:
            of: PP
            to: Western Allies
            when: bombing halted
            amount: Bombers stood down(Season(turn) - Season(Bombing halt turn))
          Quiet skies: {of: PP, to: Germany, when: bombing halted, amount: 5}
      - add: rules/No halt before Winter 1941
        new:
          when: Bombing halt turn > 0
          require: Season(Bombing halt turn) >= 2
