"""The one way in: `apply` turns an encounter and a change into a new encounter, or refuses."""

from random import Random

from msgspec.structs import replace

from core.model import times
from core.model.action import Action
from core.model.encounter import Encounter, Entry
from core.model.errors import Incomplete, Refusal
from core.model.names import listed
from core.model.progress import Progress, unwatched
from core.model.record import Record
from core.model.values import Values
from core.play.actions import answer, asked_alike, run_action
from core.play.alarms import sound_alarms
from core.play.edits import Edit, make_edit
from core.play.getaway.intentions import Intentions
from core.play.limits import within_limits
from core.play.log.passages import in_brief
from core.play.log.repeats import gathered
from core.play.settling import settle
from core.play.waiting.clock import next_listed, pass_time
from core.rules import rota
from core.rules.changes.draft import Draft, Stop
from core.rules.pace import next_dawn
from core.rules.references import dangling
from core.rules.ruleset import round_length

Change = Action | Edit


class Result(Record, frozen=True, kw_only=True):
    """What a change led to."""

    encounter: Encounter
    label: str  # for the Undo menu
    news: tuple[Entry, ...] = ()
    skipped: tuple[str, ...] = ()  # why it passed over some of its targets
    waited: bool = False
    overnight: bool = False  # the wait was until dawn
    passed: int = 0  # seconds
    stopped: tuple[str, ...] = ()  # what a wait stopped for
    unasked: tuple[str, ...] = ()  # those of the reasons that no question gives
    discovered: tuple[str, ...] = ()  # the escapes that captors found

    @property
    def dawned(self) -> bool:
        """Whether it played a night to its end."""
        return self.overnight and self.encounter.wait_until is None


def apply(
    encounter: Encounter, change: Change, progress: Progress = unwatched, intentions: Intentions | None = None
) -> Result:
    """Make one change. Raises `Refusal`. Passing the same `intentions` each time makes waits quicker."""
    draft = Draft(encounter, progress)
    stops: list[Stop] = []
    skipped: list[str] = []
    if not isinstance(change, Action):
        label = make_edit(draft, change)
        settle(draft, everyone=True)
        sound_alarms(draft)
    elif change.verb == "wait":
        until = wait_until(encounter, change)
        resumed = change.args.get("rest") and until == next_dawn(encounter, encounter.clock + 1)
        draft.overnight = bool(change.args.get("dawn") or resumed)
        pass_time(draft, until, intentions or Intentions(), to_next_timer=bool(change.args.get("next")))
        label = f"Wait {times.duration_text(draft.now.clock - encounter.clock, 2)}"
        stops = draft.stopped
    elif change.verb == "answer":
        label = _answer(draft, change)
    else:
        label, skipped = run_action(draft, change, whole=True)
        if names := [encounter.characters[t].name for t in change.targets if t in encounter.characters]:
            label += f" ({listed(names, most=3)})"
    if broken := next(dangling(draft.now), None):
        raise Refusal(f"That would leave {broken} with someone or something that is no longer there.")
    return Result(
        encounter=within_limits(encounter, draft.finish()),
        label=label,
        news=draft.journal.own_news(),
        skipped=tuple(skipped),
        waited=isinstance(change, Action) and change.verb == "wait",
        overnight=draft.overnight,
        passed=draft.now.clock - encounter.clock,
        stopped=in_brief(draft.now, (stop.reason for stop in stops)),
        unasked=in_brief(draft.now, (stop.reason for stop in stops if not stop.asked)),
        discovered=in_brief(draft.now, draft.discovered),
    )


def wait_until(encounter: Encounter, action: Action) -> int:
    """Return the clock at which this wait ends, if nothing stops it sooner."""
    args, clock = action.args, encounter.clock
    if sum(bool(args.get(key)) for key in ("for", "until", "dawn", "rest", "next")) > 1:
        raise Refusal(
            "Give just one end to the wait: a length, a time, dawn, the next timer or the rest of the last."
        )
    if isinstance(seconds := args.get("for"), int):
        until = clock + seconds
    elif seconds and (rolled := times.parse_rolled_duration(str(seconds), round_length(encounter))):
        dice = Random(f"{encounter.seed}/wait/{clock}")
        until = clock + rolled.seconds(sum(dice.randint(1, rolled.sides) for _ in range(rolled.dice)))
    elif moment := args.get("until"):
        until = rota.parse_moment(encounter, str(moment), clock + 1)
    elif args.get("dawn"):
        until = next_dawn(encounter, clock + 1)
    elif args.get("rest"):
        if encounter.wait_until is None:
            raise Refusal("No wait was cut short.")
        until = encounter.wait_until
    elif args.get("next"):
        return _next_timer(encounter)
    else:
        raise Incomplete("Say how long, like 10 min, or until when, like 06:00.")
    if until < clock:
        raise Refusal("That time has passed.")
    return clock + times.within_limit(until - clock, "wait")


def _next_timer(encounter: Encounter) -> int:
    """Return the furthest that `wait next` may go. A scratch copy shows if an attempt is about to begin."""
    scratch, latest = Draft(replace(encounter, log=())), encounter.clock + times.LONGEST_WAIT
    pass_time(scratch, encounter.clock, Intentions())
    running = any(who.timers for who in scratch.now.characters.values())
    if not (running or scratch.stopped or next_listed(encounter, latest) < latest):
        raise Refusal("No timer is running.")
    return latest


def suggested_answers(encounter: Encounter, progress: Progress) -> list[Action]:
    """Return each waiting prompt's suggestion. One answer can settle another, so each is played in turn."""
    answers: list[Action] = []
    waiting = len(encounter.prompts)
    while encounter.prompts and len(answers) < waiting:
        progress(len(answers) / waiting)
        answers.append(Action(verb="answer", args={"choice": min(len(encounter.prompts[0].choices), 1)}))
        encounter = apply(encounter, answers[-1]).encounter
    return answers


def _answer(draft: Draft, action: Action) -> str:
    number, choice = map(Values(action.args).number, ("prompt", "choice"))
    if not 0 < (number or 1) <= len(draft.now.prompts):
        raise Refusal("There is no such prompt.")
    prompt = draft.now.prompts[(number or 1) - 1]
    if choice > len(prompt.choices):
        raise Refusal(f"That prompt has no choice {choice}.")
    label = ""
    for each in asked_alike(draft.now, prompt) if action.args.get("alike") else [prompt]:
        if any(each is waiting for waiting in draft.now.prompts):  # one answer can settle the rest
            label = answer(draft, each, choice)
    if action.args.get("alike"):
        draft.journal.news[:] = gathered(draft.journal.news)
    return label
