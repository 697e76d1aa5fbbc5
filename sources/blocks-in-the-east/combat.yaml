# The answers say who has a Bonus or a Malus, but not what those do. Here each is one die more or less.
# Only the forts' roll to hit is the published one.
terrain:
  clear: {properties: {open: yes}}
  steppe: {properties: {open: yes}}
  forest: {properties: {malus: 1}}
  taiga: {properties: {malus: 1}}
  hills: {move: {mountain cavalry: 1}, properties: {malus: 1, high: yes}}
  mountain: {move: {mountain cavalry: 2}, properties: {malus: 1, high: yes}}

terms:
  highlander: type in (mountain, mountain cavalry)
  spared: (highlander and target.terrain.high) or (id in (fi-2, fi-4) and target.terrain in (forest, taiga))
  fortified: any(defenders where type = fort)
  frozen: turn = 1 and side = Axis and ground and in Romania
  may charge: >-
    type in (armor, cavalry, mountain cavalry) and target.terrain.open and target.place = none
    and hexside(this, target) not in (river, major river)

combat:
  cite: 5.6
  # A block rolls for all the steps that it shows, even if it has taken half of a step in hits.
  hits: if type in (fort, armor, artillery, air defense) then 5 else 6
  attack: if type in (air transport, fort, air defense) then 0 else steps
  defense: if type != air defense then steps else if any(attackers where not ground) then 3 else 0
  modifiers:
    Terrain Malus:
      cite: [5.6, 3.6]
      for: attacker
      when: target.terrain.malus = 1 and not spared
      attack: -1
    Mountain Bonus: {cite: [5.6, 3.6], for: defender, when: highlander and target.terrain.high, defense: +1}
    Fort Malus: {cite: 3.5, for: attacker, when: fortified, attack: -1}
    Fort Bonus: {cite: 3.5, for: defender, when: fortified and role = combat, defense: +1}
    Cavalry Charge or Panzer Attack:
      cite: [5.6, 3.6]
      for: attacker
      when: may charge and not frozen
      attack: +1
    Jericho's Trumpets:
      cite: 5.6
      for: attacker
      when: nation = Germany and type = bomber and target.terrain.open and target.place.rank in (none, town)
      attack: +1
    No reconnaissance:
      cite: 5.6
      for: attacker
      when: (not ground or type = artillery) and any(defenders where hidden)
      attack: x1/2
    Frozen in Romania: {cite: 5.9, for: attacker, when: frozen, attack: x0}

examples:
  Half a step rolls as a whole one:
    cite: 5.6
    setup: {ge-1: {hex: 6467, state: Hit}, su-3: 6466}
    battle: {from: 6467, to: 6466, attack: 4, defense: 4, chances: {4: 1/1296}}
  Mountain troops in the hills:
    cite: [5.6, 3.6]
    options: Cossack Mountain Cavalry
    setup: {ge-mtn: 5962, ge-1: 5962, cossack-don: 5961, su-3: 5961}
    battle: {from: 5962, to: 5961, attack: 6, defense: 8}
  Ski troops attack a forest:
    cite: 5.6
    setup: {fi-2: 4405, fi-6: 4405, su-14: 4406}
    battle: {from: 4405, to: 4406, attack: 5}
  Ski troops defend a forest:
    cite: 5.6
    setup: {su-14: 4405, fi-2: 4406}
    battle: {from: 4405, to: 4406, defense: 3}
  A Panzer Attack in the open:
    cite: 5.6
    setup: {ge-pz3: 6467, su-3: 6466}
    battle: {from: 6467, to: 6466, attack: 5}
  No Panzer Attack over a river:
    cite: 5.6
    setup: {ge-pz3: 6465, su-3: 6464}
    battle: {from: 6465, to: 6464, attack: 4}
  A minor city stops tanks, and not Stukas:
    cite: 5.6
    setup: {ge-pz3: 6466, ge-fk4: 6466, su-3: {hex: Salsk, state: revealed}}
    battle: {from: 6466, to: Salsk, attack: 9}
  Guns fire blind:
    cite: 5.6
    setup: {ge-art1: 6467, su-3: 6466}
    battle: {from: 6467, to: 6466, attack: 3/2}
  A fort on the steppe:
    cite: 3.5
    options: The Stalin Line
    setup: {ge-1: 6467, su-3: 6466, fort: {hex: 6466, state: 1 step}}
    battle: {from: 6467, to: 6466, attack: 3, defense: 6}
  A raid on Ploesti:
    cite: 3.3
    options: Rumanian Pride
    setup: {su-air1: 2971, flak: Ploesti}
    battle: {from: 2971, to: Ploesti, defense: 3, defender_chances: {3: 1/27}}
  Only aircraft attack from Romania:
    cite: 5.9
    setup: {ge-54: Jassy, ge-jg52: Jassy, su-9: {hex: 3463, state: revealed}}
    battle: {from: Jassy, to: 3463, attack: 4}
