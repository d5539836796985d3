name: 5E (2014)
summary: "5E compatible, from the SRD 5.1"
credit: >-
  This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the
  Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is
  licensed under the Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
states:
  incapacitated: {tucked: true, disabling: true, effects: {forbid: [actions, reactions]}}
  petrified:
    tucked: true
    disabling: true
    effects:
      - {cap: speed, amount: 0}
      - {forbid: [speak, see, hear]}
      - {grant: [incapacitated, fails-saves, attacked-with-advantage, resists-damage]}
  stunned:
    tucked: true
    disabling: true
    effects:
      - {cap: speed, amount: 0}
      - {grant: [incapacitated, fails-saves, attacked-with-advantage, falters]}
  falters: {derived: true, label: Speaks only haltingly}
covers:
  speak: [falters]
escapes:
  slip: {help: Escape by skill, stat: dex, stat-by-kind: {rope: acrobatics}, wearer-only: true}
  pick:
    help: Escape by lockpick
    stat: thieves-tools
    lock: true
    unsuited: There is no lock on the {}.
    tools: [thieves-tools]
    toolless: no thieves' tools
  burst: {help: Escape by strength, stat: str, stat-by-kind: {shackles: athletics}, loud: true}
