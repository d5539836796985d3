"""The things that could be done about a captive, drawn from the gear at hand and the common verbs."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from core.forecast.gaps import Gap, gaps, watches_over
from core.forecast.wording import gap_words, moment, repeat_words
from core.model.action import Action
from core.model.encounter import Character, Encounter, Watch
from core.model.record import Record
from core.model.restraints import HOLDING, TETHER, Gear, Restraint
from core.model.times import HOUR
from core.model.values import Value
from core.model.words import lowered
from core.play.edits import SetRota
from core.rules.contests import noticing_contest, standing_figure
from core.rules.gear import catalog, details_of, gear_of, noun
from core.rules.guarding import default_captor, guards, holds_on
from core.rules.obstacles import keeps_in_place
from core.rules.rota import covers
from core.rules.ruleset import rules_of

_LONGEST_SHIFT = 8 * HOUR  # nobody stands a longer watch, however well it would do
_MOST_WATCHES = 8  # that are weighed, as each costs several forecasts

Aim = Literal["lower", "raise", "either"]  # what a change is meant to do to the risk


class Measure(Record, frozen=True, kw_only=True):
    """Something that could be done about a captive, as changes to apply."""

    title: str
    family: str  # of measures that are much alike, only the best is worth showing
    changes: tuple[Action | SetRota, ...]
    # A closer guard may spare captives from being caught early, and a gift may lure them into it. Neither
    # is advice that a GM would believe.
    aim: Aim = "either"


def measures(encounter: Encounter, who: Character) -> Iterator[Measure]:
    """Both what may help and what may hinder: only the forecast can tell which is which."""
    yield from _bindings(encounter, who)
    for restraint in who.worn(*HOLDING):
        yield from _swaps(encounter, who, restraint)
        yield from _adjustments(encounter, who, restraint)
        title = f"Take off the {noun(gear_of(encounter, restraint))}{_where(restraint.at)}"
        yield Measure(title=title, family="release", changes=(_release(who, restraint),), aim="raise")
    if who.hides:
        yield Measure(title="Search them", family="search", changes=(_do("search", who),), aim="lower")
    for item, name in rules_of(encounter).items.items():
        if item not in who.hides:
            gift = _do("give", who, item=item, by="")
            yield Measure(title=f"Smuggle in {name.lower()}", family="give", changes=(gift,), aim="raise")
    if who.guard or holds_on(encounter, who):
        yield Measure(title="Leave them alone", family="guard", changes=(_do("leave", who),), aim="raise")
    if (
        not who.guard
        and not guards(encounter, replace(who, held_by=None))
        and (captor := default_captor(encounter, who))
        and not captor.bound
    ):
        title = f"Post {captor.name} as guard, without rest"
        yield Measure(title=title, family="guard", changes=(_do("guard", who, by=captor.id),), aim="lower")


def rota_measures(encounter: Encounter, who: Character, gap: Gap | None) -> Iterator[Measure]:
    """Dropping a watch, bringing a sentry within reach, changing who stands it, and filling the gap."""
    own_watches = watches_over(encounter, who)
    over_them = [watch for watch in encounter.watches if covers(watch, who)][:_MOST_WATCHES]
    for watch in over_them:
        name, start = encounter.characters[watch.who].name, moment(encounter, watch.start)
        others = tuple(other for other in encounter.watches if other is not watch)
        if watch in own_watches:
            yield _rota(encounter, f"Drop {name}'s watch from {start}", others, "raise")
        elif watch.reach == "sight":
            nearer = tuple(replace(w, reach="arm") if w is watch else w for w in encounter.watches)
            yield _rota(encounter, f"Bring {name}'s watch from {start} within reach", nearer, "lower")
    yield from _reliefs(encounter, [watch for watch in over_them if watch.reach == "sight"])
    captors = _free_captors(encounter)
    if gap and own_watches and captors:
        keeper = min(captors, key=lambda captor: sum(watch.who == captor.id for watch in encounter.watches))
        relief = _relief(keeper, own_watches, gap, encounter.clock)
        if relief.length is None or relief.length > _LONGEST_SHIFT:
            relief = replace(relief, length=_LONGEST_SHIFT)
        shift = Gap(start=relief.start, end=relief.length and relief.start + relief.length)
        title = f"Put {keeper.name} on watch {gap_words(encounter, shift)}{repeat_words(relief.every)}"
        yield _rota(encounter, title, (*encounter.watches, relief), "lower")


def _free_captors(encounter: Encounter) -> list[Character]:
    return [captor for captor in encounter.captors if not captor.bound]


def _reliefs(encounter: Encounter, watches: list[Watch]) -> Iterator[Measure]:
    """Giving a sentry's watch to the sharpest or the dullest captor, in exchange for any that they have."""
    if not (contest := noticing_contest(encounter)):
        return
    ranked = sorted(_free_captors(encounter), key=lambda captor: standing_figure(encounter, contest, captor))
    for watch in watches:
        old, start = encounter.characters[watch.who], moment(encounter, watch.start)
        for new in (*ranked[:1], *ranked[1:][-1:]):
            if standing_figure(encounter, contest, new) == standing_figure(encounter, contest, old):
                continue
            theirs = next((other for other in watches if other.who == new.id), None)
            if theirs:
                first, second = sorted((watch, theirs), key=lambda each: each.start)
                names = " and ".join(encounter.characters[each.who].name for each in (first, second))
                title, keepers = f"Have {names} swap watches", {watch: new.id, theirs: old.id}
            else:
                title, keepers = f"Give {old.name}'s watch from {start} to {new.name}", {watch: new.id}
            changed = tuple(replace(each, who=keepers.get(each, each.who)) for each in encounter.watches)
            yield replace(_rota(encounter, title, changed, "either"), family="keeper")


def _relief(keeper: Character, own_watches: list[Watch], gap: Gap, clock: int) -> Watch:
    """A watch that fills the gap. One that comes round again is filled each time, from the first to come."""
    once = Watch(who=keeper.id, start=gap.start, length=gap.end and gap.end - gap.start)
    for every in sorted({watch.every for watch in own_watches if watch.every}):
        for again in gaps(own_watches, gap.end, gap.end + every) if gap.end else ():
            if gap.end and again.end == gap.end + every:
                length = again.end - again.start
                earliest = max(clock - length + 1, 0)
                return replace(
                    once, start=earliest + (again.start - earliest) % every, length=length, every=every
                )
    return once


def _rota(encounter: Encounter, title: str, watches: tuple[Watch, ...], aim: Aim) -> Measure:
    change = SetRota(watches=watches, events=encounter.events, label=title)
    return Measure(title=title, family="rota", changes=(change,), aim=aim)


def _do(verb: str, who: Character, /, **args: Value) -> Action:
    return Action(verb=verb, targets=(who.id,), args=args)


def _release(who: Character, restraint: Restraint) -> Action:
    return _do("release", who, at=restraint.at, gear=restraint.gear)


def _where(place: str) -> str:
    return " that tethers them" if place == TETHER else f" at the {place}"


def _at_hand(encounter: Encounter) -> Iterator[Gear]:
    """Magic is not to be had for the asking."""
    return (gear for gear in catalog(encounter).values() if not gear.magic)


def _hinders(gear: Gear, place: str) -> bool:
    """A plain band at the neck counts against being loose, but stops nobody from walking off in it."""
    return place != "neck" or bool(gear.effects) or keeps_in_place(gear)


def _bindings(encounter: Encounter, who: Character) -> Iterator[Measure]:
    for gear in _at_hand(encounter):
        for place in gear.places:
            if place not in HOLDING or who.worn(place) or not _hinders(gear, place):
                continue
            if place == TETHER:
                title = "Tether them to a post" + ("" if gear.id == TETHER else f" with the {noun(gear)}")
                action = _do("tether", who, gear=gear.id, to="a post")
            else:
                title, action = (
                    f"Bind the {place} with {noun(gear)}",
                    _do("bind", who, gear=gear.id, at=place),
                )
            yield Measure(title=title, family=f"bind {place}", changes=(action,), aim="lower")


def _swaps(encounter: Encounter, who: Character, old: Restraint) -> Iterator[Measure]:
    """The new goes on before the old comes off, as a careful captor would have it."""
    for gear in _at_hand(encounter):
        if old.at in gear.places and old.at != TETHER and gear.id != old.gear:
            fields = rules_of(encounter).details
            kept = {k: v for k, v in old.details.items() if k in gear.details and fields[k].kind == "choice"}
            yield Measure(
                title=f"Swap to {noun(gear)} at the {old.at}",
                family="swap",
                changes=(_do("bind", who, gear=gear.id, at=old.at, **kept), _release(who, old)),
            )


def _adjustments(encounter: Encounter, who: Character, restraint: Restraint) -> Iterator[Measure]:
    gear = gear_of(encounter, restraint)
    for key in gear.details:
        field, present = rules_of(encounter).details[key], details_of(encounter, restraint).get(key)
        others: dict[Value, str] = {word: text for word, text in field.choices.items() if word != present}
        if field.kind == "flag":
            others = {not present: "no" if present else "yes"}
        for value, text in others.items():
            setting = f"{field.title.lower()} {lowered(text)}"
            yield Measure(
                title=f"{gear.name}{_where(restraint.at)}: {setting}",
                family=f"adjust {key}",
                changes=(_do("adjust", who, at=restraint.at, gear=gear.id, **{key: value}),),
            )
