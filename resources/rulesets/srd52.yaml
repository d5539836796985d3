name: 5E (2024)
summary: "5E compatible, from the SRD 5.2.1"
credit: >-
  This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the
  Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative
  Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
help-needs-proficiency: true
figure-hints:
  net: >-
    A net is thrown, so its DC goes under Dex save DC. Left empty, that is 8 plus the thrower's Dex modifier
    and proficiency bonus.
states:
  grappled:
    held: true
    escape: escape
    drawn: arrows
    effects: [{cap: speed, amount: 0}, {grant: attack-others-disadvantage}]
  incapacitated: {tucked: true, disabling: true, effects: {forbid: [actions, reactions, speak]}}
  petrified:
    tucked: true
    disabling: true
    effects:
      - {cap: speed, amount: 0}
      - {grant: [incapacitated, fails-saves, attacked-with-advantage, resists-damage]}
  stunned:
    tucked: true
    disabling: true
    effects: {grant: [incapacitated, fails-saves, attacked-with-advantage]}
  attack-others-disadvantage: {derived: true, label: Attacks all but the grappler with disadvantage}
values:
  d20-tests: {label: "Checks, saves and attacks", column: d20 rolls}
covers:
  attack-disadvantage: [attack-others-disadvantage]
escapes:
  slip:
    help: Escape by skill
    stat: acrobatics
    stat-by-kind: {manacles: sleight-of-hand, collar: sleight-of-hand}
    wearer-only: true
  pick:
    help: Escape by lockpick
    stat: sleight-of-hand
    lock: true
    unsuited: There is no lock on the {}.
    tools: [thieves-tools]
    toolless: no thieves' tools
  burst: {help: Escape by strength, stat: athletics, loud: true}
