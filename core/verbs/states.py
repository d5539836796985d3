"""Verbs that put on and take off states and timers."""

from collections.abc import Iterable

from core.cast import CONCEALED
from core.checks import Outcome
from core.draft import Draft
from core.encounter import Encounter
from core.errors import Refusal
from core.fields import Field
from core.moves import Move, Plan, Verb
from core.ruleset import rules_of
from core.times import duration_text


def _state(encounter: Encounter) -> Iterable[Field]:
    return [Field(id="state", kind="choice", choices=rules_of(encounter).markable, required=True)]


def _state_and_rivals(encounter: Encounter) -> Iterable[Field]:
    markable = rules_of(encounter).markable
    return [
        *_state(encounter),
        Field(id="instead", label="Instead of", kind="choices", choices=markable, rare=True),
    ]


def _mark(move: Move) -> Plan:
    who, word = move.who, move.need("state", "which state")
    state = move.rules.state(word)
    seconds = move.get("for", state.rounds * move.round)
    if move.get("for") == 0:
        raise Refusal("A timed state needs at least a second.")
    move.rules.marking(move, word)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.clear(who.id, *move.get("instead", ()))
        draft.mark(who.id, word, seconds)
        lasting = f" for {duration_text(seconds)}" if seconds else ""
        draft.say("{} is marked {}{}.", who, state.label.lower(), lasting, secret=state.secret)

    return Plan(title=f"Mark {state.label.lower()}", resolve=resolve)


def _clear(move: Move) -> Plan:
    who, word = move.who, move.need("state", "which state")
    state, timer = move.rules.state(word), who.timer(word)
    if word not in who.states:
        raise Refusal(f"{who.name} is not marked {state.label.lower()}.")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.clear(who.id, word)
        if word != CONCEALED:  # which is announced as the bonds fall
            draft.say("{} {}.", who, state.ending, secret=state.secret)
        if timer and timer.action and timer.action.verb == "mark":  # woken early, but groggy all the same
            draft.mark(who.id, str(timer.action.args["state"]))

    return Plan(title=f"Clear {state.label.lower()}", resolve=resolve)


def _timer(move: Move) -> Plan:
    who, seconds, label = move.who, move.need("for", "how long"), move.get("label", "Timer")
    if not seconds:
        raise Refusal("A timer needs at least a second.")
    return Plan(
        title="Set a timer", resolve=lambda draft, _: draft.start(who.id, "custom", seconds, label=label)
    )


def _stop(move: Move) -> Plan:
    who, label = move.who, move.get("label")
    kind = move.get("timer", "custom" if label else "effort")
    ending = [
        t for t in who.timers if t.kind == kind and (label is None or t.label.casefold() == label.casefold())
    ]
    if not ending:
        raise Refusal(f"{who.name} has no such timer running.")
    timers = tuple(timer for timer in who.timers if timer not in ending)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.change(who.id, timers=timers)
        if kind != "custom":
            draft.overruling = kind != "effort"
            draft.say(
                "{} breaks off the attempt." if kind == "effort" else "{}'s timer is cancelled.",
                who,
                secret=True,
            )

    return Plan(title="Break off" if kind == "effort" else "Cancel a timer", resolve=resolve)


_FOR = Field(id="for", kind="duration", help="Like 3 rounds, 15 min or 2 days")
_LABEL = Field(id="label", prose=True)
_STOPPABLE = {
    "effort": "The attempt",
    "retry": "The wait to retry",
    "custom": "Your own timers",
    "onset": "A dose",
}

MARK = Verb(
    id="mark",
    label="Mark a state",
    help="Put on a state",
    plan=_mark,
    more=_state_and_rivals,
    fields=(_FOR,),
)
VERBS = (
    MARK,
    Verb(id="clear", label="Clear a state", help="Take off a state", plan=_clear, more=_state),
    Verb(
        id="timer",
        label="Set a timer",
        help="Start a timer of your own",
        plan=_timer,
        fields=(Field(id="for", kind="duration", required=True, help=_FOR.help), _LABEL),
    ),
    Verb(
        id="stop",
        label="Break off",
        help="Break off an attempt, or cancel a timer",
        plan=_stop,
        fields=(Field(id="timer", kind="choice", choices=_STOPPABLE), _LABEL),
    ),
)
