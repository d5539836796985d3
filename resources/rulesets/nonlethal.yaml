name: Nonlethal capture
summary: "Nonlethal combat and capture: a Storyteller's aid for taking someone alive"
credit: The nonlethal ruleset follows the mechanics of Nonlethal Combat and Capture.
round: 6
traits:
  unyielding: Unyielding
  leader: Leader
items:
  weapon: A weapon
states:
  checked: {rounds: 1, help: Briefly held back}
  restrained: {help: Body or means of action are controlled}
  bound: {help: Secured beyond the exchange}
  disabled: {}
  disarmed: {}
  off-balance: {label: Off-balance}
  held: {}
  dazed: {}
  overloaded: {}
  cornered: {}
  surrendered: {}
  overwhelmed: {secret: true, help: A Clean Success or Breakthrough may be taken as a surrender}
  complication: {secret: true}
  control: {secret: true, help: The target cannot act freely}
  safety: {secret: true, help: "No rescue, escape or deadly accident is at hand"}
  means: {secret: true, help: "The captors have the bonds, guards or authority that this needs"}
  decision: {secret: true, help: The table knows what becomes of the prisoner}
  captured: {derived: true, secret: true}
abilities:
  move: Move freely
values:
  capture-odds: {label: Capture before the first Trouble, column: Capture, form: chance, private: true}
  preparation: {label: From preparation (assumed), private: true}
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
advice:
  intents:
    capture: Capture
    protect: Protect alive
    pin: Pin
    restrain: Restrain
    disarm: Disarm
    disable: Disable
    stun: Stun
    surrender: Force surrender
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
  fallout:
    weapon: A wound
    terrain: A fall, Other harm from the terrain
    fragile: The target is badly hurt
    magic: Backlash, Drain, A curse, Contamination
    crowd: The crowd flees, Trampling, Friendly fire, A bystander is hurt
    equipment: The gear hits too hard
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
    bound: It takes tools, ritual care, a lapse in custody or a later chance.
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
  need-times:
    guard: 4 h
    care: 8 h
    food: 12 h
    air: 10 min
    legitimacy: 1 day
    treatment: 1 h
    containment: 12 h
    wards: 8 h
  results:
    advantages: Better position, The target is disarmed too, Their allies waver, No alarm is raised
    costs: Take pressure, Expose an ally, Spend a resource, Only partial control
    custody-costs: Custody trouble, Risk of injury, Noise, Leverage to escape, Legal exposure, Danger to a bystander
    counters: Hits back, Escalates, Escapes, Wounds someone, Reverses the hold
    shared-risks: Their allies, A hidden weapon, Teeth, Magic, Panic, The surroundings, Their strength
    backlashes: A cost, Backlash, A ward bites, Strain on concentration
    cohesion: Group pressure drops, The enemy holds, The enemy breaks, They offer terms
