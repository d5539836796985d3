"""The verbs of escape. Each is made from a record in the game's tables, and works on any obstacle."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from core.model.action import Action, Args
from core.model.restraints import DOOR, HOLDING, TETHER, Work
from core.model.times import parse_duration
from core.model.words import label_of, lowered
from core.play.escaping.outcomes import plan_of
from core.play.escaping.terms import TURN, Attempt, Terms
from core.play.noticing import lookout_for
from core.play.verbs.choosing import chosen_obstacles, which_restraint
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Check, Outcome, percent
from core.rules.equipment.gear import has_lock, met_by, profile_of
from core.rules.equipment.gear_timers import wait_at
from core.rules.equipment.items import tools_of
from core.rules.equipment.tethers import is_locked_on
from core.rules.fields import A_ROLL, Field
from core.rules.guarding import guards
from core.rules.moves import BY, HELP, QUIETLY, STEALTH, UNSUITED, Choice, Move, Plan, Verb
from core.rules.obstacles import Obstacle
from core.rules.tables import Escape, Tables

NOW = Field(id="now", label="At once", kind="flag", rare=True, help="Skip the time that it takes")
APP = Field(
    id="app",
    label="Let the app roll",
    kind="flag",
    rare=True,
    only_with=(A_ROLL,),
    help="For one whose player rolls",
)


class Escaping:
    """Makes a game's escapes into verbs. A game overrides its public methods for what is odd."""

    fields: tuple[Field, ...] = ()  # that its escapes take, beside the usual ones
    variations: tuple[Args, ...] = ()
    automatic_variations: tuple[Args, ...] = ()

    def target(self, attempt: Attempt) -> int | None:
        """Return the figure to beat. With none it objects, unless the escape needs none."""
        move = attempt.move
        figure = profile_of(move.encounter, attempt.obstacle).figures.get(move.verb.id)
        if figure is None and attempt.escape.target:
            _object_to_gear(attempt)
        return figure

    def rolled(self, attempt: Attempt, check: Check) -> Check:
        """Return the check as the worker's states and gear change it."""
        return attempt.move.rules.hampered(attempt.move.encounter, attempt.worker, attempt.stat, check)

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        """Change the terms that the tables give, or object."""
        return terms

    def verbs(self, tables: Tables) -> Iterator[Verb]:
        if any(escape.tries for escape in tables.escapes.values()):
            yield _ALLOW
        for identifier, escape in tables.escapes.items():
            more = (*[HELP] * bool(tables.aid), *[TURN] * bool(escape.in_a_turn))
            yield Verb(
                id=identifier,
                label=escape.label or label_of(identifier),
                help=escape.help,
                plan=partial(self._plan, escape),
                more=which_restraint,
                fields=(BY, *self.fields, *more, *ROLL_FIELDS, QUIETLY, STEALTH, NOW, APP),
                group="escape",
                automatic_variations=self.automatic_variations,
                variations=(*self.variations, {"quietly": True}),
            )

    def _plan(self, escape: Escape, move: Move, made: int = 0) -> Plan:
        worker = move.actor or move.who
        turn = escape.in_a_turn and not move.given.flag(TURN.id) and worker.turn_at(move.encounter.clock)
        made = turn.tries if turn else made

        def plan_one(obstacle: Obstacle) -> Plan:
            attempt = Attempt(move=move, escape=escape, obstacle=obstacle, worker=worker, made=made)
            _object_to_obstacle(attempt)
            _object_to_worker(attempt)
            terms = self.refine(attempt, self._terms(attempt))
            if escape.waits and obstacle.gear.retry_wait:
                move.tell(f"one try in {obstacle.gear.retry_wait}")
            _object_to_moment(attempt)
            # Only the first is shown, and a remedy is no use while a bar with none stands.
            move.objections.sort(key=lambda objection: (objection.code != UNSUITED, bool(objection.remedies)))
            return plan_of(attempt, terms, partial(self._go_on, attempt))

        return move.first_allowed(chosen_obstacles(move), plan_one)

    def _go_on(self, attempt: Attempt, draft: Draft, made: int) -> bool:
        """Make the rest of a whole turn, if the rules allow. Aid and a bonus were for its first try."""
        before, restraint = attempt.move, attempt.obstacle.restraint
        args = {key: before.args[key] for key in (BY.id, QUIETLY.id, TURN.id) if key in before.args}
        move = Move(
            draft.now, before.verb, before.target, args | {"at": restraint.at, "gear": restraint.gear}
        )
        plan = self._plan(attempt.escape, move, made)
        if plan.check and not move.objections:
            plan.resolve(draft, draft.roll(attempt.worker.id, move.verb.id, plan.check))
        return bool(plan.check) and not move.objections

    def _terms(self, attempt: Attempt) -> Terms:
        move, escape, target = attempt.move, attempt.escape, self.target(attempt)
        if escape.time_option and move.options.has(escape.time_option):
            first = later = move.options.number(escape.time_option)
        else:
            first, later = _seconds(escape.takes[0], move.round), _seconds(escape.takes[-1], move.round)
        if left := attempt.tries_left:
            move.tell("the last try" if left == 1 else f"{left} tries left")
        return Terms(
            check=None if target is None else self._check(attempt, target),
            takes=first if attempt.work == Work() else later,
            takes_later=later if later != first else 0,
            time_assumed=escape.time_assumed,
            tries_left=attempt.tries_left,
        )

    def _check(self, attempt: Attempt, target: int) -> Check:
        move, worker, stat = attempt.move, attempt.worker, attempt.stat
        if divisor := attempt.obstacle.gear.divides.get(move.verb.id):
            target += move.stat(worker, stat) // divisor - move.stat(worker, stat)
        check = self.rolled(attempt, move.check(worker, stat, target))
        for amount, why in _modifiers(attempt):
            check = check.plus(amount, why)
        if attempt.escape.wasted_by and (wasted := _chance_of_waste(attempt)):
            move.tell(f"the {attempt.escape.wasted_by.replace('-', ' ')} loses {percent(wasted)} of tries")
            check = replace(check, wasted=wasted)
        return _with_aid(attempt, check) if move.rules.tables.aid else check


def _modifiers(attempt: Attempt) -> Iterator[tuple[int, str]]:
    """Yield what the tables add to the roll, each with its reason."""
    move, escape = attempt.move, attempt.escape
    for bonus in met_by(move.encounter, attempt.obstacle.restraint, escape.bonuses) if escape.bonuses else ():
        yield bonus.amount, bonus.why
    if escape.modifier:
        yield move.effects(attempt.worker).modifier(escape.modifier), "bonds"
    if escape.tools:  # one who has none is told what the first would give
        yield escape.improvised.get(attempt.tool or escape.tools[0], 0), "improvised"
    if attempt.work.jammed:
        yield escape.jam_penalty, "jammed"


def _chance_of_waste(attempt: Attempt) -> float:
    causes = attempt.move.effects(attempt.worker).modifiers.get(attempt.escape.wasted_by, {})
    return round(1 - math.prod(1 - min(max(amount, 0), 100) / 100 for amount, _ in causes.values()), 9)


def _with_aid(attempt: Attempt, check: Check) -> Check:
    """Let the best of the helpers roll first."""
    move, tables = attempt.move, attempt.move.rules.tables
    helpers = [replace(attempt, worker=helper) for helper in move.helpers()]
    for each in helpers:
        move.require_reach(each.worker, attempt.obstacle)
    if not (helpers and tables.aid):
        return check
    best = max(helpers, key=lambda each: move.stat(each.worker, each.stat))
    aid = tables.roll.check("", move.stat(best.worker, best.stat), tables.aid.target)
    aid = move.rules.hampered(move.encounter, best.worker, best.stat, aid)
    move.notes.append(f"{best.worker.name} rolls to aid")
    gives = tuple((tables.roll.scale.grade_of(result), amount) for result, amount in tables.aid.gives.items())
    return replace(check, aid=aid, aid_gives=gives)


_seconds = lru_cache(maxsize=64)(parse_duration)


def _object_to_gear(attempt: Attempt) -> None:
    reason = attempt.escape.unsuited or f"There is no way to {attempt.move.verb.id} the {{}}."
    attempt.move.add_objection(UNSUITED, reason.replace("{}", attempt.obstacle.noun))


def _object_to_obstacle(attempt: Attempt) -> None:
    move, escape, obstacle = attempt.move, attempt.escape, attempt.obstacle
    named = move.given.has("at") or move.given.has("gear")
    if obstacle.restraint.at not in (*HOLDING, DOOR) and not (escape.headgear and named):
        move.add_objection(UNSUITED, f"Someone has to take the {obstacle.noun} off.")
    locked_on = obstacle.restraint.at == TETHER and is_locked_on(move.encounter, move.who, obstacle.restraint)
    if locked_on and attempt.is_own:  # or the same cuffs would give them two tries
        move.add_objection(UNSUITED, f"To get away, {move.who.name} must get out of the {obstacle.noun}.")
    wrong_kind = escape.kinds and obstacle.gear.kind not in escape.kinds
    wrong_place = not escape.is_for(door=obstacle.is_door)
    if wrong_kind or wrong_place or (escape.lock and not has_lock(move.encounter, obstacle.restraint)):
        _object_to_gear(attempt)


def _object_to_worker(attempt: Attempt) -> None:
    move, escape, worker = attempt.move, attempt.escape, attempt.worker
    theirs_alone = escape.wearer_only or (attempt.obstacle.gear.wearer_only and not attempt.obstacle.is_door)
    if theirs_alone and not attempt.is_own:
        move.add_objection("not-theirs", f"Only {move.who.name} can {move.verb.id} out of it.")
    by_shoulder = escape.loud and attempt.obstacle.is_door
    move.require(worker, "anything" if attempt.is_own else "move" if by_shoulder else "handle")
    move.require_reach(worker, attempt.obstacle)
    if escape.lock and attempt.obstacle.restraint.jammed:
        move.add_objection("jammed", "The lock is jammed for good.")
    if escape.trained and attempt.stat not in worker.stats:
        skill = move.rules.stats[attempt.stat].title
        move.add_objection("untrained", f"{worker.name} is not trained in {skill}.")
    if escape.tools and set(escape.tools).isdisjoint(tools_of(move.rules, worker)):
        give = Action(verb="give", targets=(worker.id,), args={"item": escape.tools[0]})
        remedy = Choice(f"Give {lowered(move.rules.items[escape.tools[0]])}", give)
        move.add_objection("toolless", f"{worker.name} has {escape.toolless}.", remedy)
    if attempt.is_own and escape.needs != "anything":
        move.require(worker, escape.needs)


def _object_to_moment(attempt: Attempt) -> None:
    """Note the objections that time alone would remove."""
    move, worker = attempt.move, attempt.worker
    if attempt.escape.private and (near := guards(move.encounter, move.who)):
        leave = Choice("Leave them", Action(verb="leave", targets=(move.who.id,)))
        move.add_objection("guarded", f"{near[0].name} is within arm's reach.", leave)
    cannot_be_quiet = attempt.escape.loud and move.given.flag("quietly")
    if cannot_be_quiet and (lookout := lookout_for(move.encounter, worker, move.who, afresh=True)):
        move.add_objection("loud", f"It is too loud to keep from {lookout.sentry.name}.")
    if attempt.escape.waits and worker.retry_wait:
        end = Choice("End the wait", Action(verb="stop", targets=(worker.id,), args={"timer": "retry"}))
        move.add_objection("retry", f"{worker.name} must wait after a failed attempt.", end)
    if attempt.escape.waits and (wait := wait_at(worker, attempt.obstacle)):
        stop = Action(verb="stop", targets=(worker.id,), args={"timer": wait.kind, "label": wait.label})
        reason = f"{worker.name} has failed at the {wait.label}, and must wait to try again."
        move.add_objection("retry", reason, Choice("End the wait", stop))
    if attempt.tries_left == 0:
        which = {"at": attempt.obstacle.restraint.at, "gear": attempt.obstacle.restraint.gear}
        allow = Choice("Allow more tries", Action(verb=_ALLOW.id, targets=(move.who.id,), args=which))
        move.add_objection("spent", f"{worker.name} has no tries left at the {attempt.obstacle.noun}.", allow)
    elif attempt.escape.in_a_turn and not attempt.turn_left:
        go_on = Choice("Next round", Action(verb="wait", args={"for": move.round}))
        move.add_objection("turn", f"{worker.name} has no more tries this turn.", go_on)


def _allow(move: Move) -> Plan:
    restraints = [obstacle.restraint for obstacle in chosen_obstacles(move)]

    def resolve(draft: Draft, _: Outcome) -> None:
        for restraint in restraints:
            work = {key: replace(each, tries=0, others=()) for key, each in restraint.work.items()}
            draft.alter(move.who.id, replace(restraint, work={k: w for k, w in work.items() if w != Work()}))
        draft.say("{} may try again.", move.who, secret=True, kind="escape")

    return Plan(title="Allow more tries", resolve=resolve)


_ALLOW = Verb(
    id="allow", label="Allow more tries", help="Give back spent tries", plan=_allow, more=which_restraint
)
