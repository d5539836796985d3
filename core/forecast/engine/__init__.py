"""Playing an encounter for every way that its dice can fall, with the steps that play uses.

`situations` are what an encounter can come to. `branching` follows the dice through one step, `seconds` plays
one second and remembers it, and `sweep` carries the chance of each situation through time.
"""
