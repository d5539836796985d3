"""The forecast for the terminal."""

from typing import Any

from core.forecast import wording
from core.forecast.forecaster import Forecaster, captives_of
from core.model import times
from core.model.encounter import Encounter
from core.rules.checks import percent
from core.rules.ruleset import rules_of


def forecast_json(encounter: Encounter, horizon: int) -> dict[str, Any]:
    """Times are seconds from now."""
    cast = encounter.characters
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        unknown = [{"name": cast[key].name, "free": None, "curve": ()} for key in captives_of(encounter)]
        return {"any": None, "captives": unknown, "note": wording.no_odds(encounter)}
    forecast = Forecaster().forecast(encounter, horizon)
    first = forecast.first
    return {
        **(
            {"any": first.free, "median": first.median}
            if first
            else {"any": None, "note": wording.TOO_MANY_OUTCOMES}
        ),
        "captives": [
            {
                "name": cast[outlook.who].name,
                "free": outlook.curve.free,
                "median": outlook.curve.median,
                "sentence": outlook.sentence,
                "curve": [list(point) for point in outlook.curve.points],
            }
            for outlook in forecast.outlooks
        ],
        "assumes": list(forecast.granted),
    }


def forecast_text(encounter: Encounter, horizon: int) -> str:
    """A sentence for each captive, then what was taken for granted."""
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        return wording.no_odds(encounter)
    forecast = Forecaster().forecast(encounter, horizon)
    if not forecast.outlooks:
        return "There is no captive to forecast."
    lines = [
        f"{outlook.sentence} Median time: {wording.median_words(outlook.curve)}."
        if outlook.curve.median != 0
        else outlook.sentence
        for outlook in forecast.outlooks
    ]
    if forecast.first is None:
        lines.append(wording.TOO_MANY_OUTCOMES)
    elif len(lines) > 1:
        chance, median = percent(forecast.first.free), wording.median_words(forecast.first)
        lines.append(f"At least one is loose: {chance}. Median time: {median}.")
    return "\n".join((*lines, "", "Taken for granted:", *(f"- {line}" for line in forecast.granted)))
