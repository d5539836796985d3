# Every figure here is assumed. Change them to suit your game.
id: highest-of-a-pool
name: Highest of a pool
summary: Roll as many dice as the stat, and keep the highest
round: 6 s
pace: dawn
roll: {dice: (stat)d6kh1, none: 2d6kl1}
stats: {agility: 1, strength: 1, lockpicking: 0, stealth: 1, perception: 1}
items: [lockpicks]
escapes:
  slip: {stat: agility, wearer-only: true, takes: 1 min}
  pick: {stat: lockpicking, tools: lockpicks, toolless: no lockpicks, lock: true, needs: reach-lock, takes: 1 min}
  burst: {stat: strength, loud: true}
noticing: {stat: stealth, against: perception}
ties-hands: [rope]
gear:
  - {id: rope, name: Rope, kind: rope, places: [hands, feet, body, tether], targets: {slip: 5, burst: 6}}
  - {id: manacles, name: Manacles, look: irons, places: [hands, feet], keyed: true, targets: {slip: 6, pick: 6, burst: 7}}
  - {id: wooden-door, name: Wooden door, places: [door], keyed: true, targets: {pick: 5, burst: 6}}
  - {id: strong-door, name: Strong door, places: [door], keyed: true, targets: {pick: 6, burst: 6}}
  - {id: iron-door, name: Iron door, places: [door], keyed: true, targets: {pick: 6, burst: 7}}
