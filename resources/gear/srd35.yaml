# Open Game Content under the Open Game License 1.0a: see resources/licences/ogl-1.0a.txt.
ruleset: srd35
gear:
  - &rope
    id: rope
    name: Rope
    kind: rope
    look: rope
    places: [hands, feet, tether]
    price: 1
    targets: {burst: 23, hardness: 0, hp: 2}
    details: [style, position, dc, penalty]
  - <<: *rope
    id: silk-rope
    name: Silk rope
    material: silk
    price: 10
    targets: {burst: 24, apply: 2, hardness: 0, hp: 4}  # `apply` is the binder's bonus
  - &manacles
    id: manacles
    name: Manacles
    kind: manacles
    look: irons
    material: iron
    places: [hands, feet]
    keyed: true
    price: 15
    targets: {slip: 30, burst: 26, hardness: 10, hp: 10}
    details: [style, position, lock, penalty]
    effects: {when: {style: loose}, modifier: move-silently, amount: -3}
  - <<: *manacles
    id: masterwork-manacles
    name: Masterwork manacles
    material: steel
    price: 50
    targets: {slip: 35, burst: 28, hardness: 10, hp: 10}
  - id: chain
    name: Chain
    look: chain
    material: iron
    places: [tether]
    price: 30
    targets: {burst: 26, hardness: 10, hp: 5}
  - &stocks
    id: wooden-stocks
    name: Wooden stocks
    kind: stocks
    look: stocks
    material: wood
    places: [feet]
    keyed: true
    targets: {slip: 30, burst: 24, hardness: 5, hp: 30}
    details: [lock, reach]
    effects:
      - {cap: speed, amount: 0}
      - {modifier: ac, amount: -7}
      - {modifier: melee-attack, amount: -2}
      - {grant: [flat-footed, no-dex-bonus]}
      - {note: Free hands can do whatever can be done sitting, needs: handle}
  - <<: *stocks
    id: iron-stocks
    name: Iron stocks
    material: iron
    targets: {slip: 30, burst: 27, hardness: 10, hp: 60}
  - &pillory
    id: wooden-pillory
    name: Wooden pillory
    kind: pillory
    look: pillory
    material: wood
    places: [neck]
    keyed: true
    targets: {slip: 35, burst: 27, hardness: 5, hp: 30}
    details: [lock]
    effects:
      - {cap: speed, amount: 0}
      - {cap: ac-total, amount: 0}
      - {modifier: intimidate, amount: -3}
      - {grant: [helpless, no-dex-bonus]}
      - {forbid: [act, somatic, physical-skills, locks]}
      - {note: "Bluff, Diplomacy, Knowledge and the like still work", needs: speak}
  - <<: *pillory
    id: iron-pillory
    name: Iron pillory
    material: iron
    targets: {slip: 35, burst: 30, hardness: 10, hp: 60}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
  - {id: wooden-door, name: Wooden door, look: wooden-door, material: wood, places: [door], keyed: true, targets: {burst: 18, hardness: 5, hp: 15}, details: [lock]}
  - {id: strong-door, name: Strong door, look: strong-door, material: wood, places: [door], keyed: true, targets: {burst: 25, hardness: 5, hp: 20}, details: [lock]}
  - {id: iron-door, name: Iron door, look: iron-door, material: iron, places: [door], keyed: true, targets: {burst: 28, hardness: 10, hp: 60}, details: [lock]}
  - {id: bars, name: Bars, look: bars, material: iron, places: [door], keyed: true, targets: {burst: 24, hardness: 10, hp: 30}, details: [lock]}
