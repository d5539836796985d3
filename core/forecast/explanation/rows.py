"""A row for each captive, or for those who fare alike: their chances, and how they usually get out."""

from collections import defaultdict
from itertools import chain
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

_ALIKE = 0.03  # how far apart the chances in one row may lie, beside the margin
_OFTEN = 0.15  # the share of someone's escapes that a fellow must have a hand in, to be named
_USUALLY = 0.5
_MOST_RESCUERS = 3


def rows_of(encounter: Encounter, forecast: Forecast, happenings: Happenings) -> tuple[Row, ...]:
    """The rows, with the likeliest to get away first.

    Those with like chances share one if they are alike or, players aside, if they go the same way.
    """
    groups: list[list[Row]] = []
    by_likeness: dict[object, list[list[Row]]] = defaultdict(list)
    for outlook in forecast.outlooks:
        row = _row(encounter, outlook, happenings, encounter.clock + forecast.horizon)
        who = encounter.characters[outlook.who]
        likenesses = [
            (_sheet(who), row.cause),
            *([] if who.player else [(row.steps, row.sneaking, row.cause)]),
        ]
        like = (group for likeness in likenesses for group in by_likeness[likeness])
        if group := next(
            (each for each in like if _fares_alike(each[0], row, _ALIKE + forecast.margin)), None
        ):
            group.append(row)
        else:
            groups.append([row])
            for likeness in likenesses:
                by_likeness[likeness].append(groups[-1])
    return tuple(sorted(map(_joined, groups), key=lambda row: -round(row.free, 2)))


def _sheet(who: Character) -> str:
    """What a captive's ways out rest on."""
    bonds = [(bond.gear, bond.at, bond.details) for bond in who.restraints]
    return repr((who.player, who.stats, who.traits, who.hides, who.confiscated, who.cell, bonds))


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
        return replace(row, cause=cause_of(encounter, outlook, happenings, until))
    if not moments:  # one who stays, and is loose already
        return row
    first = next((moment for moment in moments if moment.captive.ready), moments[0]).captive
    at_hands, at_goals = (
        [*{each.restraint.at: happenings.feats_at(each) for each in obstacles}.values()]
        for obstacles in (first.prospects.hands, first.prospects.goals)
    )
    shares = _shares(at_hands + at_goals if at_goals else [])
    own = _setting_out(first, moments)
    if own and shares.get(key, 0) >= _USUALLY * max(shares.values(), default=0):
        steps = [step_of(way, key, key) for way in own.route.steps]
    else:
        feats = _usual(at_goals, outlook.free)
        if any(feat.worker.id == key for feat in feats):  # only then do their hands matter
            feats = _usual(at_hands, outlook.free) + feats
        steps = [step_of(feat.way, feat.worker.id, key) for feat in feats]
    others = [other for other in shares if other not in {key, *(step.by for step in steps)}]
    often = sum(shares[other] for other in others) >= _OFTEN * outlook.free
    rescuers = tuple(others[:_MOST_RESCUERS]) if often else ()
    return replace(row, steps=tuple(steps), sneaking=_sneaking(moments), rescuers=rescuers)


def _shares(feats: list[list[Feat]]) -> dict[str, float]:
    """How often each worker gets past any of some obstacles, the commonest first."""
    times: dict[str, float] = defaultdict(float)
    for feat in chain.from_iterable(feats):
        times[feat.worker.id] += feat.times
    return dict(sorted(times.items(), key=lambda each: -each[1]))


def _usual(feats: list[list[Feat]], free: float) -> list[Feat]:
    """What most often works at each of some obstacles, but for any that usually comes off with another."""
    return [each[0] for each in feats if sum(feat.times for feat in each) >= _USUALLY * free]


def _setting_out(first: Captive, moments: list[Moment]) -> Captive | None:
    """The captive as they are when they set out on a whole route of their own, where that goes best."""
    weights: dict[Captive, float] = defaultdict(float)
    for _, times, captive, starts, _ in moments:
        on_route = (
            starts and captive.route.whole and starts.subject == (captive.step and captive.step.subject)
        )
        if on_route and captive.prospects.who.restraints == first.prospects.who.restraints:
            weights[captive] += times * captive.unseen * captive.route.chance_within(DAY)
    as_kept = (captive for captive in weights if len(captive.prospects.goals) >= len(first.prospects.goals))
    return max(as_kept, key=weights.__getitem__, default=None)


def _sneaking(moments: list[Moment]) -> Sneaking | None:
    """Their roll against the sentries under whom they most often run, or else work."""
    starts = [moment for moment in moments if moment.starts]
    runs = [moment for moment in starts if moment.starts and moment.starts.action.verb == "run"]
    weights: dict[frozenset[str], float] = defaultdict(float)
    for moment in runs or starts:
        weights[moment.captive.sentries] += moment.times
    sentries = max(weights, key=weights.__getitem__, default=None)
    rolls = (m.captive for m in moments if m.captive.sentries == sentries and not m.captive.past_sentries)
    rolling = next(rolls, None)
    return rolling and Sneaking(tuple(sorted(rolling.sentries)), rolling.unseen)
