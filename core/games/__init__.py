"""One module a game. Each defines RULESET, which `core.rules.ruleset` finds by the module's name."""
