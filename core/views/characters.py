"""One character, as a row of the list and as the centre of the window."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from core.model.encounter import DEAD, GONE, SURRENDERED, Character, Encounter
from core.model.marks import own_mark
from core.model.names import listed
from core.model.record import Record
from core.model.restraints import BINDING, PLACES, TETHER
from core.model.words import lowered, raised
from core.rules import rota
from core.rules.ability import can
from core.rules.condition import effects_on
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, noun
from core.rules.equipment.items import HIDDEN, thing_text, tools_of
from core.rules.equipment.keys import keys_held, locks_text
from core.rules.equipment.tethers import ends_text
from core.rules.game import Checklist, Stakes, game_of
from core.rules.guarding import CAUGHT, LYING_LOW, can_keep_watch, guards, holds_on, onlookers
from core.rules.ruleset import rules_of
from core.rules.secrets import UNSEEN, has_something_to_hide, is_hiding
from core.views.checklists import shared_checklists
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, custody_lines
from core.views.offers import lists as offer_lists
from core.views.offers.cards import cards, loose_ends
from core.views.offers.offer import Offer
from core.views.timers import left_text, tone_of, when_text

_SHOWN_ELSEWHERE = (CAUGHT, LYING_LOW, UNSEEN, "tethered")  # on cards or the diagram, so not as effects


class Row(Record, frozen=True, kw_only=True):
    """A character in the cast list."""

    name: str
    player: bool
    status: str
    tone: str = "muted"
    names_cell: bool = False  # the status says which cell they are in
    timer: str = ""
    timer_tone: str = "muted"
    figure: Figure


class Particulars(Record, frozen=True):
    """A character's stats, traits and species. As text, they are one line."""

    stats: tuple[str, ...] = ()  # each with its figure, and a star if that is the default
    others: tuple[str, ...] = ()
    defaulted: bool = False  # some stat has a star

    def __str__(self) -> str:
        return " · ".join(filter(None, ("  ".join(self.stats), *self.others)))


class CharacterView(Record, frozen=True, kw_only=True):
    """All that the Play tab shows of the selected character."""

    name: str
    facts: str  # stats and traits
    facts_tip: str
    secrets: str
    notes: str
    acting: str  # the name of whoever acts on them, if another was chosen
    guard: str  # who is within reach
    held: bool  # in a captor's grip, which `leave` also ends
    watched: bool  # in a sentry's sight
    is_captive: bool
    is_keeper: bool  # a captor who is up and about, so there is nothing to draw
    figure: Figure
    obstacles: tuple[str, ...]  # the ids of what they wear, and of the cell that shuts them in
    tools: tuple[str, ...]  # what they hide
    effects: tuple[EffectLine, ...]
    loose_ends: tuple[Offer, ...]
    attempts: tuple[Offer, ...]
    for_fellows: tuple[Offer, ...]
    contests: tuple[Offer, ...]
    stakes: Stakes | None
    checklists: tuple[Checklist, ...]


def stats_of(encounter: Encounter, who: Character) -> dict[str, int]:
    """Return a character's stats, as given or by default. One that they simply lack is left out."""
    rules = rules_of(encounter)
    found = {
        key: who.stats.get(key, rules.default_stat(encounter, who, stat)) for key, stat in rules.stats.items()
    }
    return {key: value for key, value in found.items() if value is not None}


def _worn_text(encounter: Encounter, who: Character, *, limbs: bool) -> str:
    """Word what a character wears but a gag or a tether, like "rope on hands and feet, blindfold"."""
    worn: dict[str, list[str]] = {}
    for restraint in sorted(who.restraints, key=lambda restraint: PLACES.index(restraint.at)):
        if restraint.at not in ("mouth", TETHER) and (limbs or restraint.at not in BINDING):
            places = worn.setdefault(noun(gear_of(encounter, restraint)), [])
            if restraint.at in ("hands", "feet", "body") and restraint.at not in places:
                places.append(restraint.at)
    return ", ".join(f"{name} on {listed(places)}" if places else name for name, places in worn.items())


def levels_of(encounter: Encounter, who: Character) -> list[str]:
    """Word each stat of a character's that is marked like a state, with its level."""
    levels = rules_of(encounter).levels.values()
    return [f"{stat.title} {who.stats[stat.id]}" for stat in levels if who.stats.get(stat.id)]


def status_text(encounter: Encounter, who: Character, effects: Effects) -> str:
    """Say how a character is held. A gag and a tether come first, so that neither is the part cut off."""
    rules = rules_of(encounter)
    own = [mark.label for mark in map(own_mark, who.states) if mark]  # the players have only the public ones
    if who.absent:
        return " · ".join((*(rules.state(s).label for s in (DEAD, GONE) if s in who.states), *own))
    marked = [
        rules.state(s) for s in effects.states if (s in who.states and not own_mark(s)) or s == effects.hold
    ]
    secret = [rules.state(s) for s in who.secret_states if s in who.states]
    states = [
        f"secretly {state.label}" if state in secret else state.label
        for state in sorted(marked, key=lambda s: not s.disabling)
        if not state.secret
    ]
    states += levels_of(encounter, who)
    gag, worn = "gagged" if who.worn("mouth") else "", _worn_text(encounter, who, limbs=not effects.headline)
    first, rest = map(str.lower, (gag, *states[:1])), map(str.lower, (effects.headline, worn, *states[1:]))
    ends = ends_text(encounter, who) if who.worn(TETHER) or encounter.is_far_end(who) else ""
    return raised(" · ".join(filter(None, (*first, ends and f"tied {ends}", *rest, *own))))


def _duty(encounter: Encounter, who: Character) -> str:
    if held := [other.name for other in encounter.characters.values() if other.held_by == who.id]:
        return f"Holding {listed(held, most=2)}"
    if not can_keep_watch(encounter, who):
        return ""
    wards = [other.name for other in encounter.characters.values() if other.guard == who.id]
    if wards:
        return f"Guarding {listed(wards, most=2)}"
    if any(w.who == who.id and not rota.is_called_off(encounter, w) for w in encounter.on_watch):
        return "On watch"
    starts = (rota.next_start(watch, encounter.clock) for watch in encounter.watches if watch.who == who.id)
    start = min((start for start in starts if start is not None), default=None)
    return "" if start is None else f"Next watch {when_text(encounter, start)}"


def is_at_large(encounter: Encounter, who: Character, effects: Effects) -> bool:
    """A character is at large if loose, with nothing else keeping them from making off."""
    is_kept = effects.hold or effects.headline or SURRENDERED in who.states
    return encounter.is_loose(who) and can(encounter, who, "anything") and not is_kept


def is_not_yet_missed(who: Character) -> bool:
    """Whether this character has run, and the captors do not know."""
    return bool(who.flight and who.flight.unnoticed)


def setback(who: Character) -> str:
    """Say whether a captive was caught, or else lies low after another was."""
    if who.absent:
        return ""
    return "Caught" if CAUGHT in who.states else "Lying low" if LYING_LOW in who.states else ""


def row_of(encounter: Encounter, who: Character) -> Row:
    """Return a character's line in the cast list."""
    effects = effects_on(encounter, who)
    status, tone = status_text(encounter, who, effects), "muted"
    cell, names_cell = encounter.shut_cell(who), False
    if who.absent:
        if is_not_yet_missed(who):
            status, tone = f"{status} · not yet missed", "secret"
    elif is_hiding(who):
        status, tone = "Loose, in secret" if encounter.is_loose(who) else "A bond off, in secret", "secret"
    elif who.role != "captive":
        status = status or _duty(encounter, who) or ("Idle" if who.role == "captor" else "")
    elif who.unnoticed and not encounter.is_loose(who):
        status, tone = f"Escaping in secret · {lowered(status) or 'unbound'}", "secret"
    elif cell and not status:
        status, names_cell = f"Unbound, in {cell.name}", True
    elif is_at_large(encounter, who, effects):
        loose = "Loose, in secret" if has_something_to_hide(encounter, who) else "Loose"
        status, tone = " · ".join(filter(None, (loose, lowered(status)))), "danger"
    if setback(who) and not has_something_to_hide(encounter, who):
        status = " · ".join(filter(None, (setback(who), lowered(status))))
        tone = "warning" if tone == "muted" and CAUGHT in who.states else tone
    elif CAUGHT in who.states and not who.absent:  # what they have got open since is the more urgent news
        status += " · caught earlier"
    if who.secret_states and tone == "muted":
        tone = "secret"
    timer = min(who.timers, key=lambda timer: timer.due, default=None)
    return Row(
        name=who.name,
        player=who.player,
        status=" · ".join(filter(None, ("Hidden" if who.hidden else "", status))),
        tone=tone,
        names_cell=names_cell,
        timer=left_text(encounter, timer) if timer else "",
        timer_tone=tone_of(timer) if timer else "muted",
        figure=figure_of(encounter, who, effects, public=True),
    )


def _leading_stats(encounter: Encounter, who: Character) -> Collection[str]:
    """Name the stats that get someone out or, for an unbound captor, those given and those that notice."""
    rules = rules_of(encounter)
    if who.role == "captor" and not who.bound and (contest := rules.tables.noticing):
        return {*who.stats, *contest.against}
    return {key for key, stat in rules.stats.items() if not stat.rare}


def particulars_of(encounter: Encounter, who: Character, also: Collection[str] = ()) -> Particulars:
    """Word a character's leading stats and `also` these, then their traits and species."""
    rules, wanted = rules_of(encounter), {*_leading_stats(encounter, who), *also}
    stats = {key: figure for key, figure in stats_of(encounter, who).items() if key in wanted}
    traits = ", ".join(rules.traits[trait].lower() for trait in who.traits)
    return Particulars(
        tuple(f"{rules.stats[key].title} {stats[key]}{'' if key in who.stats else '*'}" for key in stats),
        tuple(filter(None, (traits, who.species))),
        defaulted=not stats.keys() <= who.stats.keys(),
    )


def keys_text(encounter: Encounter, who: Character) -> str:
    """Name the cells and the captives whose keys a character has."""
    return locks_text(keys_held(encounter, who))


def secrets_text(encounter: Encounter, who: Character) -> str:
    """Say in one line what a character has, hidden or not, and what else only the GM knows of them."""
    rules = rules_of(encounter)
    items = ", ".join((*who.carries, *(thing_text(rules, thing) + HIDDEN for thing in who.hides)))
    opens = keys_text(encounter, who)
    keys = f"has the keys for {opens}" if opens else ""
    alias = f"known as {who.alias}" if who.alias else ""
    return " · ".join(
        filter(None, (items and f"has {items}", keys, alias, "hidden from the players" if who.hidden else ""))
    )


def taken_from(who: Character) -> dict[str, str]:
    """Return each place where a character's confiscated belongings are kept, and what is there."""
    places: dict[str, list[str]] = {}
    for belonging in who.confiscated:
        places.setdefault(belonging.kept, []).append(belonging.what)
    return {kept: ", ".join(things) for kept, things in places.items()}


def taken_text(who: Character) -> str:
    """Say what was taken from a character, with where it is kept."""
    places = taken_from(who).items()
    return " · ".join(f"taken: {things}" + (f" ({kept})" if kept else "") for kept, things in places)


def not_on(checklists: Iterable[Checklist], lines: Iterable[EffectLine]) -> Iterator[EffectLine]:
    """Leave out the states that the foremost checklist shows."""
    ticked = {tick.state for each in checklists if each.foremost for tick in each.ticks}
    return (line for line in lines if line.kind != "state" or line.id not in ticked)


def view_of(encounter: Encounter, targets: Sequence[str], acting: str = "") -> CharacterView:
    """Describe the first of the selection, with actions that apply to all of it."""
    who = encounter.characters[targets[0]]
    effects, facts = effects_on(encounter, who), particulars_of(encounter, who)
    checklists = tuple(each for each in shared_checklists(encounter, targets) if not each.preparatory)
    lines = not_on(checklists, custody_lines(encounter, who, effects))
    return CharacterView(
        name=who.name,
        facts=str(facts),
        facts_tip="* Assumed. Give their own stats on the Sheet tab." if facts.defaulted else "",
        secrets=" · ".join(filter(None, (secrets_text(encounter, who), taken_text(who)))),
        notes=who.notes,
        acting=encounter.characters[acting].name if acting and acting != who.id else "",
        guard=listed(guard.name for guard in guards(encounter, who)),
        held=bool(holds_on(encounter, who)),
        watched=bool(onlookers(encounter, who)),
        is_captive=who.role == "captive" and not who.absent,
        figure=figure_of(encounter, who, effects, targets=targets),
        obstacles=tuple(each.id for each in (*who.restraints, encounter.shut_cell(who)) if each),
        tools=tools_of(rules_of(encounter), who),
        effects=tuple(line for line in lines if line.kind != "state" or line.id not in _SHOWN_ELSEWHERE),
        loose_ends=tuple(loose_ends(encounter, targets)),
        attempts=() if who.absent else tuple(cards(encounter, targets, acting)),
        for_fellows=tuple(offer_lists.for_fellows(encounter, who)) if len(targets) == 1 else (),
        contests=tuple(offer_lists.contests(encounter, targets, acting)) if who.role != "captor" else (),
        is_keeper=who.role == "captor"
        and not (who.restraints or who.feigned or effects.hold)
        and can(encounter, who, "anything"),
        checklists=checklists,
        stakes=game_of(encounter).stakes(encounter, who),
    )
