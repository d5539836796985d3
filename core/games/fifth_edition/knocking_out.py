"""Knocking someone out."""

from functools import partial

from core.model.errors import Refusal
from core.model.times import duration_text
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.moves import Move, Plan, Verb

_UNCONSCIOUS = "unconscious"


def _knock_out(lasts: int | str, move: Move) -> Plan:
    who = move.who
    if who.absent or _UNCONSCIOUS in who.states:
        raise Refusal(f"{who.name} is in no state to be knocked out.")
    rolled = isinstance(lasts, str)  # so the players do not know how long
    move.notes.append(f"wakes after {lasts if isinstance(lasts, str) else duration_text(lasts)}")

    def resolve(draft: Draft, _: Outcome) -> None:
        seconds = draft.seconds(who.id, move.verb.id, lasts)
        draft.mark(who.id, _UNCONSCIOUS, seconds, secret=rolled)
        detail = f"for {duration_text(seconds)}" + (f", by {lasts}" if rolled else "")
        draft.say("{} is knocked out.", who, detail=detail)

    return Plan(title="Knock out", resolve=resolve)


def knock_out_verb(lasts: int | str) -> Verb:
    """Make the verb `knock-out`, whose target wakes after these seconds or these dice."""
    return Verb(
        id="knock-out",
        label="Knock out",
        help="Leave them unconscious until they wake by the rules",
        plan=partial(_knock_out, lasts),
        group="captor",
        logs_as="state",
    )
