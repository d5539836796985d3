ruleset: action
gear:
  - {id: rope, name: Rope, kind: rope, look: rope, places: [hands, feet, body, tether], targets: {hit: 12}, details: [style, dc]}
  - id: handcuffs
    name: Handcuffs
    look: cuffs
    material: steel
    places: [hands, feet, body]
    keyed: true
    targets: {slip: 6, hit: 15}
    details: [style, dc]
    defaults: {style: loose}
  - id: manacles
    name: Manacles
    look: irons
    material: iron
    places: [hands, feet, body]
    keyed: true
    targets: {slip: 9, hit: 15}
    details: [style, dc]
  - id: straitjacket
    name: Straitjacket
    look: straitjacket
    places: [hands]
    targets: {slip: 12, hit: 12}
    details: [style, dc]
    effects: {forbid: [hands, weapons, locks]}
  - id: foot-cuffs
    name: Foot cuffs
    look: cuffs
    material: steel
    places: [feet]
    keyed: true
    targets: {slip: 12, hit: 15}
    details: [style, dc]
  - {id: custom, name: Custom restraint, look: keyless, places: [hands, feet, body], targets: {slip: 15, hit: 15}, details: [style, dc]}
  - id: contortion
    name: Contortion
    kind: contortion
    look: contortion
    places: [neck, body, hands, feet]
    targets: {hit: 12}
    details: [dc]
    defaults: {at: neck}
    effects: [{grant: contorted}, {forbid: stances}]
  - id: blindfold
    name: Blindfold
    look: blindfold
    places: [eyes]
    effects: [{grant: blindfolded}, {forbid: see}, {note: Anyone may Sneak on them}]
  - id: blinders
    name: Blinders
    look: blinders
    places: [eyes]
    effects: [{grant: blinkered}, {forbid: [scan, search]}, {note: Passive perception is reduced}]
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: [{grant: gagged}, {forbid: speak}]}
  - id: muffle
    name: Muffle
    look: muffle
    places: [ears]
    effects: [{grant: muffled}, {forbid: hear}, {note: The least cover lets people Sneak on them}]
  - {id: wooden-door, name: Wooden door, look: wooden-door, material: wood, places: [door], keyed: true}
  - {id: strong-door, name: Strong door, look: strong-door, material: wood, places: [door], keyed: true}
  - {id: iron-door, name: Iron door, look: iron-door, material: iron, places: [door], keyed: true}
  - {id: bars, name: Bars, look: bars, material: iron, places: [door], keyed: true}
