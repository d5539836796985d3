"""The needs of a prisoner, each a ready-made timer."""

from core.model.encounter import Character, Encounter, Timer
from core.model.errors import Refusal
from core.model.times import duration_text
from core.rules.checks import Outcome
from core.rules.draft import Draft
from core.rules.moves import Move, Plan
from core.rules.ruleset import rules_of


def usual_time(encounter: Encounter, need: str) -> int:
    return int(rules_of(encounter).option(encounter.options, f"need-{need}"))


def _label(encounter: Encounter, need: str, *, assumed: bool) -> str:
    label = f"Needs {rules_of(encounter).tables.advice['needs'][need].lower()}"
    return f"{label} (assumed)" if assumed else label


def timer_for(encounter: Encounter, who: Character, need: str) -> Timer | None:
    """A saved timer has nothing but its label to say which need it is for."""
    labels = (_label(encounter, need, assumed=True), _label(encounter, need, assumed=False))
    return next((timer for timer in who.timers if timer.label in labels), None)


def plan_need(move: Move) -> Plan:
    who, need = move.who, move.need("kind", "what they need")
    seconds, assumed = move.get("for", usual_time(move.encounter, need)), move.get("for") is None
    if not seconds:
        raise Refusal("A timer needs at least a second.")
    if assumed:
        move.notes.append(f"in {duration_text(seconds)} (assumed)")
    running, label = timer_for(move.encounter, who, need), _label(move.encounter, need, assumed=assumed)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.change(who.id, timers=tuple(timer for timer in who.timers if timer is not running))
        draft.start(who.id, "custom", draft.seconds(who.id, "need", seconds), label=label)

    return Plan(title=_label(move.encounter, need, assumed=False), resolve=resolve)
