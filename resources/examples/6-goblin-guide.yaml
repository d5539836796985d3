# The party camps with four tied goblins and splits the night in four. Which watch is the weak one?
title: The goblin guide
ruleset: srd52
starts: 22:00
look_ahead: until 06:00
characters:
  - name: Nettle
    size: small
    stats: {str: 8, dex: 15, stealth: 6}
    restraints: [{gear: manacles, at: feet, by: Brack}]
    notes: Will lead the party to the caves, by way of every trap he knows.
  - name: Snag
    size: small
    stats: {str: 8, dex: 15, stealth: 6}
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
  - name: Tick
    size: small
    stats: {str: 8, dex: 15, stealth: 6}
    helps: false
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
    notes: Looks after nobody but Tick.
  - name: Gruel
    stats: {str: 16, dex: 10}
    restraints: [{gear: manacles, at: feet, by: Brack}]
    notes: Nettle's minder. Has seen what Brack does to runners.
  - {name: Brack, role: captor, player: true, stats: {str: 16, perception: 5}}
  - {name: Sefa, role: captor, player: true, stats: {perception: 7}}
  - {name: Quill, role: captor, player: true, stats: {perception: -1}}
  - {name: Ottoline, role: captor, player: true, stats: {perception: 3}}
watches:
  - {who: Brack, from: 22:00, for: 2h, reach: sight}
  - {who: Sefa, from: 00:00, for: 2h, reach: sight}
  - {who: Quill, from: 02:00, for: 2h, reach: sight}
  - {who: Ottoline, from: 04:00, for: 2h, reach: sight}
events:
  - {when: 06:00, note: Dawn. Time to break camp}
