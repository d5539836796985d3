"""The forecast in plain words."""

from collections.abc import Collection, Iterator, Sequence

from core.forecast.gaps import Gap, watches_over
from core.forecast.projection import Curve, Projection
from core.model import times
from core.model.encounter import Character, Encounter, Watch
from core.model.words import lowered
from core.rules import rota
from core.rules.checks import percent
from core.rules.fields import Field, value_text
from core.rules.guarding import holds_on
from core.rules.ruleset import house_rules, rules_of

TOO_MANY_OUTCOMES = "The chance of the first to be loose rests on too many shared dice to be worked out."


def no_odds(encounter: Encounter) -> str:
    return f"{rules_of(encounter).name} gives no odds of escape, so there is no forecast."


def moment(encounter: Encounter, clock: int, since: int | None = None) -> str:
    """A time of day, with its day unless it is the first such time after `since`, or after now."""
    return rota.moment_words(encounter, clock, encounter.clock if since is None else since)


def gap_words(encounter: Encounter, gap: Gap) -> str:
    start = moment(encounter, gap.start)
    return f"from {start} on" if gap.end is None else f"{start} to {moment(encounter, gap.end, gap.start)}"


def repeat_words(every: int) -> str:
    """To follow a time."""
    known = {0: "", times.DAY: ", nightly", times.HOUR: ", hourly"}
    return known.get(every, f", every {times.duration_text(every)}")


def median_words(curve: Curve) -> str:
    if curve.median is None:
        return f"over {times.duration_text(curve.searched, 2)}"
    return times.duration_text(curve.median, 2)


def sentence(
    encounter: Encounter, who: Character, projection: Projection, cover: Sequence[Watch], gap: Gap | None
) -> str:
    """One captive's forecast, with the reason for it."""
    end = moment(encounter, encounter.clock + projection.horizon)
    if projection.samples[0] == 1:
        return f"{who.name} is loose {'as soon as time passes' if who.bound else 'already'}."
    if not projection.free:
        return f"{who.name} is still bound at {end}: {_why_held(encounter, who, projection)}."
    chance = f"{who.name} has a {percent(projection.free)} chance to be loose by {end}"
    if not cover:
        unguarded = "nobody stands their watch" if watches_over(encounter, who) else "no watch is set"
        return f"{chance}; {unguarded} within reach."
    return (
        f"{chance}; the gap is {gap_words(encounter, gap)}." if gap else f"{chance}, in spite of the watch."
    )


def _why_held(encounter: Encounter, who: Character, projection: Projection) -> str:
    if not projection.unattended and (holds := holds_on(encounter, who)) and not who.guard:
        holder, hold = encounter.find(who.held_by), rules_of(encounter).state(holds[0])
        keeping = f"{holder.name} keeps them" if holder else "they stay"
        return f"{keeping} {hold.label.lower()} until you end it"
    if not projection.unattended:
        return "they are guarded or held throughout"
    return "no attempt gets them loose in time" if projection.attempted else "they have nothing to try"


def moving_options(encounter: Encounter) -> list[Field]:
    """The house rules to keep beside the plot, which set how fast an escape goes."""
    options = rules_of(encounter).tables.options
    return [field for field in options if field.kind == "duration" or field.sets_pace]


def granted(
    encounter: Encounter, captives: Sequence[str], projections: Collection[Projection]
) -> Iterator[str]:
    """What the forecast takes for granted, a sentence each."""
    rules, cast = rules_of(encounter), [encounter.characters[identifier] for identifier in captives]
    yield "Each captive tries whenever unguarded, alone, and takes the best chance per second."
    yield "Loose means nothing left on hands, feet, body or neck, and no tether."
    if any(who.guard for who in cast):
        yield "A guard who is there now stays until an event, or the end of their own watch, calls them away."
    if any(who.held_by for who in cast):
        yield "A hold lasts until its time is up, or its holder leaves, goes off watch or cannot act."
    if any(watch.reach == "sight" for watch in encounter.watches):
        yield "A sentry in sight prevents no attempt."
    if any(event.do and rota.coming_firing(encounter, event) is not None for event in encounter.events):
        yield "Prepared events do what their commands say. A command that is refused is skipped."
    for field in rules.tables.options:
        value = house_rules(encounter).get(field.id)
        if field.assumed and value is not None and any(field.id in p.options_read for p in projections):
            shown = field.choices.get(str(value)) or value_text(field, value)
            yield f"{field.title} (assumed): {lowered(shown)}."
