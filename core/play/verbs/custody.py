"""Verbs of keeping watch over a captive."""

from core.model.errors import Refusal
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.guarding import CAUGHT, LYING_LOW, guards, holds_on, onlookers
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.rota import covers


def _guard(move: Move) -> Plan:
    who, guard = move.who, move.actor
    if guard is None:
        raise Refusal("There is no captor to stand guard. Add one first.")
    if guard is who:
        raise Refusal(f"{who.name} cannot be their own guard.")
    move.require(guard, "guard")
    effort = who.effort
    if effort and effort.automatic:
        move.notes.append("breaks off the escape under way")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.change(who.id, guard=guard.id, excused=tuple(e for e in who.excused if e != guard.id))
        draft.say("{} guards {}.", guard, who)

    return Plan(title="Guard", resolve=resolve)


def _leave(move: Move) -> Plan:
    who = move.who
    # Guards step back first. Only with none near is it the sentries who are sent away.
    reaches = ("arm",) if guards(move.encounter, who) else ("arm", "sight")
    watchers = [w.who for w in move.encounter.on_watch if w.reach in reaches and covers(w, who)]
    holds = holds_on(move.encounter, who)
    if holds:
        move.notes.append(f"{who.name} is no longer {move.rules.state(holds[0]).label.lower()}")

    def resolve(draft: Draft, _: Outcome) -> None:
        near = guards(draft.now, who) or onlookers(draft.now, who)
        draft.change(who.id, guard=None, excused=tuple(dict.fromkeys((*who.excused, *watchers))))
        draft.clear(who.id, *holds, CAUGHT, LYING_LOW)
        if holds or near:
            draft.say("{} is left alone.", who, secret=bool(near) and all(one.hidden for one in near))

    return Plan(title="Leave", resolve=resolve)


VERBS = (
    Verb(
        id="guard",
        label="Guard",
        help="Stay within arm's reach",
        plan=_guard,
        fields=(BY,),
        logs_as="watch",
        in_person=True,
    ),
    Verb(
        id="leave", label="Leave", help="Stop attending, and let go of any hold", plan=_leave, logs_as="watch"
    ),
)
