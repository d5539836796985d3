"""Actions as the window offers them. Each comes from the same plan that `apply` would follow."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from core.model.action import Action, Args, amended
from core.model.encounter import Character, Encounter
from core.model.errors import Incomplete, Refusal
from core.model.record import Record
from core.model.timers import Effort
from core.model.times import duration_text
from core.play.attempts import awaits_dice, effort_move, needs_table, planned, running_effort
from core.play.getaway.ways import Way, worker_in
from core.play.noticing import Lookout, lookout_of, witness_of
from core.rules.ability import can
from core.rules.checks import Check, falls, percent
from core.rules.equipment.gear import catalog, noun
from core.rules.game import verb_named
from core.rules.guarding import onlookers, sentries
from core.rules.moves import BUSY, QUIETLY, UNSUITED, Choice, Move, Plan, Verb
from core.rules.results import PLAIN_RESULTS
from core.rules.secrets import has_a_secret
from core.views.offers.terms import QUIET, OfferTerms, flagged, roll_text

_MOST_TRIED = 30  # of a large selection, in search of one for whom an action is allowed
_MOST_HELPERS = 8
_PLAIN_RESULTS = {"success": "Succeeds", "failure": "Fails"}


class Offer(Record, frozen=True, kw_only=True):
    """An action as a card or a menu shows it: its terms, its odds, and any reason against it."""

    action: Action
    title: str
    does: str = ""  # with `thing`, the parts of a title like "Untie the rope"
    thing: str = ""
    place: str = ""
    terms: OfferTerms = OfferTerms()
    own_roll: bool = False  # thrown by the one character whom it is for
    check: Check | None = None
    on: str = ""  # the name of the fellow whom it would free
    lookout: Lookout | None = None  # the sentry that a quiet attempt must get past
    openly: Choice | None = None  # the same attempt in full view of the sentry from whom this one is kept
    bar: str = ""  # why it is barred
    advice: str = ""  # what the GM alone is told about that
    remedies: tuple[Choice, ...] = ()
    possible: bool = True  # false where not even the GM's ruling could make it happen
    unsuited: bool = False  # the verb is not for this gear
    incomplete: bool = False  # a form must ask for more
    asks_dice: bool = False
    slow: bool = False  # an effort, whose dice can wait until it falls due
    left: int = 0  # seconds, of an effort that is under way
    certain: bool = False  # a way out that needs no roll
    foregone: bool | None = None  # whether it will succeed, where one under way has its dice already
    variations: tuple[Choice, ...] = ()
    results: tuple[Choice, ...] = ()  # a ruling for each way that the roll can go
    special_rulings: tuple[Choice, ...] = ()  # any that the game adds

    @property
    def heading(self) -> str:
        return f"{self.title} · {self.place}" if self.place else self.title

    @property
    def reason(self) -> str:
        return f"{self.bar} {self.advice}".strip()

    @property
    def worker(self) -> str:
        """The id of whoever would make this attempt."""
        return worker_in(self.action)

    @property
    def rulings(self) -> tuple[Choice, ...]:
        return (*self.results, *self.special_rulings)

    @property
    def allowed(self) -> bool:
        return not self.bar

    @property
    def under_way(self) -> bool:
        return self.left > 0

    @property
    def open(self) -> bool:
        """An offer is open if it can be begun, or has been."""
        return self.allowed or self.under_way

    @property
    def shortcut(self) -> Choice | None:
        """The shortcut is the one other thing worth a click: a remedy, doing it openly, or a ruling."""
        if self.remedies or not self.allowed:
            return next(iter(self.remedies), None)
        return self.openly or next(iter(self.special_rulings), None)

    @property
    def odds(self) -> float | None:
        """The odds are None where the roll is for a total, and not for success."""
        if self.certain:
            return 1.0
        if self.foregone is not None:
            return float(self.foregone)
        return self.check.odds if self.check and self.check.bands and not self.unsuited else None


def title_for(wearer: Character, attempt: Offer | Plan | Way) -> str:
    """Title an attempt on someone else's bond, like "Untie Vex's rope"."""
    return f"{attempt.does} {wearer.name}'s {attempt.thing}" if attempt.thing else attempt.title


def as_clicked(encounter: Encounter, action: Action) -> Action:
    """Make the action quiet where a click should be: under a sentry, or for a non-player with a secret."""
    move = Move(encounter, verb_named(encounter, action.verb), action.targets[0], action.args)
    if not _can_be_quiet(move):
        return action
    cast = encounter.characters
    workers = [cast[key] for key in ((move.given.text("by"),) if move.given.has("by") else action.targets)]
    hiding = any(has_a_secret(encounter, who) for who in workers) and not any(who.player for who in workers)
    if not _is_under_a_sentry(move):
        return amended(action, quietly=True) if hiding else action
    escape = move.rules.tables.escapes.get(action.verb)
    return action if escape and escape.loud else amended(action, quietly=True)


def _can_be_quiet(move: Move) -> bool:
    return QUIETLY in move.verb.fields and move.actor is not None and move.actor.role != "captor"


def _is_under_a_sentry(move: Move) -> bool:
    return any(sentries(move.encounter, who) for who in (move.actor, move.who) if who)


def settled_args(encounter: Encounter, action: Action) -> Args:
    """Return the present values of what this action would edit, for its form to start from."""
    verb = verb_named(encounter, action.verb)
    move = Move(encounter, verb, next(iter(action.targets), None), action.args)
    return verb.present(move) if verb.present else {}


def offer_of(encounter: Encounter, action: Action) -> Offer:
    """Describe an action. With several targets it is allowed if it is for any of them, as a command is."""
    verb = verb_named(encounter, action.verb)
    first = None
    for target in action.targets[:_MOST_TRIED] or (None,):
        offer = _offer(Move(encounter, verb, target, action.args, action.targets), action)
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
        return Offer(action=action, title=move.verb.label, bar=refusal.reason, possible=False)
    else:
        running, is_busy = running_effort(move), any(each.code == BUSY for each in move.objections)
        running = running if running and (is_busy or awaits_dice(move.encounter, running[0])) else None
        offer = _under_way(move, action, *running) if running else _described(move, plan, action)
        if running and not offer.under_way:
            return offer  # it has run its time, and nothing bars giving it its dice
    if not move.objections:
        return offer
    objection = move.objections[0]
    # A step that removes the objection for one of a group is meant for them all.
    remedies = tuple(
        replace(remedy, action=replace(remedy.action, targets=action.targets))
        if remedy.action.targets == (move.target,)
        else remedy
        for remedy in objection.remedies
    )
    if objection.code == UNSUITED and move.verb.group == "escape":  # so there is no figure to roll against
        offer = replace(offer, terms=OfferTerms())
    bar, advice = objection.reason, objection.advice
    return replace(offer, bar=bar, advice=advice, remedies=remedies, unsuited=objection.code == UNSUITED)


def _remarks(move: Move) -> OfferTerms:
    return OfferTerms(notes=tuple(move.notes), told=tuple(note for note in move.notes if note in move.told))


def _unfinished(move: Move, action: Action) -> Offer:
    """Describe a move that has no plan until a form is filled in. A captive's own names its restraint."""
    offer = Offer(action=action, title=move.verb.label, incomplete=True, terms=_remarks(move))
    if move.verb.group != "captive" or not move.given.text("gear"):
        return offer
    gear = noun(catalog(move.encounter)[move.given.text("gear")])
    return replace(offer, title=f"{offer.title}: {gear}", place=move.given.text("at", ""))


def _under_way(move: Move, action: Action, worker: Character, effort: Effort) -> Offer:
    """Describe an effort as it was begun, which is not always how the move that repeats it would begin."""
    begun = effort_move(move.encounter, effort)
    plan, left = planned(begun), max(effort.due - move.encounter.clock, 0)
    given = plan.check.given(begun.args) if plan.check else None
    if worker is not move.who:
        plan = replace(plan, title=f"{plan.title} ({worker.name})")
    if left:
        begun.notes.insert(0, flagged(f"{duration_text(left, 2)} left", assumed=plan.time_assumed))
        begun.told.add(begun.notes[0])
        plan = replace(plan, takes=0, time_assumed=False)  # the time left stands in for the whole time
    if given:
        begun.notes.append("will succeed" if given.success else "will fail")
    return replace(
        _described(begun, plan, action),
        left=left,
        foregone=given.success if given else None,
        asks_dice=not left,
        slow=left > 0,
    )


def _described(move: Move, plan: Plan, action: Action) -> Offer:
    check, slow = plan.check, plan.takes > move.round
    time = duration_text(plan.takes) if slow else "1 round" if plan.takes else ""
    actor, quietly = move.actor, move.given.flag("quietly")
    lookout = lookout_of(move)
    calls_stealth = lookout and not (move.given.has("stealth") or move.given.flag("app"))
    witness = witness_of(move) if plan.escaping else None
    quiet = [_warning(move, witness)] if witness else [_quiet_note(move)] if quietly and not lookout else []
    roller = (move.who if check.by_target else actor) if check else None
    ruled: Args = {"now": True, "force": True} if move.verb.group == "escape" else {"force": True}

    def rulings(labelled: Iterable[tuple[str, Args]]) -> tuple[Choice, ...]:
        choices = (Choice(label, amended(action, **{**args, **ruled})) for label, args in labelled)
        return tuple(choices) if check and check.bands else ()

    return Offer(
        action=action,
        title=plan.title,
        does=plan.does,
        thing=plan.thing,
        place=plan.place,
        terms=replace(
            _remarks(move),
            roller=roller.name if roller else "",
            roll=roll_text(check) if check else "",
            roll_assumed=bool(check and check.assumed),
            time=flagged(time, assumed=plan.time_assumed),
            progress=plan.progress,
            notes=(*quiet, *move.notes, *_risk_to_tool(move, plan)),
            assumptions=tuple(note for note in move.notes if note in move.assumptions),
        ),
        own_roll=roller is not None and action.targets == (roller.id,),
        check=check,
        lookout=lookout,
        openly=_openly(action) if quietly and _is_under_a_sentry(move) else None,
        asks_dice=needs_table(move, plan) or bool(calls_stealth and actor and actor.table_rolls),
        slow=slow,
        variations=tuple(variation(move.verb, action, how) for how in move.verb.variations),
        results=rulings(_results(move.verb, check)),
        special_rulings=rulings(plan.rulings),
    )


def _risk_to_tool(move: Move, plan: Plan) -> list[str]:
    """Word the chance of losing the tool, unless that hangs on a helper's roll."""
    escape, check = move.rules.tables.escapes.get(move.verb.id), plan.check
    if not (escape and plan.uses and check) or check.aid:
        return []
    grades = [*map(move.rules.tables.roll.scale.grade_of, escape.results_that("loses-tool"))]
    chance = sum(chance for _, margin, chance in falls(check) if check.grade(margin) in grades)
    return [f"{percent(round(chance, 9))} to lose the tool"] if chance else []


def _warning(move: Move, witness: Character) -> str:
    escape = move.rules.tables.escapes.get(move.verb.id)
    return f"{witness.name} will {'hear' if escape and escape.loud else 'see'}: raises the alarm"


def _quiet_note(move: Move) -> str:
    """Word a quiet move that has no contest: nobody is there, or whoever is has been fooled."""
    watching = [one for who in (move.actor, move.who) if who for one in onlookers(move.encounter, who)]
    return f"kept from {watching[0].name}" if watching else QUIET


def _results(verb: Verb, check: Check | None) -> list[tuple[str, Args]]:
    """Return success and failure, unless the game's results or the verb's `result` tell finer ones apart."""
    if check and (scale := check.ruled_scale) and scale.results != PLAIN_RESULTS:
        return [(result.name, {"margin": scale.margin_for(grade)}) for grade, result in scale.grades.items()]
    choices = next((field.choices for field in verb.fields if field.id == "result"), {})
    finer = {word: label for word, label in choices.items() if word not in _PLAIN_RESULTS}
    return [(label, {"result": word}) for word, label in (finer or _PLAIN_RESULTS).items()]


def helped(encounter: Encounter, action: Action) -> list[Choice]:
    """List the action once for each on the actor's side who may be its helper, where the game has aid."""
    verb = verb_named(encounter, action.verb)
    if not (action.targets and any(field.id == "help" for field in verb.fields)):
        return []
    actor = Move(encounter, verb, action.targets[0], action.args).actor
    cast = encounter.characters.values()
    allies = (who for who in cast if actor and who is not actor and who.role == actor.role)
    handy = islice((who for who in allies if can(encounter, who, "handle")), _MOST_TRIED)
    able = [who for who in handy if offer_of(encounter, amended(action, help=(who.id,))).allowed]
    del able[_MOST_HELPERS:]
    choices = [Choice(who.name, amended(action, help=(who.id,))) for who in able]
    if len(able) > 1:
        choices.append(Choice("All of them", amended(action, help=tuple(who.id for who in able))))
    return choices


def variation(verb: Verb, action: Action, how: Args) -> Choice:
    """Offer the action with these other arguments. One that is quiet already is offered openly."""
    if QUIETLY.id in how and action.args.get(QUIETLY.id):
        return _openly(action)
    labels = (field.choices.get(str(how[field.id]), field.title) for field in verb.fields if field.id in how)
    return Choice(", ".join(labels), amended(action, **how))


def _openly(action: Action) -> Choice:
    args = {key: value for key, value in action.args.items() if key != QUIETLY.id}
    return Choice("Openly", replace(action, args=args))


def action_for(verb: Verb, targets: Sequence[str], acting: str, args: Args) -> Action:
    """Return the verb applied to the selection, by whoever is acting if the verb can be done by another."""
    takes_by = verb.group != "captive" and any(field.id == "by" for field in verb.fields)
    action = Action(verb=verb.id, targets=tuple(targets), args=args)
    return amended(action, by=acting) if acting and takes_by else action
