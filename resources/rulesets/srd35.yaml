# Open Game Content under the Open Game License 1.0a: see resources/licences/ogl-1.0a.txt.
name: 3.5E
summary: "The 3.5 SRD with the restraint variant"
credit: >-
  The 3.5 SRD ruleset is Open Game Content under the Open Game License 1.0a, from the System Reference
  Document and from Crime and Punishment, © 2003, Atlas Games; Author Keith Baker.
licence: ogl-1.0a.txt
round: 6
currency: gp
keys: [size]
target-word: DC
buttons: [frisk]
unrolled: [speed, ac]
other-checks:
  {con: "", cha: "", appraise: int, balance: dex, bluff: "", climb: str, concentration: "", diplomacy: "",
   disable-device: "", disguise: "", forgery: int, gather-information: "", handle-animal: "", heal: wis, hide: dex,
   intimidate: "", jump: str, knowledge: "", ride: dex, sense-motive: wis, spellcraft: "", survival: wis, swim: str,
   tumble: "", use-magic-device: ""}
tether-gear: chain
escapes:
  slip:
    help: Escape by skill
    stat: escape-artist
    bonuses: [{when: {style: loose}, amount: 5, why: loose bonds}]
    wearer-only: true
    takes: 1 min
  pick:
    help: Escape by lockpick
    stat: open-lock
    trained: true
    lock: true
    modifier: arm-skills
    tools: [lockpick, thieves-tools]
    improvised: {lockpick: -2}
    toolless: nothing to pick it with
    needs: reach-lock
  burst: {help: Escape by strength, stat: str, loud: true, time-option: burst-time, time-assumed: true}
noticing: {stat: move-silently, modifier: move-silently, against: [listen, spot]}
frisking: {stat: search, bonus: 4, bonus-for: by hand, against: [sleight-of-hand]}
stealing: {stat: sleight-of-hand, modifier: arm-skills, base: 20}
stats:
  - {id: str, label: Str, kind: integer, least: 0, most: 999, default: 10}
  - {id: dex, label: Dex, kind: integer, least: 0, most: 999, default: 10}
  - {id: int, label: Int, kind: integer, least: 0, most: 999, default: 10, rare: true}
  - {id: wis, label: Wis, kind: integer, least: 0, most: 999, default: 10, rare: true}
  - {id: escape-artist, label: Escape Artist, kind: integer, help: "The total. Left out, it is the Dex modifier"}
  - {id: open-lock, label: Open Lock, kind: integer, help: "The total. Left out, it is untrained and cannot be used"}
  - {id: use-rope, label: Use Rope, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: move-silently, label: Move Silently, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: sleight-of-hand, label: Sleight of Hand, kind: integer, rare: true, help: "The total. Left out, it is the Dex modifier"}
  - {id: listen, label: Listen, kind: integer, rare: true, help: "The total. Left out, it is the Wis modifier"}
  - {id: spot, label: Spot, kind: integer, rare: true, help: "The total. Left out, it is the Wis modifier"}
  - {id: search, label: Search, kind: integer, rare: true, help: "The total. Left out, it is the Int modifier"}
  - {id: grapple, label: Grapple, kind: integer, rare: true, help: "The total. Left out, it is the Str and size modifiers"}
  - {id: speed, label: Speed, kind: integer, least: 0, default: 30, rare: true}
  - {id: ac, label: AC, kind: integer, default: 10, rare: true}
traits:
  monk: Monk
  caster: Caster
  heavy-load: Heavy load
items:
  lockpick: An improvised lockpick
  thieves-tools: Thieves' tools
  focus: A spellcasting focus
states:
  helpless: {disabling: true, help: "Marked helpless, they attempt nothing"}
  pinned:
    held: true
    remedy: Let them up
    drawn: arrows
    help: Held down by a captor
    effects: [{forbid: act}, {grant: no-dex-bonus}]
  grappled:
    held: true
    escape: escape
    drawn: arrows
    effects:
      - {grant: no-dex-bonus}
      - {note: They keep their Dex bonus against whoever grapples them, needs: move}
  entangled:
    effects:
      - {modifier: attack, amount: -2}
      - {modifier: dex, amount: -4}
      - {forbid: [run, charge]}
      - {note: "Any spell needs a Concentration check, at DC 15 + its level", needs: move}
  blinded:
    effects:
      - {forbid: see}
      - {grant: no-dex-bonus}
      - {modifier: ac, amount: -2}
      - {modifier: blind-skills, amount: -4}
      - {note: Their attacks miss half the time, needs: move}
  prone:
    lying: true
    effects:
      - {modifier: melee-attack, amount: -4}
      - {note: "AC −4 against melee attacks, and +4 against ranged ones"}
      - {note: "Of ranged weapons, only a crossbow can be used", needs: move}
  flat-footed: {derived: true, label: Flat-footed}
  no-dex-bonus: {derived: true, label: No Dex bonus to AC}
abilities:
  two-handed: Wield two-handed
  shield: Use a shield
  bow: Use a bow
  sling: Use a sling
  ranged: Use any ranged weapon
  somatic: Cast with somatic components
  walk: Walk
  run: Run
  charge: Charge
  bull-rush: Bull rush
  physical-skills: Use physical skills
values:
  attack: {label: Attack, column: Attack}
  melee-attack: {label: "Melee attack, on top", column: Melee attack}
  melee-damage: {label: Melee damage, column: Melee damage}
  unarmed-attack: {label: Unarmed attack, column: Unarmed attack, private: true, quiet: true, needs: move}
  unarmed-damage: {label: Unarmed damage, private: true, quiet: true, needs: move}
  dex: {label: Dex, column: Dex}
  ac: {label: AC, column: AC}
  ac-total: {label: AC becomes, column: AC becomes, form: plain}
  speed: {label: Speed, column: Speed, form: plain, unit: ft, private: true}
  arm-skills: {label: Skills using arms, column: Arm skills}
  leg-skills: {label: Skills using legs, column: Leg skills}
  blind-skills: {label: Search and most Str and Dex skills, column: Skills}
  trip: {label: Against trips}
  move-silently: {label: Move Silently}
  intimidate: {label: Intimidate}
  concentration: {label: Concentration DC, column: Casting DC, form: plain, unit: + spell level, trait: caster}
  casting-time: {label: Casting time, form: times, trait: caster}
  task-time: {label: Time for tasks by hand, form: times}
covers:
  blinded: [see]
  helpless: [no-dex-bonus, flat-footed]
  flat-footed: [no-dex-bonus]
  ac-total: [ac]
  act: [hands, walk, somatic, physical-skills, attack, melee-attack, melee-damage, task-time, move-silently]
  physical-skills: [blind-skills, arm-skills, leg-skills, trip]
  somatic: [concentration, casting-time]
  hands: [locks, two-handed, shield, ranged]
  ranged: [bow, sling]
  walk: [run, charge, bull-rush]
options:
  - {id: retry-wait, label: A failure bars retries for, kind: duration, default: 0 s}
  - {id: pace, label: "Left alone, they retry after", kind: duration, choices: {dawn: Until dawn}}
  - id: notice
    label: A watcher in sight
    kind: choice
    choices: {contest: Can be got past with a roll, none: Sees everything}
    default: contest
    assumed: true
  - {id: burst-time, label: Time to burst a restraint, kind: duration, default: 1 round, assumed: true}
  - id: aid
    label: Helpers
    kind: choice
    choices: {made: Always make their 10, rolled: "Make it only if you say so"}
    default: made
    assumed: true
details:
  - {id: style, kind: choice, choices: {tight: Tight, loose: Loose, bar: Bar}, default: tight, public: true, poses: [hands, feet]}
  - {id: position, label: Hands, kind: choice, choices: {front: In front, back: Behind the back}, default: front, public: true, poses: [hands]}
  - id: lock
    kind: choice
    choices: {simple: "Simple, DC 20", average: "Average, DC 25", good: "Good, DC 30", amazing: "Amazing, DC 40"}
    default: average
    assumed: true
  - {id: dc, label: Escape DC, kind: integer, rare: true, help: The binder's Use Rope check + 10}
  - {id: penalty, label: Softened penalty, kind: integer, least: -10, most: 10, rare: true, public: true, help: "In place of the full −9 or −10 for tight or back-bound wrists"}
  - {id: reach, label: Lock within reach, kind: flag, default: true, rare: true}
poses:
  - {name: Bind loosely, when: {style: loose}}
  - {name: Bind to a bar, when: {style: bar}}
  - {name: Bind behind the back, when: {position: back}}
surcharges:
  lock: {simple: 20, average: 40, good: 80, amazing: 150}
effects:
  - {when: &front-loose {at: hands, position: front, style: loose}, modifier: attack, amount: -3}
  - {when: *front-loose, modifier: arm-skills, amount: -3}
  - {when: *front-loose, modifier: melee-damage, amount: -1}
  - {when: *front-loose, modifier: concentration, amount: 15}
  - {when: *front-loose, forbid: bow}
  - {when: *front-loose, note: Attacking gives up the shield bonus for that round, needs: move}

  - {when: &front-bar {at: hands, position: front, style: bar}, modifier: attack, amount: -6}
  - {when: *front-bar, modifier: arm-skills, amount: -6}
  - {when: *front-bar, modifier: melee-damage, amount: -2}
  - {when: *front-bar, modifier: concentration, amount: 25}
  - {when: *front-bar, modifier: casting-time, amount: 2}
  - {when: *front-bar, modifier: task-time, amount: 2}
  - {when: *front-bar, forbid: [two-handed, shield, bow, sling]}
  - {when: *front-bar, note: "The bar hits for 1d6 bludgeoning, ×2. A crossbow reloads in twice the time", needs: move}

  - {when: &front-tight {at: hands, position: front, style: tight}, modifier: attack, amount: -9}
  - {when: *front-tight, modifier: arm-skills, amount: -9}
  - {when: *front-tight, modifier: melee-damage, amount: -3}
  - {when: *front-tight, modifier: concentration, amount: 30}
  - {when: *front-tight, modifier: casting-time, amount: 3}
  - {when: *front-tight, modifier: task-time, amount: 3}
  - {when: *front-tight, forbid: [two-handed, shield, bow, sling, ranged]}
  - {when: *front-tight, note: "The GM may veto any use of the arms, or soften the penalty for a good idea", needs: move}

  - {when: &back {at: hands, position: back}, modifier: attack, amount: -10}
  - {when: *back, modifier: arm-skills, amount: -10}
  - {when: *back, modifier: melee-damage, amount: -3}
  - {when: *back, forbid: [hands, locks, somatic, two-handed, shield, bow, sling, ranged]}
  - {when: *back, note: "The arms can be used only if the GM allows, who may soften the penalty. Damage is at −3 (assumed)", needs: move}

  - {when: &feet-loose {at: feet, style: loose}, modifier: ac, amount: -2}
  - {when: *feet-loose, modifier: leg-skills, amount: -2}
  - {when: *feet-loose, modifier: trip, amount: -2}

  - {when: &feet-bar {at: feet, style: bar}, cap: speed, amount: 5}
  - {when: *feet-bar, modifier: ac, amount: -7}
  - {when: *feet-bar, modifier: attack, amount: -2}
  - {when: *feet-bar, modifier: leg-skills, amount: -8}
  - {when: *feet-bar, modifier: trip, amount: -8}

  - {when: &feet-tight {at: feet, style: tight}, cap: speed, amount: 1}
  - {when: *feet-tight, modifier: ac, amount: -10}
  - {when: *feet-tight, modifier: attack, amount: -4}
  - {when: *feet-tight, modifier: leg-skills, amount: -12}
  - {when: *feet-tight, modifier: trip, amount: -12}
  - {when: *feet-tight, forbid: walk}

  - {when: {at: feet}, forbid: [run, charge, bull-rush]}
  - {when: {at: tether}, forbid: leave}
