# Each card is a layer, and together they make the module's deck. The blocks are illustrative.
layers:
  Von Richthofen Takes Over:
    kind: card
    cite: 3.1
    text: The VIII Fliegerkorps gains a step, and a transport plane arrives in July 1942.
    patches:
      - {replace: units/ge-fk8/steps, old: 3, new: 4}
      - add: units/ge-ju52
        new: &black {name: Ju 52 Group, nation: Germany, kind: transport, type: air transport, steps: 4, role: air, part: black block}
      - {add: setup/ge-ju52, new: {hex: Warsaw, turn: July 1942}}

  SS Heavy Deployment:
    kind: card
    cite: 3.2
    text: Four Waffen-SS corps arrive in the autumn of 1944.
    patches:
      - add: units
        new:
          ss-6: &corps {<<: *black, name: VI SS, kind: block, type: infantry, size: corps, steps: 3, role: combat}
          ss-9: {<<: *corps, name: IX SS, type: mountain}
          ss-11: {<<: *corps, name: XI SS}
          ss-4: {<<: *corps, name: IV SS Panzer, kind: armor, type: armor, class: motorized, steps: 4}
      - add: setup
        new:
          ss-4: {hex: Berlin, turn: September 1944}
          ss-6: {hex: Berlin, turn: September 1944}
          ss-9: {hex: Vienna, turn: October 1944}
          ss-11: {hex: Vienna, turn: October 1944}

  Luftwaffe Heavy Deployment:
    kind: card
    cite: 3.2
    text: The 1st and 3rd Luftwaffe Field Corps arrive in November 1942.
    patches:
      - add: units
        new:
          lw-1: {<<: *corps, name: 1st LW Field, steps: 2}
          lw-3: {<<: *corps, name: 3rd LW Field, steps: 2}
      - add: setup
        new:
          lw-1: {hex: Königsberg, turn: November 1942}
          lw-3: {hex: Königsberg, turn: November 1942}

  Riforma Pariani Cancelled:
    kind: card
    cite: 3.2
    text: Italian divisions keep their third regiment. The CSIR gains a step, and three full corps follow it.
    patches:
      - {replace: units/it-csir/steps, old: 2, new: 3}
      - add: units
        new:
          it-2: &italian {<<: *corps, name: II Corps, nation: Italy, part: green block}
          it-35: {<<: *italian, name: XXXV Corps}
          it-alpini: {<<: *italian, name: Alpini, type: mountain}
      - add: setup
        new:
          it-2: {hex: Vienna, turn: July 1942}
          it-35: {hex: Vienna, turn: July 1942}
          it-alpini: {hex: Vienna, turn: August 1942}

  Finnish Pride:
    kind: card
    cite: 3.2
    text: German aid gives Finland an armoured division and modern fighters, in July 1942.
    patches:
      - add: units
        new:
          fi-armor: &tanks {<<: *corps, name: Lagus, nation: Finland, kind: armor, type: armor, class: motorized, size: division, steps: 2}
          fi-air: &fighters {<<: *black, name: LeR 3, nation: Finland, kind: aircraft, type: fighter, steps: 2}
      - add: setup
        new:
          fi-armor: {hex: Helsinki, turn: July 1942}
          fi-air: {hex: Helsinki, turn: July 1942}

  Magyar Pride:
    kind: card
    cite: 3.3
    text: Hungary gains fighters, and its 2nd Tank Division, which uses German technology.
    patches:
      - add: units
        new:
          hu-tank: {<<: *tanks, name: 2nd Tank, nation: Hungary, tech: German}
          hu-air: {<<: *fighters, name: Puma Group, nation: Hungary}
      - add: setup
        new:
          hu-tank: {hex: Budapest, turn: July 1942}
          hu-air: {hex: Budapest, turn: July 1942}

  Rumanian Pride:
    kind: card
    cite: 3.3
    text: Brasov builds Bf 109G fighters. The Flak Tower guards Ploesti with 3 dice, and may overstack.
    patches:
      - add: units
        new:
          ro-air7: {<<: *fighters, name: Grupul 7, nation: Romania, tech: German}
          ro-air9: {<<: *fighters, name: Grupul 9, nation: Romania, tech: German}
          flak: {name: Flak Tower, nation: Romania, kind: emplacement, type: air defense, factors: 3 AA, color: "#6f9bd1", role: support, part: disc}
      - add: setup
        new:
          flak: Ploesti
          ro-air7: {hex: Brasov, turn: March 1943}
          ro-air9: {hex: Brasov, turn: March 1943}

  Rise of Ukraine:
    kind: card
    cite: 3.4
    text: Ukraine joins the Axis with 4 PP. Its units stay on Soviet soil, and it gives up if Kiev is Soviet.
    patches:
      - add: units
        new:
          uk-1: &ukrainian {<<: *corps, name: 1st Ukrainian, nation: Free Ukraine, steps: 2}
          uk-2: {<<: *ukrainian, name: 2nd Ukrainian}
          uk-3: {<<: *ukrainian, name: Ukrainian Horse, type: cavalry}
      - add: setup
        scenarios: Case Blue
        new: {uk-1: Lvov, uk-2: Kiev, uk-3: Dnepropetrovsk}
      - add: statuses/independence
        new:
          levels: {Proclaimed: Free Ukraine, Recognised: , Surrendered: }
          changes:
            Kiev is taken:
              from: Proclaimed
              to: Recognised
              when: Kiev.control = Axis
            Kiev is Soviet:
              from: Recognised
              to: Surrendered
              when: Kiev.control = Soviet and (setting up or phase = Victory)
      - add: income/Ukraine
        new: {of: PP, to: Free Ukraine, when: independence = Recognised, amount: 4}
      - replace: terms/kept from Germany
        old: "no"
        new: in (Lvov, Kiev, Dnepropetrovsk, Zaporozhe)

  The Stalin Line:
    kind: card
    cite: 3.5
    text: Four forts stand on the old frontier. More may be built, at 3 PP a step.
    patches:
      - add: units/fort
        new: {name: Fort, nation: USSR, kind: block, type: fort, steps: 4, count: 5, color: "#e08a3c", role: support, part: orange block}
      - add: setup
        scenarios: Dortmund Campaign
        new:
          fort: [Pskov, Polotsk, Korosten, Vinnitsa]

  NKVD:
    kind: card
    cite: 3.2
    text: Three security divisions join the line in August 1942.
    patches:
      - add: units
        new:
          nkvd-10: &nkvd {<<: *corps, name: 10th NKVD, nation: USSR, type: security, size: division, steps: 2}
          nkvd-11: {<<: *nkvd, name: 11th NKVD}
          nkvd-13: {<<: *nkvd, name: 13th NKVD}
      - add: setup
        new:
          nkvd-10: {hex: Stalingrad, turn: August 1942}
          nkvd-11: {hex: Grozny, turn: August 1942}
          nkvd-13: {hex: Saratov, turn: August 1942}

  Cossack Mountain Cavalry:
    kind: card
    cite: 3.6
    text: Three Cossack corps arrive. In hills and mountains they attack with no malus and defend with a bonus.
    patches:
      - add: units
        new:
          cossack-kuban: &cossack {<<: *corps, name: Kuban Cossacks, nation: USSR, type: mountain cavalry, part: red block}
          cossack-don: {<<: *cossack, name: Don Cossacks}
          cossack-terek: {<<: *cossack, name: Terek Cossacks}
      - add: setup
        new:
          cossack-kuban: {hex: Krasnodar, turn: July 1942}
          cossack-don: {hex: Astrakhan, turn: July 1942}
          cossack-terek: {hex: Grozny, turn: July 1942}

  Greece Holds Out:
    kind: card
    cite: 3.7
    text: The Balkan campaign lasts longer. Two panzer corps miss the invasion, and arrive in August 1941.
    patches:
      - add: setup
        scenarios: Dortmund Campaign
        new:
          ge-pz14: {turn: August 1941}
          ge-pz46: {turn: August 1941}

  Dortmund Withdrawals:
    cite: 4
    text: Three units leave the front for good.
    patches:
      - add: withdrawals
        new:
          First winter: {turn: December 1941, units: [ge-7-flieger, hu-rapid]}
          Second summer: {turn: July 1942, units: ge-22-ll}
