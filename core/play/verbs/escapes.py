"""The verbs of escape. Each is made from a record in the game's tables, and works on any obstacle."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from core.model.action import Action, Args
from core.model.encounter import DAWN, Character
from core.model.record import Record
from core.model.restraints import DOOR, HOLDING, TETHER
from core.model.timers import Pause, RetryWait
from core.model.times import MINUTE, parse_duration
from core.model.words import label_of, lowered
from core.play.attempts import is_secret
from core.play.getting_out import announce_escape, get_past, what_was_done
from core.play.noticing import lookout_for
from core.play.verbs.choosing import chosen_obstacles, nothing_there, which_restraint
from core.rules.changes.draft import Draft, Part
from core.rules.checks import ROLL_FIELDS, Check, Outcome
from core.rules.equipment.gear import has_lock, profile_of
from core.rules.equipment.gear_timers import new_wait, seconds_of, wait_at
from core.rules.equipment.tethers import is_locked_on
from core.rules.fields import A_ROLL, Field
from core.rules.guarding import guards
from core.rules.keeping import can_run
from core.rules.moves import BY, QUIETLY, STEALTH, UNSUITED, Choice, Move, Plan, Verb
from core.rules.obstacles import Obstacle
from core.rules.pace import pace_of
from core.rules.tables import Escape, Tables

NOW = Field(id="now", label="At once", kind="flag", rare=True, help="Skip the time that it takes")
_LONG_ENOUGH_TO_RUN = 10 * MINUTE
APP = Field(
    id="app",
    label="Let the app roll",
    kind="flag",
    rare=True,
    only_with=(A_ROLL,),
    help="For one whose player rolls",
)


class Attempt(Record, frozen=True, kw_only=True):
    """Someone about to try one escape on one obstacle."""

    move: Move
    escape: Escape
    obstacle: Obstacle
    worker: Character

    @property
    def is_own(self) -> bool:
        """Whether the worker wears it. A door is nobody's own."""
        return self.worker.id == self.obstacle.wearer.id and not self.obstacle.is_door

    @property
    def stat(self) -> str:
        """The id of the stat that is rolled."""
        escape = self.escape
        by_trait = (stat for trait, stat in escape.stat_by_trait.items() if trait in self.worker.traits)
        return next(by_trait, escape.stat_by_kind.get(self.obstacle.gear.kind, escape.stat))


class Terms(Record, frozen=True, kw_only=True):
    """How an attempt is rolled, how long it takes, and what comes of it."""

    check: Check | None
    takes: int
    time_assumed: bool = False
    whole: bool = False  # the same attempt at whichever place it is begun
    succeed: Callable[[Draft, Outcome], None] | None = None  # in place of removing the one obstacle
    fail: Callable[[Draft], None] | None = None  # beside the log line and the wait
    tries_left: int | None = None  # where the rules allow only so many
    failure: str = ""  # words to add to that line
    rulings: tuple[tuple[str, Args], ...] = ()


class Escaping:
    """Makes a game's escapes into verbs. A game overrides `target`, `bonus` or `refine` for what is odd."""

    fields: tuple[Field, ...] = ()  # that its escapes take, beside the usual ones
    ways: tuple[Args, ...] = ()
    automatic_ways: tuple[Args, ...] = ()

    def target(self, attempt: Attempt) -> int | None:
        """Return the figure to beat. With none it objects, unless the escape needs none."""
        move = attempt.move
        figure = profile_of(move.encounter, attempt.obstacle).figures.get(move.verb.id)
        if figure is None and attempt.escape.target:
            _object_to_gear(attempt)
        return figure

    def bonus(self, attempt: Attempt) -> int:
        """Return what the worker adds to the dice."""
        return attempt.move.stat(attempt.worker, attempt.stat) if attempt.stat else 0

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        """Change the terms that the tables give, or object."""
        return terms

    def verbs(self, tables: Tables) -> Iterator[Verb]:
        for identifier, escape in tables.escapes.items():
            yield Verb(
                id=identifier,
                label=label_of(identifier),
                help=escape.help,
                plan=partial(self._plan, escape),
                more=which_restraint,
                fields=(BY, *self.fields, *ROLL_FIELDS, QUIETLY, STEALTH, NOW, APP),
                group="escape",
                automatic_ways=self.automatic_ways,
                ways=(*self.ways, {"quietly": True}),
            )

    def _plan(self, escape: Escape, move: Move) -> Plan:
        def plan_one(obstacle: Obstacle) -> Plan:
            attempt = Attempt(move=move, escape=escape, obstacle=obstacle, worker=move.actor or move.who)
            _object_to_obstacle(attempt)
            _object_to_worker(attempt)
            terms = self.refine(attempt, self._terms(attempt))
            if escape.waits and obstacle.gear.retry_wait:
                move.notes.append(f"one try in {obstacle.gear.retry_wait}")
            _object_to_moment(attempt)
            # Only the first is shown, and a remedy is no use while a bar with none stands.
            move.objections.sort(key=lambda objection: (objection.code != UNSUITED, bool(objection.remedies)))
            return _plan(attempt, terms)

        if not (obstacles := chosen_obstacles(move)):
            raise nothing_there(move)
        return move.first_allowed(obstacles, plan_one)

    def _terms(self, attempt: Attempt) -> Terms:
        move, escape, check = attempt.move, attempt.escape, None
        if (target := self.target(attempt)) is not None:
            check = Check(
                dice=escape.dice,
                skill=move.rules.stats[attempt.stat].title if attempt.stat else "",
                modifier=self.bonus(attempt),
                target=target,
                against=move.rules.target_text(target),
            )
        if escape.time_option and move.options.has(escape.time_option):
            takes = move.options.number(escape.time_option)
        else:
            takes = _seconds(escape.takes, move.round)
        return Terms(check=check, takes=takes, time_assumed=escape.time_assumed)


_seconds = lru_cache(maxsize=64)(parse_duration)


def _object_to_gear(attempt: Attempt) -> None:
    reason = attempt.escape.unsuited or f"There is no way to {attempt.move.verb.id} the {{}}."
    attempt.move.add_objection(UNSUITED, reason.format(attempt.obstacle.noun))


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
    if escape.tools and set(escape.tools).isdisjoint(worker.hides):
        give = Action(verb="give", targets=(worker.id,), args={"item": escape.tools[0]})
        remedy = Choice(f"Has {lowered(move.rules.items[escape.tools[0]])}", give)
        move.add_objection("toolless", f"{worker.name} has {escape.toolless}.", remedy)
    if attempt.is_own and escape.needs != "anything":
        move.require(worker, escape.needs)


def _object_to_moment(attempt: Attempt) -> None:
    """The objections that time alone would remove."""
    move, worker = attempt.move, attempt.worker
    if attempt.escape.private and (near := guards(move.encounter, move.who)):
        leave = Choice("Leave them", Action(verb="leave", targets=(move.who.id,)))
        move.add_objection("guarded", f"{near[0].name} is within arm's reach.", leave)
    if (
        attempt.escape.loud
        and move.given.flag("quietly")
        and (lookout := lookout_for(move.encounter, worker, move.who))
    ):
        move.add_objection("loud", f"It is too loud to keep from {lookout.sentry.name}.")
    if attempt.escape.waits and worker.retry_wait:
        end = Choice("End the wait", Action(verb="stop", targets=(worker.id,), args={"timer": "retry"}))
        move.add_objection("retry", f"{worker.name} must wait after a failed attempt.", end)
    if attempt.escape.waits and (wait := wait_at(worker, attempt.obstacle)):
        stop = Action(verb="stop", targets=(worker.id,), args={"timer": wait.kind, "label": wait.label})
        reason = f"{worker.name} has failed at the {wait.label}, and must wait to try again."
        move.add_objection("retry", reason, Choice("End the wait", stop))


def _retry_wait(attempt: Attempt) -> int:
    """Return the wait that a failure starts. Gear's own takes the place of the house rule's."""
    if not attempt.escape.waits:
        return 0
    own = seconds_of(attempt.move.encounter, attempt.obstacle.gear.retry_wait)
    return own or attempt.move.options.number("retry-wait")


def _start_waiting(draft: Draft, attempt: Attempt) -> None:
    """Start the wait that the rules set after a failure, and the pause that a captive takes by themselves."""
    worker, obstacle, clock = attempt.worker, attempt.obstacle, draft.now.clock
    if (wait := _retry_wait(attempt)) and obstacle.gear.retry_wait:
        draft.remove_timer(worker.id, wait_at(draft[worker.id], obstacle))
        draft.add_timer(worker.id, new_wait(draft.now, worker, obstacle))
    elif wait:
        draft.end_retry_wait(worker.id)
        draft.add_timer(worker.id, RetryWait(began=clock, due=clock + wait))
    if worker.will_try and worker.role == "captive":
        pace = pace_of(draft.now, worker)
        if pace != DAWN and attempt.is_own and worker.runs and can_run(draft.now, worker):
            pace = max(pace, _LONG_ENOUGH_TO_RUN)  # that was their last try at their hands
        if pace:
            draft.remove_timer(worker.id, draft[worker.id].pause)
            draft.add_timer(worker.id, Pause(began=clock, due=draft.dawn() if pace == DAWN else clock + pace))


def _plan(attempt: Attempt, terms: Terms) -> Plan:
    move, escape, obstacle, worker = attempt.move, attempt.escape, attempt.obstacle, attempt.worker
    wearer, restraint = obstacle.wearer, obstacle.restraint
    # What it is on, as a piece of a log line's template and the parts that fill it.
    parts: tuple[Part, ...]
    if attempt.is_own or obstacle.is_door:
        what, parts = "the {}", (obstacle.noun,)
    else:
        what, parts = "{}'s {}", (wearer, obstacle.noun)

    def remove(draft: Draft, outcome: Outcome) -> None:
        secret = get_past(draft, move, [restraint], breaks=escape.loud)
        announce_escape(draft, move, obstacle, escape.does, outcome, secret=secret)

    def succeed(draft: Draft, outcome: Outcome) -> None:
        draft.stop(*what_was_done(move, obstacle, escape.does))
        (terms.succeed or remove)(draft, outcome)

    def fail(draft: Draft, outcome: Outcome) -> None:
        line = f"{{}} fails to {move.verb.id} {what}{terms.failure}."
        draft.say(line, worker, *parts, outcome=outcome, secret=is_secret(move, plan))
        _start_waiting(draft, attempt)
        if terms.fail:
            terms.fail(draft)

    plan = Plan(
        title=f"{move.verb.label} the {obstacle.noun}",
        does=move.verb.label,
        thing=obstacle.noun,
        resolve=lambda draft, outcome: (succeed if outcome.success else fail)(draft, outcome),
        check=terms.check,
        takes=terms.takes,
        time_assumed=terms.time_assumed,
        args={"at": restraint.at, "gear": restraint.gear},
        place="" if terms.whole or obstacle.is_door else restraint.at,
        retry_wait=_retry_wait(attempt),
        tries_left=terms.tries_left,
        escaping=True,
        private=escape.private,
        discreet=bool(escape.tools),
        uses=tuple(tool for tool in escape.tools if tool in worker.hides),
        rulings=terms.rulings,
    )
    return plan
