ruleset: nonlethal
gear:
  - {id: rope, name: Rope, look: rope, places: [hands, feet, body, neck, tether]}
  - {id: cuffs, name: Cuffs, look: cuffs, material: steel, places: [hands, feet]}
  - {id: manacles, name: Manacles, look: irons, material: iron, places: [hands, feet]}
  - {id: net, name: Net, look: net, places: [body]}
  - {id: ward, name: Ward, look: arcane, places: [hands, feet, body, neck]}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
