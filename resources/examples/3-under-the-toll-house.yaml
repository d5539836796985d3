# The party wakes in irons behind a locked door. The sergeant misses nothing, but the jailer dozes.
title: Under the toll house
ruleset: srd35
starts: 01:00
look_ahead: until 06:00
cells:
  - {name: The cellar, door: strong-door, lock: average, key: Jailer Mott}
characters:
  - name: Wren
    player: true
    cell: The cellar
    size: small
    stats: {str: 8, dex: 18, move-silently: 10, escape-artist: 11, open-lock: 12, speed: 20, ac: 15}
    hides: [lockpick]
    restraints:
      - {gear: manacles, at: hands, style: loose, lock: simple, by: Jailer Mott}
      - {gear: manacles, at: feet, style: loose, by: Jailer Mott}
  - name: Brother Ash
    player: true
    cell: The cellar
    stats: {str: 14, dex: 15, escape-artist: 8, speed: 40, ac: 14}
    traits: [monk]
    restraints: [{gear: manacles, at: hands, style: bar, by: Jailer Mott}]
  - name: Maelis
    player: true
    cell: The cellar
    stats: {str: 9, dex: 14, ac: 12}
    traits: [caster]
    confiscated: [{what: A spellbook, kept: the toll-keeper's desk}]
    restraints:
      - {gear: manacles, at: hands, position: back, by: Jailer Mott}
      - {gear: gag}
    tether: {to: a ring in the wall, gear: chain}
  - name: Hodrick
    player: true
    cell: The cellar
    stats: {str: 20, dex: 10}
    restraints: [{gear: wooden-pillory, lock: amazing, by: Jailer Mott}]
  - name: Jailer Mott
    role: captor
    stats: {str: 13, use-rope: 3, listen: 2}
    notes: Carries every key on one ring. Underpaid, and says so.
  - {name: Sergeant Hale, role: captor, stats: {str: 15, listen: 9}}
watches:
  - {who: Sergeant Hale, from: 01:00, to: 03:00, reach: sight}
  - {who: Jailer Mott, from: 03:00, to: 06:00, reach: sight, bonus: -2}  # nods over his ledger
events:
  - {when: 06:00, note: The magistrate's cart arrives with six guards}
