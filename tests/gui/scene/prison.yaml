title: The salt keep
ruleset: srd35
starts: 01:10
cells:
  - {name: North cell, door: iron-door, lock: good, key: Jailer Mott}
  - {name: The pit, door: bars, burst: 22}
characters:
  - name: Wren
    player: true
    cell: North cell
    stats: {dex: 18, escape-artist: 11, open-lock: 14}
    hides: [lockpick]
    carries: [a signet ring, a short sword]
    restraints: [{gear: manacles, at: feet, style: loose}]
  - {name: Brother Ash, player: true, cell: North cell, restraints: [{gear: manacles, at: hands, style: bar}]}
  - name: Maelis
    player: true
    cell: North cell
    traits: [caster]
    carries: [a spellbook]
    restraints: [{gear: manacles, at: hands, position: back}, {gear: gag}]
  - {name: Hodrick, player: true, cell: North cell, stats: {str: 26}}
  - {name: Old Tam, cell: North cell, restraints: [{gear: wooden-pillory}]}
  - {name: Sella, cell: North cell, stats: {escape-artist: 12}, restraints: [{gear: rope, at: hands}]}
  - {name: Corvin, cell: North cell, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
  - {name: Snik, cell: The pit, size: small, stats: {escape-artist: 14}, restraints: [{gear: rope, at: hands}]}
  - {name: Grub, cell: The pit, restraints: [{gear: manacles, at: hands}, {gear: blindfold}]}
  - {name: Dame Orla, cell: The pit, restraints: [{gear: manacles, at: hands}]}
  - {name: Pell, cell: The pit, restraints: [{gear: manacles, at: hands}, {gear: manacles, at: feet}]}
  - {name: Yara, cell: The pit, restraints: [{gear: rope, at: hands, position: back}]}
  - {name: Jailer Mott, role: captor}
  - {name: Sentry Voss, role: captor}
watches:
  - {who: Jailer Mott, from: 02:00, for: 5 min, every: hour}
  - {who: Sentry Voss, to: 04:00, over: [The pit], reach: sight}
