"""The forecast for the terminal."""

from typing import Any

from core.forecast.engine.sweep import captives_of
from core.forecast.forecaster import Forecaster, no_odds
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
        return {"any": None, "all": None, "margin": 0, "captives": unknown, "note": no_odds(encounter)}
    forecaster = Forecaster()
    forecast = forecaster.forecast(encounter, horizon)
    beyond = forecaster.beyond(encounter, forecast)
    return {
        "any": forecast.first.free,
        "all": forecast.everyone,
        "median": beyond.first.median,
        "margin": forecast.margin,
        "captives": [
            {
                "name": cast[outlook.who].name,
                "free": outlook.free,
                "caught": outlook.caught,
                "margin": forecast.margin,
                "median": later.curve.median,
                "curve": [list(point) for point in outlook.curve.points],
            }
            for outlook, later in zip(forecast.outlooks, beyond.outlooks, strict=True)
        ],
    }


def forecast_text(encounter: Encounter, horizon: int) -> str:
    return str(forecast_json(encounter, horizon))
