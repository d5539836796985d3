"""The chance that captives get away, worked out with the steps that play uses.

The `forecaster` runs the `engine`, and gives the figures of an `outlook`. `explanation` says how they come
about, `report` lays that out for the terminal, and `advice` tries out changes.
"""
