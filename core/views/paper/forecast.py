"""The forecast on the GM's page: the rows of the Prep tab, and the party's ways out."""

from collections import defaultdict
from collections.abc import Iterator

from core.forecast.engine.sweep import captives_of
from core.forecast.explanation.records import Explanation
from core.forecast.explanation.summary import explain
from core.forecast.explanation.ways_out import ways_out
from core.forecast.explanation.words import Words
from core.forecast.forecaster import Forecaster
from core.model.encounter import Encounter
from core.model.progress import Progress, stage, unwatched
from core.model.words import raised
from core.rules.look_ahead import horizon_of
from core.rules.ruleset import rules_of
from core.views.paper.overview import Item


def forecast_items(
    encounter: Encounter, forecaster: Forecaster, progress: Progress = unwatched
) -> list[Item]:
    """The forecast as far as the encounter looks ahead, in a game that has odds. It can take a while."""
    if not (rules_of(encounter).tables.odds and captives_of(encounter)):
        return []
    told = explain(encounter, forecaster.forecast(encounter, horizon_of(encounter), progress))
    words = Words(encounter)
    headline, *rest = words.story(told)
    return [
        Item(headline.rstrip("."), " ".join(filter(None, (*rest, words.small_print(told))))),
        *(
            Item(words.names(row.captives, most=12), f"{words.figures(row)}. {words.how(row)}.")
            for row in told.rows
        ),
        *_by_command(encounter, told, stage(progress, 1, 1)),
    ]


def _by_command(encounter: Encounter, told: Explanation, progress: Progress) -> Iterator[Item]:
    """Yield each command that would get a player's character out, once, with all whom it would free."""
    words = Words(encounter)
    freed: dict[str, list[str]] = defaultdict(list)
    for row in told.rows:
        if encounter.characters[row.captives[0]].player:
            found = ways_out(encounter, row.captives[0], progress)
            commands = [words.title(step) for way in found.ways for step in way.steps if step.commanded]
            for title in dict.fromkeys(commands) if found.ways else ["No way out, short of a rescue"]:
                freed[title] += row.captives
    shared: dict[str, list[str]] = defaultdict(list)
    for title, captives in freed.items():
        shared[words.names(captives, most=12)].append(title)
    for names, titles in shared.items():
        yield Item(f"Other ways for {names}", raised("; ".join(titles)) + ".")
