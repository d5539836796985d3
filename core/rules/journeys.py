"""The rota of a journey or a stay: the nights shared out, and the days guarded."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Encounter, Event, Reach, Watch
from core.model.errors import BadInput
from core.model.record import Record
from core.model.times import DAY, HOUR, MINUTE
from core.rules.pace import next_dawn

NIGHT = 8 * HOUR  # it ends at dawn
ARRIVAL = "Journey's end"  # the note of the event that ends one


class Journey(Record, frozen=True, kw_only=True):
    """Who keeps the captives for some nights, and how closely."""

    watchers: tuple[str, ...]  # in the order of their turns
    nights: int = 1
    by_night: Reach = "sight"
    by_day: Reach | None = "arm"  # None leaves the captives alone


def rota_for(encounter: Encounter, journey: Journey) -> tuple[Watch, ...]:
    """Return the watches from now on. They come round daily, so a journey that runs late is still watched."""
    if not journey.watchers:
        raise BadInput("Choose who keeps watch.")
    clock, dawn = encounter.clock, next_dawn(encounter, encounter.clock + 1)
    dusk = dawn - NIGHT
    night = Watch(who="", start=dusk if dusk >= clock else dusk + DAY, length=NIGHT, every=DAY)
    watches = _in_turns(replace(night, reach=journey.by_night), journey.watchers)
    if dusk < clock:
        what_is_left = Watch(who="", start=clock, length=dawn - clock, reach=journey.by_night)
        watches = [*_in_turns(what_is_left, journey.watchers), *watches]
    if journey.by_day:
        first_day = clock if clock == dawn - DAY else dawn
        days = [Watch(who="", start=first_day, length=DAY - NIGHT, every=DAY, reach=journey.by_day)]
        if first_day > clock < dusk:
            days.append(Watch(who="", start=clock, length=dusk - clock, reach=journey.by_day))
        watches += (replace(day, who=who) for day in days for who in journey.watchers)
    return tuple(watches)


def _end_of(encounter: Encounter, journey: Journey) -> int:
    return next_dawn(encounter, encounter.clock + 1) + (journey.nights - 1) * DAY


def events_for(encounter: Encounter, journey: Journey) -> tuple[Event, ...]:
    """Return the events, with this journey's end in place of any other's. A single night is only a camp."""
    kept = tuple(event for event in encounter.events if event.note != ARRIVAL)
    return (*kept, Event(when=_end_of(encounter, journey), note=ARRIVAL)) if journey.nights > 1 else kept


def arrival_line(encounter: Encounter) -> str:
    """Say that a journey or a stay is over, and how many are still held."""
    captives = [who for who in encounter.characters.values() if who.role == "captive"]
    held = [who for who in captives if not who.absent]
    over = "The stay is over" if captives and all(who.cell for who in captives) else "They have arrived"
    return f"{over}, with {len(held)} of {len(captives)} still held."


def look_ahead_for(encounter: Encounter, journey: Journey) -> str:
    """Return the look-ahead that ends with the journey's last night."""
    end = _end_of(encounter, journey)
    times.within_limit(end - encounter.clock, "forecast")
    return f"until {times.moment_text(end, encounter.starts)}"


def _in_turns(whole: Watch, watchers: Sequence[str]) -> list[Watch]:
    """Give each an equal turn. They change over on a whole minute where that is fair."""
    count, length = len(watchers), whole.length or 0
    step = MINUTE if length >= 10 * MINUTE * count else 1
    edges = [*(length * turn // count // step * step for turn in range(count)), length]
    return [
        replace(whole, who=who, start=whole.start + begins, length=ends - begins)
        for who, (begins, ends) in zip(watchers, pairwise(edges), strict=True)
        if ends > begins
    ]
