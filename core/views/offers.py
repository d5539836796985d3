"""Actions as the window offers them. Each comes from the same plan that `apply` would follow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.attempts import BUSY, awaits_dice, needs_table, planned, running_effort
from core.cast import disability
from core.checks import Check
from core.encounter import HOLDING, PLACES, Action, Encounter, Record, Value
from core.errors import Incomplete, Refusal
from core.moves import UNSUITED, Args, Choice, Move, Plan, Verb
from core.ruleset import rules_of
from core.times import duration_text
from core.verbs import verb_named, verbs_of

_MOST_TRIED = 30  # of a large selection, in search of one for whom an action is allowed
_MOST_HELPERS = 8


class Offer(Record, frozen=True, kw_only=True):
    action: Action
    title: str
    place: str = ""
    terms: str = ""  # dice, target, time and whatever else is worth knowing first
    check: Check | None = None
    reason: str = ""  # why it is barred
    lifts: tuple[Choice, ...] = ()
    possible: bool = True  # false where not even the GM's ruling could make it happen
    unsuited: bool = False  # the verb is not for this gear
    incomplete: bool = False  # a form must ask for more
    asks_dice: bool = False
    slow: bool = False  # an effort, whose dice can wait until it falls due
    under_way: bool = False
    variations: tuple[Choice, ...] = ()
    rulings: tuple[Choice, ...] = ()  # success, failure, then any that the game adds

    @property
    def allowed(self) -> bool:
        return not self.reason

    @property
    def shortcut(self) -> Choice | None:
        """The one other thing worth a click of its own: lifting the bar, or else the game's own ruling."""
        return next(iter(self.lifts or (self.rulings[2:] if self.allowed else ())), None)

    @property
    def odds(self) -> float | None:
        """None where the roll is for a total, not for success."""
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
    plan, offer = None, Offer(action=action, title=move.verb.label)
    try:
        plan = planned(move)
    except Incomplete:
        offer = replace(offer, incomplete=True, terms=" · ".join(move.notes))
    except Refusal as refusal:
        return replace(offer, reason=str(refusal), possible=False)
    if plan:
        offer = _described(move, plan, action)
    if plan and any(bar.code == BUSY for bar in move.bars) and (running := running_effort(move)):
        due = awaits_dice(move.encounter, running[0]) is not None
        offer = replace(offer, under_way=not due, asks_dice=due, slow=not due)
        if due:
            return offer
    if not move.bars:
        return offer
    bar = move.bars[0]
    # A step that lifts the bar for one of a group is meant for them all.
    lifts = tuple(
        Choice(lift.label, replace(lift.action, targets=action.targets))
        if lift.action.targets == (move.target,)
        else lift
        for lift in bar.lifts
    )
    return replace(offer, reason=bar.reason, lifts=lifts, unsuited=bar.code == UNSUITED)


def _described(move: Move, plan: Plan, action: Action) -> Offer:
    check, slow = plan.check, plan.takes > move.round
    dice = f"{check}{' (assumed)' * check.assumed}" if check else ""
    time = duration_text(plan.takes) if slow else "1 round" if plan.takes else ""
    time += " (assumed)" * plan.time_assumed
    at_once: Args = {"now": True} if move.verb.group == "escape" else {}
    results: list[tuple[str, Args]] = [("Succeeds", {"result": "success"}), ("Fails", {"result": "failure"})]
    rulings = (*results, *plan.rulings) if check and check.bands else ()
    return Offer(
        action=action,
        title=plan.title,
        place=plan.place,
        terms=" · ".join(filter(None, (dice, time, *move.notes))),
        check=check,
        asks_dice=needs_table(move, plan),
        slow=slow,
        variations=tuple(
            Choice(_way_label(move, way), replace(action, args={**action.args, **way}))
            for way in move.verb.ways
        ),
        rulings=tuple(
            Choice(label, replace(action, args={**action.args, **args, **at_once, "force": True}))
            for label, args in rulings
        ),
    )


def helped(encounter: Encounter, action: Action) -> list[Choice]:
    """The same action with each of those on the actor's side as its helper, where the game has aid."""
    verb = verb_named(encounter, action.verb)
    if not (action.targets and any(field.id == "help" for field in verb.fields)):
        return []
    actor = Move(encounter, verb, action.targets[0], action.args).actor
    allies = (
        who for who in encounter.characters.values() if actor and who is not actor and who.role == actor.role
    )
    able = [who for who in allies if not disability(encounter, who)][:_MOST_HELPERS]
    choices = [Choice(who.name, amended(action, help=(who.id,))) for who in able]
    return choices + [Choice("All of them", amended(action, help=tuple(who.id for who in able)))] * (
        len(able) > 1
    )


def _way_label(move: Move, way: Args) -> str:
    fields = [field for field in move.verb.fields if field.id in way]
    return ", ".join(field.choices.get(str(way[field.id]), field.title) for field in fields)


def action_for(verb: Verb, targets: Sequence[str], acting: str, args: Args) -> Action:
    takes_by = verb.group != "captive" and any(field.id == "by" for field in verb.fields)
    return Action(
        verb=verb.id, targets=tuple(targets), args={**args, **({"by": acting} if acting and takes_by else {})}
    )


def _grouped(encounter: Encounter, targets: Sequence[str], acting: str, group: str) -> Iterator[Offer]:
    who = encounter.characters[targets[0]]
    for verb in verbs_of(rules_of(encounter)).values():
        if verb.group == group:
            for args in verb.variants(encounter, who) if verb.variants else [{}]:
                yield offer_of(encounter, action_for(verb, targets, acting, args))


def escape_offers(
    encounter: Encounter, targets: Sequence[str], acting: str = "", places: Sequence[str] = PLACES
) -> Iterator[Offer]:
    """Each escape verb at each bound place, hands first, barred ones included."""
    who = encounter.characters[targets[0]]
    verbs = [verb for verb in rules_of(encounter).verbs if verb.group == "escape"]
    for place in places:
        for verb in verbs if who.worn(place) else ():
            helper = "" if verb.id == "slip" else acting  # nobody can slip for another
            yield offer_of(encounter, action_for(verb, targets, helper, {"at": place}))


def own_offers(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """What a captive can do that is not an escape from one restraint."""
    return _grouped(encounter, targets, "", "captive")


def attempts(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """What they can try, with nothing said twice. The hopeless, then the barred, come last."""
    found: dict[tuple[str, str], Offer] = {}
    escapes = list(escape_offers(encounter, targets, acting, HOLDING))
    suited = [offer for offer in escapes if not offer.unsuited]
    running = {(offer.title, offer.place) for offer in escapes if offer.under_way or offer.allowed}
    for offer in suited or escapes:
        if offer.reason and not offer.under_way and (offer.title, offer.place) in running:
            continue  # the same attempt, as it would be begun from another place
        barred = offer.reason and not offer.under_way
        found.setdefault((offer.title, offer.reason if barred else offer.place), offer)
    if not encounter.characters[targets[0]].bound:
        return [offer for offer in own_offers(encounter, targets) if offer.allowed]
    return sorted(
        (*found.values(), *own_offers(encounter, targets)),
        key=lambda o: (not (o.allowed or o.under_way), o.odds == 0),
    )


def contests(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return list(_grouped(encounter, targets, acting, "contest"))


def captor_offers(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return [offer for offer in _grouped(encounter, targets, acting, "captor") if offer.possible]
