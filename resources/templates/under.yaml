# Every figure here is assumed. Change them to suit your game.
id: roll-under
name: Roll under a stat
summary: Roll 3d6 or percentile dice, at or under a stat
round: 6 s
pace: dawn
roll: {dice: 3d6, under: true}
stats: {agility: 10, strength: 10, lockpicking: 8, stealth: 10, perception: 10}
items: [lockpicks]
escapes:
  slip: {stat: agility, wearer-only: true, takes: 1 min}
  pick: {stat: lockpicking, tools: lockpicks, toolless: no lockpicks, lock: true, needs: reach-lock, takes: 1 min}
  burst: {stat: strength, loud: true}
noticing: {stat: stealth, against: perception}
ties-hands: [rope]
gear:
  - {id: rope, name: Rope, kind: rope, places: [hands, feet, body, tether], targets: {slip: -2, burst: -6}}
  - {id: manacles, name: Manacles, look: irons, places: [hands, feet], keyed: true, targets: {slip: -6, pick: -3, burst: -9}}
  - {id: wooden-door, name: Wooden door, places: [door], keyed: true, targets: {pick: -2, burst: -3}}
  - {id: strong-door, name: Strong door, places: [door], keyed: true, targets: {pick: -3, burst: -6}}
  - {id: iron-door, name: Iron door, places: [door], keyed: true, targets: {pick: -6, burst: -9}}
