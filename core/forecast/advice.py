"""The few changes that move the risk most. Each is tried on a copy, so its chance is the forecast's own."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from core.forecast.forecaster import Estimate, Forecaster
from core.forecast.measures import Measure, measures, rota_measures
from core.forecast.outlook import Forecast
from core.forecast.quarters import cell_measures
from core.forecast.sampled import ENOUGH_TRIALS
from core.forecast.wording import points_told
from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.play.attempts import planned
from core.play.edits import SetRota
from core.play.engine import Change, apply
from core.rules.checks import distribution
from core.rules.game import verb_named
from core.rules.gear import price
from core.rules.moves import RESISTING, Move

MOST_ADVISED = 12  # captives at one time
MOST_SHOWN = 4
_WORTH_SAYING = 0.002  # a smaller change in the chance is no advice
# Where the chances are not exact: the trials that sift all the changes, and that weigh the best of them.
_TRIALS_TO_SIFT, _TRIALS_TO_WEIGH = 40, 625


class Suggestion(Record, frozen=True, kw_only=True):
    """One change that could be made, and the chance that it would leave."""

    title: str
    chance: float  # the mean of those of the captives advised on, once it is applied
    margin: float
    price: float | None  # of the gear to be bought; None where the rules give none
    changes: tuple[Change, ...]


class Advice(Record, frozen=True, kw_only=True):
    """The changes that lower and that raise the risk most."""

    captives: tuple[str, ...]
    chance: float  # as things stand
    margin: float
    lower: tuple[Suggestion, ...]
    higher: tuple[Suggestion, ...]


class _Option(Record, frozen=True):
    """A measure that the rules allow, and the encounter that it leaves."""

    measure: Measure
    after: Encounter
    price: float | None
    steps: int  # to how many captives or things it must be done


def subjects(encounter: Encounter, forecast: Forecast, chosen: Sequence[str] = ()) -> list[str]:
    """Whom to advise on: the chosen captives, or else the likeliest to get loose, their like and fellows."""
    held = [each for each in forecast.outlooks if not encounter.is_loose(encounter.characters[each.who])]
    found = [outlook.who for outlook in held if outlook.who in chosen]
    if not found and held:
        worst = max(held, key=lambda outlook: (outlook.curve.free, -outlook.curve.searched))
        others = (each.who for each in held if each.like == worst.like or each.group == worst.group)
        found = list(dict.fromkeys((worst.who, *others)))
    return found[:MOST_ADVISED]


def with_fellows(encounter: Encounter, forecast: Forecast, captives: Sequence[str]) -> list[str]:
    """These captives, and those who are held with them."""
    groups = [key for outlook in forecast.outlooks if outlook.who in captives for key in outlook.group]
    return subjects(encounter, forecast, groups)


def advise(
    forecaster: Forecaster,
    encounter: Encounter,
    forecast: Forecast,
    captives: Sequence[str],
    progress: Progress = unwatched,
) -> Advice:
    """Try each measure that is open to these captives, and keep the best of each kind."""
    bare = replace(encounter, log=())

    def estimate(scene: Encounter, trials: int, part: Progress) -> Estimate:
        return forecaster.chance(scene, forecast.horizon, captives, trials, part)

    present = estimate(bare, ENOUGH_TRIALS, stage(progress, 0, 0))
    sifted = []
    for like, part in each_stage(_gathered(bare, forecast, captives), stage(progress, 0, 0.5)):
        after, changes = _tried(bare, like)
        # To set them free is no advice.
        if changes and not any(after.is_loose(after.characters[key]) for key in captives):
            option = _Option(
                replace(like[0], changes=changes), after, _price(bare, after, captives), len(like)
            )
            sifted.append((option, estimate(after, _TRIALS_TO_SIFT, part)))
    finalists = [option for sign in (1, -1) for option, _ in _best(sifted, present, sign, final=False)]
    weighed = [
        (option, estimate(option.after, _TRIALS_TO_WEIGH, part))
        for option, part in each_stage(finalists, stage(progress, 0.5, 1))
    ]
    lower, higher = (
        tuple(
            Suggestion(
                title=option.measure.title,
                chance=found.chance,
                margin=found.margin,
                price=option.price,
                changes=option.measure.changes,
            )
            for option, found in _best(weighed, present, sign, final=True)
        )
        for sign in (1, -1)
    )
    return Advice(
        captives=tuple(captives), chance=present.chance, margin=present.margin, lower=lower, higher=higher
    )


def _gathered(encounter: Encounter, forecast: Forecast, captives: Sequence[str]) -> list[list[Measure]]:
    """Each measure, for all of them that it is open to."""
    found: dict[str, list[Measure]] = {}
    for outlook in forecast.outlooks:
        if outlook.who in captives:
            who = encounter.characters[outlook.who]
            for title, measure in {m.title: m for m in measures(encounter, who)}.items():
                found.setdefault(title, []).append(measure)
            for measure in rota_measures(encounter, who, outlook.gap):
                found.setdefault(measure.title, [measure])
    # To move a fellow can matter as much as to move the captive.
    fellows = (outlook for outlook in forecast.outlooks if any(key in outlook.group for key in captives))
    for outlook in islice(fellows, MOST_ADVISED):
        for measure in cell_measures(encounter, outlook):
            found.setdefault(measure.title, [measure])
    return list(found.values())


def _tried(encounter: Encounter, like: list[Measure]) -> tuple[Encounter, tuple[Action | SetRota, ...]]:
    """The encounter with each measure that the rules allow, and the changes that lead to it with no dice."""
    changes: list[Action | SetRota] = []
    for measure in like:
        after, settled = encounter, []
        try:
            for change in measure.changes:
                settled.append(_settled(after, change) if isinstance(change, Action) else change)
                after = apply(after, settled[-1]).encounter
        except Refusal:
            continue
        if _landed(encounter, after, measure):
            encounter = after
            changes += settled
    return encounter, tuple(changes)


def _settled(encounter: Encounter, action: Action) -> Action:
    """The action with no dice left to roll. With time and the upper hand, a binding succeeds."""
    move = Move(encounter, verb_named(encounter, action.verb), next(iter(action.targets), None), action.args)
    check, args = planned(move).check, dict(action.args)
    if move.objections and all(objection.code == RESISTING for objection in move.objections):
        args["force"] = True
    if check and check.target is None:
        faces = sorted(distribution(check.dice))
        args["roll"] = faces[(len(faces) - 1) // 2]
    elif check:
        args["result"] = "success"
    return replace(action, args=args)


def _landed(before: Encounter, after: Encounter, measure: Measure) -> bool:
    """A game may put a binding elsewhere than was asked, and then the measure's title would mislead."""
    first = measure.changes[0]
    if not isinstance(first, Action) or first.verb != "bind":
        return True
    old, new = (e.characters[first.targets[0]].worn(str(first.args["at"])) for e in (before, after))
    return old != new


def _price(before: Encounter, after: Encounter, captives: Sequence[str]) -> float | None:
    """New gear costs its price, and a change to what is worn costs the difference."""
    total = 0.0
    for identifier in captives:
        old, new = before.characters[identifier], after.characters[identifier]
        worth = {(r.gear, r.at): price(before, old, r) or 0 for r in old.restraints}
        for restraint in new.restraints:
            if restraint in old.restraints:
                continue
            key, cost = (restraint.gear, restraint.at), price(after, new, restraint)
            if cost is None and key not in worth:
                return None
            total += max((cost or 0) - worth.get(key, 0), 0)
    return total if before.cells == after.cells else None  # no game prices a door


def _best(
    tried: Sequence[tuple[_Option, Estimate]], present: Estimate, sign: int, *, final: bool
) -> list[tuple[_Option, Estimate]]:
    """The best of each family that lower the chance, or with a `sign` of -1 that raise it.

    Of two that are as good it takes the cheaper, then the less work. In the `final` choice a change must be
    more than the margin, and two that would read the same are as good.
    """

    def helps(found: Estimate) -> bool:
        gain, margin = sign * (present.chance - found.chance), max(found.margin, present.margin)
        decides = not margin and (found.chance == 0) != (present.chance == 0)
        return gain > 0 and (decides or gain >= max(_WORTH_SAYING, margin if final else 0))

    def rank(pair: tuple[_Option, Estimate]) -> tuple[float, float, bool, int]:
        option, found = pair
        points = points_told(found.chance, found.margin if final else 0)
        return sign * points, option.price or 0, option.price is None, option.steps

    best: dict[str, tuple[_Option, Estimate]] = {}
    for option, found in sorted(tried, key=rank):
        if helps(found) and option.measure.aim != ("raise" if sign > 0 else "lower"):
            best.setdefault(option.measure.family, (option, found))
    return list(best.values())[:MOST_SHOWN]
