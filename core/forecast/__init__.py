"""The chance that captives get loose, worked out with the steps that play uses.

`groups` finds who can affect whom, and `sandbox` cuts one group's part out of the encounter. `stepping`
plays a second of it, and `chain` remembers where each leads. `exact` carries every chance through time, with
`spans` and `folding`; where there are too many, `trials` throws the dice instead. `study` chooses between
them, `projection` reads curves from either, and `forecaster` puts the groups together. `story` tells the
result, `shifts` compares the watches, and `advice` tries out changes.
"""
