"""Why a forecast's figures are what they are, as records that the tab, the sheet and the terminal lay out.

`summary` makes the `records`. It reads what came up in the forecast from `happenings`, and asks `timing` when
the captives go, `rows` how each fares, and `causes` why one never gets away. `ways_out` follows `trails` to
list every route that a captive has. `words` puts it all into words, and `assumptions` adds the small print.
"""
