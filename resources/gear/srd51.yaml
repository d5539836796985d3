ruleset: srd51
gear:
  - id: manacles
    name: Manacles
    kind: manacles
    look: irons
    material: iron
    places: [hands, feet]
    keyed: true
    price: 2
    targets: {slip: 20, burst: 20, pick: 15, hp: 15}
    details: [dc]
  - id: rope
    name: Rope
    kind: rope
    look: rope
    places: [hands, feet, body, tether]
    price: 1
    targets: {slip: 15, burst: 17, hp: 2}  # the SRD has no DC to slip it, so that one is assumed
    details: [dc]
  - id: chain
    name: Chain
    kind: chain
    look: chain
    material: iron
    places: [hands, feet, body, tether]
    price: 5
    targets: {burst: 20, pick: 15, hp: 10}
    details: [dc, lock]
  - {id: net, name: Net, kind: net, look: net, places: [body], price: 1, targets: {burst: 10, hp: 5}, effects: {grant: restrained}}
  # The SRD has no collar, so it is assumed to have the figures of manacles.
  - id: collar
    name: Collar
    kind: collar
    look: collar
    material: iron
    places: [neck]
    keyed: true
    price: 2
    targets: {slip: 20, burst: 20, pick: 15, hp: 15}
    details: [dc]
  - id: dimensional-shackles
    name: Dimensional shackles
    kind: shackles
    look: arcane
    places: [hands, feet]
    defaults: {at: hands}
    magic: true
    wearer-only: true
    retry-wait: 30 days
    targets: {burst: 30}
    effects: {forbid: teleport}
  - id: iron-bands
    name: Iron bands
    kind: bands
    look: bands
    places: [body]
    magic: true
    holds-fast: true
    retry-wait: 24 h
    targets: {burst: 20}
    effects: {grant: restrained}
  - id: rope-of-entanglement
    name: Rope of entanglement
    kind: snare
    look: coils
    places: [body]
    magic: true
    holds-fast: true
    wearer-only: true
    targets: {save: 15, slip: 15, burst: 15, ac: 20, hp: 20}
    effects: {grant: restrained}
  # Its `dc` is the caster's. Without one, that of a spell scroll is assumed.
  - id: web
    name: Web
    kind: web
    look: web
    places: [body]
    magic: true
    holds-fast: true
    wearer-only: true
    lasts: 1 h
    targets: {save: 13, burst: 13}
    details: [dc]
    effects: {grant: restrained}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
  - {id: tether, name: Tether, look: chain, material: iron, places: [tether]}
  # The SRD has no doors, so these figures are assumed.
  - {id: wooden-door, name: Wooden door, look: wooden-door, material: wood, places: [door], keyed: true, targets: {burst: 15, pick: 15, ac: 15, hp: 18}}
  - {id: strong-door, name: Strong door, look: strong-door, material: wood, places: [door], keyed: true, targets: {burst: 20, pick: 15, ac: 15, hp: 27}}
  - {id: iron-door, name: Iron door, look: iron-door, material: iron, places: [door], keyed: true, targets: {burst: 25, pick: 15, ac: 19, hp: 27}}
  - {id: bars, name: Bars, look: bars, material: iron, places: [door], keyed: true, targets: {burst: 25, pick: 15, ac: 19, hp: 27}}
