"""When the chance comes: the openings that the rota and the events give, and each night's share."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from core.forecast.explanation.happenings import Happenings
from core.forecast.explanation.records import Nights, Opening
from core.forecast.outlook import Curve, Forecast
from core.model.encounter import Encounter
from core.model.times import DAY
from core.rules import rota
from core.rules.guarding import can_be_sentry
from core.rules.pace import next_dawn

_MOST_OPENINGS = 400  # later ones are not looked at
_TOO_FEW_LEFT = 0.05  # the share of futures, with nobody gone, below which a night's chance is not given
_SAME_NIGHTS = 0.005


def openings(encounter: Encounter, forecast: Forecast, happenings: Happenings) -> list[Opening]:
    """The start, and each turn of the rota, event and chosen moment after which the chance rises."""
    now, curve = encounter.clock, forecast.first
    edges = list(_edges(encounter, now + forecast.horizon, _first_move(forecast, happenings)))
    likeliest = max(forecast.outlooks, key=lambda outlook: outlook.free, default=None)
    found = []
    for edge, ends in zip(edges, (*(edge.at for edge in edges[1:]), now + forecast.horizon + 1), strict=True):
        # One who goes in the very second of a turn was at work before it.
        before = curve.at(edge.at - now) if edge.at > now else 0.0
        if likeliest and (rise := curve.at(ends - now) - before) > 0:
            sentries = _sentries(happenings, edge.at, ends)
            if sentries is None:
                sentries = _on_watch(encounter, likeliest.who, edge.at)
            found.append(replace(edge, share=rise, sentries=sentries))
    return found


def _first_move(forecast: Forecast, happenings: Happenings) -> int | None:
    """When the first who has a chance sets to work, which may be only once they have lain low or woken."""
    moments = (moment for each in forecast.outlooks if each.free for moment in happenings.moments[each.who])
    return min((each.clock for each in moments if each.starts or each.captive.working_on), default=None)


def _edges(encounter: Encounter, until: int, first_move: int | None) -> Iterator[Opening]:
    events = [event for event in encounter.events if event.do]
    chosen = {who.chosen_moment for who in encounter.characters.values()} - {None}
    watches, clock = rota.stood(encounter), encounter.clock
    for _ in range(_MOST_OPENINGS):
        firing = (event for event in events if rota.next_firing(event, clock - 1) == clock)
        yield Opening(
            at=clock,
            event=next(firing, None),
            chosen=clock in chosen,
            watch_turns=any(rota.turning(watches, clock)),
        )
        coming = (rota.next_turn(watches, clock), *(rota.next_firing(e, clock) for e in events), *chosen)
        clock = min((at for at in (*coming, first_move) if at is not None and at > clock), default=until)
        if clock >= until:
            return


def _sentries(happenings: Happenings, begins: int, ends: int) -> tuple[str, ...] | None:
    """Those under whom work most often starts in this stretch. None where nothing is seen to start."""
    moments = (moment for each in happenings.moments.values() for moment in each)
    starts = (moment for moment in moments if moment.starts and begins <= moment.clock < ends)
    commonest = max(starts, key=lambda moment: moment.times, default=None)
    return tuple(sorted(commonest.captive.sentries)) if commonest else None


def _on_watch(encounter: Encounter, captive: str, clock: int) -> tuple[str, ...]:
    watches, cast = rota.under_way(rota.stood(encounter), clock), encounter.characters
    over_them = {watch.who for watch in watches if rota.covers(watch, cast[captive])}
    return tuple(sorted(key for key in over_them if can_be_sentry(encounter, cast[key])))


def nights_of(encounter: Encounter, forecast: Forecast) -> tuple[Nights, ...]:
    """The chance from each dawn to the next, where the look-ahead has several. Like nights make one run."""
    curve, horizon = forecast.first, forecast.horizon
    dawns = [*range(next_dawn(encounter, encounter.clock + 1) - encounter.clock, horizon + 1, DAY)]
    runs: list[list[float]] = []
    for chance in _chances(curve, dawns):
        if runs and _are_alike(runs[-1][0], chance, forecast.margin):
            runs[-1].append(chance)
        else:
            runs.append([chance])
    found, counted = [], 0
    for run in runs:
        found.append(Nights(counted + 1, counted + len(run), sum(run) / len(run)))
        counted += len(run)
    if dawns and counted == len(dawns) and curve.at(dawns[-1]) < curve.free:
        for chance in list(_chances(curve, [dawns[-1], horizon]))[1:]:
            counted += 1
            found.append(Nights(counted, counted, chance, whole=False))
    return tuple(found) if counted > 1 and curve.free else ()


def _are_alike(one: float, other: float, margin: float) -> bool:
    return bool(one) == bool(other) and abs(one - other) <= _SAME_NIGHTS + margin


def _chances(curve: Curve, dawns: list[int]) -> Iterator[float]:
    for begins, ends in pairwise((-1, *dawns)):
        if (left := 1 - curve.at(begins)) < _TOO_FEW_LEFT:
            return
        yield (curve.at(ends) - curve.at(begins)) / left
