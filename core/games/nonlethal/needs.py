"""The needs of a prisoner. Each is a timer that comes round again and again, whether it is met or not."""

from collections.abc import Iterable, Iterator

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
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

_GOES_WITHOUT = "{} has gone {} without {}."
_OF_SAFETY = ("guard", "containment", "wards")


def usual_time(encounter: Encounter, need: str) -> int:
    return house_rules(encounter).number(f"need-{need}")


def _name(encounter: Encounter, need: str) -> str:
    return rules_of(encounter).tables.advice["needs"][need].lower()


def _label(encounter: Encounter, need: str) -> str:
    """Name a need's timer. That for a guard runs while they have one, so it speaks of no lack."""
    return "Review the guard" if need == "guard" else f"Needs {_name(encounter, need)}"


def timer_for(encounter: Encounter, who: Character, need: str) -> Reminder | None:
    """Find the running timer for a need. A saved timer may have only its label to say which that is."""
    labels = (_label(encounter, need), f"Needs {_name(encounter, need)}")
    reminders = (timer for timer in who.timers if isinstance(timer, Reminder))
    return next((timer for timer in reminders if timer.label.removesuffix(" (assumed)") in labels), None)


def overdue(who: Character) -> tuple[str, ...]:
    """Return the needs that have fallen due and not been met."""
    return who.facts.get("overdue", ())


def _time_without(encounter: Encounter, who: Character, need: str) -> int:
    """Return how long it is since a need was last met."""
    timer = timer_for(encounter, who, need)
    return who.tallies.get(f"unmet-{need}", 0) + (encounter.clock - timer.began if timer else 0)


def lacks(encounter: Encounter) -> Iterator[str]:
    """Word each need that is overdue, with the longest that anyone has gone without."""
    for need in rules_of(encounter).tables.advice["needs"]:
        if lacking := _lacking(encounter, need):
            yield _lack_text(encounter, lacking, need)


def _lack_text(encounter: Encounter, lacking: Iterable[Character], need: str) -> str:
    longest = max(_time_without(encounter, who, need) for who in lacking)
    return _name(encounter, need) + (f" (none for {duration_text(longest, 2)})" if longest else "")


def _lacking(encounter: Encounter, need: str) -> list[Character]:
    return [who for who in encounter.characters.values() if need in overdue(who) and not who.absent]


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
    draft.tally(who.id, f"unmet-{need}", 0)
    if need in overdue(who):
        draft.record(who.id, "overdue", (other for other in overdue(who) if other != need))
        # A meal in the very second that it falls due is in time.
        reason = _reason(draft.now, need)
        if stop := next((each for each in draft.stopped if each.reason == reason), None):
            draft.stopped.remove(stop)
        line = sentence(_GOES_WITHOUT, *_lack(draft.now, who, need))
        draft.journal.news += [e for e in draft.journal.take_since(draft.now.clock) if e.text != line]
        if any(prompt.topic == f"need-{need}" for prompt in draft.now.prompts):
            _ask(draft, need)


def _start(draft: Draft, identifier: str, need: str, own_time: int) -> None:
    """Start a need afresh. It comes round in its `own_time`, or with none as the house rule says."""
    end_need(draft, identifier, need)
    draft.tally(identifier, f"need-{need}", own_time)
    _set_timer(draft, identifier, need)


def _set_timer(draft: Draft, identifier: str, need: str) -> None:
    clock, label = draft.now.clock, _label(draft.now, need)
    own_time = draft[identifier].tallies.get(f"need-{need}", 0)
    then = Action(verb="need", targets=(identifier,), args={"kind": need, "overdue": True})
    due = clock + (own_time or usual_time(draft.now, need) or 1)
    draft.add_timer(identifier, Reminder(began=clock, due=due, label=label, action=then))


def _meet(draft: Draft, who: Character, need: str) -> None:
    _start(draft, who.id, need, who.tallies.get(f"need-{need}", 0))


def _reason(encounter: Encounter, need: str) -> str:
    return f"Overdue: {_name(encounter, need)}."


def _lack(encounter: Encounter, who: Character, need: str) -> tuple[Character, str, str]:
    """Return the parts of the line that tells of an unmet need."""
    return who, duration_text(who.tallies.get(f"unmet-{need}", 0), 2), _name(encounter, need)


def make_overdue(draft: Draft, identifier: str, need: str) -> None:
    """Mark a need as overdue, and see that it comes round again."""
    draft.record(identifier, "overdue", dict.fromkeys((*overdue(draft[identifier]), need)))
    if not timer_for(draft.now, draft[identifier], need):
        _set_timer(draft, identifier, need)


def meet_by_guarding(draft: Draft, who: Character) -> None:
    """Meet an overdue need for a guard, if they now have one."""
    if "guard" in overdue(who) and onlookers(draft.now, who):
        _meet(draft, who, "guard")


def _fall_due(draft: Draft, who: Character, need: str) -> None:
    if need == "guard" and onlookers(draft.now, who):
        _meet(draft, who, need)
        return
    draft.remove_timer(who.id, timer_for(draft.now, who, need))
    period = who.tallies.get(f"need-{need}") or usual_time(draft.now, need)
    draft.tally(who.id, f"unmet-{need}", who.tallies.get(f"unmet-{need}", 0) + period)
    make_overdue(draft, who.id, need)
    # The line is the GM's, since it would leave out one who has slipped away unseen.
    lack = _lack(draft.now, draft[who.id], need)
    draft.say(_GOES_WITHOUT, *lack, secret=True, kind="custody", weight="notable")
    draft.stop(_reason(draft.now, need), openly=not who.hidden)
    _ask(draft, need)


def _ask(draft: Draft, need: str) -> None:
    """Put one question for all who lack this, in place of any earlier one."""
    topic = f"need-{need}"
    draft.withdraw_each(lambda prompt: prompt.topic == topic)
    if lacking := _lacking(draft.now, need):
        ids, names = tuple(who.id for who in lacking), listed((sentence("{}", w) for w in lacking), most=3)
        met: Args = {"kind": need, "met": True}
        choices = [
            ("It is seen to", Action(verb="need", targets=ids, args=met)),
            ("Leave it overdue", Action(verb="answer")),
        ]
        if need in _OF_SAFETY and (safe := tuple(who.id for who in lacking if "safety" in who.states)):
            choices.append(("Safety is lost", Action(verb="clear", targets=safe, args={"state": "safety"})))
        text = f"{names} {'need' if lacking[1:] else 'needs'} {_lack_text(draft.now, lacking, need)}."
        draft.ask(lacking[0], text, choices, topic)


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
