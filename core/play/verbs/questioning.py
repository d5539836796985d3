"""Verbs for what a character knows, and what they have told of it."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from core.model.action import Args
from core.model.encounter import Character, Encounter, Knowledge
from core.model.errors import Refusal
from core.model.names import distinct, folded, sentence
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb

_TELLS = "{} tells: {}"


def knowing(who: Character, things: Iterable[str]) -> tuple[Knowledge, ...]:
    """Return these things, each once, as all that a character knows. What was told stays told."""
    told = {folded(known.what) for known in who.knows if known.told}
    return tuple(Knowledge(what=what, told=folded(what) in told) for what in distinct(things))


def _knows(move: Move) -> Plan:
    who, what = move.who, move.need("what", "what they know")
    knows = knowing(who, (*(known.what for known in who.knows), what))
    if len(knows) <= len(who.knows):
        raise Refusal(f"{who.name} knows that already.")
    return Plan(title="Add to what they know", resolve=lambda draft, _: draft.change(who.id, knows=knows))


def _meant(move: Move, *, told: bool) -> Knowledge:
    """Return the one thing that `what` picks out: by all its words, by its number, or by some words."""
    who = move.who
    if not who.knows:
        raise Refusal(f"{who.name} knows nothing yet.")
    typed = folded(move.need("what", "which of the things that they know"))
    numbered = [known for number, known in enumerate(who.knows, 1) if typed == str(number)]
    partly = [] if typed.isdigit() else [known for known in who.knows if typed in folded(known.what)]
    found = [known for known in who.knows if typed == folded(known.what)] or numbered or partly
    if not found:
        raise Refusal(f'{who.name} knows nothing like "{typed[:60]}".')
    if not (found := [known for known in found if known.told == told]):
        raise Refusal(f"{who.name} has not told that." if told else f"{who.name} has told that already.")
    if found[1:]:
        raise Refusal(
            f'"{typed[:60]}" fits {len(found)} things that {who.name} knows. Give more of its words.'
        )
    return found[0]


def _switch(draft: Draft, who: Character, known: Knowledge) -> None:
    knows = (replace(each, told=not known.told) if each == known else each for each in who.knows)
    draft.change(who.id, knows=tuple(knows))


def _tell(move: Move) -> Plan:
    who, known = move.who, _meant(move, told=False)
    move.require(who, "speak")
    if who.hidden:
        move.notes.append(f"the players will not see it, as {who.name} is hidden")

    def resolve(draft: Draft, _: Outcome) -> None:
        _switch(draft, who, known)
        draft.say(_TELLS, who, known.what, kind="note", weight="notable")

    return Plan(title="Tell", resolve=resolve)


def _retract(move: Move) -> Plan:
    who, known = move.who, _meant(move, told=True)

    def resolve(draft: Draft, _: Outcome) -> None:
        _switch(draft, who, known)
        draft.journal.strike(draft.now.log, sentence(_TELLS, who, known.what))

    return Plan(title="Take back what was told", resolve=resolve)


def _things_known(_encounter: Encounter, who: Character, *, told: bool) -> Iterable[Args]:
    return [{"what": known.what} for known in who.knows if known.told == told]


_WHICH = Field(id="what", required=True, prose=True, secret=True, help="Some of its words, or its number")
VERBS = (
    Verb(
        id="knows",
        label="Something they know",
        help="Add something that they know, for you alone until it is told",
        plan=_knows,
        fields=(replace(_WHICH, help="Like: The postern is unguarded"),),
    ),
    Verb(
        id="tell",
        label="Tell",
        help="Put something that they know in the players' log",
        plan=_tell,
        fields=(_WHICH,),
        variants=partial(_things_known, told=False),
    ),
    Verb(
        id="retract",
        label="Take back",
        help="Take something that was told out of the log again",
        plan=_retract,
        fields=(_WHICH,),
        variants=partial(_things_known, told=True),
    ),
)
