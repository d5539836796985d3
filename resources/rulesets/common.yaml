# What every game has. Each game's own tables are laid over these.
figures:
  slip: Slip
  burst: Burst
  pick: Pick
  apply: Apply
  hardness: Hardness
  hp: Hit points
  ac: AC
  hit: Damage that destroys it
items:
  key: A key
  knife: A knife
states:
  willing: {compliant: true, help: Comes quietly or has surrendered}
  pinned: {held: true, remedy: Let them up, drawn: arrows, help: Held down by a captor, effects: {forbid: act}}
  unconscious: {disabling: true, lying: true, ends: wakes, remedy: Wake them}
  paralyzed: {disabling: true}
  incapacitated: {disabling: true}
  stunned: {disabling: true}
  dead: {disabling: true, lying: true, help: They leave the timers and the forecast}
  gone: {disabling: true, ends: is back, help: "Fled or taken away. They leave the timers and the forecast"}
  caught: {secret: true, ends: may try again, help: "Noticed at an escape, so they lie low until dawn"}
  lying-low: {secret: true, tucked: true, begins: lies low, ends: may try again, help: They start nothing by themselves}
  unseen: {derived: true, secret: true, label: "Out of a bond, in secret"}
  tethered: {derived: true}
  jammed: {derived: true, secret: true, label: Lock jammed for good}
abilities:
  act: Act physically
  hands: Use hands
  locks: Reach a lock
  speak: Speak
  see: See
  hear: Hear
  leave: Leave the anchor
  search: Search
covers:
  unconscious: [act, speak, see, hear]
  dead: [unconscious]
  paralyzed: [act]
  stunned: [act]
  incapacitated: [act]
  act: [hands, locks, search]
  hands: [locks]
  tethered: [leave]
road:
  helpless: Must be carried
  immobile: Must be carried or unbound
  hobbled: Must be carried or unbound
  held: Cannot walk while held
  tethered: Must be untethered first
  blind: Must be led
options:
  - {id: untie-time, label: Time to untie or cut, kind: duration, default: 1 min, assumed: true}
  - {id: dawn, label: Dawn, kind: time, default: "06:00", help: A captive who has failed or been caught starts afresh then}
