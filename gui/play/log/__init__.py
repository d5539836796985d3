"""The log, with its filter and its box for notes."""
