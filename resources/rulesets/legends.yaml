name: Legends
summary: "Legends of Lur-Asko"
credit: The Legends ruleset follows the restraint and capture mechanics of Legends of Lur-Asko.
round: 5
currency: coins
keys: [species]
buttons: [tie]
lacks: [burst]
escapes:
  slip:
    help: Escape by skill
    target: false
    kinds: [rope]
    unsuited: Only rope can be slipped, not the {}.
    wearer-only: true
    private: true
    takes: 1 min
  pick:
    help: Escape by lockpick
    target: false
    lock: true
    unsuited: There is no keyhole in the {}.
    tools: [lockpick]
    toolless: no lockpick
    needs: reach-lock
    time-option: lockpick-time
    time-assumed: true
    waits: false
    then: {failure: jams}
stats:
  - {id: str, label: STR, kind: integer, least: 0, most: 999}
  - {id: dex, label: DEX, kind: integer, least: 0, most: 999}
  - {id: con, label: CON, kind: integer, least: 0, most: 999, rare: true}
  - {id: int, label: INT, kind: integer, least: 0, most: 999, rare: true}
  - {id: spd, label: SPD, kind: integer, least: 0, most: 999}
  - {id: will, label: WILL, kind: integer, least: 0, most: 999, rare: true}
  - {id: wgt, label: WGT, kind: integer, least: 0, most: 9999, help: One WGT is about 25 lb}
traits:
  arcanist: Arcanist
  non-organic: Non-organic
  disparate: Disparate species
  bite: Bite
  claws: Claws
  lockpicking: Lockpicking
items:
  lockpick: A lockpick
states:
  stabilized: {help: "Out of the fight from injury, but able to make trouble"}
  groggy: {help: Woken from a sedative}
  holding: {label: Holding their ground, rounds: 1, ends: can be led again}
  concealed: {label: "Free, and hiding it", derived: true, secret: true}
  knocked-down: {derived: true, lying: true}
abilities:
  hand-arcana: Use Arcana that needs a hand
  arcana: Use any Arcana
  move: Walk
  crawl: Hop or crawl
  feed: Eat or drink unaided
  safe-rest: Take a safe rest day
  bite: Bite
  claw: Claw
  fly: Use wings
values:
  degree: {label: Degree, form: plain, quiet: true}
  rope-feet: {label: Rope used, form: plain, unit: ft, private: true, quiet: true}
  rest-recovery: {label: Exhaustion recovered by rest, form: times}
  hindrance: {label: Hindrance to resist, form: plain, private: true, quiet: true}
  fatigue: {label: Fatigue from resisting, column: Fatigue, form: plain}
  tying: {label: Tied in haste so far, column: Tied, form: plain, unit: of 20 points}
covers:
  act: [hands, move, crawl, claw, fly]
  hands: [locks, hand-arcana]
  arcana: [hand-arcana]
road:
  immobile: Fully immobilized, so must be carried or unbound. Needs help to eat and drink, and gets no safe rest day
  hobbled: Can only hop or crawl, which is no use for travel. Must be carried or unbound
  led: Can be led, directly or by a rope, and may resist
options:
  - id: escape-frees
    label: A slip sheds
    kind: choice
    choices: {all: All the rope, one: One degree}
    default: all
    assumed: true
  - {id: retry-wait, label: A failure bars retries for, kind: duration, default: 12 h}
  - {id: pace, label: "Left alone, they retry after", kind: duration, choices: {dawn: Until dawn}}
  - id: reading
    label: A roll succeeds when
    kind: choice
    choices:
      sum: The sum is at or under the stat
      under: The sum is under the stat
      highest: Every die is at or under the stat
    default: sum
    assumed: true
  - id: hindrance
    label: Each Hindrance
    kind: choice
    choices: {step: Steps the die up, die: Adds another d6}
    default: step
    assumed: true
  - {id: process-die, label: "Die for hurried tying, in sides", kind: integer, least: 2, most: 100, default: 6, assumed: true}
  - id: process-points
    label: A success at tying scores
    kind: choice
    choices: {margin: Its margin, roll: What the die shows}
    default: margin
    assumed: true
  - {id: lockpick-die, label: "Die for lockpicking, in sides", kind: integer, least: 2, most: 100, default: 20, assumed: true}
  - {id: lockpick-time, label: Time to pick a lock, kind: duration, default: 1 round, assumed: true}
  - id: lockpicking
    label: Who can pick a lock
    kind: choice
    choices: {anyone: Whoever has a lockpick, trained: Only those with the Lockpicking trait}
    default: anyone
    assumed: true
  - id: groggy-penalty
    label: DEX and INT penalty after a sedative
    kind: integer
    least: 0
    most: 99
    assumed: true
    help: Until it is set, the odds leave it out
  - id: shackle-strength
    label: Damage that breaks shackles
    kind: integer
    least: 1
    assumed: true
    help: Until it is set, damage is recorded and you say when they break
  - {id: default-stat, label: A stat that is not given, kind: integer, least: 0, most: 999, default: 6, assumed: true}
  - {id: default-dex, label: DEX when not given, kind: integer, least: 0, most: 999, default: 8, assumed: true}
  - {id: default-will, label: WILL when not given, kind: integer, least: 0, most: 999, default: 2, assumed: true}
details:
  - id: material
    kind: choice
    choices: {steel: Steel, coral: Coral, quartz: Quartz, adamant: Adamant}
    default: steel
    public: true
  - {id: fit, label: Made for, default: standard, rare: true, help: "Shackles: standard or therbolgite. Arcane manacles: antecessoroid or one species"}
surcharges:
  material: {coral: 20, quartz: 50, adamant: 110}
