# Every figure here is assumed. Change them to suit your game.
id: count-successes
name: Count successes
summary: Roll as many dice as the stat, and count the high ones
round: 6 s
pace: dawn
roll: {dice: (stat)d10>=6}
stats: {agility: 4, strength: 4, lockpicking: 4, stealth: 4, perception: 4}
items: [lockpicks]
escapes:
  slip: {stat: agility, wearer-only: true, takes: 1 min}
  pick: {stat: lockpicking, tools: lockpicks, toolless: no lockpicks, lock: true, needs: reach-lock, takes: 1 min}
  burst: {stat: strength, loud: true}
noticing: {stat: stealth, against: perception}
ties-hands: [rope]
gear:
  - {id: rope, name: Rope, kind: rope, places: [hands, feet, body, tether], targets: {slip: 3, burst: 5}}
  - {id: manacles, name: Manacles, look: irons, places: [hands, feet], keyed: true, targets: {slip: 5, pick: 4, burst: 7}}
  - {id: wooden-door, name: Wooden door, places: [door], keyed: true, targets: {pick: 3, burst: 4}}
  - {id: strong-door, name: Strong door, places: [door], keyed: true, targets: {pick: 4, burst: 5}}
  - {id: iron-door, name: Iron door, places: [door], keyed: true, targets: {pick: 5, burst: 7}}
