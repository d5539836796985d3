"""What comes of a try at an obstacle: freedom, progress or nothing, and all that follows from its result."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from core.model.encounter import DAWN
from core.model.names import listed
from core.model.restraints import Work
from core.model.timers import Pause, RetryWait, Turn
from core.model.times import MINUTE
from core.play.alarms import CATCHES
from core.play.attempts import is_secret
from core.play.escaping.terms import Attempt, Terms
from core.play.getting_out import announce_escape, get_past, stop_for_escape
from core.play.noticing import witness_of
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Check, Outcome
from core.rules.equipment.gear_timers import new_wait, seconds_of, wait_at
from core.rules.equipment.items import items_text, things_called, tools_of, without
from core.rules.guarding import onlookers
from core.rules.keeping import can_run
from core.rules.moves import Course, Plan
from core.rules.pace import pace_of
from core.rules.tables import Consequence, Mishap

_LONG_ENOUGH_TO_RUN = 10 * MINUTE
GoOn = Callable[[Draft, int], bool]  # makes the rest of a turn, after so many tries. False if it cannot


def plan_of(attempt: Attempt, terms: Terms, go_on: GoOn) -> Plan:
    """Return the plan of an attempt on these terms."""
    move, escape, obstacle = attempt.move, attempt.escape, attempt.obstacle
    check, restraint = terms.check and _with_stakes(attempt, terms.check), obstacle.restraint

    def resolve(draft: Draft, outcome: Outcome) -> None:
        _Try(draft, attempt, terms, outcome, secret=is_secret(move, plan)).resolve(go_on)

    needed = obstacle.needs(move.verb.id)
    ruinous = (*_grades(attempt, "loses-tool"), *(() if escape.jam_penalty else _grades(attempt, "jams")))
    plan = Plan(
        title=f"{move.verb.label} the {obstacle.noun}",
        does=move.verb.label,
        thing=obstacle.noun,
        resolve=resolve,
        check=check,
        takes=terms.takes,
        time_assumed=terms.time_assumed,
        args={"at": restraint.at, "gear": restraint.gear},
        place="" if terms.whole or obstacle.is_door else restraint.at,
        retry_wait=_retry_wait(attempt),
        course=Course(
            needs=attempt.needs,
            needs_in_all=needed,
            tries=terms.tries_left,
            ruinous=ruinous,
            takes_later=terms.takes_later,
            paced=not escape.limits_itself,
        ),
        progress=f"progress {attempt.work.progress} of {needed}" if needed > 1 else "",
        escaping=True,
        private=escape.private,
        discreet=bool(escape.tools),
        uses=tuple(tool for tool in escape.tools if tool in tools_of(attempt.move.rules, attempt.worker)),
        rulings=terms.rulings,
    )
    return plan


def _grades(attempt: Attempt, mishap: Mishap) -> tuple[int, ...]:
    return tuple(map(attempt.move.rules.tables.roll.scale.grade_of, attempt.escape.results_that(mishap)))


def _with_stakes(attempt: Attempt, check: Check) -> Check:
    """Tell the check which failures cost something, and what further tries a whole turn has."""
    escape, scale = attempt.escape, attempt.move.rules.tables.roll.scale
    if not (escape.then or escape.in_a_turn):
        return check
    free = {Consequence(does="ends-turn")}
    first, *later = attempt.turn_left or escape.in_a_turn[-1:] or (0,)
    return replace(
        check.plus(first, f"try {attempt.made + 1}"),
        costly=tuple(scale.grade_of(result) for result, each in escape.then.items() if set(each) - free),
        later=tuple(each - first for each in later) if attempt.is_whole_turn else (),
        ends_turn=_grades(attempt, "ends-turn"),
    )


def _retry_wait(attempt: Attempt) -> int:
    """Return the wait that a failure starts. Gear's own takes the place of the house rule's."""
    if not attempt.escape.waits:
        return 0
    own = seconds_of(attempt.move.encounter, attempt.obstacle.gear.retry_wait)
    return own or attempt.move.options.number("retry-wait")


class _Try:
    """An attempt whose outcome is known."""

    def __init__(
        self, draft: Draft, attempt: Attempt, terms: Terms, outcome: Outcome, *, secret: bool
    ) -> None:
        self._draft, self._attempt, self._terms, self._outcome = draft, attempt, terms, outcome
        self._move, self._worker, self._secret = attempt.move, attempt.worker, secret
        grade = terms.check.grade(outcome.margin) if terms.check else -1
        result = self._move.rules.tables.roll.scale.grades.get(grade) if outcome.tries else None
        self._gain = result.gain if result else attempt.needs * outcome.success
        self._follows = attempt.escape.then.get(result.id, ()) if result else ()

    def _does(self, mishap: Mishap) -> bool:
        return Consequence(does=mishap) in self._follows

    def resolve(self, go_on: GoOn) -> None:
        attempt, frees = self._attempt, self._gain >= self._attempt.needs
        if frees:
            self._free()
        else:
            self._fall_short()
        self._suffer()
        made = (
            len(attempt.escape.in_a_turn) if self._does("ends-turn") else attempt.made + self._outcome.tries
        )
        if attempt.escape.in_a_turn and self._outcome.tries and not attempt.is_whole_turn:
            self._count_in_the_turn(made)
        has_more = attempt.is_whole_turn and made < len(attempt.escape.in_a_turn) and not self._draft.alarms
        if not (frees or (has_more and go_on(self._draft, made)) or self._gain):
            self._start_waiting()

    def _free(self) -> None:
        draft, move, obstacle, escape = self._draft, self._move, self._attempt.obstacle, self._attempt.escape
        stop_for_escape(draft, move, obstacle, escape.does)
        if self._terms.succeed:
            self._terms.succeed(draft, self._outcome)
        else:
            breaks = escape.loud and not self._does("leaves-whole")
            secret = get_past(draft, move, [obstacle.restraint], breaks=breaks)
            announce_escape(draft, move, obstacle, escape.does, self._outcome, secret=secret)
        if self._does("loses-tool") and self._attempt.tool:
            draft.say("{} loses {}.", self._worker, self._tool_text, secret=True)

    @property
    def _tool_text(self) -> str:
        return "their " + re.sub(r"^(an?|the) ", "", items_text(self._move.rules, [self._attempt.tool]))

    def _fall_short(self) -> None:
        """Log progress or a failure, and note it on the obstacle. How far they have got is for the GM."""
        attempt, obstacle, verb = self._attempt, self._attempt.obstacle, self._move.verb.id
        owner: Part
        if obstacle.is_door:
            what, owner = "the {2} of {1}", self._move.encounter.cells[obstacle.restraint.id].name
        else:
            what, owner = "the {2}" if attempt.is_own else "{1}'s {2}", obstacle.wearer
        line = ("{0} makes progress with " if self._gain else "{0} fails to {3} ") + what
        line += ", and {4}." if (costs := listed(self._costs())) else "."
        parts = (self._worker, owner, obstacle.noun, self._move.verb.label.lower(), costs)
        work = self._work()
        detail = f"{work.progress} of {obstacle.needs(verb)}" if self._gain else ""
        self._draft.say(line, *parts, outcome=self._outcome, detail=detail, secret=self._secret)
        jams = self._does("jams") and not attempt.escape.jam_penalty
        if jams or work != attempt.work:
            done = {**obstacle.restraint.work, verb: work} if work != Work() else obstacle.restraint.work
            altered = replace(obstacle.restraint, work=done, jammed=obstacle.restraint.jammed or jams)
            self._draft.alter(obstacle.wearer.id, altered)
        if self._terms.fail and not self._gain:
            self._terms.fail(self._draft)

    def _costs(self) -> Iterator[str]:
        if self._does("jams"):
            yield "jams the lock" if self._attempt.escape.lock else "jams it"
        if self._does("loses-tool") and self._attempt.tool:
            yield f"loses {self._tool_text}"

    def _work(self) -> Work:
        """Return the work after this try. Failures count only as far as a rule asks, so retries are alike."""
        attempt, escape, before = self._attempt, self._attempt.escape, self._attempt.work
        room = max((escape.tries or len(escape.takes) - 1) - attempt.failures, 0)
        failed = min(max(self._outcome.tries, 1) - bool(self._gain), room)
        own, others = (failed, []) if attempt.is_own else (0, [self._worker.id] * failed)
        return Work(
            progress=before.progress + self._gain,
            tries=before.tries + own,
            others=tuple(sorted((*before.others, *others))),
            jammed=before.jammed or bool(escape.jam_penalty and self._does("jams")),
        )

    def _suffer(self) -> None:
        """Draw the consequences that fall on the worker. Those of a secret attempt are secret."""
        draft, worker, move = self._draft, self._worker, self._move
        for each in self._follows:
            if each.does == "loses-tool":
                lost = things_called(draft.rules, draft[worker.id], [self._attempt.tool])[:1]
                draft.change(worker.id, **without(draft[worker.id], lost))
            elif each.does == "noticed" and not witness_of(move):  # who catches them anyway
                for watcher in [one for who in (worker, move.who) for one in onlookers(draft.now, who)][:1]:
                    draft.discover(CATCHES, watcher, worker)
                    draft.raise_alarm(watcher, worker, move.who, at_work=True)
            elif each.note:
                draft.say("{}: {}", worker, each.note, secret=True, kind="note", weight="notable")
            elif each.state and each.state not in draft[worker.id].states:
                state = move.rules.state(each.state)
                draft.mark(worker.id, each.state, state.rounds * move.round, public=not self._secret)
                does = state.begins or f"is {state.label.lower()}"
                draft.say("{} {}.", worker, does, secret=self._secret or state.secret, kind="state")

    def _count_in_the_turn(self, made: int) -> None:
        draft, worker, clock = self._draft, self._worker, self._draft.now.clock
        turn = worker.turn_at(clock) or Turn(began=clock, due=clock + self._move.round, tries=0)
        draft.remove_timer(worker.id, turn)
        draft.add_timer(worker.id, replace(turn, tries=made))

    def _start_waiting(self) -> None:
        """Start the wait that the rules set after a failure, and the pause that a captive takes unbidden."""
        draft, attempt, worker = self._draft, self._attempt, self._worker
        obstacle, clock = attempt.obstacle, draft.now.clock
        if (wait := _retry_wait(attempt)) and obstacle.gear.retry_wait:
            draft.remove_timer(worker.id, wait_at(draft[worker.id], obstacle))
            draft.add_timer(worker.id, new_wait(draft.now, worker, obstacle))
        elif wait:
            draft.end_retry_wait(worker.id)
            draft.add_timer(worker.id, RetryWait(began=clock, due=clock + wait))
        if worker.will_try and worker.role == "captive":
            pace = 0 if attempt.escape.limits_itself else pace_of(draft.now, worker)
            if pace != DAWN and attempt.is_own and worker.runs and can_run(draft.now, worker):
                pace = max(pace, _LONG_ENOUGH_TO_RUN)  # that was their last try at their hands
            if pace:
                due = draft.dawn() if pace == DAWN else clock + pace
                draft.remove_timer(worker.id, draft[worker.id].pause)
                draft.add_timer(worker.id, Pause(began=clock, due=due))
