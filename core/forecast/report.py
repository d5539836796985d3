"""The forecast for the terminal."""

from collections.abc import Iterator
from typing import Any

from core.forecast import wording
from core.forecast.advice import subjects
from core.forecast.forecaster import Forecaster, captives_of
from core.forecast.outlook import Forecast
from core.forecast.projection import Curve
from core.forecast.shifts import compare_shifts
from core.model import times
from core.model.encounter import Encounter
from core.rules.ruleset import rules_of


def forecast_json(encounter: Encounter, horizon: int) -> dict[str, Any]:
    """Times are seconds from now."""
    cast = encounter.characters
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        unknown = [
            {"name": cast[key].name, "free": None, "caught": None, "curve": ()}
            for key in captives_of(encounter)
        ]
        return {
            "any": None,
            "all": None,
            "margin": 0,
            "captives": unknown,
            "note": wording.no_odds(encounter),
        }
    forecast = Forecaster().forecast(encounter, horizon)
    return {
        "any": forecast.first.free,
        "all": forecast.everyone,
        "median": forecast.first.median,
        "margin": forecast.margin,
        "story": list(forecast.story),
        "captives": [
            {
                "name": cast[outlook.who].name,
                "free": outlook.curve.free,
                "caught": outlook.caught,
                "margin": outlook.curve.margin,
                "median": outlook.curve.median,
                "sentence": outlook.sentence,
                "curve": [list(point) for point in outlook.curve.points],
            }
            for outlook in forecast.outlooks
        ],
        "assumes": list(forecast.granted),
    }


def forecast_text(encounter: Encounter, horizon: int) -> str:
    """The story, a sentence for each captive, the watches compared, and what was taken for granted."""
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        return wording.no_odds(encounter)
    forecaster = Forecaster()
    forecast = forecaster.forecast(encounter, horizon)
    if not forecast.outlooks:
        return "There is no captive to forecast."
    paragraphs = (
        [" ".join(forecast.story)] if forecast.story else [],
        list(_figures(forecast)),
        list(_watches(forecaster, encounter, forecast)),
        ["Taken for granted:", *(f"- {line}" for line in forecast.granted)],
    )
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _figures(forecast: Forecast) -> Iterator[str]:
    """One who stays is left out, where the story has given the reason."""
    story = " ".join(forecast.story)
    for outlook in forecast.outlooks:
        if not (outlook.why_held and outlook.why_held.words in story):
            yield outlook.sentence + _median(outlook.curve)
    if len(forecast.outlooks) > 1:
        chance = wording.chance_words(forecast.first.free, forecast.margin)
        yield f"At least one is loose: {chance}.{_median(forecast.first)}"
        yield f"All are loose: {wording.chance_words(forecast.everyone, forecast.everyone_margin)}."
    if forecast.margin:
        yield wording.method_words(forecast.margin)


def _median(curve: Curve) -> str:
    words = wording.median_words(curve)
    return words and f" {words.capitalize()}."


def _watches(forecaster: Forecaster, encounter: Encounter, forecast: Forecast) -> Iterator[str]:
    shifts = compare_shifts(forecaster, encounter, forecast.horizon, subjects(encounter, forecast))
    if shifts.each:
        yield f"{shifts.heading(encounter)}:"
    for shift in shifts.each:
        yield "- {}, {}: {}".format(*shift.words(encounter))
