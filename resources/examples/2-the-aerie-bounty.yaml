# A fight just won on a cliff ledge: finish tying a winged thief before it gives way.
title: The aerie bounty
ruleset: legends
starts: 17:40
look_ahead: 10 min
characters:
  - name: Skerry
    body: winged
    stats: {dex: 14, str: 5, spd: 11, will: 4, wgt: 4}
    traits: [claws, disparate]
    states: [pinned]
    hides: [lockpick]
    guard: Brann
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
    notes: Her wings are still free. She stole the bell to pay her sister's ransom.
  - name: Coil
    body: serpentine
    stats: {dex: 10, str: 11, spd: 6, wgt: 12}
    traits: [bite]
    states: [stabilized]
    helps: false
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
    notes: Hurt, awake and furious. A fumbled sedative means a bitten arm.
  - name: The fence
    stats: {dex: 6, str: 4, will: 1}
    tries: false
    guard: Oriel
    restraints: [{gear: rope, at: hands}]
    notes: Would love to be persuaded. Will name the buyer for a promise of a fair trial.
  - {name: Brann, role: captor, stats: {dex: 8, str: 10, wgt: 9}}
  - {name: Oriel, role: captor, stats: {dex: 12, str: 5, wgt: 5}}
events:
  - {when: 12 rounds, note: The ledge starts to give way and everyone must move, do: [leave captives]}
  - {when: 19:00, note: Dusk. Skerry's flock comes home to roost}
