# What SRD 5.1 and SRD 5.2.1 share.
round: 6
pace: dawn
currency: gp
keys: [size]
ties-hands: [rope, chain]
target-word: DC
buttons: [frisk, knock-out]
figures: {apply: DC to put on, save: Dex save DC}
newer-gear: [collar, dimensional-shackles, iron-bands, rope-of-entanglement, web]
noticing: {stat: stealth, against: [perception]}
frisking: {stat: perception, against: [sleight-of-hand]}
stealing: {stat: sleight-of-hand, against: [perception]}
stats:
  - {id: str, label: Str, kind: integer, least: 0, most: 99, default: 10}
  - {id: dex, label: Dex, kind: integer, least: 0, most: 99, default: 10}
  - {id: wis, label: Wis, kind: integer, least: 0, most: 99, default: 10, rare: true}
  - {id: athletics, label: Athletics, kind: integer, rare: true, help: "The total. Left out, it is the Str modifier"}
  - {id: acrobatics, label: Acrobatics, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: sleight-of-hand, label: Sleight of Hand, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: stealth, label: Stealth, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: perception, label: Perception, kind: integer, rare: true, help: "The total. Left out, it is the Wis modifier"}
  - {id: thieves-tools, label: Thieves' tools, kind: integer, rare: true, help: "The total, for one who is proficient"}
  - {id: speed, label: Speed, kind: integer, least: 0, default: 30}
  - {id: ac, label: AC, kind: integer, default: 10, rare: true}
  - {id: proficiency, label: Proficiency, kind: integer, least: 0, most: 99, default: 2, rare: true}
  - {id: exhaustion, label: Exhaustion, kind: integer, least: 0, most: 6, default: 0, rare: true, help: "The level. At 6 they die"}
unrolled: [speed, ac, proficiency, exhaustion]
other-checks:
  {con: "", int: "", cha: "", animal-handling: wis, arcana: "", deception: "", history: "", insight: wis,
   intimidation: "", investigation: "", medicine: wis, nature: "", performance: "", persuasion: "", religion: "",
   survival: wis}
traits:
  caster: Caster
unforeseen:
  caster: Nobody casts a spell or changes shape. The Play tab says what each caster has left.
marks: [exhaustion, caster]
items:
  thieves-tools: Thieves' tools
  focus: A spellcasting focus
states:
  unconscious:
    disabling: true
    lying: true
    ends: wakes
    remedy: Wake them
    effects:
      - {cap: speed, amount: 0}
      - {forbid: [speak, see, hear]}
      - {grant: [incapacitated, prone, fails-saves, attacked-with-advantage, hit-critically]}
  grappled: {held: true, escape: escape, drawn: arrows, effects: {cap: speed, amount: 0}}
  restrained:
    effects:
      - {cap: speed, amount: 0}
      - {grant: [attack-disadvantage, dex-save-disadvantage, attacked-with-advantage]}
  blinded:
    tucked: true
    help: They fail any check that needs sight
    effects: [{forbid: see}, {grant: [attack-disadvantage, attacked-with-advantage]}]
  charmed:
    tucked: true
    effects:
      - {note: "Will not harm the charmer, who has advantage on social checks with them", needs: anything}
  deafened: {tucked: true, help: They fail any check that needs hearing, effects: {forbid: hear}}
  frightened:
    tucked: true
    help: Clear it while what they fear is out of sight
    effects:
      - {grant: [check-disadvantage, attack-disadvantage]}
      - {note: Will go no closer to what they fear, needs: move}
  invisible:
    tucked: true
    effects: {grant: [attack-advantage, attacked-with-disadvantage, stealth-advantage]}
  paralyzed:
    tucked: true
    disabling: true
    effects:
      - {cap: speed, amount: 0}
      - {forbid: speak}
      - {grant: [incapacitated, fails-saves, attacked-with-advantage, hit-critically]}
  poisoned: {tucked: true, effects: {grant: [check-disadvantage, attack-disadvantage]}}
  prone:
    tucked: true
    lying: true
    effects:
      - {grant: [crawls, attack-disadvantage, near-attacked-with-advantage, far-attacked-with-disadvantage]}
  check-disadvantage:
    tucked: true
    label: Disadvantage on checks
    begins: has disadvantage on checks
    ends: no longer has disadvantage on checks
    help: For a cause of your own, until you clear it
  crawls: {derived: true, label: "Crawls, or spends half their Speed to stand"}
  attack-advantage: {derived: true, combat: true, label: Attacks with advantage}
  attack-disadvantage: {derived: true, label: Attacks with disadvantage}
  stealth-advantage: {derived: true, label: Advantage on Stealth (assumed)}
  save-disadvantage: {derived: true, label: Saves with disadvantage}
  dex-save-disadvantage: {derived: true, combat: true, label: Dex saves with disadvantage}
  fails-saves: {derived: true, combat: true, label: Fails Str and Dex saves}
  attacked-with-advantage: {derived: true, combat: true, label: Attacked with advantage}
  attacked-with-disadvantage: {derived: true, combat: true, label: Attacked with disadvantage}
  near-attacked-with-advantage: {derived: true, combat: true, label: Attacked with advantage within 5 ft}
  far-attacked-with-disadvantage: {derived: true, combat: true, label: Attacked with disadvantage beyond 5 ft}
  only-near-attacked-with-advantage: {derived: true, combat: true, label: "Attacked with advantage within 5 ft, normally beyond"}
  hit-critically: {derived: true, combat: true, label: Hits within 5 ft are critical}
  resists-damage: {derived: true, combat: true, label: "Resists all damage, and is immune to poison"}
abilities:
  actions: Take actions
  reactions: React
  verbal: Use verbal components
  somatic: Use somatic components
  material: Use material components
  teleport: Teleport
values:
  speed: {label: Speed, column: Speed, form: plain, unit: ft, private: true}
covers:
  unconscious: [incapacitated, actions, reactions, speak, see, hear, prone]
  paralyzed: [incapacitated]
  petrified: [incapacitated]
  stunned: [incapacitated]
  blinded: [see]
  deafened: [hear]
  actions: [act, teleport, check-disadvantage, stealth-advantage]
  grappled: [crawls]
  restrained: [crawls]
  act: [hands, crawls, attack-advantage, attack-disadvantage]
  fails-saves: [dex-save-disadvantage]
  save-disadvantage: [dex-save-disadvantage]
  attacked-with-advantage: [near-attacked-with-advantage]
  only-near-attacked-with-advantage: [attacked-with-advantage, far-attacked-with-disadvantage]
  attacked-with-disadvantage: [far-attacked-with-disadvantage]
options:
  - {id: retry-wait, label: A failure bars retries for, kind: duration, default: 0 s}
  - {id: pace, label: "Left alone, they retry after", kind: duration, choices: {dawn: Until dawn}, assumed: true, help: "Unless a failure bars retries"}
  - id: notice
    label: A watcher in sight
    kind: choice
    choices: {contest: Can be got past with a roll, none: Sees everything}
    default: contest
    assumed: true
  - {id: attempts, label: Most attempts at one place, kind: integer, least: 1, most: 20, help: "Up to 20. Left empty, there is no limit"}
  - {id: manacles-stop-gestures, label: Manacles stop a caster's gestures, kind: flag, default: false, assumed: true}
details:
  - {id: dc, label: Escape DC, kind: integer, least: 0, most: 99, rare: true}
  - {id: lock, label: Has a lock, kind: flag, default: false, rare: true, locks: true}
surcharges:
  lock: {"true": 10}
effects:
  - {when: {at: tether}, forbid: leave}
