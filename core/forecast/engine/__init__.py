"""Playing an encounter for every way that its dice can fall, with the steps that play uses.

`sweep` carries the chance of each of the `situations` through time, and keeps a `tally`. `sharing` divides
that chance at each roll, exactly or in whole trials, and `retries` lets trials skip a run of failures.

`seconds` plays one second of the `calendar`, which divides a situation into `futures`, and then `starts` asks
the policy who starts what. Most of a second is played on `parties` one by one, in `steps` that are
remembered. `branching` follows the dice through one step.
"""
