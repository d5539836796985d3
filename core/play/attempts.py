"""Carrying out a planned move: at once, or as an effort that resolves when its timer falls due."""

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import GONE, Character, Encounter
from core.model.errors import Incomplete, Refusal
from core.model.restraints import DOOR
from core.model.timers import Effort
from core.model.words import lowered
from core.play.alarms import CATCHES, CATCHES_HELPER
from core.play.log.repeats import count_miss
from core.play.noticing import lookout_of, roll_stealth, witness_of
from core.play.revealing import find_out
from core.rules.changes.draft import Draft
from core.rules.checks import GIVEN, Check, Outcome, declared, percent
from core.rules.contests import noticing_contest
from core.rules.game import verb_named
from core.rules.moves import BUSY, Choice, Move, Objection, Plan

_FIXED_AT_THE_START = ("at", "gear", "by", "force", "now")


def planned(move: Move) -> Plan:
    """Return the verb's plan, with what holds for every verb added."""
    plan = move.verb.plan(move)
    if plan.check:
        plan = replace(plan, check=plan.check.with_bonus(move.given))
    if lookout := lookout_of(move):
        move.notes.append(
            f"{percent(lookout.check.odds)} to keep it from {lookout.sentry.name} ({lookout.check})"
        )
    if plan.hands_on and plan.args.get("at") != DOOR:
        move.require_access()
    if (plan.hands_on or move.verb.needs_target_there) and move.target and GONE in move.who.states:
        back = Choice("Bring them back", Action(verb="clear", targets=(move.target,), args={"state": GONE}))
        move.objections.insert(0, Objection(GONE, f"{move.who.name} is gone.", (back,)))
    if move.verb.group == "escape" and (actor := move.actor) and actor.effort:
        remedy = Choice("Break off", Action(verb="stop", targets=(actor.id,)))
        move.add_objection(BUSY, f"{actor.name} is already at work on an escape.", remedy)
    return plan


def effort_move(encounter: Encounter, effort: Effort) -> Move:
    """Return the move that an effort will resolve."""
    verb = verb_named(encounter, effort.action.verb)
    return Move(encounter, verb, effort.action.targets[0], effort.action.args)


def awaits_dice(encounter: Encounter, who: Character) -> Effort | None:
    """Return a character's effort, if it has run its time and only lacks the table's roll."""
    effort = who.effort
    return effort if effort and effort.due <= encounter.clock else None


def needs_table(move: Move, plan: Plan) -> bool:
    """Whether real dice must be asked for."""
    thrown = plan.check is not None and plan.check.dice.read != "taken"
    actor = None if move.given.flag("app") else move.actor
    return thrown and actor is not None and actor.table_rolls and move.args.keys().isdisjoint(GIVEN)


def is_secret(move: Move, plan: Plan) -> bool:
    """Whether the attempt is kept from the table, as all but a player's own open attempts are."""
    return plan.private or plan.discreet or not (move.actor and move.actor.player)


def participants(move: Move, plan: Plan) -> list[Character]:
    """Return all who take part, whether or not the log names them."""
    cast = move.encounter.characters
    given = (move.target or "", move.given.text("by"), *move.given.words("help"))
    found = [cast[identifier] for identifier in given if identifier in cast]
    acts = plan.hands_on or move.verb.group == "contest"
    return [*found, move.actor] if acts and move.actor else found


def running_effort(move: Move) -> tuple[Character, Effort] | None:
    """Return the effort that this move repeats, and whose it is."""
    if move.verb.group != "escape":
        return None
    for worker, effort in move.encounter.efforts_by_target.get(move.who.id, ()):
        same = effort.action.verb == move.verb.id and (worker is move.actor or "by" not in move.args)
        same &= all(move.given.get(key) in (None, effort.action.args.get(key)) for key in ("at", "gear"))
        if same and (worker is move.actor or awaits_dice(move.encounter, worker)):
            return worker, effort
    return None


def perform(draft: Draft, move: Move) -> str:
    """Make the move or refuse it, and return its title. A refusal comes before any change."""
    running = running_effort(move)
    if running and (move.forced or awaits_dice(draft.now, running[0])):
        return _answer(draft, move, *running)
    try:
        plan = planned(move)
    except Incomplete:
        _refuse_if_objected(move)
        raise
    _refuse_if_objected(move)
    move.refuse_idle_keys(plan)
    if move.given.has("stealth") and noticing_contest(draft.now) is None:
        raise Refusal("Watchers make no roll here, so leave out stealth.")
    if plan.check:
        plan.check.validate(move.args)
    draft.overruling = _is_ruling(move)
    actor = move.actor
    slow = plan.takes > move.round and not move.given.flag("now")
    if actor and move.verb.group == "escape":
        draft.end_effort(actor.id)
    if actor and move.verb.group == "escape" and (slow or needs_table(move, plan)):
        _begin(draft, actor, move, plan, plan.takes if slow else 0)
        with draft.involving(participants(move, plan)):
            secret = is_secret(move, plan)
            draft.say("{} starts trying to {}.", actor, lowered(plan.title), secret=secret, kind="escape")
    else:
        if plan.hands_on and actor and actor.role == "captor" and actor.id != move.who.id:
            _come_within_reach(draft, move.who, actor)
        _conclude(draft, move, plan)
    draft.overruling = False
    return plan.title


def _is_ruling(move: Move) -> bool:
    """Whether the GM has set a rule aside, or put a thumb on the scale. To give the dice is neither."""
    return bool(move.objections or move.args.get("bonus") or move.args.get("now"))


def _come_within_reach(draft: Draft, who: Character, captor: Character) -> None:
    """Let a captor who lays hands on someone learn how they are held, which may raise the alarm."""
    if who.unnoticed:
        find_out(draft, [who], captor)
        draft.raise_alarm(captor, who, at_work=True)


def _refuse_if_objected(move: Move) -> None:
    if move.objections and not move.forced:
        raise move.objections[0].as_refusal()


def _answer(draft: Draft, move: Move, worker: Character, effort: Effort) -> str:
    """Give an effort its dice or the GM's ruling. One that has run its time resolves now."""
    kept = {key: value for key, value in effort.action.args.items() if key not in GIVEN}
    given = {key: value for key, value in move.args.items() if key not in _FIXED_AT_THE_START}
    begun = effort_move(draft.now, effort)
    effort = replace(effort, action=replace(effort.action, args=kept | given))
    resumed = effort_move(draft.now, effort)
    takes, plan = planned(begun).takes, planned(resumed)
    if plan.takes > takes and not move.given.flag("now"):
        raise Refusal(f"That takes longer than the attempt that {worker.name} began. Break it off first.")
    move.objections = [objection for objection in resumed.objections if objection not in begun.objections]
    _refuse_if_objected(move)
    if plan.check:
        plan.check.validate(given)
    draft.end_effort(worker.id)
    if effort.due <= draft.now.clock or move.given.flag("now"):
        draft.overruling = _is_ruling(move)
        _conclude(draft, resumed, plan, automatic=effort.automatic)
        draft.overruling = False
    else:
        draft.add_timer(worker.id, effort)
    return plan.title


def effort_action(move: Move, plan: Plan) -> Action:
    """Return the action that an effort at this plan will resolve, with the defaults that the plan chose."""
    args = {key: value for key, value in {**move.args, **plan.args}.items() if key != "force"}
    return Action(verb=move.verb.id, targets=(move.who.id,), args=args)


def _begin(draft: Draft, worker: Character, move: Move, plan: Plan, seconds: int) -> None:
    clock, codes = draft.now.clock, [objection.code for objection in move.objections]
    overruled = tuple(code for code in dict.fromkeys(codes) if code != BUSY)
    effort = Effort(began=clock, due=clock + seconds, action=effort_action(move, plan), overruled=overruled)
    draft.add_timer(worker.id, effort)


def _conclude(draft: Draft, move: Move, plan: Plan, *, automatic: bool = False) -> None:
    """Roll the plan's check, unless its outcome is given, and resolve it, with any watcher looking on."""
    worker = move.actor if plan.escaping else None
    witness = witness_of(move) if worker else None
    with draft.involving(participants(move, plan)):
        lookout = lookout_of(move) if worker and not witness else None
        called = move.given.number("stealth") if move.given.has("stealth") else None
        stealth = worker and lookout and roll_stealth(draft, worker, lookout, move.who, called=called)
        if lookout and stealth and not stealth.success:
            _caught_at_work(draft, move, plan, lookout.sentry, stealth)
        elif witness and move.verb.id == "run":  # nobody lets a captive walk off
            _caught_at_work(draft, move, plan, witness)
        else:
            _resolve(draft, move, plan, stealth.detail if stealth else "", automatic=automatic)
            breach = draft[move.who.id].breach_since(move.who) if witness else None
            if witness and not (breach and breach.concealed):
                _caught_at_work(draft, move, plan, witness)


def _caught_at_work(
    draft: Draft, move: Move, plan: Plan, watcher: Character, outcome: Outcome | None = None
) -> None:
    worker = move.actor or move.who
    _note_use(draft, worker, plan)
    line = CATCHES if worker.id == move.who.id else CATCHES_HELPER
    draft.discover(line, watcher, worker, move.who, outcome=outcome)
    draft.raise_alarm(watcher, worker, move.who, at_work=True)


def _note_use(draft: Draft, worker: Character, plan: Plan) -> None:
    if plan.uses:
        draft.change(worker.id, used=tuple(dict.fromkeys((*draft[worker.id].used, *plan.uses))))


def _resolve(draft: Draft, move: Move, plan: Plan, contest: str, *, automatic: bool) -> None:
    """Resolve a plan. `contest` tells how a sentry was got past, for the detail of the log line."""
    roller = move.actor.id if move.actor else move.target
    in_a_streak = automatic and move.args.keys().isdisjoint(GIVEN)
    outcome = _outcome(draft, move, plan, roller, automatic=in_a_streak)
    outcome = replace(outcome, detail=" · ".join(filter(None, (outcome.detail, contest))))
    said, draft.kind = len(draft.journal.news), move.verb.line_kind
    (plan.unbidden if automatic and plan.unbidden else plan.resolve)(draft, outcome)
    draft.kind = "other"
    if outcome.success and move.actor:
        _note_use(draft, move.actor, plan)
    elif in_a_streak and roller and len(draft.journal.news) == said + 1:
        count_miss(draft, roller)


def _outcome(draft: Draft, move: Move, plan: Plan, roller: str | None, *, automatic: bool) -> Outcome:
    if plan.check is None or roller is None:
        return declared(move.args) if "result" in move.args else Outcome()
    check, roll = plan.check, draft.roll_automatic if automatic else draft.roll
    if check.rival:
        check = check.facing(
            draft.roll(roller, f"{move.verb.id}-rival", Check(dice=check.rival, bands=())).margin
        )
    if check.aid and move.args.keys().isdisjoint(("total", "result", "margin")):
        check = check.aided(draft.roll(roller, f"{move.verb.id}-aid", check.aid).margin)
    return check.given(move.args) or roll(roller, move.verb.id, check)


def resolve_effort(draft: Draft, identifier: str) -> None:
    """Resolve an effort that has run its time, or stop the clock for the table's dice."""
    effort = draft[identifier].effort
    assert effort
    move = effort_move(draft.now, effort)
    try:
        plan = planned(move)
    except Refusal:  # someone else got that restraint off in the same second
        draft.end_effort(identifier)
        return
    if needs_table(move, plan):
        draft.stop("{} must roll to {}.", draft[identifier], lowered(plan.title))
        return
    draft.end_effort(identifier)
    _conclude(draft, move, plan, automatic=effort.automatic)
