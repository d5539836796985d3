ruleset: legends
gear:
  - {id: rope, name: Rope, kind: rope, look: rope, places: [hands, feet, body]}
  - id: shackles
    name: Shackles
    kind: shackles
    look: irons
    places: [hands, feet]
    keyed: true
    price: 10
    weight: 2
    slots: 0.5
    details: [material, fit]
  - id: keyless-shackles
    name: Keyless shackles
    kind: keyless
    look: keyless
    material: adamant
    places: [hands, feet]
    price: 1200
    weight: 2
    slots: 0.5
    details: [fit]
  - id: arcane-manacles
    name: Arcane manacles
    kind: arcane
    look: arcane
    material: adamant
    places: [hands]
    price: 2000
    weight: 2
    slots: 0.5
    details: [fit]
    defaults: {fit: antecessoroid}
  - {id: link, name: Link, kind: link, look: link, places: [body], price: 0}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
  - {id: tether, name: Tether, look: rope, places: [tether]}
  - {id: wooden-door, name: Wooden door, look: wooden-door, material: wood, places: [door], keyed: true}
  - {id: strong-door, name: Strong door, look: strong-door, material: wood, places: [door], keyed: true}
  - {id: iron-door, name: Iron door, look: iron-door, material: iron, places: [door], keyed: true}
  - {id: bars, name: Bars, look: bars, material: iron, places: [door], keyed: true}
