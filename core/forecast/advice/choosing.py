"""Forecasting each measure, and keeping the best of each kind."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.forecast.advice.bonds import bond_measures, gifts
from core.forecast.advice.cells import door_measures, moves
from core.forecast.advice.measures import Aim, Measure
from core.forecast.advice.trying import Option, tried
from core.forecast.advice.watches import watch_measures
from core.forecast.forecaster import Estimate, Forecaster
from core.forecast.outlook import Forecast
from core.model.encounter import Encounter
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.play.engine import Change

MOST_SHOWN = 4
_MOST_MOVED = 2  # the likeliest captives, who are tried in other cells
_WORTH_SAYING = 0.01  # a smaller change in the chance is no advice
# Where the chances are not exact: the trials that sift all the measures, and that weigh the best of them.
_TRIALS_TO_SIFT, _TRIALS_TO_WEIGH = 32, 400


class Suggestion(Record, frozen=True, kw_only=True):
    """One change that could be made, and the chance that it would leave."""

    title: str
    chance: float  # that someone gets away, once it is applied
    margin: float
    price: float | None  # of the gear to be bought; None where the rules give none
    changes: tuple[Change, ...]


class Advice(Record, frozen=True, kw_only=True):
    """The changes that lower and that raise the risk most, the best first."""

    chance: float  # as things stand
    lower: tuple[Suggestion, ...]
    higher: tuple[Suggestion, ...]


Weighed = tuple[Option, Estimate]


def advise(
    forecaster: Forecaster, encounter: Encounter, forecast: Forecast, progress: Progress = unwatched
) -> Advice:
    """Try each measure that is open to the captives, and keep the best of each kind."""
    bare = replace(encounter, log=())

    def estimate(scene: Encounter, trials: int, part: Progress) -> Estimate:
        return forecaster.chance_of_any(scene, forecast.horizon, trials, part)

    present = Estimate(forecast.first.free, forecast.margin)
    sifted = [
        (option, estimate(option.after, _TRIALS_TO_SIFT, part))
        for like, part in each_stage(_measures(bare, forecast), stage(progress, 0, 0.5))
        if _has_room(like[0].aim, present) and (option := tried(bare, like))
    ]
    finalists = [each for aim in Aim for each in _best(sifted, present, aim, sure=False)]
    weighed = [
        (option, estimate(option.after, _trials_to_weigh(rough), part) if rough.margin else rough)
        for (option, rough), part in each_stage(finalists, stage(progress, 0.5, 1))
    ]
    lower, higher = (tuple(map(_suggestion, _best(weighed, present, aim, sure=True))) for aim in Aim)
    return Advice(chance=present.chance, lower=lower, higher=higher)


def _measures(encounter: Encounter, forecast: Forecast) -> list[list[Measure]]:
    """Each measure, for all the captives that it is open to."""
    chances = {outlook.who: outlook.free for outlook in forecast.outlooks}
    cast = [encounter.characters[key] for key in chances]
    likeliest = sorted(cast, key=lambda who: chances[who.id], reverse=True)
    like: dict[tuple[str, Aim], list[Measure]] = {}
    for who in cast:
        for measure in bond_measures(encounter, who):
            like.setdefault((measure.title, measure.aim), []).append(measure)
    inmates = {who.cell: who for who in reversed(likeliest)}.values()
    single = (
        *gifts(encounter, likeliest),
        *(measure for who in inmates for measure in door_measures(encounter, who)),
        *(measure for who in likeliest[:_MOST_MOVED] for measure in moves(encounter, who)),
        *watch_measures(encounter, cast, forecast.horizon),
    )
    return [*like.values(), *([measure] for measure in single)]


def _trials_to_weigh(rough: Estimate) -> int:
    """A chance that is near 0 or 1 needs fewer trials for the same margin."""
    return round(_TRIALS_TO_WEIGH * max(4 * rough.chance * (1 - rough.chance), 0.2))


def _has_room(aim: Aim, present: Estimate) -> bool:
    """Whether the chance could move that way by enough to be worth saying."""
    return (present.chance if aim is Aim.LOWER else 1 - present.chance) >= _WORTH_SAYING


def _best(weighed: Sequence[Weighed], present: Estimate, aim: Aim, *, sure: bool) -> list[Weighed]:
    """The best of each family that have this aim and meet it. To be `sure`, they must do so by the margin.

    Gear comes before a sleepless night. Of two that are as good it takes the cheaper, and then the less work.
    """

    def gain(found: Estimate) -> float:
        return present.chance - found.chance if aim is Aim.LOWER else found.chance - present.chance

    def rank(each: Weighed) -> tuple[float, ...]:
        (measure, price), points = (each[0].measure, each[0].price), round(100 * gain(each[1]))
        return measure.costs_sleep, -points, price is None, price or 0, len(measure.changes)

    best: dict[str, Weighed] = {}
    for option, found in sorted(weighed, key=rank):
        doubt = max(found.margin, present.margin) if sure else 0
        if option.measure.aim is aim and gain(found) >= max(_WORTH_SAYING, doubt):
            best.setdefault(option.measure.family, (option, found))
    return list(best.values())[:MOST_SHOWN]


def _suggestion(weighed: Weighed) -> Suggestion:
    option, found = weighed
    return Suggestion(
        title=option.measure.title,
        chance=found.chance,
        margin=found.margin,
        price=option.price,
        changes=option.measure.changes,
    )
