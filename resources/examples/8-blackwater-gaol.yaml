# Four heroes and six strangers in two cells, their gear in the guardroom, and a jailer with all the keys.
title: Blackwater gaol
ruleset: srd52
starts: 22:00
look_ahead: until 06:00
cells:
  - {name: North cell, door: iron-door, key: Jailer Voss}
  - {name: South cell, door: bars, key: Jailer Voss}
characters:
  - name: Aria
    player: true
    cell: North cell
    stats: {str: 10, dex: 17, sleight-of-hand: 7, stealth: 7}
    hides: [thieves-tools]
    confiscated: [{what: Two daggers, kept: the guardroom chest}]
    restraints: [{gear: manacles, at: hands, by: Jailer Voss}]
  - name: Borin
    player: true
    cell: North cell
    stats: {str: 18, dex: 10, athletics: 6}
    confiscated: [{what: A greataxe, kept: the guardroom chest}]
    restraints: [{gear: manacles, at: hands, by: Jailer Voss}, {gear: manacles, at: feet, by: Jailer Voss}]
  - name: Cael
    player: true
    cell: South cell
    stats: {str: 8, dex: 14}
    traits: [caster]
    hides: [focus]
    confiscated: [{what: A green spellbook, kept: the governor's study}]
    restraints: [{gear: manacles, at: hands, by: Jailer Voss}, {gear: gag}]
  - name: Dunya
    player: true
    cell: South cell
    stats: {str: 14, dex: 12, athletics: 4}
    carries: [A wooden holy symbol]
    restraints: [{gear: manacles, at: hands, by: Jailer Voss}]
  - {name: Old Fenn, cell: North cell, notes: Has been here nine years and knows the drains.}
  - {name: Marl, cell: North cell, stats: {dex: 12}, restraints: [{gear: rope, at: hands}]}
  - name: The informer
    alias: Pell
    helps: false
    cell: North cell
    tries: false
    notes: Will call the jailer for a week off his sentence.
  - {name: Hesper, cell: South cell, stats: {dex: 14}, restraints: [{gear: rope, at: hands}]}
  - {name: Big Osk, cell: South cell, stats: {str: 17}, restraints: [{gear: chain, at: feet, lock: true, by: Jailer Voss}]}
  - {name: Little Osk, cell: South cell, size: small}
  - {name: Jailer Voss, role: captor, stats: {str: 14, perception: 2}, notes: The keys hang at her belt.}
  - {name: Turnkey Dob, role: captor, stats: {perception: 0}}
watches:
  - {who: Jailer Voss, from: 00:00, for: 5 min, every: 3h}
  - {who: Turnkey Dob, from: 22:00, to: 02:00, reach: sight, bonus: -5}  # dozes on his stool
events:
  - {when: 06:00, note: The hangman arrives}
