"""The exact chance that a captive gets loose, worked out with the steps that play uses.

`sandbox` cuts one captive's part out of the encounter. `chain` plays each second of it once for
every way that the dice can fall. `spans` and `folding` carry the chances through time, `projection`
reads curves from them, and `forecaster` puts the captives together. `advice` tries out changes.
"""
