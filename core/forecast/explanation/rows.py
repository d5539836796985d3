"""A row for each captive, or for those who fare alike: their chances, and how they usually get out."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from core.forecast.explanation.causes import cause_of
from core.forecast.explanation.happenings import Feat, Happenings, Moment
from core.forecast.explanation.records import Row, Sneaking
from core.forecast.explanation.steps import step_of
from core.forecast.outlook import Forecast, Outlook
from core.model.encounter import Character, Encounter
from core.model.times import DAY
from core.play.getaway.captives import Captive
from core.play.getaway.ways import Subject
from core.rules.obstacles import Obstacle

_ALIKE = 0.03  # how far apart the chances in one row may lie, beside the margin
_OFTEN = 0.15  # the share of someone's escapes that a fellow must have a hand in, to be named
_USUALLY = 0.5
_MOST_RESCUERS = 3


def rows_of(encounter: Encounter, forecast: Forecast, happenings: Happenings) -> tuple[Row, ...]:
    """The rows, with the likeliest to get away first."""
    groups: dict[object, list[list[Row]]] = defaultdict(list)
    for outlook in forecast.outlooks:
        row = _row(encounter, outlook, happenings, encounter.clock + forecast.horizon)
        who = encounter.characters[outlook.who]
        like = groups[row.steps, row.sneaking, row.cause, who.player and _sheet(who)]
        near = (each for each in like if _fares_alike(each[0], row, _ALIKE + forecast.margin))
        if group := next(near, None):
            group.append(row)
        else:
            like.append([row])
    rows = (_joined(group) for like in groups.values() for group in like)
    return tuple(sorted(rows, key=lambda row: -round(row.free, 2)))


def _sheet(who: Character) -> str:
    """What a player's ways out rest on. Players who differ in it each have a row, to be asked about."""
    taken = [belonging.what for belonging in who.confiscated]
    return repr((who.stats, who.traits, who.hides, taken, who.cell))


def _fares_alike(one: Row, other: Row, tolerance: float) -> bool:
    return abs(one.free - other.free) <= tolerance and abs(one.caught - other.caught) <= tolerance


def _joined(rows: list[Row]) -> Row:
    return replace(
        rows[0],
        captives=tuple(row.captives[0] for row in rows),
        free=fmean(row.free for row in rows),
        caught=fmean(row.caught for row in rows),
        rescuers=tuple(dict.fromkeys(key for row in rows for key in row.rescuers))[:_MOST_RESCUERS],
    )


def _row(encounter: Encounter, outlook: Outlook, happenings: Happenings, until: int) -> Row:
    key, moments = outlook.who, happenings.moments[outlook.who]
    row = Row(captives=(key,), free=outlook.free, caught=outlook.caught)
    if not outlook.free:
        return replace(row, cause=cause_of(encounter, outlook, moments, until))
    if not moments:  # one who stays, and is loose already
        return row
    own = _setting_out(moments)
    captive = own or max(moments, key=lambda moment: (moment.captive.ready, moment.times)).captive
    feats = [happenings.feats_at(subject) for subject in _subjects(captive)]
    if own:
        steps = [step_of(way, key, key) for way in own.route.steps]
        sneak = own
    else:
        usual = [each[0] for each in feats if sum(feat.times for feat in each) >= _USUALLY * outlook.free]
        steps = [step_of(feat.way, feat.worker.id, key) for feat in usual]
        running = [moment for moment in moments if moment.starts]
        sneak = max(running, key=lambda moment: moment.times).captive if running else captive
    named = {key, *(step.by for step in steps)}
    return replace(
        row,
        steps=tuple(steps),
        sneaking=_sneaking(sneak),
        rescuers=tuple(other for other in _rescuers(key, feats, outlook.free) if other not in named),
    )


def _setting_out(moments: list[Moment]) -> Captive | None:
    """The captive as they are when they first set out on a whole route of their own, if they usually do."""
    first = next((moment.captive for moment in moments if moment.captive.ready), None)
    starts = [
        moment
        for moment in moments
        if first
        and moment.starts
        and moment.captive.route.whole
        and len(moment.captive.prospects.goals) >= len(first.prospects.goals)
        and (step := moment.captive.step)
        and moment.starts.subject == step.subject
        and len(moment.captive.prospects.hands) >= len(first.prospects.hands)
    ]
    weights: dict[Captive, float] = defaultdict(float)
    for moment in starts:
        weights[moment.captive] += (
            moment.times * moment.captive.unseen * moment.captive.route.chance_within(DAY)
        )
    return max(weights, key=weights.__getitem__, default=None)


def _subjects(captive: Captive) -> list[Subject]:
    """The places and the door at which they are kept, or at which their hands are."""

    def subject(obstacle: Obstacle) -> Subject:
        return (captive.cell or "") if obstacle.is_door else obstacle.wearer.id, obstacle.restraint.at

    return list(dict.fromkeys(map(subject, (*captive.prospects.hands, *captive.prospects.goals))))


def _sneaking(captive: Captive) -> Sneaking | None:
    watched = captive.sentries and not captive.past_sentries
    return Sneaking(tuple(sorted(captive.sentries)), captive.unseen) if watched else None


def _rescuers(key: str, feats: list[list[Feat]], free: float) -> Iterator[str]:
    """Those who free them, the commonest first, if together they often do."""
    times: dict[str, float] = defaultdict(float)
    for feat in (feat for each in feats for feat in each if feat.worker.id != key):
        times[feat.worker.id] += feat.times
    if sum(times.values()) >= _OFTEN * free:
        yield from sorted(times, key=times.__getitem__, reverse=True)[:_MOST_RESCUERS]
