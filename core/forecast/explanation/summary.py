"""A forecast's figures, with when and how they come about."""

from core.forecast.explanation.happenings import Happenings
from core.forecast.explanation.records import Explanation
from core.forecast.explanation.rows import rows_of
from core.forecast.explanation.timing import nights_of, openings
from core.forecast.outlook import Forecast
from core.model.encounter import Encounter

_DECIDING = 0.15  # the share of the whole chance that an event must add, to be told of


def explain(encounter: Encounter, forecast: Forecast) -> Explanation:
    """Explain the forecast that was made of this encounter."""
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
    )
