# Every figure here is assumed. Change them to suit your game.
id: dice-and-a-stat
name: Dice plus a stat
summary: Add a stat to dice, such as 2d6, a d20 or four Fudge dice
round: 6 s
pace: dawn
roll: {dice: 2d6+stat}
stats: {agility: 1, strength: 1, lockpicking: 0, stealth: 1, perception: 1}
items: [lockpicks]
escapes:
  slip: {stat: agility, wearer-only: true, takes: 1 min}
  pick: {stat: lockpicking, tools: lockpicks, toolless: no lockpicks, lock: true, needs: reach-lock, takes: 1 min}
  burst: {stat: strength, loud: true}
noticing: {stat: stealth, against: perception}
ties-hands: [rope]
gear:
  - {id: rope, name: Rope, kind: rope, places: [hands, feet, body, tether], targets: {slip: 10, burst: 13}}
  - {id: manacles, name: Manacles, look: irons, places: [hands, feet], keyed: true, targets: {slip: 13, pick: 11, burst: 15}}
  - {id: wooden-door, name: Wooden door, places: [door], keyed: true, targets: {pick: 10, burst: 11}}
  - {id: strong-door, name: Strong door, places: [door], keyed: true, targets: {pick: 11, burst: 13}}
  - {id: iron-door, name: Iron door, places: [door], keyed: true, targets: {pick: 13, burst: 15}}
