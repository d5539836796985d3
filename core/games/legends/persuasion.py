"""Talking someone into coming quietly."""

from msgspec.structs import replace

from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome
from core.rules.moves import BY, Move, Plan, Verb

_PERSUADABLE_WILL = 2
_RESULT = next(field for field in ROLL_FIELDS if field.id == "result")


def _persuade(move: Move) -> Plan:
    who = move.who
    move.require(who, "anything")
    move.require(move.actor, "speak")
    if move.stat(who, "will") > _PERSUADABLE_WILL:
        move.notes.append(f"seldom works above WILL {_PERSUADABLE_WILL}")
    move.notes.append(
        "rarely sways someone with conviction and a way out; best if they expect fair treatment"
    )
    move.need("result", "how the social action went")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            draft.mark(who.id, "willing")
        line = "{} agrees to come quietly." if outcome.success else "{} is not persuaded."
        with draft.involving([move.actor] if move.actor else []):
            draft.say(line, who, outcome=outcome, detail=" · ".join(move.notes))

    return Plan(title="Persuade", resolve=resolve)


PERSUADE = Verb(
    id="persuade",
    label="Persuade",
    help="Talk them into coming quietly",
    plan=_persuade,
    fields=(replace(_RESULT, required=True, help=""), BY),
    group="captor",
    variants=lambda encounter, who: [] if "willing" in who.states else [{}],
)
