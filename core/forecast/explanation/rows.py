"""A row for each captive, or for those who fare alike: their chances, and how they usually get out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from msgspec.structs import replace

from core.forecast.engine.steps import Success
from core.forecast.explanation.causes import cause_of
from core.forecast.explanation.happenings import Happenings, Moment
from core.forecast.explanation.records import Row, Sneaking, Step
from core.forecast.explanation.steps import step_of
from core.forecast.outlook import Forecast, Outlook
from core.model.encounter import Character, Encounter
from core.model.restraints import DOOR
from core.model.times import DAY
from core.play.getaway.captives import Captive
from core.play.getaway.ways import Way
from core.rules.obstacles import Obstacle

_ALIKE = 0.03  # how far apart the chances in one row may lie, beside the margin
_OFTEN = 0.15  # the share of someone's escapes that a fellow must have a hand in, to be named
_USUALLY = 0.5  # of the busiest rescuer's share, for a captive's own route to be the one shown
_SELDOM = 0.35  # of their escapes
_MOST_RESCUERS = 3


def rows_of(encounter: Encounter, forecast: Forecast, happenings: Happenings) -> tuple[Row, ...]:
    """The rows, with the likeliest to get away first.

    Those with like chances share one if they are alike or, players aside, if their routes end alike.
    """
    groups: list[list[Row]] = []
    by_likeness: dict[object, list[list[Row]]] = defaultdict(list)
    for outlook in forecast.outlooks:
        row = _row(encounter, outlook, happenings, encounter.clock + forecast.horizon)
        who = encounter.characters[outlook.who]
        likenesses: list[object] = [(_means(who), row.cause)]
        if not who.player:
            likenesses.append((_deciding(row.steps), row.sneaking, row.cause))
        like = (group for likeness in likenesses for group in by_likeness[likeness])
        if group := next((each for each in like if _fares_alike(each[0], row, forecast.margin)), None):
            group.append(row)
        else:
            groups.append([row])
            for likeness in likenesses:
                by_likeness[likeness].append(groups[-1])
    return tuple(sorted(map(_joined, groups), key=lambda row: -round(row.free, 2)))


def _deciding(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """What tells a route from another: all of it, or only its last step if that is a rescuer's."""
    return steps[-1:] if steps and steps[-1].by else steps


def _means(who: Character) -> str:
    """What a captive's ways out rest on, as text, which can be a key."""
    bonds = [(bond.gear, bond.at, bond.details) for bond in who.restraints]
    talents, belongings = (who.stats, who.traits, who.spells), (who.hides, who.carries, who.confiscated)
    return repr((who.player, talents, belongings, who.cell, bonds))


def _fares_alike(one: Row, other: Row, margin: float) -> bool:
    return max(abs(one.free - other.free), abs(one.caught - other.caught)) <= _ALIKE + margin


def _joined(rows: list[Row]) -> Row:
    """One row for several. Their chances are alike, so a step that only some must take makes no odds."""
    shared = tuple(step for step in rows[0].steps if all(step in row.steps for row in rows))
    return replace(
        rows[0],
        steps=shared if shared[-1:] == rows[0].steps[-1:] else rows[0].steps,
        captives=tuple(row.captives[0] for row in rows),
        free=fmean(row.free for row in rows),
        caught=fmean(row.caught for row in rows),
        rescuers=tuple(dict.fromkeys(key for row in rows for key in row.rescuers))[:_MOST_RESCUERS],
    )


def _row(encounter: Encounter, outlook: Outlook, happenings: Happenings, until: int) -> Row:
    key, moments = outlook.who, happenings.moments[outlook.who]
    row = Row(captives=(key,), free=outlook.free, caught=outlook.caught)
    if not outlook.free:
        return replace(row, cause=cause_of(encounter, outlook, happenings, until))
    if not moments:  # one who stays, and is loose already
        return row
    first = _as_kept(moments)
    hands, goals = first.prospects.hands, first.prospects.goals
    shares = _shares(happenings, (*hands, *goals) if goals else ())
    own = _setting_out(first, moments)
    at_the_door = _shares(happenings, (goal for goal in goals if goal.is_door))
    if own and _does_their_part(key, shares) and _does_their_part(key, at_the_door):
        ways = (_as_begun(own, moments), *own.route.steps[1:])
        steps = tuple(step_of(encounter, way, key, own.prospects.who) for way in ways)
    else:
        steps = tuple(_with_help(encounter, happenings, first, outlook.free))
        shares = _shares(happenings, goals)
    others = [other for other in shares if other not in {key, *(step.by for step in steps)}]
    often = sum(shares[other] for other in others) >= _OFTEN * outlook.free
    rescuers = tuple(others[:_MOST_RESCUERS]) if often else ()
    kept = bool(moments[0].captive.prospects.goals)  # as things stand, and not once an alarm has shut them in
    return replace(row, steps=steps, sneaking=_sneaking(moments), rescuers=rescuers, kept=kept)


def _does_their_part(captive: str, shares: Mapping[str, float]) -> bool:
    return shares.get(captive, 0) >= _USUALLY * max(shares.values(), default=0)


def _as_kept(moments: Sequence[Moment]) -> Captive:
    """A captive as they are when most keeps them."""
    captives = (moment.captive for moment in moments)
    return max(captives, key=lambda captive: (len(captive.prospects.goals), captive.ready))


def _shares(happenings: Happenings, obstacles: Iterable[Obstacle]) -> dict[str, float]:
    """How often each worker has a hand in getting past these obstacles, the commonest first."""
    shares: dict[str, float] = defaultdict(float)
    for obstacle in obstacles:
        for success, times in happenings.successes_at(obstacle).items():
            shares[success.worker] = max(shares[success.worker], times)
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def _with_help(encounter: Encounter, happenings: Happenings, captive: Captive, free: float) -> Iterator[Step]:
    """What most often works at each of a captive's obstacles, after what its first worker needs done."""
    usual = _usual(happenings, captive.prospects.goals, free)
    if usual and (moments := happenings.moments[usual[0].worker]):
        worker = _as_kept(moments)
        hands = worker.prospects.hands if worker.id == captive.id or not worker.prospects.could_help else ()
        door = (goal for goal in worker.prospects.goals if goal.is_door and worker.cell != captive.cell)
        if worker.cell != captive.cell:  # who must get in before they can untie anything
            usual.sort(key=lambda success: success.at != DOOR)
        usual = _usual(happenings, hands, free, by=worker.id) + _usual(happenings, door, free) + usual
    for success in usual:
        if way := happenings.way_of(success):
            yield step_of(encounter, way, success.worker, captive.prospects.who)


def _usual(happenings: Happenings, obstacles: Iterable[Obstacle], free: float, by: str = "") -> list[Success]:
    """The commonest success at each obstacle, but for any that is seldom tried or comes off with another."""
    usual = []
    for obstacle in obstacles:
        worked = happenings.successes_at(obstacle)
        theirs = [success for success in worked if by in ("", success.worker)]
        if sum(worked[success] for success in theirs) >= _SELDOM * free:
            usual.append(theirs[0])
    return list(dict.fromkeys(usual))


def _setting_out(first: Captive, moments: list[Moment]) -> Captive | None:
    """The captive as they are when they set out on a whole route of their own, where that goes best."""
    weights: dict[Captive, float] = defaultdict(float)
    for _, times, captive, starts, _ in moments:
        subject = starts.subject if starts else captive.working_on
        on_route = captive.route.whole and captive.step and captive.step.subject == subject
        if on_route and captive.prospects.who.restraints == first.prospects.who.restraints:
            weights[captive] += times * captive.unseen * captive.route.chance_within(DAY)
    as_kept = (captive for captive in weights if len(captive.prospects.goals) >= len(first.prospects.goals))
    return max(as_kept, key=weights.__getitem__, default=None)


def _as_begun(captive: Captive, moments: list[Moment]) -> Way:
    """The first step of a captive's route as it is most often made, which may be with aid."""
    first = captive.route.steps[0]
    made = ((m.times, m.starts) for m in moments if m.starts and m.starts.subject == first.subject)
    return max(made, key=lambda each: each[0], default=(0, first))[1]


def _sneaking(moments: list[Moment]) -> Sneaking | None:
    """A captive's roll against the sentries under whom they most often run, or else work."""
    starts = [moment for moment in moments if moment.starts]
    runs = [moment for moment in starts if moment.starts and moment.starts.action.verb == "run"]
    weights: dict[frozenset[str], float] = defaultdict(float)
    for moment in runs or starts:
        weights[moment.captive.sentries] += moment.times
    sentries = max(weights, key=weights.__getitem__, default=None)
    rolls = (m.captive for m in moments if m.captive.sentries == sentries and not m.captive.past_sentries)
    rolling = next(rolls, None)
    return Sneaking(tuple(sorted(rolling.sentries)), rolling.unseen) if rolling else None
