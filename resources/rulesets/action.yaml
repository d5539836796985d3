name: Action
summary: "Handicaps and exploding dice"
credit: >-
  The Action ruleset follows the restraint mechanics of the role-playing game Action. Its dice, escape
  difficulties and damage values are from that game's wiki.
round: 6
roll: {dice: d6!-d6!+stat}
target-word: difficulty
buttons: [search]
tether-gear: rope
tether-stands-alone: true
escapes:
  slip:
    help: Escape by skill
    stat: reflexes
    stat-by-trait: {escape-artist: maneuver}
    headgear: true
    wearer-only: true
    time-option: escape-time
    time-assumed: true
  # The game has no rule for these. They are for a door to which the GM gives a figure.
  pick:
    help: Work a door's lock
    stat: reflexes
    doors-only: true
    lock: true
    unsuited: Action has no rule to pick the {}, unless it is a door that you give a difficulty.
    time-option: escape-time
    time-assumed: true
  burst:
    help: Force a door
    stat: body
    doors-only: true
    loud: true
    unsuited: Action has no rule to burst the {}, unless it is a door that you give a difficulty.
    time-option: escape-time
    time-assumed: true
stats:
  - {id: body, label: Body, kind: integer, least: 0, most: 99, default: 5}
  - {id: mind, label: Mind, kind: integer, least: 0, most: 99, default: 5}
  - {id: reflexes, label: Reflexes, kind: integer, least: 0, most: 99, default: 5}
  - {id: move, label: Move, kind: integer, least: 0, most: 999, default: 5}
  - {id: melee, label: Melee, kind: integer, least: 0, most: 99, default: 5, rare: true}
  - {id: maneuver, label: Maneuver, kind: integer, least: 0, most: 99, default: 5, rare: true}
traits:
  escape-artist: Escape artist
states:
  cooperating: {help: Moves in step with whoever shares the tether}
  bound-arms: {derived: true}
  handcuffed: {derived: true}
  bound-legs: {derived: true}
  prone: {derived: true, lying: true}
  hobbled: {derived: true}
  hogtied: {derived: true, lying: true}
  blindfolded: {derived: true}
  blinkered: {derived: true}
  gagged: {derived: true}
  muffled: {derived: true}
  contorted: {derived: true}
  immobilized: {derived: true}
  dragged: {derived: true}
abilities:
  weapons: Use weapons or implements
  large-weapons: Use weapons or tools above Medium
  stand: Stand unsupported
  move-and-act: Move as part of a Basic Action
  defend: Take Defense actions
  scan: Scan
  stances: Use Stances
values:
  move: {label: Move, column: Move, form: plain, private: true}
  unarmed-damage: {label: Tackle or head butt damage, column: Tackle damage, form: plain, private: true, needs: move}
  awareness: {label: Aware within a diameter of, column: Aware in a diameter of, form: plain, unit: m, private: true, needs: anything}
covers:
  hogtied: [bound-arms, bound-legs]
  act: [hands, search, stand, move-and-act, stances]
  hands: [locks, weapons, bound-arms]
  weapons: [large-weapons]
  large-weapons: [handcuffed]
  stand: [bound-legs]
  move-and-act: [hobbled]
  stances: [contorted]
  see: [blindfolded, scan, search]
  scan: [blinkered]
  speak: [gagged]
  hear: [muffled]
options:
  - {id: round, label: Length of a round, kind: duration, default: 6 s, assumed: true}
  - {id: escape-time, label: Time for an escape, kind: duration, assumed: true, help: "Left empty, one round"}
  - {id: retry-wait, label: A failure bars retries for, kind: duration, default: 0 s, assumed: true}
  - {id: pace, label: "Left alone, they retry after", kind: duration, choices: {dawn: Until dawn}}
  - {id: hits, label: Hits that destroy a restraint, kind: integer, least: 1, most: 99, default: 1, assumed: true}
  - {id: straitjacket-toughness, label: Damage for a Hit on a straitjacket, kind: integer, least: 0, default: 12, assumed: true}
  - {id: custom-toughness, label: Damage for a Hit on a custom restraint, kind: integer, least: 0, default: 15, assumed: true}
  - {id: contortion-toughness, label: Damage for a Hit on a contortion, kind: integer, least: 0, default: 12, assumed: true}
details:
  - {id: style, kind: choice, choices: {tight: Tight, loose: Loose}, default: tight, public: true, poses: [hands, feet]}
  - {id: dc, label: Difficulty, kind: integer, least: 0, most: 99, rare: true}
poses:
  - {name: Bind arms, when: {at: hands, style: tight}}
  - {name: Handcuff, when: {at: hands, style: loose}}
  - {name: Bind legs, when: {at: feet, style: tight}}
  - {name: Hobble, when: {at: feet, style: loose}}
  - {name: Hogtie, when: {at: body, style: [tight, loose]}}
effects:
  - {when: &arms {at: hands, style: tight}, grant: bound-arms}
  - {when: *arms, forbid: [hands, weapons]}
  - {when: *arms, note: "A Tiny ranged weapon still works, at Close range", needs: move}
  - {when: &cuffed {at: hands, style: loose}, grant: handcuffed}
  - {when: *cuffed, forbid: large-weapons}
  - {when: &legs {at: feet, style: tight}, grant: [bound-legs, prone]}
  - {when: *legs, forbid: stand}
  - {when: *legs, cap: move, amount: 1}
  - {when: *legs, note: "Lying prone hinders or prevents other actions, as the stunt and the situation say", needs: move}
  - {when: &hobbled {at: feet, style: loose}, grant: hobbled}
  - {when: *hobbled, forbid: move-and-act}
  - {when: *hobbled, note: A Full Move covers only one normal Move, needs: move}
