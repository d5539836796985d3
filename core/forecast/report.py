"""The forecast for the terminal."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from core.forecast.engine.sweep import captives_of
from core.forecast.explanation.assumptions import assumptions
from core.forecast.explanation.records import Row, WaysOut
from core.forecast.explanation.summary import explain
from core.forecast.explanation.ways_out import ways_out
from core.forecast.explanation.words import THEN, Words
from core.forecast.forecaster import Forecaster, no_odds
from core.forecast.outlook import Curve, Outlook
from core.model import times
from core.model.encounter import Encounter
from core.rules.ruleset import rules_of

MOST_POINTS = 500
_MOST_WITH_WAYS_OUT = 12  # rows


def forecast_json(encounter: Encounter, horizon: int) -> dict[str, Any]:
    """The forecast for a script. Times are seconds from now."""
    cast = encounter.characters
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        unknown = [
            {"name": cast[key].name, "free": None, "caught": None, "curve": ()}
            for key in captives_of(encounter)
        ]
        return {"any": None, "all": None, "margin": 0, "captives": unknown, "note": no_odds(encounter)}
    forecaster, words = Forecaster(), Words(encounter)
    forecast = forecaster.forecast(encounter, horizon)
    beyond = forecaster.beyond(encounter, forecast)
    explanation = explain(encounter, forecast, forecaster.further(encounter, forecast))
    rows = {key: row for row in explanation.rows for key in row.captives}
    return {
        "any": forecast.first.free,
        "all": forecast.everyone,
        "median": beyond.first.median,
        "margin": forecast.margin,
        "story": words.story(explanation) if rows else [],
        "captives": [
            {
                "name": cast[outlook.who].name,
                "free": outlook.free,
                "caught": outlook.caught,
                "margin": forecast.margin,
                "median": later.curve.median,
                "sentence": words.sentence(_own_row(rows[outlook.who], outlook)),
                "curve": _thinned(outlook.curve),
            }
            for outlook, later in zip(forecast.outlooks, beyond.outlooks, strict=True)
        ],
        "assumes": list(assumptions(encounter)),
    }


def _own_row(shared: Row, outlook: Outlook) -> Row:
    """One captive's part of a row that may be for several."""
    return replace(shared, captives=(outlook.who,), free=outlook.free, caught=outlook.caught)


def _thinned(curve: Curve) -> list[list[float]]:
    """The curve's points. Of too many, it keeps the last in each equal band of chance."""
    points = curve.points
    if len(points) > MOST_POINTS:
        points = tuple({int((MOST_POINTS - 1) * point[1] / curve.free): point for point in points}.values())
    return [list(point) for point in points]


def forecast_text(encounter: Encounter, horizon: int) -> str:
    """The headline, a line for each row, their ways out, and what was taken for granted."""
    times.within_limit(horizon, "forecast")
    if not rules_of(encounter).tables.odds:
        return no_odds(encounter)
    if not captives_of(encounter):
        return "There is no captive to forecast."
    forecaster, words = Forecaster(), Words(encounter)
    forecast = forecaster.forecast(encounter, horizon)
    explanation = explain(encounter, forecast, forecaster.further(encounter, forecast))
    captives = [row.captives[0] for row in explanation.rows[:_MOST_WITH_WAYS_OUT]]
    paragraphs = (
        words.story(explanation),
        filter(None, (*map(words.sentence, explanation.rows), words.small_print(explanation))),
        *(_ways_out(words, ways_out(encounter, key)) for key in captives),
        ("Taken for granted:", *(f"- {line}" for line in assumptions(encounter))),
    )
    return "\n\n".join("\n".join(lines) for lines in paragraphs)


def _ways_out(words: Words, found: WaysOut) -> Iterator[str]:
    yield f"Ways out for {words.names([found.captive])}: {words.verdict(found)}".strip()
    for way in found.ways:
        if way.steps:
            route, remark = THEN.join(map(str, words.steps(way.steps, [found.captive]))), words.remark(way)
            yield f"- {route} [{remark}]" if remark else f"- {route}"
