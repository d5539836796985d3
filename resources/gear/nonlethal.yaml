ruleset: nonlethal
gear:
  - {id: rope, name: Rope, look: rope, places: [hands, feet, body, neck, tether]}
  - {id: cuffs, name: Cuffs, look: cuffs, material: steel, places: [hands, feet]}
  - {id: manacles, name: Manacles, look: irons, material: iron, places: [hands, feet]}
  - {id: net, name: Net, look: net, places: [body]}
  - {id: ward, name: Ward, look: arcane, places: [hands, feet, body, neck]}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
  - {id: wooden-door, name: Wooden door, look: wooden-door, material: wood, places: [door], keyed: true}
  - {id: strong-door, name: Strong door, look: strong-door, material: wood, places: [door], keyed: true}
  - {id: iron-door, name: Iron door, look: iron-door, material: iron, places: [door], keyed: true}
  - {id: bars, name: Bars, look: bars, material: iron, places: [door], keyed: true}
