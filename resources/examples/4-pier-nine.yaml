# Two agents in a sinking boathouse, and a thug cuffed to the one he should be watching.
title: Pier nine
ruleset: action
starts: 23:50
look_ahead: 4 min
characters:
  - name: Dasha
    stats: {body: 5, mind: 8, reflexes: 8, move: 7, maneuver: 11}
    traits: [escape-artist]
    restraints:
      - {gear: straitjacket, by: Mr Lark}
      - {gear: foot-cuffs, by: Mr Lark}
      - {gear: blindfold}
  - name: Okoro
    stats: {body: 8, mind: 6, reflexes: 6, move: 6}
    restraints:
      - {gear: rope, at: hands, by: Mr Lark}
      - {gear: rope, at: feet, by: Mr Lark}
      - {gear: rope, at: body, by: Mr Lark}
      - {gear: gag}
  - name: The accountant
    stats: {body: 4, mind: 9, reflexes: 4}
    tries: false
    restraints: [{gear: handcuffs, at: hands}, {gear: muffle}]
    tether: Tiny
    guard: Tiny
    notes: Has the ledger by heart. Too frightened to try anything unless told how.
  - {name: Mr Lark, role: captor, stats: {body: 6, melee: 10}}
  - {name: Tiny, role: captor, stats: {body: 11, melee: 7}}
watches:
  - {who: Mr Lark, for: 2 min}  # gloating
events:
  - {when: 10 rounds, note: The tide reaches the floorboards}
  - {when: 4 min, note: The water is over the head of anyone lying down}
