"""Each game is one module here. It defines RULESET, which `core.rules.ruleset` finds by the module's name."""
