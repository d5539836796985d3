"""The few changes that move the risk most. Each is tried on a copy, so its chance is the forecast's own.

`bonds`, `cells` and `watches` list the `measures` that a party could take, `trying` makes one on a copy of
the encounter, and `choosing` keeps the best.
"""

from core.forecast.advice.choosing import MOST_SHOWN, Advice, Suggestion, advise

__all__ = ["MOST_SHOWN", "Advice", "Suggestion", "advise"]
