# Take a duelist alive on a wet roof above the festival crowd.
title: The bell tower
ruleset: nonlethal
starts: 21:15
look_ahead: 1 min
scene: {dangers: [terrain, crowd]}
characters:
  - name: Severin Vale
    alias: The masked duelist
    traits: [leader]
    facts: {dangers: [weapon]}
    hides: [weapon]
    notes: Only he knows where the heir is hidden. He will yield to a credible promise about his daughter.
  - name: His second
    traits: [unyielding]
    notes: Sworn to die before Severin is taken.
  - {name: Captain Imre, role: captor}
events:
  - {when: 10 rounds, note: The great bell swings and the whole roof shakes}
