"""The forecast in plain words."""

import math
from collections.abc import Collection, Iterator, Sequence

from core.forecast.gaps import Gap
from core.forecast.projection import Curve, Projection
from core.model import times
from core.model.encounter import Encounter
from core.model.words import lowered
from core.rules import rota
from core.rules.checks import percent
from core.rules.contests import noticing_contest
from core.rules.fields import Field, value_text
from core.rules.guarding import CAUGHT
from core.rules.ruleset import house_rules, rules_of




def moment(encounter: Encounter, clock: int, since: int | None = None) -> str:
    """A time of day, with its day unless it is the first such time after `since`, or after now."""
    return rota.moment_words(encounter, clock, encounter.clock if since is None else since)


def gap_words(encounter: Encounter, gap: Gap) -> str:
    start = moment(encounter, gap.start)
    return f"from {start} on" if gap.end is None else f"{start} to {moment(encounter, gap.end, gap.start)}"


def repeat_words(every: int) -> str:
    """To follow a time."""
    known = {0: "", times.DAY: ", daily", times.HOUR: ", hourly"}
    return known.get(every, f", every {times.duration_text(every)}")


def median_words(curve: Curve) -> str:
    """Empty where the chance is not known to reach a half, or has done so already."""
    if not curve.median:
        return ""
    return f"even odds in {'about ' if curve.margin else ''}{times.duration_text(curve.median, 2)}"


def _margin_points(margin: float) -> int:
    return math.ceil(round(100 * margin, 6))


def points_told(chance: float, margin: float) -> float:
    """A chance in points, as finely as it is worded: all within a margin of 0 or 100 reads the same."""
    if not margin:
        return round(100 * chance, 2)
    bound = _margin_points(margin)
    return min(max(round(100 * chance), bound - 1), 101 - bound)


def chance_words(chance: float, margin: float) -> str:
    """A chance that comes from trials is rounded, and is never given as certain."""
    if not margin:
        return percent(chance)
    points, bound = points_told(chance, margin), _margin_points(margin)
    if points < bound:
        return f"under {bound}%"
    return f"over {100 - bound}%" if points > 100 - bound else f"about {points}%"


def range_words(chances: Collection[float], margin: float) -> str:
    """The chances of some who are told of together, like "about 89% to 97%"."""
    low, high = chance_words(min(chances), margin), chance_words(max(chances), margin)
    return low if low == high else f"{low} to {high.removeprefix('about ')}"


def method_words(margin: float) -> str:
    """What a sampled forecast says of itself."""
    return f"Estimated from trials, give or take {_margin_points(margin)} points."


def moving_options(encounter: Encounter) -> list[Field]:
    """The house rules to keep beside the plot, which set how fast an escape goes."""
    options = rules_of(encounter).tables.options
    return [field for field in options if field.kind == "duration" or field.sets_pace]


def granted(
    encounter: Encounter, captives: Sequence[str], projections: Collection[Projection]
) -> Iterator[str]:
    """What the forecast takes for granted, a sentence each."""
    rules, cast = rules_of(encounter), [encounter.characters[identifier] for identifier in captives]
    yield (
        "Each captive tries whenever unguarded: a way that needs no roll, then the best chance per second at "
        "their own bonds, then at a fellow's or the door."
    )
    door = ", no tether and no shut door" if encounter.cells else ", and no tether"
    yield f"Loose means nothing left on hands, feet, body or neck{door}."
    if len(captives) > 1:
        yield "One who gets loose stays to help the others, unless set not to help."
        yield "Nobody steals, aids a roll or goes to another cell without its key, unless an event says so."
    if encounter.watches or encounter.events or any(CAUGHT in who.states for who in cast):
        yield "The caught start nothing more, and nothing is put back on them. A fellow can still free them."
    if any(who.guard for who in cast):
        yield "A guard who is there now stays until an event, or the end of their own watch, calls them away."
    if any(who.held_by for who in cast):
        yield "A hold lasts until its time is up, or its holder leaves, goes off watch or cannot act."
    for trait, caveat in rules.tables.unforeseen.items():
        if any(trait in who.traits for who in cast if who.role == "captive"):
            yield caveat
    sentries = any(watch.reach == "sight" for watch in encounter.watches)
    if sentries:
        if noticing_contest(encounter):
            yield "A sentry in sight may notice each attempt. A player's sentry has their standing figure."
        else:
            yield "A sentry in sight prevents no attempt."
    if any(event.do and rota.coming_firing(encounter, event) is not None for event in encounter.events):
        yield "Prepared events do what their commands say. A command that is refused is skipped."
    for field in rules.tables.options:
        value = house_rules(encounter).get(field.id)
        read = any(field.id in p.seen.options for p in projections) and (sentries or field.id != "notice")
        if field.assumed and value is not None and read:
            shown = field.choices.get(str(value)) or value_text(field, value)
            yield f"{field.title} (assumed): {lowered(shown)}."
