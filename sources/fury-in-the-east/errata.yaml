layers:
  First errata:
    kind: erratum
    date: 2014-07-26
    text: The Italians arrive on turn 2, overruns cost 3 more, and the Soviets win decisively on 49 or less.
    patches:
      - cite: The second turn
        replace: setup/ro-arm/unit
        scenarios: Barbarossa
        old: ro-arm
        new: it-csir
      - cite: Cost of an overrun
        replace: tables/Overrun cost/rows/any
        old: = terrain cost
        new: = terrain cost + 3
      - cite: Victory points
        replace: victory/Campaign/levels
        old: {40 or less: Soviet decisive}
        new: {49 or less: Soviet decisive}

  Terrain chart label:
    kind: erratum
    date: 2014-07-27
    cite: The terrain chart
    text: On the Soviet terrain chart, read the shift for defending first. It changes no data.

  Arrivals and zones of control:
    kind: erratum
    date: 2014-07-29
    text: Reinforcements may be placed in an enemy ZOC, but replacements may not.
    patches:
      - add: rules/Replacements avoid the enemy
        new:
          cite: Arriving next to the enemy
          for: arrival
          when: entry = "replacement"
          require: not in zoc(enemies)
