# A thief, three locks and one set of picks. A fumble breaks them, and then it is up to the docker.
title: The customs shed
ruleset: pf2
starts: 23:00
look_ahead: until 06:00
cells:
  - {name: The bonded shed, door: wooden-door, lock: simple, key: Sergeant Oake}
characters:
  - name: Tamsin
    player: true
    cell: The bonded shed
    stats: {acrobatics: 7, athletics: 1, thievery: 9, stealth: 9, perception: 6}
    hides: [thieves-tools]
    restraints:
      - {gear: manacles, at: hands, lock: poor, by: Sergeant Oake}
      - {gear: manacles, at: feet, lock: simple, by: Sergeant Oake}
  - name: Big Orrin
    player: true
    cell: The bonded shed
    stats: {athletics: 9, acrobatics: 3, stealth: 2, perception: 5}
    restraints:
      - {gear: rope, at: hands, by: Pike}
      - {gear: rope, at: feet, by: Pike}
  - {name: Sergeant Oake, role: captor, stats: {perception: 12, athletics: 8}}
  - {name: Pike, role: captor, stats: {perception: 5, thievery: 8}, notes: A sailor who knows his knots}
watches:
  - {who: Sergeant Oake, from: 23:00, to: 02:00, reach: sight}
  - {who: Pike, from: 02:00, to: 06:00, reach: sight}
events:
  - {when: 06:00, note: The revenue cutter comes in with the tide}
