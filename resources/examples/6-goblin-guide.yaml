# The goblin who knows the way has to last until morning, and so does the rope.
title: The goblin guide
ruleset: srd51
starts: 22:00
options: {retry-wait: 1 h}
characters:
  - name: Nettle
    size: small
    stats: {str: 8, dex: 14}
    restraints: [{gear: manacles, at: hands, by: Sergeant Brack}]
    notes: Will lead the party to the caves, by way of every trap he knows.
  - name: Gruel
    stats: {str: 16, dex: 10}
    restraints: [{gear: rope, at: hands, dc: 18}, {gear: rope, at: feet, dc: 18}]
    tether: an oak
    notes: Nettle's minder. If he gets free he goes for Nettle first.
  - {name: Sergeant Brack, role: captor, stats: {str: 14}}
watches:
  - {who: Sergeant Brack, from: 22:00, to: 03:00}
events:
  - {when: 06:00, note: Dawn. Time to break camp}
