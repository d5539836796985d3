"""Why a captive never gets away."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.forecast.explanation.happenings import Happenings, Moment
from core.forecast.explanation.records import (
    AlwaysStopped,
    Cause,
    DoesNotDare,
    DoesNotTry,
    Guarded,
    HeldByState,
    NoWay,
    OutOfTime,
    TooLoud,
    Waits,
)
from core.forecast.explanation.steps import step_of
from core.forecast.explanation.ways_out import keeping_states, ways_out
from core.forecast.outlook import Outlook
from core.model.encounter import Character, Encounter
from core.play.getaway.routes import Prospects
from core.play.getaway.ways import ways_at
from core.rules import rota
from core.rules.guarding import CAUGHT, LYING_LOW, can_keep_watch, guards
from core.rules.obstacles import Obstacle
from core.rules.ruleset import rules_of

_LYING_LOW = HeldByState((LYING_LOW,))


def cause_of(encounter: Encounter, outlook: Outlook, happenings: Happenings, until: int) -> Cause:
    """The first thing that stands in a captive's way, in the order that they would meet them."""
    who, moments = encounter.characters[outlook.who], happenings.moments[outlook.who]
    if who.chosen_moment is not None and who.chosen_moment >= until:
        return Waits(who.chosen_moment)
    if who.chosen_moment is None and not (who.will_try or (who.player and who.tries is not False)):
        return DoesNotTry()
    stopped = AlwaysStopped() if outlook.caught else OutOfTime()
    if not any(moment.captive.ready for moment in moments):
        at_work = any(moment.captive.working_on for moment in moments)
        return _never_left_alone(encounter, who, moments, until) or (stopped if at_work else _LYING_LOW)
    ready = [moment for moment in moments if moment.captive.ready or moment.captive.working_on]
    able = [moment for moment in ready if moment.captive.prospects.route(quiet=False).whole]
    if not able:
        cause = _dead_end(max(ready, key=lambda moment: moment.times).captive.prospects, happenings)
        if isinstance(cause, NoWay) and outlook.caught:
            cause = replace(cause, caught_past=_got_past(moments[0].captive.prospects, happenings))
        return _too_loud_with_aid(encounter, ready) or cause
    if any(moment.captive.route.whole and (moment.starts or moment.captive.working_on) for moment in able):
        return stopped
    return _hesitation(able, until) or stopped


def _never_left_alone(
    encounter: Encounter, who: Character, moments: Sequence[Moment], until: int
) -> Cause | None:
    last = moments[-1].captive.prospects.who if moments else who
    if states := keeping_states(encounter, last):
        return HeldByState(states)
    timers = (who.timer_of(state) for state in (CAUGHT, LYING_LOW) if state in who.states)
    if any(timer is None or timer.due >= until for timer in timers):
        return _LYING_LOW
    watches = (
        watch.who
        for watch in rota.stood(encounter)
        if watch.reach == "arm"
        and watch.start < until
        and (watch in encounter.on_watch or rota.next_start(watch, encounter.clock) is not None)
        and rota.covers(watch, who)
        and can_keep_watch(encounter, encounter.characters[watch.who])
    )
    near = tuple(dict.fromkeys((*(guard.id for guard in guards(encounter, who)), *watches)))
    return Guarded(near) if near else None


def _dead_end(prospects: Prospects, happenings: Happenings) -> Cause:
    """What stops a captive who has gone as far as they can."""
    for step in prospects.route(quiet=False).steps:
        prospects = prospects.after(step)
    scene, who = prospects.scene, prospects.who
    if not prospects.goals:
        return HeldByState(keeping_states(scene, who) or who.states)
    # What a fellow sometimes gets them past is not what stops them.
    obstacle = min(prospects.goals, key=lambda goal: bool(happenings.successes_at(goal)))
    on_hands = [each.restraint for each in prospects.hands]
    unbound = replace(who, restraints=tuple(bond for bond in who.restraints if bond not in on_hands))
    if on_hands and _has_a_way(scene, unbound, obstacle):
        return NoWay(obstacle=obstacle.noun, items=(), hands=True)
    if items := _items_that_serve(scene, who, obstacle):
        return NoWay(obstacle=obstacle.noun, items=items, hands=False)
    items = _items_that_serve(scene, unbound, obstacle)
    return NoWay(obstacle=obstacle.noun, items=items, hands=bool(items))


def _got_past(prospects: Prospects, happenings: Happenings) -> tuple[str, ...]:
    obstacles = (*prospects.hands, *prospects.goals)
    return tuple(dict.fromkeys(each.noun for each in obstacles if happenings.successes_at(each)))


def _too_loud_with_aid(encounter: Encounter, ready: Sequence[Moment]) -> TooLoud | None:
    """The cause for one who has no way alone, where the aid is there and a sentry would always hear it."""
    captive = ready[0].captive
    if not (all(moment.captive.sentries for moment in ready) and captive.prospects.long_shots):
        return None
    ways = ways_out(encounter, captive.id).unbidden
    if not (ways and all(way.loud for way in ways)):
        return None
    return TooLoud(next(step for step in ways[0].steps if step.loud), _sentries_in(ready))


def _sentries_in(moments: Sequence[Moment]) -> tuple[str, ...]:
    return tuple(sorted({key for moment in moments for key in moment.captive.sentries}))


def _items_that_serve(scene: Encounter, who: Character, obstacle: Obstacle) -> tuple[str, ...]:
    items = rules_of(scene).items
    return tuple(
        item for item in items if _has_a_way(scene, replace(who, hides=(*who.hides, item)), obstacle)
    )


def _has_a_way(scene: Encounter, who: Character, obstacle: Obstacle) -> bool:
    scene = replace(scene, characters={**scene.characters, who.id: who})
    return any(way.is_open for way in ways_at(scene, who, obstacle))


def _hesitation(ready: Sequence[Moment], until: int) -> Cause | None:
    """Why one who has a whole route never sets out on it."""
    with_route = [moment for moment in ready if moment.captive.route.whole]
    if not with_route:
        prospects = ready[0].captive.prospects
        who, steps = prospects.who, prospects.route(quiet=False).steps
        loud = next(step_of(prospects.scene, way, who.id, who) for way in reversed(steps) if way.loud)
        return TooLoud(loud, _sentries_in(ready))
    doubts = [(moment.hesitates, moment.captive) for moment in with_route if moment.hesitates]
    if later := [doubt.until for doubt, _ in doubts if doubt.until is not None and doubt.until >= until]:
        return Waits(min(later))
    too_poor = (
        DoesNotDare(doubt.chance, tuple(sorted(captive.sentries)))
        for doubt, captive in doubts
        if doubt.until is None
    )
    return max(too_poor, key=lambda cause: cause.chance, default=None)
