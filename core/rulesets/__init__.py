"""One module a game. Each defines RULESET, which `core.ruleset` finds by the module's name."""
