# What a game that is one file has, besides what every game has. Its own tables are laid over these.
abilities: {move: Walk}
states:
  prone: {lying: true}
options:
  - {id: retry-wait, label: A failure bars retries for, kind: duration, default: 0 s}
  - {id: pace, label: "Left alone, they retry after", kind: duration, choices: {dawn: Until dawn}, assumed: true}
  - id: notice
    label: A watcher in sight
    kind: choice
    choices: {contest: Can be got past with a roll, none: Sees everything}
    default: contest
    assumed: true
effects:  # only for a game that has no speed for bound feet to lower
  - {when: {at: feet}, forbid: move}
gear:  # each only for a game that has nothing for that place
  - {id: tether, name: Tether, look: rope, places: [tether]}
  - {id: gag, name: Gag, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: blindfold, name: Blindfold, look: blindfold, places: [eyes], effects: {forbid: see}}
  - {id: strong-door, name: Door, look: strong-door, places: [door], keyed: true}
