"""What could be done about the rota, with nobody standing watch for more than eight hours a day."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from core.forecast.advice.measures import Aim, Measure
from core.model.encounter import Character, Encounter, Watch
from core.model.times import DAY, HOUR
from core.play.edits import SetRota
from core.rules import rota
from core.rules.contests import noticing_contest, standing_figure
from core.rules.guarding import can_be_sentry
from core.rules.journeys import Journey, rota_for

_LONGEST_DUTY = 8 * HOUR  # in a day
_MOST_WATCHES = 8  # that are weighed, as each costs several forecasts


def watch_measures(encounter: Encounter, captives: Sequence[Character], horizon: int) -> Iterator[Measure]:
    """Setting or dropping a watch, bringing it within reach, changing who stands it, and filling a gap."""
    over_them = [watch for watch in encounter.watches if any(rota.covers(watch, who) for who in captives)]
    party = [who for who in encounter.captors if can_be_sentry(encounter, who) and not who.bound]
    for watch in _turns(over_them)[:_MOST_WATCHES]:
        name = _name_of(encounter, watch)
        yield _measure(encounter, f"Drop {name}", Aim.RAISE, {watch: None})
        if watch.reach == "sight":
            nearer = replace(watch, reach="arm")
            yield _measure(encounter, f"Keep {name} within reach", Aim.LOWER, {watch: nearer})
            yield from _other_sentries(encounter, watch, party)
    if len(party) > 1 and not encounter.watches:
        title, shared = "Set a watch, in turns", Journey(watchers=tuple(who.id for who in party))
        change = SetRota(watches=rota_for(encounter, shared), events=encounter.events, label=title)
        yield Measure(title=title, family="rota", aim=Aim.LOWER, changes=(change,))
    if party:
        keeper = min(party, key=lambda who: _duty(encounter.watches, who.id))
        yield from _filling_the_gap(encounter, over_them, keeper, horizon)


def _turns(watches: Sequence[Watch]) -> list[Watch]:
    """The watches that are stood alone. One that is stood in company is the waking day, and costs no rest."""
    return [watch for watch, together in rota.shifts(watches).items() if len(together) == 1]


def _duty(watches: Sequence[Watch], keeper: str) -> float:
    """The most seconds that someone could stand watch in one day."""
    own = (watch for watch in _turns(watches) if watch.who == keeper)
    return sum((w.length or math.inf) * (math.ceil(DAY / w.every) if w.every else 1) for w in own)


def _other_sentries(encounter: Encounter, watch: Watch, party: Sequence[Character]) -> Iterator[Measure]:
    """The sharpest or the dullest of the party takes a watch as well as their own, or in exchange for it."""
    if not (contest := noticing_contest(encounter)) or not party:
        return
    old = encounter.characters[watch.who]
    figures = {who.id: standing_figure(encounter, contest, who) for who in (old, *party)}
    for choose, aim in ((max, Aim.LOWER), (min, Aim.RAISE)):
        new = choose((old, *party), key=lambda who: figures[who.id])
        if new is old:
            continue
        taken = {watch: replace(watch, who=new.id)}
        offers = {f"{new.name} takes {_name_of(encounter, watch)}": taken}
        if theirs := next((each for each in _turns(encounter.watches) if each.who == new.id), None):
            swapped = {**taken, theirs: replace(theirs, who=old.id)}
            offers[f"{new.name} and {old.name} swap watches"] = swapped
        for title, changed in offers.items():
            after = [changed.get(each, each) for each in encounter.watches]
            if all(_can_stand(after, each) for each in changed.values()):
                measure = _measure(encounter, title, aim, changed)
                yield replace(measure, family="sentry", costs_sleep=changed is taken)


def _can_stand(watches: Sequence[Watch], new: Watch) -> bool:
    """Whether a watch leaves its keeper their rest, and does not begin while they stand another."""
    own = [watch for watch in watches if watch.who == new.who]
    in_two_places = any(len(rota.under_way(own, watch.start)) > 1 for watch in own)
    return _duty(watches, new.who) <= _LONGEST_DUTY and not in_two_places


def _filling_the_gap(
    encounter: Encounter, watches: Sequence[Watch], keeper: Character, horizon: int
) -> Iterator[Measure]:
    """A guard for the first stretch in which nobody watches, or for as much of it as they can stand.

    It is daily only if the gap comes again the next day.
    """
    end = encounter.clock + horizon
    start = rota.first_gap(watches, encounter.clock, end)
    spare = _LONGEST_DUTY - _duty(encounter.watches, keeper.id)
    if start is None or spare <= 0:
        return
    length = int(min((rota.next_turn(watches, start) or end) - start, end - start, spare))
    recurs = start + DAY < end and not rota.under_way(watches, start + DAY)
    relief = Watch(who=keeper.id, start=start, length=length, every=DAY if recurs else 0)
    if _can_stand(after := (*encounter.watches, relief), relief):
        first, last = (rota.moment_words(encounter, at, encounter.clock) for at in (start, start + length))
        title = f"{keeper.name} guards {first} to {last}" + (", daily" if relief.every else "")
        change = SetRota(watches=after, events=encounter.events, label=title)
        yield Measure(title=title, family="gap", aim=Aim.LOWER, changes=(change,), costs_sleep=True)


def _name_of(encounter: Encounter, watch: Watch) -> str:
    name = f"{encounter.characters[watch.who].name}'s watch"
    if sum(each.who == watch.who for each in _turns(encounter.watches)) == 1:
        return name
    return f"{name} from {rota.moment_words(encounter, watch.start, encounter.clock)}"


def _measure(encounter: Encounter, title: str, aim: Aim, changed: Mapping[Watch, Watch | None]) -> Measure:
    watches = tuple(filter(None, (changed.get(watch, watch) for watch in encounter.watches)))
    change = SetRota(watches=watches, events=encounter.events, label=title)
    return Measure(title=title, family="watch", aim=aim, changes=(change,))
