# Every figure here is assumed. Change them to suit your game.
id: exploding-dice
name: Exploding dice
summary: Roll the stat's own die and a d6, both exploding, and keep the better
round: 6 s
pace: dawn
roll:
  dice: "{d(stat)!,d6!}kh1"
  results:
    - {name: Great success, margin: 4, progress: 2}
    - {name: Success, margin: 0, progress: 1}
    - {name: Failure}
stats: {agility: 6, strength: 6, lockpicking: 4, stealth: 6, perception: 6}
items: [lockpicks]
escapes:
  slip: {stat: agility, wearer-only: true, takes: 1 min}
  pick: {stat: lockpicking, tools: lockpicks, toolless: no lockpicks, lock: true, needs: reach-lock, takes: 1 min}
  burst: {stat: strength, loud: true}
noticing: {stat: stealth, against: perception}
ties-hands: [rope]
gear:
  - {id: rope, name: Rope, kind: rope, places: [hands, feet, body, tether], targets: {slip: 6, burst: 10}, needs: {slip: 2}}
  - {id: manacles, name: Manacles, look: irons, places: [hands, feet], keyed: true, targets: {slip: 10, pick: 8, burst: 14}, needs: {slip: 2}}
  - {id: wooden-door, name: Wooden door, places: [door], keyed: true, targets: {pick: 6, burst: 8}}
  - {id: strong-door, name: Strong door, places: [door], keyed: true, targets: {pick: 8, burst: 10}}
  - {id: iron-door, name: Iron door, places: [door], keyed: true, targets: {pick: 10, burst: 14}}
