"""How long things last. The text gives no lengths, so each is an option and is shown as assumed."""

from msgspec.structs import replace

from core.games.nonlethal import holds
from core.model.encounter import Encounter
from core.model.times import duration_text
from core.play.verbs import states
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.moves import Move, Plan
from core.rules.ruleset import house_rules, round_length, rules_of

# Each state that passes by itself, and the option that says after how many rounds.
_OPTIONS = {
    "checked": "checked-rounds",
    "stunned": "stun-rounds",
    "dazed": "stun-rounds",
    "overloaded": "stun-rounds",
    "disabled": "disabled-rounds",
    "off-balance": "off-balance-rounds",
}


def usual_length(encounter: Encounter, state: str) -> int:
    """Return how many seconds a state lasts, or 0 for one that stays until it is cleared."""
    if state not in _OPTIONS:
        return 0
    return house_rules(encounter).number(_OPTIONS[state]) * round_length(encounter)


def length_note(encounter: Encounter, state: str) -> str:
    seconds, label = usual_length(encounter, state), rules_of(encounter).state(state).label
    return f"{label.lower()} for {duration_text(seconds)} (assumed)" if seconds else ""


def mark_for_usual_length(draft: Draft, identifier: str, state: str) -> None:
    """Mark a state for its usual length."""
    draft.mark(identifier, state, usual_length(draft.now, state))
    _label_as_assumed(draft, identifier, state)


def _label_as_assumed(draft: Draft, identifier: str, state: str) -> None:
    who, label = draft[identifier], f"{draft.rules.state(state).label.lower()} (assumed)"
    timer = who.timer_of(state)
    if timer and timer.due == draft.now.clock + usual_length(draft.now, state):
        timers = tuple(replace(timer, label=label) if each is timer else each for each in who.timers)
        draft.change(identifier, timers=timers)


def _mark(move: Move) -> Plan:
    plan, state = states.MARK.plan(move), move.given.text("state")
    holds.object_to_state(move, state)
    if move.given.has("for") or not (seconds := usual_length(move.encounter, state)):
        return plan
    move.notes.append(length_note(move.encounter, state))
    timed = states.MARK.plan(Move(move.encounter, move.verb, move.target, {**move.args, "for": seconds}))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        timed.resolve(draft, outcome)
        _label_as_assumed(draft, move.who.id, state)

    return replace(plan, resolve=resolve)


MARK = replace(states.MARK, plan=_mark)
