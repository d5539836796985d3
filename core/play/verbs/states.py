"""Verbs that put on and take off states and timers."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model.action import Args
from core.model.encounter import GONE, Character, Encounter
from core.model.errors import Refusal
from core.model.marks import OwnMark, own_mark
from core.model.names import folded, listed
from core.model.timers import Effort, Reminder, Timer, label_on
from core.model.times import duration_text
from core.play.verbs.catching import REVEAL
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.fields import Field
from core.rules.guarding import default_holder
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.ruleset import rules_of
from core.rules.secrets import CONCEALED, UNSEEN, has_a_secret, is_gone_unseen, is_secret_state


def _state(encounter: Encounter) -> Iterable[Field]:
    rules = rules_of(encounter)
    levels = {key: stat.title for key, stat in rules.levels.items()}
    return [Field(id="state", kind="choice", choices=rules.markable | levels)]


def _state_or_secret(encounter: Encounter) -> Iterable[Field]:
    """Return the field for a state to clear. To clear a hidden escape is to show it."""
    hidden = {
        key: state.label for key, state in rules_of(encounter).states.items() if key in (UNSEEN, CONCEALED)
    }
    return [replace(field, choices={**field.choices, **hidden}) for field in _state(encounter)]


def _state_and_rivals(encounter: Encounter) -> Iterable[Field]:
    markable = rules_of(encounter).markable
    return [
        *_state(encounter),
        Field(id="instead", label="Instead of", kind="choices", choices=markable, rare=True),
    ]


def _holder(move: Move) -> Character | None:
    """Return who keeps up a pin or grapple. With nobody, it lasts until it is cleared."""
    if "by" not in move.args:
        return move.encounter.find(move.who.held_by) or default_holder(move.encounter, move.who)
    if move.actor is move.who:
        raise Refusal(f"{move.who.name} cannot hold themselves.")
    move.require(move.actor, "guard")
    return move.actor


def _marked_as(who: Character, label: str) -> list[str]:
    """Return a character's own marks that have this label, in any letter case."""
    return [word for word in who.states if (mark := own_mark(word)) and folded(mark.label) == folded(label)]


def _named_states(move: Move) -> list[str]:
    """Return the states that `state` and `label` name. A label may name one of the game's own."""
    if not move.given.text("label").strip():
        return [move.need("state", "which state")]
    mark = OwnMark(label=move.given.text("label"), public=move.given.flag("public"))
    same = (word for word, label in move.rules.markable.items() if folded(label) == folded(mark.label))
    return list(dict.fromkeys(filter(None, (move.given.text("state"), next(same, mark.word)))))


def _spoken(move: Move, word: str) -> str:
    """Return a state as a sentence has it. The GM's own words are left as they are."""
    label = move.rules.state(word).label
    return f"“{label}”" if own_mark(word) or "," in label else label.lower()


def _together(verb: str, plans: Sequence[Plan]) -> Plan:
    def resolve(draft: Draft, outcome: Outcome) -> None:
        for plan in plans:
            plan.resolve(draft, outcome)

    return Plan(title=f"{verb} {listed(plan.title for plan in plans)}", resolve=resolve)


def _mark(move: Move) -> Plan:
    words = _named_states(move)
    states = [move.rules.state(word) for word in words]
    if move.given.has("by") and not any(state.held or state.may_be_held for state in states):
        raise Refusal(f"Nobody keeps up {_spoken(move, words[0])}, so it takes no by=.")
    return _together("Mark", [_marking(move, word) for word in words])


def _is_public(move: Move, word: str) -> bool:
    """Whether the players may know of a state of the game's. Unless the GM says, a secret stays one."""
    if own_mark(word):  # whose word says who sees it
        return True
    if move.given.flag("public") and move.rules.state(word).secret:
        raise Refusal(f"{move.rules.state(word).label} is only ever shown to you.")
    return move.given.flag("public") if move.given.has("public") else word not in move.who.secret_states


def _changing_who_knows(move: Move, word: str, public: bool) -> Plan:
    """Plan to show or hide a state that is on already, which keeps its timer and its holder."""

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.set_public(move.who.id, word, public)
        if public and word in move.who.states:
            begins = move.rules.state(word).begins or f"is {_spoken(move, word)}"
            secret = is_gone_unseen(move.who)
            draft.say("{} {}.", move.who, begins, secret=secret)

    return Plan(title=f"{_spoken(move, word)} {'openly' if public else 'in secret'}", resolve=resolve)


def _setting_level(move: Move, stat: Field, level: int) -> Plan:
    """Plan a level of a condition that is kept as a stat. The game tells of the change."""
    if move.given.has("for"):
        raise Refusal(f"{stat.title} has levels, and cannot be timed.")
    if level > stat.most:
        raise Refusal(f"{stat.title} goes no higher than {stat.most}.")
    others = {key: value for key, value in move.who.stats.items() if key != stat.id}
    stats = {**others, stat.id: level} if level else others
    public = _is_public(move, stat.id)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.clear(move.who.id, *move.given.words("instead"))
        draft.change(move.who.id, stats=stats)
        draft.set_public(move.who.id, stat.id, public)

    return Plan(title=stat.title.lower(), resolve=resolve)


def _marking(move: Move, word: str) -> Plan:
    is_public, was_public = _is_public(move, word), word not in move.who.secret_states
    is_on = word in move.who.states or (word in move.rules.levels and not was_public)
    if is_on and is_public != was_public and not any(map(move.given.has, ("for", "by", "instead"))):
        return _changing_who_knows(move, word, is_public)
    if stat := move.rules.levels.get(word):
        return _setting_level(move, stat, move.stat(move.who, word) + 1)
    who, state, spoken = move.who, move.rules.state(word), _spoken(move, word)
    lasts = move.given.duration("for", state.rounds * move.round)
    if move.given.get("for") == 0:
        raise Refusal("A timed state needs at least a second.")
    held = state.held or (state.may_be_held and move.given.text("by"))
    holder = _holder(move) if held else None
    twins = [other for other in _marked_as(who, state.label) if other != word]
    leaves = word == GONE and GONE not in who.states
    unseen = has_a_secret(move.encounter, who) if leaves else is_gone_unseen(who)
    if unseen and word == GONE:
        move.notes.append("the players will not miss them until you show the escape")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.clear(who.id, *move.given.words("instead"), *twins)
        seconds = draft.seconds(who.id, "mark", lasts)
        secret = isinstance(lasts, str)  # a length is rolled so that the players do not know it
        untimed = state.begins or (f"is marked {spoken}" if own_mark(word) else f"is {spoken}")
        if draft.outlasts(who.id, word, seconds):
            line = f"is already {spoken} for longer"
        else:
            line = f"{untimed} for {duration_text(seconds)}" if seconds and not secret else untimed
        draft.mark(who.id, word, seconds, secret=secret, public=is_public)
        if held:
            draft.change(who.id, held_by=holder.id if holder else None)
        rolled = f"for {duration_text(seconds)}, by {lasts}" if secret else ""
        end = ", held by {3}." if holder else "."
        public = "" if who.player or line == untimed else "{0} {2}" + end  # which keeps the length from them
        parts = (who, line, untimed, holder or "")
        unknown = state.secret or unseen or not is_public
        draft.say("{0} {1}" + end, *parts, detail=rolled, secret=unknown, public=public)

    return Plan(title=spoken, resolve=resolve)


def _clear(move: Move) -> Plan:
    return _together("Clear", [_clearing(move, word) for word in _named_states(move)])


def _clearing(move: Move, word: str) -> Plan:
    who = move.who
    if word in (UNSEEN, CONCEALED):
        return REVEAL.plan(Move(move.encounter, REVEAL, who.id, {"what": "bonds"}))
    if word in move.rules.levels and who.stats.get(word):
        return _setting_level(move, move.rules.levels[word], 0)
    if word not in who.states:  # a mark of the GM's may be older than a state of the same name
        word = next(iter(_marked_as(who, move.rules.state(word).label)), word)
    state, timer = move.rules.state(word), who.timer_of(word)
    if word not in who.states:
        raise Refusal(f"{who.name} is not marked {_spoken(move, word)}.")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.clear(who.id, word)
        secret = is_secret_state(move.encounter, who, word) or is_gone_unseen(who)
        draft.say("{} {}.", who, state.ending, secret=secret)
        if timer and timer.action and timer.action.verb == "mark":  # woken early, but groggy all the same
            draft.mark(who.id, str(timer.action.args["state"]))

    return Plan(title=_spoken(move, word), resolve=resolve)


def _own_marks(_encounter: Encounter, who: Character) -> Iterable[Args]:
    return [{"label": mark.label} for mark in map(own_mark, who.states) if mark]


def _marks_in_use(encounter: Encounter, _who: Character) -> Iterable[Args]:
    return [args for other in encounter.characters.values() for args in _own_marks(encounter, other)]


def _timer(move: Move) -> Plan:
    move.need("for", "how long")
    who, lasts, label = move.who, move.given.duration("for"), move.given.text("label", "Timer")
    if not lasts:
        raise Refusal("A timer needs at least a second.")

    def resolve(draft: Draft, _: Outcome) -> None:
        clock, seconds = draft.now.clock, draft.seconds(who.id, "timer", lasts)
        draft.add_timer(who.id, Reminder(began=clock, due=clock + seconds, label=label))

    return Plan(title="Set a timer", resolve=resolve)


def _stop(move: Move) -> Plan:
    who, label = move.who, move.given.text("label").casefold()
    kind = move.given.text("timer", "custom" if label else "effort")

    def is_meant(timer: Timer) -> bool:
        return timer.kind == kind and label in ("", label_on(timer).casefold())

    if not (ending := list(filter(is_meant, who.timers))):
        raise Refusal(f"{who.name} has no such timer running.")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.change(who.id, timers=tuple(timer for timer in who.timers if timer not in ending))
        if isinstance(ending[0], Effort):
            draft.say("{} breaks off the attempt.", who, secret=True)
        elif not isinstance(ending[0], Reminder):
            draft.overruling = True
            draft.say("The timer on {} is cancelled.", who, secret=True)

    return Plan(title="Break off" if isinstance(ending[0], Effort) else "Cancel a timer", resolve=resolve)


_FOR = Field(id="for", kind="duration", dice=True, help="Like 3 rounds, 15 min or 1d4 h")
_LABEL = Field(id="label", prose=True)
_OWN = replace(_LABEL, label="Your own mark", rare=True, help="Like Feverish, or Owes us a favour")
_PUBLIC = Field(id="public", label="The players see your mark", kind="flag", rare=True)
_HELD_BY = replace(BY, label="Held by", rare=True, help="Who keeps up a pin or grapple")
_STOPPABLE = {
    "effort": "The attempt",
    "retry": "The wait to retry",
    "gear-wait": "The wait to retry one piece of gear",
    "pace": "The pause between rolls",
    "custom": "Your own timers",
    "onset": "A delayed effect",
}

MARK = Verb(
    id="mark",
    label="Mark a state",
    help="Put on a state, or a mark of your own",
    plan=_mark,
    more=_state_and_rivals,
    fields=(_OWN, _FOR, _PUBLIC, _HELD_BY),
    variants=_marks_in_use,
    logs_as="state",
)
VERBS = (
    MARK,
    Verb(
        id="clear",
        label="Clear a state",
        help="Take off a state or a mark",
        plan=_clear,
        more=_state_or_secret,
        fields=(_OWN,),
        variants=_own_marks,
        logs_as="state",
    ),
    Verb(
        id="timer",
        label="Set a timer",
        help="Start a timer of your own",
        plan=_timer,
        fields=(replace(_FOR, required=True), _LABEL),
    ),
    Verb(
        id="stop",
        label="Break off",
        help="Break off an attempt, or cancel a timer",
        plan=_stop,
        logs_as="escape",
        fields=(Field(id="timer", kind="choice", choices=_STOPPABLE), _LABEL),
    ),
)
