"""A forecast's figures, with when and how they come about."""

from core.forecast.explanation.happenings import Happenings
from core.forecast.explanation.records import Explanation, Later
from core.forecast.explanation.rows import rows_of
from core.forecast.explanation.timing import nights_of, openings
from core.forecast.outlook import Curve, Forecast
from core.model.encounter import Encounter
from core.model.times import MINUTE

_DECIDING = 0.15  # the share of the whole chance that an event must add, to be mentioned


def explain(encounter: Encounter, forecast: Forecast, further: Curve | None = None) -> Explanation:
    """Explain the forecast that was made of this encounter, and what `Forecaster.further` saw past it."""
    happenings, curve = Happenings(encounter, forecast), forecast.first
    best_first = sorted(openings(encounter, forecast, happenings), key=lambda each: -each.share)
    main = next(iter(best_first), None)
    events = (each for each in best_first if each.event and each.share >= _DECIDING * curve.free)
    halfway = curve.reaches(curve.free / 2)
    return Explanation(
        until=encounter.clock + forecast.horizon,
        chance=curve.free,
        everyone=forecast.everyone,
        margin=forecast.margin,
        rows=rows_of(encounter, forecast, happenings),
        opening=main,
        turning_point=next((each for each in events if main and each.event != main.event), None),
        usually_at=None if halfway is None else encounter.clock + halfway,
        nights=nights_of(encounter, forecast),
        later=_later(encounter, further) if further else None,
    )


def _later(encounter: Encounter, further: Curve) -> Later | None:
    """The first whole minute by which half of the further chance has come."""
    if (halfway := further.reaches(further.free / 2)) is None:
        return None
    halfway += -(encounter.starts + encounter.clock + halfway) % MINUTE
    return Later(encounter.clock + halfway, further.at(halfway))
