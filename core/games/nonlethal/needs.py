"""The needs of a prisoner. Each is a timer that comes round again, and is overdue until it is met."""

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter, Prompt
from core.model.errors import Refusal
from core.model.names import listed, sentence
from core.model.timers import Reminder
from core.model.times import duration_text
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.effects import Effects
from core.rules.guarding import onlookers
from core.rules.moves import Move, Plan
from core.rules.ruleset import house_rules, rules_of

_OF_SAFETY = ("guard", "containment", "wards")


def usual_time(encounter: Encounter, need: str) -> int:
    return house_rules(encounter).number(f"need-{need}")


def _name(encounter: Encounter, need: str) -> str:
    return rules_of(encounter).tables.advice["needs"][need].lower()


def timer_for(encounter: Encounter, who: Character, need: str) -> Reminder | None:
    """Find the running timer for a need. A saved timer may have only its label to say which that is."""
    label = f"Needs {_name(encounter, need)}"
    reminders = (timer for timer in who.timers if isinstance(timer, Reminder))
    return next((timer for timer in reminders if timer.label.removesuffix(" (assumed)") == label), None)


def overdue(who: Character) -> tuple[str, ...]:
    """Return the needs that have fallen due and not been met."""
    return who.facts.get("overdue", ())


def note_overdue(who: Character, effects: Effects) -> None:
    if late := listed(overdue(who)):
        effects.note(f"Overdue: {late}", tone="danger", private=True, brief=f"Overdue: {late}")


def needs_of(encounter: Encounter, who: Character) -> list[str]:
    """Return the needs that are being kept track of."""
    every = rules_of(encounter).tables.advice["needs"]
    return [need for need in every if need in overdue(who) or timer_for(encounter, who, need)]


def end_need(draft: Draft, identifier: str, need: str) -> None:
    """Stop keeping track of a need."""
    who = draft[identifier]
    draft.remove_timer(who.id, timer_for(draft.now, who, need))
    draft.tally(who.id, f"need-{need}", 0)
    if need in overdue(who):
        draft.record(who.id, "overdue", (other for other in overdue(who) if other != need))
        # A meal in the very second that it falls due is in time.
        if (reason := _reason(draft.now, need)) in draft.stopped:
            draft.stopped.remove(reason)
        if any(prompt.topic == f"need-{need}" for prompt in draft.now.prompts):
            _ask(draft, need)


def _start(draft: Draft, identifier: str, need: str, own_time: int) -> None:
    """Start a need afresh. It comes round in its `own_time`, or with none as the house rule says."""
    end_need(draft, identifier, need)
    draft.tally(identifier, f"need-{need}", own_time)
    clock, label = draft.now.clock, f"Needs {_name(draft.now, need)}"
    then = Action(verb="need", targets=(identifier,), args={"kind": need, "overdue": True})
    due = clock + (own_time or usual_time(draft.now, need) or 1)
    draft.add_timer(identifier, Reminder(began=clock, due=due, label=label, action=then))


def _meet(draft: Draft, who: Character, need: str) -> None:
    _start(draft, who.id, need, who.tallies.get(f"need-{need}", 0))


def _reason(encounter: Encounter, need: str) -> str:
    return f"Overdue: {_name(encounter, need)}."


def _fall_due(draft: Draft, who: Character, need: str) -> None:
    if need == "guard" and onlookers(draft.now, who):
        _meet(draft, who, need)
        return
    draft.remove_timer(who.id, timer_for(draft.now, who, need))
    draft.record(who.id, "overdue", dict.fromkeys((*overdue(who), need)))
    draft.stop(_reason(draft.now, need))
    _ask(draft, need)


def _ask(draft: Draft, need: str) -> None:
    """Put one question for all who lack this, in place of any earlier one."""
    topic, cast = f"need-{need}", draft.now.characters.values()
    prompts = [prompt for prompt in draft.now.prompts if prompt.topic != topic]
    if lacking := [who for who in cast if need in overdue(who) and not who.absent]:
        ids, names = tuple(who.id for who in lacking), listed((sentence("{}", w) for w in lacking), most=3)
        met: Args = {"kind": need, "met": True}
        choices = [
            ("It is seen to", Action(verb="need", targets=ids, args=met)),
            ("Leave it overdue", Action(verb="answer")),
        ]
        if need in _OF_SAFETY and (safe := tuple(who.id for who in lacking if "safety" in who.states)):
            choices.append(("Safety is lost", Action(verb="clear", targets=safe, args={"state": "safety"})))
        text = f"{names} {'need' if lacking[1:] else 'needs'} {_name(draft.now, need)}."
        prompts.append(Prompt(who=ids[0], text=text, choices=tuple(choices), topic=topic))
    draft.set(prompts=tuple(prompts))


def plan_need(move: Move) -> Plan:
    """Start a need, in place of any that is running. `met` starts its time again, and `off` ends it."""
    who, need, given = move.who, move.need("kind", "what they need"), move.given
    is_tracked, name = need in needs_of(move.encounter, who), _name(move.encounter, need)
    if given.flag("off"):
        if not is_tracked:
            raise Refusal(f"{who.name} has no such timer running.")
        return Plan(title="Cancel a timer", resolve=lambda draft, _: end_need(draft, who.id, need))
    if given.flag("overdue"):
        return Plan(title=f"Overdue: {name}", resolve=lambda draft, _: _fall_due(draft, who, need))
    if not (lasts := given.duration("for", usual_time(move.encounter, need))):
        raise Refusal("A timer needs at least a second.")
    if not given.has("for"):
        move.assume(f"every {duration_text(usual_time(move.encounter, need))}")

    def resolve(draft: Draft, _: Outcome) -> None:
        if given.has("for"):
            _start(draft, who.id, need, draft.seconds(who.id, "need", lasts))
        elif not given.flag("met"):
            _start(draft, who.id, need, 0)
        elif is_tracked:
            _meet(draft, who, need)
        if given.flag("met") and is_tracked:
            draft.say("{} is given {}.", who, name, secret=True, kind="custody", weight="routine")

    return Plan(title=f"{'Give' if given.flag('met') else 'Needs'} {name}", resolve=resolve)
