# Under the ORC License, and not the MIT licence: see resources/licences/orc.txt.
id: pf2
name: PF2 Remaster
summary: Degrees of success, and locks that take several
credit: >-
  The PF2 Remaster ruleset is licensed under the ORC License, located at the Library of Congress at
  TX 9-307-067 and available online at various locations. Paizo has not endorsed it.
licence: orc.txt
round: 6
currency: gp
target-word: DC
pace: dawn
roll:
  dice: d20+stat
  results:
    - {name: Critical success, margin: 10, progress: 2}
    - {name: Success, margin: 0, progress: 1}
    - {name: Failure, margin: -9}
    - {name: Critical failure}
  naturals: {20: up, 1: down}
stats:
  athletics: 0
  acrobatics: 0
  thievery: {help: "The total. Left out, they are untrained and cannot pick a lock"}
  unarmed: {default: 0, rare: true, help: The unarmed attack modifier}
  stealth: 0
  perception: 0
  speed: {default: 25, least: 0, rare: true}
unrolled: [speed]
items:
  thieves-tools: Thieves' tools
  lockpick: An improvised lockpick
escapes:
  slip:
    label: Escape
    does: escapes
    help: Escape
    stat: [acrobatics, athletics, unarmed]
    wearer-only: true
    in-a-turn: [0, -5, -10]
    then: {critical-failure: ends-turn}
  pick:
    help: Pick a Lock
    stat: thievery
    trained: true
    lock: true
    unsuited: There is no lock on the {}.
    tools: [thieves-tools, lockpick]
    improvised: {lockpick: -2}
    toolless: nothing to pick it with
    needs: reach-lock
    wasted-by: flat-check
    then: {critical-failure: loses-tool}
  burst:
    label: Force open
    does: forces open
    help: Force Open
    stat: athletics
    loud: true
    in-a-turn: [0, -5, -10]
    then: {critical-success: leaves-whole, critical-failure: jams}
    jam-penalty: -2
aid: {target: 15, gives: {critical-success: 2, success: 1, critical-failure: -1}}
knots: {escape: slip, stat: thievery}
noticing: {stat: stealth, against: perception}
stealing: {stat: thievery, against: perception}
hand-and-foot: {rope: restrained}
ties-hands: [rope]
states:
  off-guard: {label: Off-guard, effects: {modifier: ac, amount: -2}}
  immobilized: {effects: [{forbid: move}, {cap: speed, amount: 0}]}
  grabbed:
    held: true
    drawn: arrows
    effects:
      - {grant: [off-guard, immobilized]}
      - &flat-check {modifier: flat-check, amount: 20}
      - &flat-check-note {note: "A manipulate action, or a spell with that trait, first needs a DC 5 flat check", needs: reach-lock}
  restrained:
    drawn: bonds
    effects: [{grant: [off-guard, immobilized]}, {forbid: [attack, manipulate, hands, locks]}]
  blinded: {effects: {forbid: see}}
  prone:
    lying: true
    effects: [{grant: off-guard}, {modifier: attack, amount: -2}, {note: They can only crawl, needs: move}]
  unconscious: {disabling: true, lying: true, ends: wakes, remedy: Wake them, effects: {grant: [blinded, off-guard]}}
abilities:
  move: Take move actions
  attack: Attack (Escape and Force Open aside)
  manipulate: Use manipulate actions or spells
  cast: Cast most spells
values:
  ac: {label: AC, column: AC}
  attack: {label: Attack, column: Attack}
  speed: {label: Speed, column: Speed, form: plain, unit: ft, least: 5, private: true}
  flat-check: {label: Manipulate actions lost, form: plain, unit: "%", quiet: true}
covers:
  blinded: [see]
  immobilized: [move]
  manipulate: [hands, locks]
details:
  - id: lock
    kind: choice
    choices: {poor: Poor, simple: Simple, average: Average, good: Good, superior: Superior}
    default: simple
  - {id: dc, label: Escape DC, kind: integer, least: 0, most: 99, rare: true, help: "Left out, it is the binder's Thievery DC, or else 15"}
gear:
  - id: rope
    name: Rope
    kind: rope
    places: [hands, feet, tether]
    price: 0.5
    targets: {slip: 15, burst: 20, hardness: 2, hp: 8}  # the two DCs are assumed
    details: [dc]
    effects:  # assumed
      - {when: {at: hands}, forbid: [hands, locks]}
      - {when: {at: feet}, cap: speed, amount: 5}
      - {when: {at: tether}, forbid: leave}
  - id: manacles
    name: Manacles
    kind: manacles
    look: irons
    material: iron
    places: [hands, feet, tether]
    keyed: true
    price: 3
    targets: {pick: 22, slip: 27, burst: 27}
    details: [lock]
    grades:  # the DCs to Escape and Force Open are assumed
      - {when: {lock: poor}, targets: {pick: 17, slip: 22, burst: 22}, needs: {pick: 2}, price: 0.3}
      - {when: {lock: simple}, targets: {pick: 22, slip: 27, burst: 27}, needs: {pick: 3}, price: 3}
      - {when: {lock: average}, targets: {pick: 27, slip: 32, burst: 32}, needs: {pick: 4}, price: 20}
      - {when: {lock: good}, targets: {pick: 32, slip: 37, burst: 37}, needs: {pick: 5}, price: 250}
      - {when: {lock: superior}, targets: {pick: 42, slip: 47, burst: 47}, needs: {pick: 6}, price: 5000}
    effects:
      - {when: {at: feet}, modifier: speed, amount: -15}
      - {<<: *flat-check, when: {at: hands}}
      - {<<: *flat-check-note, when: {at: hands}}
      - {when: {at: tether}, grant: immobilized}
  - id: net
    name: Net
    look: net
    traits: [cuttable]
    places: [body]
    price: 1
    targets: {slip: 16, burst: 16}
    effects: [{grant: off-guard}, {modifier: speed, amount: -10}]
  - {id: gag, name: Gag, places: [mouth], effects: {forbid: [speak, cast]}}
  - {id: blindfold, name: Blindfold, places: [eyes], effects: {grant: blinded}}
  - &door
    id: wooden-door
    name: Wooden door
    material: wood
    places: [door]
    keyed: true
    targets: {pick: 20, burst: 20, hardness: 10, hp: 40}
    details: [lock]
    grades:
      - {when: {lock: poor}, targets: {pick: 15}, needs: {pick: 2}, price: 0.2}
      - {when: {lock: simple}, targets: {pick: 20}, needs: {pick: 3}, price: 2}
      - {when: {lock: average}, targets: {pick: 25}, needs: {pick: 4}, price: 15}
      - {when: {lock: good}, targets: {pick: 30}, needs: {pick: 5}, price: 200}
      - {when: {lock: superior}, targets: {pick: 40}, needs: {pick: 6}, price: 4500}
  - {<<: *door, id: strong-door, name: Strong door, targets: {pick: 20, burst: 30, hardness: 15, hp: 60}}
  - {<<: *door, id: iron-door, name: Iron door, material: iron, targets: {pick: 20, burst: 40, hardness: 18, hp: 72}}
  - {<<: *door, id: bars, name: Bars, material: iron, targets: {pick: 20, burst: 30, hardness: 18, hp: 72}}
