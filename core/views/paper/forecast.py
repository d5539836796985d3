"""The forecast on the GM's page: the rows of the Prep tab, and the party's ways out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.engine.sweep import captives_of
from core.forecast.explanation.records import Row
from core.forecast.explanation.summary import explain
from core.forecast.explanation.ways_out import ways_out
from core.forecast.explanation.words import Words, chance_words
from core.forecast.forecaster import Forecaster
from core.model.encounter import Encounter
from core.model.progress import Progress, stage, unwatched
from core.model.words import lowered
from core.rules.look_ahead import horizon_of
from core.rules.ruleset import rules_of


class PrintedRow(NamedTuple):
    """Those who have the same chance to get away, by the same route."""

    names: str
    free: str
    caught: str
    how: str


class PrintedForecast(NamedTuple):
    """A forecast in words and figures, for paper."""

    headline: str
    when: str
    rows: tuple[PrintedRow, ...]
    other_ways: tuple[tuple[str, str], ...]  # whose, and what
    small_print: str


def printed_forecast(
    encounter: Encounter, forecaster: Forecaster, progress: Progress = unwatched
) -> PrintedForecast | None:
    """The forecast as far as the encounter looks ahead, in a game that has odds. It can take a while."""
    if not (rules_of(encounter).tables.odds and captives_of(encounter)):
        return None
    forecast = forecaster.forecast(encounter, horizon_of(encounter), progress)
    explanation = explain(encounter, forecast, forecaster.further(encounter, forecast, stage(progress, 1, 1)))
    words = Words(encounter)
    headline, *when = words.story(explanation)
    return PrintedForecast(
        headline,
        " ".join(when),
        tuple(_rows(words, explanation.rows)),
        tuple(_by_command(encounter, explanation.rows, stage(progress, 1, 1))),
        words.small_print(explanation),
    )


def _rows(words: Words, rows: Iterable[Row]) -> Iterator[PrintedRow]:
    """Yield the tab's rows, with a figure stated once for all who share it."""
    alike: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        alike[chance_words(row.free), row.steps, row.sneaking, row.cause].append(row)
    for like in alike.values():
        joined = replace(like[0], captives=tuple(key for row in like for key in row.captives))
        least, most = (chance_words(extreme(row.caught for row in like)) for extreme in (min, max))
        caught = least if least == most else f"up to {most}"
        yield PrintedRow(
            words.names(joined.captives, most=12), chance_words(joined.free), caught, words.how(joined)
        )


def _by_command(encounter: Encounter, rows: Iterable[Row], progress: Progress) -> Iterator[tuple[str, str]]:
    """Yield each command that would get a player's character out, once, with all whom it would free."""
    words = Words(encounter)
    freed: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if encounter.characters[row.captives[0]].player:
            found = ways_out(encounter, row.captives[0], progress)
            commands = [words.title(step) for way in found.ways for step in way.steps if step.commanded]
            for title in dict.fromkeys(commands) if found.ways else ["None, short of a rescue"]:
                freed[title] += row.captives
    shared: dict[str, list[str]] = defaultdict(list)
    for title, captives in freed.items():
        shared[words.names(captives, most=12)].append(title)
    for names, titles in shared.items():
        yield names, "; ".join(map(lowered, titles))
