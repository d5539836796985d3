"""The few changes that move the risk most. Each is tried on a copy, so its chance is the forecast's own."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.forecast.forecaster import Forecast, Forecaster
from core.forecast.measures import Measure, measures, rota_measures
from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.play.attempts import planned
from core.play.engine import Change, apply
from core.rules.checks import distribution
from core.rules.game import verb_named
from core.rules.gear import price
from core.rules.moves import RESISTING, Move

MOST_ADVISED = 12  # captives at one time
MOST_SHOWN = 4
_WORTH_SAYING = 0.002  # a smaller change in the chance is no advice


class Suggestion(Record, frozen=True, kw_only=True):
    """One change that could be made, and the chance that it would leave."""

    title: str
    chance: float  # that one of those advised on is loose by the horizon, once it is applied
    price: float | None  # of the gear to be bought; None where the rules give none
    changes: tuple[Change, ...]


class Advice(Record, frozen=True, kw_only=True):
    """The changes that lower and that raise the risk most."""

    captives: tuple[str, ...]
    chance: float  # as things stand
    lower: tuple[Suggestion, ...]
    higher: tuple[Suggestion, ...]


def subjects(forecast: Forecast, chosen: Sequence[str] = ()) -> list[str]:
    """Whom to advise on: the chosen captives, or else the one most likely to get loose and all like them."""
    found = [outlook.who for outlook in forecast.outlooks if outlook.who in chosen]
    if not found and forecast.outlooks:
        worst = max(forecast.outlooks, key=lambda outlook: (outlook.curve.free, -outlook.curve.searched))
        found = [outlook.who for outlook in forecast.outlooks if outlook.like == worst.like]
    return found[:MOST_ADVISED]


def advise(
    forecaster: Forecaster,
    encounter: Encounter,
    forecast: Forecast,
    captives: Sequence[str],
    progress: Progress = unwatched,
) -> Advice:
    """Try each measure that is open to these captives, and keep the best of each kind."""
    bare = replace(encounter, log=())
    present = forecaster.chance(bare, forecast.horizon, captives, stage(progress, 0, 0))
    tried: list[tuple[str, Suggestion]] = []
    for like, part in each_stage(_gathered(bare, forecast, captives), progress):
        after, changes = _tried(bare, like)
        # To set them free is no advice.
        if not changes or not all(after.characters[identifier].bound for identifier in captives):
            continue
        try:
            chance = forecaster.chance(after, forecast.horizon, captives, part)
        except Refusal:
            continue
        if abs(chance - present) >= _WORTH_SAYING or (chance == 0) != (present == 0):
            cost = _price(bare, after, captives)
            tried.append(
                (like[0].family, Suggestion(title=like[0].title, chance=chance, price=cost, changes=changes))
            )
    return Advice(
        captives=tuple(captives),
        chance=present,
        lower=_best([pair for pair in tried if pair[1].chance < present], 1),
        higher=_best([pair for pair in tried if pair[1].chance > present], -1),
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
    return list(found.values())


def _tried(encounter: Encounter, like: list[Measure]) -> tuple[Encounter, tuple[Change, ...]]:
    """The encounter with each measure that the rules allow, and the changes that lead to it with no dice."""
    changes: list[Change] = []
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
    move = Move(encounter, verb_named(encounter, action.verb), action.targets[0], action.args)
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
    return total


def _best(tried: list[tuple[str, Suggestion]], sign: int) -> tuple[Suggestion, ...]:
    """The best of each family, and of two that are as good, the cheaper."""

    def rank(pair: tuple[str, Suggestion]) -> tuple[float, bool, float]:
        return sign * round(pair[1].chance, 4), pair[1].price is None, pair[1].price or 0

    best: dict[str, Suggestion] = {}
    for family, suggestion in sorted(tried, key=rank):
        best.setdefault(family, suggestion)
    return tuple(best.values())[:MOST_SHOWN]
