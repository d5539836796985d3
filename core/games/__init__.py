"""A game that has Python is one module here, and `from_file` makes any other.

Such a module defines RULESET, which `core.rules.ruleset` finds by the module's name.
"""
