"""Actions as the window offers them. Each comes from the same plan that `apply` would follow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.errors import Incomplete, Refusal
from core.model.names import listed
from core.model.record import Record
from core.model.restraints import DOOR, HOLDING, PLACES
from core.model.timers import Effort
from core.model.times import duration_text
from core.model.values import Value
from core.play.attempts import effort_move, needs_table, planned, running_effort
from core.play.automatic import bonds_of, could_help
from core.play.noticing import Lookout, lookout_for
from core.rules.ability import can
from core.rules.checks import GIVEN, Check, percent
from core.rules.game import Game, game_of, verb_named
from core.rules.gear import catalog, noun
from core.rules.guarding import CAUGHT
from core.rules.moves import BUSY, QUIETLY, UNSUITED, Choice, Move, Plan, Verb

_MOST_TRIED = 30  # of a large selection, in search of one for whom an action is allowed
_MOST_HELPERS = 8
_MOST_FELLOWS = 12  # for whom one captive is given cards
_PLAIN_RESULTS = {"success": "Succeeds", "failure": "Fails"}


class Offer(Record, frozen=True, kw_only=True):
    """An action as a card or a menu shows it: its terms, its odds, and any reason against it."""

    action: Action
    title: str
    place: str = ""
    terms: str = ""  # dice, target, time and whatever else is worth knowing first
    check: Check | None = None
    on: str = ""  # the name of the fellow whom it would free
    roller: str = ""  # the name of whoever acts, if that is not the target
    lookout: Lookout | None = None  # the sentry that a quiet attempt must get past
    quietly: Choice | None = None  # the same attempt kept from the sentry who would see this one
    reason: str = ""  # why it is barred
    remedies: tuple[Choice, ...] = ()
    possible: bool = True  # false where not even the GM's ruling could make it happen
    unsuited: bool = False  # the verb is not for this gear
    incomplete: bool = False  # a form must ask for more
    asks_dice: bool = False
    slow: bool = False  # an effort, whose dice can wait until it falls due
    under_way: bool = False
    left: int = 0  # seconds, of one under way
    certain: bool = False  # a way out that needs no roll
    foregone: bool | None = None  # whether it will succeed, where one under way has its dice already
    variations: tuple[Choice, ...] = ()
    results: tuple[Choice, ...] = ()  # a ruling for each way that the roll can go
    special_rulings: tuple[Choice, ...] = ()  # any that the game adds

    @property
    def heading(self) -> str:
        return f"{self.title} · {self.place}" if self.place else self.title

    @property
    def rulings(self) -> tuple[Choice, ...]:
        return (*self.results, *self.special_rulings)

    @property
    def allowed(self) -> bool:
        return not self.reason

    @property
    def shortcut(self) -> Choice | None:
        """The one other thing worth a click of its own: a remedy, doing it quietly, or the game's ruling."""
        if self.remedies or not self.allowed:
            return next(iter(self.remedies), None)
        return self.quietly or next(iter(self.special_rulings), None)

    @property
    def odds(self) -> float | None:
        """None where the roll is for a total, not for success."""
        if self.certain:
            return 1.0
        if self.foregone is not None:
            return float(self.foregone)
        return self.check.odds if self.check and self.check.bands and not self.unsuited else None


def amended(action: Action, **args: Value) -> Action:
    return replace(action, args={**action.args, **args})


def settled_args(encounter: Encounter, action: Action) -> Args:
    """The present values of what this action would edit, for its form to start from."""
    verb = verb_named(encounter, action.verb)
    return (
        verb.present(Move(encounter, verb, next(iter(action.targets), None), action.args))
        if verb.present
        else {}
    )


def offer_of(encounter: Encounter, action: Action) -> Offer:
    """With several targets it is allowed if it is for any of them, as a command is."""
    verb = verb_named(encounter, action.verb)
    first = None
    for target in action.targets[:_MOST_TRIED] or (None,):
        offer = _offer(Move(encounter, verb, target, action.args), action)
        if offer.allowed:
            return offer
        first = first if first and first.possible else offer
    assert first
    return first


def _offer(move: Move, action: Action) -> Offer:
    try:
        plan = planned(move)
    except Incomplete:
        offer = _unfinished(move, action)
    except Refusal as refusal:
        return Offer(action=action, title=move.verb.label, reason=str(refusal), possible=False)
    else:
        running = (
            running_effort(move) if any(objection.code == BUSY for objection in move.objections) else None
        )
        offer = _under_way(move, action, *running) if running else _described(move, plan, action)
        if running and not offer.under_way:
            return offer  # it has run its time, and nothing bars giving it its dice
    if not move.objections:
        return offer
    objection = move.objections[0]
    # A step that removes the objection for one of a group is meant for them all.
    remedies = tuple(
        Choice(remedy.label, replace(remedy.action, targets=action.targets))
        if remedy.action.targets == (move.target,)
        else remedy
        for remedy in objection.remedies
    )
    if objection.code == UNSUITED and move.verb.group == "escape":  # so there is no figure to roll against
        offer = replace(offer, terms="")
    return replace(offer, reason=objection.reason, remedies=remedies, unsuited=objection.code == UNSUITED)


def _unfinished(move: Move, action: Action) -> Offer:
    """One that has no plan until a form is filled in. A captive's own move names the restraint it is on."""
    offer = Offer(action=action, title=move.verb.label, incomplete=True, terms=" · ".join(move.notes))
    if move.verb.group != "captive" or not move.given.text("gear"):
        return offer
    gear = noun(catalog(move.encounter)[move.given.text("gear")])
    return replace(offer, title=f"{offer.title}: {gear}", place=move.given.text("at", ""))


def _under_way(move: Move, action: Action, worker: Character, effort: Effort) -> Offer:
    """The effort as it was begun, which is not always how the move that repeats it would begin."""
    begun = effort_move(move.encounter, effort)
    plan, left = planned(begun), max(effort.due - move.encounter.clock, 0)
    given = plan.check.given(begun.args) if plan.check else None
    if worker is not move.who:
        plan = replace(plan, title=f"{plan.title} ({worker.name})")
    if left:
        begun.notes.insert(0, _flagged(f"{duration_text(left, 2)} left", assumed=plan.time_assumed))
        plan = replace(plan, takes=0, time_assumed=False)  # the time left stands in for the whole time
    if given:
        begun.notes.append("will succeed" if given.success else "will fail")
    return replace(
        _described(begun, plan, action),
        under_way=left > 0,
        left=left,
        foregone=given.success if given else None,
        asks_dice=not left,
        slow=left > 0,
    )


def _described(move: Move, plan: Plan, action: Action) -> Offer:
    check, slow = plan.check, plan.takes > move.round
    dice = _flagged(str(check), assumed=check.assumed) if check else ""
    time = duration_text(plan.takes) if slow else "1 round" if plan.takes else ""
    actor, lookout = move.actor, _lookout(move)
    sneaks = lookout is not None and move.given.flag("quietly")
    calls_stealth = sneaks and not (move.given.has("stealth") or move.given.flag("app"))
    at_once: Args = {"now": True} if move.verb.group == "escape" else {}

    def rulings(labelled: Iterable[tuple[str, Args]]) -> tuple[Choice, ...]:
        if not (check and check.bands):
            return ()
        return tuple(
            Choice(label, amended(action, **{**args, **at_once, "force": True})) for label, args in labelled
        )

    return Offer(
        action=action,
        title=plan.title,
        place=plan.place,
        terms=" · ".join(filter(None, (dice, _flagged(time, assumed=plan.time_assumed), *move.notes))),
        check=check,
        roller=actor.name if actor and actor.id != move.target else "",
        lookout=lookout if sneaks else None,
        quietly=_quietly(move, action, lookout) if lookout and not sneaks else None,
        asks_dice=needs_table(move, plan) or bool(calls_stealth and actor and actor.table_rolls),
        slow=slow,
        variations=tuple(Choice(_way_label(move, way), amended(action, **way)) for way in move.verb.ways),
        results=rulings((label, {"result": word}) for word, label in _results(move.verb).items()),
        special_rulings=rulings(plan.rulings),
    )


def _lookout(move: Move) -> Lookout | None:
    """The sentry to get past, if this is a captive's move that can be made quietly."""
    if QUIETLY not in move.verb.fields or not move.actor or move.actor.role == "captor":
        return None
    return lookout_for(move.encounter, move.actor, move.who)


def _quietly(move: Move, action: Action, lookout: Lookout) -> Choice | None:
    escape = move.rules.tables.escapes.get(move.verb.id)
    if escape and escape.loud:
        return None
    return Choice(f"Quietly: {percent(1 - lookout.check.odds)} caught", amended(action, quietly=True))


def _flagged(text: str, *, assumed: bool) -> str:
    return f"{text} (assumed)" if assumed else text


def _results(verb: Verb) -> Mapping[str, str]:
    """Success and failure, unless the verb's `result` tells finer outcomes apart."""
    choices = next((field.choices for field in verb.fields if field.id == "result"), {})
    return {word: label for word, label in choices.items() if word not in _PLAIN_RESULTS} or _PLAIN_RESULTS


def helped(encounter: Encounter, action: Action) -> list[Choice]:
    """The same action with each of those on the actor's side as its helper, where the game has aid."""
    verb = verb_named(encounter, action.verb)
    if not (action.targets and any(field.id == "help" for field in verb.fields)):
        return []
    actor = Move(encounter, verb, action.targets[0], action.args).actor
    allies = (
        who for who in encounter.characters.values() if actor and who is not actor and who.role == actor.role
    )
    able = [who for who in allies if can(encounter, who, "handle")][:_MOST_HELPERS]
    choices = [Choice(who.name, amended(action, help=(who.id,))) for who in able]
    if len(able) > 1:
        choices.append(Choice("All of them", amended(action, help=tuple(who.id for who in able))))
    return choices


def _way_label(move: Move, way: Args) -> str:
    fields = [field for field in move.verb.fields if field.id in way]
    return ", ".join(field.choices.get(str(way[field.id]), field.title) for field in fields)


def action_for(verb: Verb, targets: Sequence[str], acting: str, args: Args) -> Action:
    """The verb applied to the selection, by whoever is acting if the verb can be done by another."""
    takes_by = verb.group != "captive" and any(field.id == "by" for field in verb.fields)
    return Action(
        verb=verb.id, targets=tuple(targets), args={**args, **({"by": acting} if acting and takes_by else {})}
    )


def _grouped(encounter: Encounter, targets: Sequence[str], acting: str, group: str) -> Iterator[Offer]:
    who = encounter.characters[targets[0]]
    for verb in game_of(encounter).verbs.values():
        if verb.group == group:
            for args in verb.variants(encounter, who) if verb.variants else [{}]:
                yield offer_of(encounter, action_for(verb, targets, acting, args))


def running_offers(encounter: Encounter, targets: Sequence[str]) -> list[Offer]:
    """The efforts on one character's restraints, whoever makes them. A group has none in common."""
    actions = (effort.action for _, effort in encounter.efforts_by_target.get(targets[0], ()))
    # Dice that were given are left out, so that others or a ruling can take their place.
    return [
        offer_of(encounter, replace(action, args={k: v for k, v in action.args.items() if k not in GIVEN}))
        for action in actions
        if action.targets == tuple(targets) and action.verb != "release"  # which a click would do at once
    ]


def _worker(offer: Offer) -> Value:
    return offer.action.args.get("by") or offer.action.targets[0]


def escape_offers(
    encounter: Encounter, targets: Sequence[str], acting: str = "", places: Sequence[str] = (*PLACES, DOOR)
) -> Iterator[Offer]:
    """Each escape verb at each bound place, hands first, barred ones included.

    An attempt that is running comes before any that could be begun, and in place of its own repeat.
    """
    who = encounter.characters[targets[0]]
    game = game_of(encounter)
    verbs = game.escapes
    running = running_offers(encounter, targets) if verbs and (who.restraints or who.cell) else []
    for place in places:
        present = encounter.shut_cell(who) if place == DOOR else who.worn(place)
        for verb in _escapes_at(game, place) if present else ():
            helper = "" if game.tables.escapes[verb.id].wearer_only else acting
            fresh = offer_of(encounter, action_for(verb, targets, helper, {"at": place}))
            alike = [offer for offer in running if offer.action.verb == verb.id]
            here = [offer for offer in alike if offer.action.args.get("at") == place]
            yield from here
            if any(_worker(offer) == _worker(fresh) for offer in here):
                continue
            whole = next((offer for offer in alike if _is_same_attempt(offer, fresh)), None)
            if whole:
                fresh = replace(fresh, terms=whole.terms, check=whole.check, foregone=whole.foregone)
            yield fresh


def _escapes_at(game: Game, place: str) -> Iterator[Verb]:
    for verb in game.escapes:
        escape = game.tables.escapes[verb.id]
        if not (escape.wearer_only if place == DOOR else escape.doors_only):
            yield verb


def sure_ways(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    """What the worker may untie, cut or unlock of the wearer's bonds, and of the door if it is their own."""
    cell = encounter.shut_cell(wearer) if worker.id == wearer.id else None
    obstacles = [*bonds_of(wearer), cell.door] if cell else bonds_of(wearer)
    for at, gear in dict.fromkeys((obstacle.at, obstacle.gear) for obstacle in obstacles):
        action = Action(verb="release", targets=(wearer.id,), args={"at": at, "gear": gear, "by": worker.id})
        if (offer := offer_of(encounter, action)).allowed:
            yield replace(
                offer,
                terms=" · ".join(filter(None, ("No roll", offer.terms))),
                certain=True,
                variations=(Choice(QUIETLY.title, amended(action, quietly=True)),),
            )


def _blow_at_door(encounter: Encounter, who: Character) -> Iterator[Offer]:
    if (cell := encounter.shut_cell(who)) and not bonds_of(who):
        action = Action(verb="strike", targets=(who.id,), args={"at": DOOR, "by": who.id})
        if (offer := offer_of(encounter, action)).allowed:
            title = f"Strike the {noun(catalog(encounter)[cell.door.gear])}"
            yield replace(offer, title=title, terms=offer.terms or "Give the damage, or say that it breaks")


def for_fellows(encounter: Encounter, who: Character) -> list[Offer]:
    """All that a captive is allowed to do for the others within their reach, the surest first."""
    if who.role != "captive" or not could_help(encounter, replace(who, helps=True)):
        return []
    fellows = [other for other in encounter.bound_by_cell.get(who.cell, ()) if other is not who]
    found = (
        replace(
            offer,
            on=fellow.name,
            title=offer.title.replace(" the ", f" {fellow.name}'s ", 1).removesuffix(f" ({who.name})"),
        )
        for fellow in fellows[:_MOST_FELLOWS]
        for offer in _for_fellow(encounter, who, fellow)
    )
    return sorted(found, key=lambda offer: (not offer.under_way, -(offer.odds or 0)))


def _for_fellow(encounter: Encounter, who: Character, fellow: Character) -> Iterator[Offer]:
    """The sure ways, and a roll only at a place where those leave something on."""
    sure = list(sure_ways(encounter, who, fellow))
    yield from sure
    undone = {(offer.action.args["at"], offer.action.args["gear"]) for offer in sure}
    left = {bond.at for bond in bonds_of(fellow) if (bond.at, bond.gear) not in undone}
    for offer in escape_offers(encounter, [fellow.id], who.id, HOLDING):
        useful = offer.allowed and offer.odds and offer.action.args.get("at") in left
        if _worker(offer) == who.id and (useful or offer.under_way):
            yield offer


def _is_same_attempt(running: Offer, other: Offer) -> bool:
    """Some attempts work on every place at once, so it makes no difference where they were begun."""
    return (running.title, running.place, _worker(running)) == (other.title, other.place, _worker(other))


def with_running(running: Sequence[Offer], others: Iterable[Offer]) -> list[Offer]:
    """The offers, with the attempt that is running in place of each that is the same attempt."""
    return [next((each for each in running if _is_same_attempt(each, offer)), offer) for offer in others]


def own_offers(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """What a captive can do that is not an escape from one restraint."""
    return _grouped(encounter, targets, "", "captive")


def attempts(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """What they can try, with nothing said twice: what is running first, the hopeless and barred last."""
    running = running_offers(encounter, targets)
    who = encounter.characters[targets[0]]
    if encounter.is_loose(who):
        return [*running, *(offer for offer in own_offers(encounter, targets) if offer.allowed)]
    found: dict[tuple[str, str], Offer] = {}
    escapes = with_running(running, escape_offers(encounter, targets, acting, (*HOLDING, DOOR)))
    sure = sure_ways(encounter, who, who) if len(targets) == 1 else ()
    blows = _blow_at_door(encounter, who) if len(targets) == 1 else ()
    suited = [offer for offer in escapes if not offer.unsuited]
    open_now = {(offer.title, offer.place) for offer in escapes if offer.under_way or offer.allowed}
    for offer in suited or escapes:
        barred = offer.reason and not offer.under_way
        if offer in running or (barred and (offer.title, offer.place) in open_now):
            continue  # the same attempt, as it would be begun from another place
        found.setdefault((offer.title, offer.reason if barred else offer.place), offer)
    return running + sorted(
        (*sure, *found.values(), *blows, *own_offers(encounter, targets)),
        key=lambda o: (not (o.allowed or o.under_way), o.odds == 0),
    )


def cards(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """Their attempts, less those at the door that are barred or hopeless while their own bonds come first."""
    bound = bool(bonds_of(encounter.characters[targets[0]]))

    def can_wait(offer: Offer) -> bool:
        useless = not offer.under_way and (not offer.allowed or offer.odds == 0)
        return bound and useless and offer.action.args.get("at") == DOOR

    return [offer for offer in attempts(encounter, targets, acting) if not can_wait(offer)]


def loose_ends(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """What waits on the GM's word: a captive who was caught, and an escape that the players have not seen."""
    who = encounter.characters[targets[0]]
    if CAUGHT in who.states:
        clear = offer_of(encounter, Action(verb="clear", targets=tuple(targets), args={"state": CAUGHT}))
        yield replace(clear, title="Caught: let them try again", terms="Until then they start nothing")
    if (reveal := offer_of(encounter, Action(verb="reveal", targets=(who.id,)))).allowed:
        cell = encounter.cells.get(who.cell or "")
        bonds = listed(dict.fromkeys(noun(catalog(encounter)[bond.gear]) for bond in who.feigned))
        seen = (bonds and f"the {bonds} on", "the door shut" if cell and cell.feigned else "")
        yield replace(
            reveal,
            action=replace(reveal.action, targets=tuple(targets)),
            title="Unseen: show the players",
            terms=f"They still see {listed(filter(None, seen))}",
        )


def contests(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return list(_grouped(encounter, targets, acting, "contest"))


def captor_offers(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return [offer for offer in _grouped(encounter, targets, acting, "captor") if offer.possible]
