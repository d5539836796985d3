"""The needs of a prisoner, each a ready-made timer."""

from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.timers import Reminder
from core.model.times import duration_text
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.moves import Move, Plan
from core.rules.ruleset import house_rules, rules_of


def usual_time(encounter: Encounter, need: str) -> int:
    return house_rules(encounter).number(f"need-{need}")


def _label(encounter: Encounter, need: str, *, assumed: bool) -> str:
    label = f"Needs {rules_of(encounter).tables.advice['needs'][need].lower()}"
    return f"{label} (assumed)" if assumed else label


def timer_for(encounter: Encounter, who: Character, need: str) -> Reminder | None:
    """Find the running timer for a need. A saved timer has only its label to say which need it is for."""
    labels = (_label(encounter, need, assumed=True), _label(encounter, need, assumed=False))
    return next(
        (timer for timer in who.timers if isinstance(timer, Reminder) and timer.label in labels), None
    )


def plan_need(move: Move) -> Plan:
    """Start the timer for a need, in place of any that is running for it. With `off`, only end that."""
    who, need = move.who, move.need("kind", "what they need")
    running = timer_for(move.encounter, who, need)
    if move.given.flag("off"):
        if running is None:
            raise Refusal(f"{who.name} has no such timer running.")
        return Plan(title="Cancel a timer", resolve=lambda draft, _: draft.remove_timer(who.id, running))
    usual, assumed = usual_time(move.encounter, need), not move.given.has("for")
    if not (lasts := move.given.duration("for", usual)):
        raise Refusal("A timer needs at least a second.")
    if assumed:
        move.notes.append(f"in {duration_text(usual)} (assumed)")
    label = _label(move.encounter, need, assumed=assumed)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.remove_timer(who.id, running)
        clock, seconds = draft.now.clock, draft.seconds(who.id, "need", lasts)
        draft.add_timer(who.id, Reminder(began=clock, due=clock + seconds, label=label))

    return Plan(title=_label(move.encounter, need, assumed=False), resolve=resolve)
