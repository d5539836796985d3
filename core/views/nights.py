"""The one line that tells how a night went."""

from collections.abc import Container, Iterator, Sequence
from itertools import takewhile

from core.model.encounter import GONE, Character, Encounter
from core.model.names import listed, mentioned, sentence
from core.model.times import DAY
from core.play.alarms import CATCHES, CATCHES_HELPER
from core.play.revealing import FINDS_LOOSE, FINDS_PARTLY_FREE
from core.play.running import GETS_AWAY
from core.rules.game import game_of
from core.rules.journeys import ARRIVAL, arrival_line
from core.rules.secrets import has_something_to_hide
from core.views.characters import is_not_yet_missed

_FINDS = (CATCHES, CATCHES_HELPER, FINDS_LOOSE, FINDS_PARTLY_FREE)


def _named_in_log(encounter: Encounter, templates: Sequence[str], place: int) -> Iterator[str]:
    """Yield the id of the name at `place` in each of the last day's log lines that fits a template."""
    for entry in takewhile(lambda entry: entry.at > encounter.clock - DAY, reversed(encounter.log)):
        named = [who for key in mentioned(entry.text) if (who := encounter.find(key))]
        fitting = (template for template in templates if template.count("{}") == len(named))
        if any(entry.text == sentence(template, *named) for template in fitting):
            yield named[place].id


def _clause(cast: Sequence[Character], one: str, many: str) -> str:
    names = listed((who.name for who in cast), most=3)
    return names and f"{names} {many if cast[1:] else one}"


def night_line(encounter: Encounter) -> str:
    """Say, at dawn, who is gone and who was caught since the last one, or else that nothing happened."""

    def among(ids: Container[str]) -> list[Character]:
        return [who for who in encounter.characters.values() if who.id in ids]

    gone = [who for who in among(set(_named_in_log(encounter, [GETS_AWAY], 0))) if GONE in who.states]
    caught = [who for who in among(set(_named_in_log(encounter, _FINDS, 1))) if not who.absent]
    cast = encounter.characters.values()
    hiding = [who for who in cast if not who.absent and has_something_to_hide(encounter, who)]
    unmissed = ", and not yet missed" if all(map(is_not_yet_missed, gone)) else ""
    clauses = (
        _clause(gone, f"is gone{unmissed}", f"are gone{unmissed}"),
        _clause(caught, "was caught", "were caught"),
        _clause(hiding, "is working free in secret", "are working free in secret"),
    )
    news, late = "; ".join(filter(None, clauses)), listed(game_of(encounter).overdue(encounter))
    arrives = any(event.note == ARRIVAL and event.when == encounter.clock for event in encounter.events)
    sentences = (
        news and f"{news}.",
        arrival_line(encounter) if arrives else "",
        late and f"Overdue: {late}.",
    )
    return " ".join(filter(None, sentences)) or "Nothing happened."
