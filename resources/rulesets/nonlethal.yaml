name: Nonlethal capture
summary: A Storyteller's aid for taking someone alive
credit: The nonlethal ruleset follows the mechanics of Nonlethal Combat and Capture.
round: 6
odds: false
lacks: [pick, burst]
tether-gear: rope
scene: [{id: momentum, kind: choice, public: true}, {id: dangers, kind: choices, public: true}]
traits:
  unyielding: Unyielding
  leader: Leader
items:
  weapon: A weapon
states:
  checked: {drawn: chevrons, help: Briefly held back}
  restrained: {drawn: bands, may-be-held: true, help: Body or means of action are controlled, effects: {forbid: act}}
  bound: {drawn: bonds, help: Secured beyond the exchange}
  disabled: {}
  disarmed: {}
  off-balance: {label: Off-balance}
  held: {held: true, drawn: arrows}
  dazed: {}
  overloaded: {}
  cornered: {}
  surrendered: {begins: surrenders}
  overwhelmed: {secret: true, help: A Clean Success or Breakthrough may be taken as a surrender}
  complication: {secret: true, begins: has a complication, ends: is rid of the complication}
  control: {secret: true, begins: is under control, ends: is no longer under control, help: "They cannot act freely: held, tied, stunned, cornered or talked down"}
  safety: {secret: true, begins: is safely held, ends: is no longer safely held, help: "The captors are placed to stop any rescue, escape or deadly accident"}
  means: {secret: true, begins: can be kept, ends: can no longer be kept, help: "The captors have what it takes to keep them, such as bonds, guards or authority"}
  decision: {secret: true, begins: has their fate decided, ends: awaits a decision, help: The table knows what becomes of the prisoner}
  captured: {derived: true, secret: true}
abilities:
  move: Move freely
values:
  capture-odds: {label: Capture before the first Trouble (assumed), column: Capture (assumed), form: chance, private: true, quiet: true}
  preparation: {label: From preparation (assumed), private: true, quiet: true}
covers:
  act: [hands, move]
effects:
  - {when: {at: hands}, forbid: hands}
  - {when: {at: feet}, forbid: move}
  - {when: {at: body}, forbid: [act, move]}
options:
  - {id: round, label: Length of a round, kind: duration, default: 6 s, assumed: true}
  - id: dice
    label: The roll
    kind: choice
    choices: {d10: "One d10 + bonus, kept within 1 to 10", best: The better of two d10, worst: The worse of two d10}
    default: d10
    assumed: true
  - {id: preparation-bonus, label: Bonus for each preparation, kind: integer, least: 0, most: 9, default: 1, assumed: true}
  - {id: preparation-cap, label: Most that preparation gives, kind: integer, least: 0, most: 9, default: 2, assumed: true}
  - id: slip-frees
    label: One escape takes off
    kind: choice
    choices: {one: One restraint, all: Every bond}
    default: one
    assumed: true
  - id: checked-rounds
    label: Rounds checked
    help: With 0 it lasts until it is cleared
    kind: integer
    least: 0
    default: 1
    assumed: true
  - id: stun-rounds
    label: Rounds stunned, dazed or overloaded
    help: With 0 it lasts until it is cleared
    kind: integer
    least: 0
    default: 2
    assumed: true
  - id: disabled-rounds
    label: Rounds disabled
    help: With 0 it lasts until it is cleared
    kind: integer
    least: 0
    default: 1
    assumed: true
  - id: off-balance-rounds
    label: Rounds off-balance
    help: With 0 it lasts until it is cleared
    kind: integer
    least: 0
    default: 1
    assumed: true
  - {id: need-guard, label: Review the guard after, kind: duration, default: 4 h, assumed: true}
  - {id: need-care, label: Needs care after, kind: duration, default: 8 h, assumed: true}
  - {id: need-food, label: Needs food after, kind: duration, default: 12 h, assumed: true}
  - {id: need-air, label: Needs air after, kind: duration, default: 10 min, assumed: true}
  - {id: need-legitimacy, label: Needs legitimacy after, kind: duration, default: 1 day, assumed: true}
  - {id: need-treatment, label: Needs treatment after, kind: duration, default: 1 h, assumed: true}
  - {id: need-containment, label: Needs containment after, kind: duration, default: 12 h, assumed: true}
  - {id: need-wards, label: Needs wards after, kind: duration, default: 8 h, assumed: true}
advice:
  intents:  # the first few are in view, and the rest are folded away
    capture: Capture
    pin: Pin
    disarm: Disarm
    stun: Stun
    surrender: Force surrender
    restrain: Restrain
    disable: Disable
    protect: Protect alive
    grapple: Grapple
    trip: Trip or throw
    intimidate: Intimidate
    magic: Bind with magic
  risks:
    disarm: a miss can leave the attacker exposed
    stun: a miss can make the fight deadlier
    restrain: a miss can hand the target close control
    grapple: both sides share the fallout
    magic: the caster risks a backlash
  preparations:
    restraints: Restraints
    ambush: Ambush
    exits: Exits covered
    tools: Anti-escape tools
    sedation: Sedation
    wards: Wards
    jamming: Jamming
    authority: Legal authority
    leverage: Social leverage
    allies: Enough allies
  dangers:
    weapon: Deadly weapon
    terrain: Dangerous terrain
    fragile: Fragile target
    magic: Unstable magic
    crowd: Panic or crowd
    equipment: Harsh equipment
  danger-advice:
    weapon: A Costly Success or Trouble may wound after all. Mercy alone makes no clean takedown.
    terrain: A throw or a pin may end in a fall, a fire or deep water. It holds for the whole scene.
    fragile: What would only stun a fighter may do them real harm.
    magic: A binding or a stun may turn on its caster.
    crowd: People may flee, be trampled or be hit. It holds for the whole scene.
    equipment: The gear is hard to use gently.
  triggers:
    leader: Leader down
    cut-off: No way out
    disarmed: Weapon gone
    overwhelmed: Overwhelmed
    oath: Oath or rank
    mercy: Credible mercy
  trigger-advice:
    leader: Test the enemy's cohesion, or make them talk terms.
    cut-off: They lean to surrender or a bargain, or else turn desperate.
    disarmed: Yielding is plausible if they have no other path.
    overwhelmed: A Clean Success or Breakthrough can bring surrender in place of wounds.
    oath: Burdens and Bonds, law, rank, name or duty can sap the will to go on.
    mercy: They are likelier to yield if they trust the offer.
  escapes:
    checked: It lapses unless it is kept up or exploited.
    pinned: It takes a roll, help, a change of position or a sacrifice.
    restrained: It takes leverage, help, a tool, magic or time.
    bound: They need tools, a rite, a careless guard or a better moment.
  fates:
    detain: Detain
    question: Question
    escort: Escort
    ransom: Ransom
    judge: Judge
    treat: Treat
    release: Release
  needs:
    guard: Guard
    care: Care
    food: Food
    air: Air
    legitimacy: Legitimacy
    treatment: Treatment
    containment: Containment
    wards: Wards
  need-advice:
    guard: Someone has to watch them. A guard or a watch meets it.
    care: Rest, warmth and decent handling.
    food: Something to eat and drink.
    air: Enough to breathe, where they are sealed in or gagged.
    legitimacy: A right to hold them that others accept, such as a warrant or an order.
    treatment: Medical help for wounds or sickness.
    containment: A place or a vessel that can go on holding them.
    wards: Magic that keeps them in, or keeps their own magic down.
  terms:
    momentum: Which side is driving the fight. Each roll keeps it or hands it over.
    breakthrough: It works, with an advantage besides.
    clean: It works, at no cost.
    costly: It works, at a price.
    unstable: It half works. They are still dangerous, or the hold may slip.
    trouble: It fails, and they strike back or get away.
  answer-lists:
    advantages: position disarmed allies-waver no-alarm
    costs: pressure ally-exposed resource partial-control
    custody-costs: custody-trouble injury-risk noise leverage legal bystander-risk
    counters: hits-back escalates escapes wounds reverses
    shared-risks: allies hidden-weapon teeth magic panic surroundings strength
    backlashes: cost backlash ward strain
    cohesion: pressure-drops enemy-holds enemy-breaks enemy-flees terms
    safety: regained rescued flees accident
    weapon-fallout: wound
    terrain-fallout: fall terrain-harm
    fragile-fallout: badly-hurt
    magic-fallout: backlash drain curse contamination
    crowd-fallout: crowd-flees trampling friendly-fire bystander-hurt
    equipment-fallout: too-hard
  answers:
    position: Better position
    disarmed: The target is disarmed too
    allies-waver: Their allies waver
    no-alarm: No alarm is raised
    pressure: Take pressure
    ally-exposed: Expose an ally
    resource: Spend a resource
    partial-control: Only partial control
    custody-trouble: Custody trouble
    injury-risk: Risk of injury
    noise: Noise
    leverage: Leverage to escape
    legal: Legal exposure
    bystander-risk: Danger to a bystander
    hits-back: Hits back
    escalates: Escalates
    escapes: Escapes
    wounds: Wounds someone
    reverses: Reverses the hold
    allies: Their allies
    hidden-weapon: A hidden weapon
    teeth: Teeth
    magic: Magic
    panic: Panic
    surroundings: The surroundings
    strength: Their strength
    cost: A cost
    backlash: Backlash
    ward: A ward bites
    strain: Strain on concentration
    pressure-drops: Group pressure drops
    enemy-holds: The enemy holds
    enemy-breaks: The rest surrender
    enemy-flees: The rest flee
    regained: The captors regain it
    rescued: A rescue
    flees: An escape
    accident: A grave accident
    terms: They offer terms
    wound: A wound
    fall: A fall
    terrain-harm: Other harm from the terrain
    badly-hurt: The target is badly hurt
    drain: Drain
    curse: A curse
    contamination: Contamination
    crowd-flees: The crowd flees
    trampling: Trampling
    friendly-fire: Friendly fire
    bystander-hurt: A bystander is hurt
    too-hard: The gear hits too hard
