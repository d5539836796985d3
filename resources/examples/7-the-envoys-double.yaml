# Two identical envoys in the hold of a ship. One is a spy, and has picks in her hair.
title: The envoy's double
ruleset: srd52
starts: 20:00
look_ahead: until 06:00
options: {retry-wait: 1 h}
characters:
  - name: The spy
    alias: The envoy in blue
    stats: {str: 10, dex: 16, sleight-of-hand: 5, acrobatics: 5}
    hides: [thieves-tools]
    guard: Bosun Quill
    restraints: [{gear: manacles, at: hands, by: Bosun Quill}]
    tether: the mast foot
    notes: Means to untie the real envoy too, so that neither can be trusted.
  - name: Envoy Lisse
    alias: The envoy in green
    stats: {str: 9, dex: 10}
    tries: false
    guard: Bosun Quill
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
  - {name: Bosun Quill, role: captor, stats: {str: 15, dex: 12, athletics: 4}}
events:
  - {when: 23:30, note: A squall calls all hands on deck, do: [leave captives]}
  - {when: day 2 01:00, note: The squall passes, do: [guard captives by=Bosun]}
