# Two bounty hunters, four prisoners and three nights to the assizes. Everyone has to sleep sometime.
title: The salt road
ruleset: legends
starts: 21:00
look_ahead: until day 4 06:00
characters:
  - name: Ilsabet Crane
    alias: The woman in grey
    stats: {dex: 13, str: 4, spd: 7, will: 5, wgt: 5}
    traits: [arcanist]
    confiscated: [{what: A lockpick, kept: Harrow's saddlebag}]
    restraints:
      - {gear: rope, at: hands}
      - {gear: shackles, at: feet, by: Harrow}
      - {gear: gag}
    notes: Worth 900 coins alive. She will trade the others for a horse.
  - name: Pim
    stats: {dex: 12, str: 4, spd: 8, wgt: 4}
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
    notes: Fifteen and terrified. He will not leave without his hound.
  - name: Old Gannet
    stats: {dex: 7, str: 8, spd: 4, wgt: 8}
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
    tether: the wagon wheel
    notes: Knows which well is poisoned, and will say so for a blanket and free feet.
  - name: Biscuit
    body: quadruped
    stats: {dex: 9, str: 6, spd: 10, wgt: 4}
    traits: [bite, claws]
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: gag}]
    notes: Pim's hound. Goes wherever Pim goes.
  - {name: Harrow, role: captor, stats: {dex: 9, str: 8, wgt: 8}}
  - {name: Tamsin, role: captor, stats: {dex: 11, str: 6, wgt: 6}}
watches:
  - {who: Harrow, from: 21:00, to: 01:00, every: day}
  - {who: Tamsin, from: 02:00, to: 21:00, every: day}  # she drives the wagon, and they ride behind her
events:
  - {when: day 4 06:00, note: The walls of Saltgate come in sight}
