# Each volume of the series has its own roster, so each is a layer. A scenario switches one on.
layers:
  Thunder in the East:
    text: The roster of the Eastern Front volume.
    cite: [553.1.1, 553.2.2, 553.5.1, 553.6.1]
    applies_to: TITE
    excludes: The Middle Sea
    patches:
      - add: statuses/commitment/levels
        new:
          Fully Active: {nations: [Germany, Italy, Slovakia, USSR]}
          # Bulgaria is on this map, though not in this volume.
          Limited Active: {nations: [Hungary, Finland, Romania, Bulgaria]}
          Pro-Faction: {nations: [Sweden]}
          Neutral: {nations: [Turkey]}
      - add: statuses/commitment/changes
        new:
          Romania joins Barbarossa:
            cite: 553.1.1
            nations: Romania
            from: Limited Active
            to: Fully Active
            when: turn >= 2

  The Middle Sea:
    text: The roster of the Mediterranean volume.
    cite: [553.1.2, 553.2.3, 553.5.2, 553.6.2]
    applies_to: TMS
    patches:
      - add: statuses/commitment/levels
        new:
          Fully Active: {nations: [Germany, Italy, Egypt, British Mandate]}
          Limited Active: {nations: [Bulgaria, Hungary, Romania, Occupied France]}
          Pro-Faction: {nations: [Spain]}
          Neutral: {nations: [Switzerland, Turkey, Vichy France]}
      - add: statuses/commitment/changes
        new:
          Allies in the Balkans:
            cite: 553.2.3
            nations: Bulgaria
            from: Limited Active
            to: Fully Active
            when: >-
              any(units where enemy and major and nation.size = Large and in (Greece, Yugoslavia, Croatia)
                  and (hex.nation.side = Axis or hex.nation.occupation = Conquered))
