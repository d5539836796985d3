"""Getting free: the Storyteller's call on one restraint or hold, and the end of a custody."""

from collections.abc import Iterable, Iterator

from core.games.nonlethal import holds, needs
from core.model.action import Args
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.restraints import HOLDING, Restraint
from core.model.words import lowered, options_of
from core.play.verbs.choosing import chosen_restraints, nothing_there, which_restraint
from core.play.verbs.routines import end_leave
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.equipment.gear import nouns
from core.rules.equipment.tethers import has_binding
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb


def end_custody(draft: Draft, identifier: str) -> None:
    """End the hold and the whole checklist."""
    draft.clear(identifier, *holds.HOLDS, "held", *holds.REQUIREMENTS, "decision", *holds.YIELDING)
    draft.record(identifier, "fate", ())
    for need in needs.needs_of(draft.now, draft[identifier]):
        needs.end_need(draft, identifier, need)


def set_free(draft: Draft, identifier: str, restraints: Iterable[Restraint]) -> None:
    """Take off these restraints, and end the character's custody."""
    draft.take_off(identifier, restraints)
    draft.clear(identifier, "cornered")
    end_leave(draft, identifier)
    end_custody(draft, identifier)


def _hold_to_break(who: Character) -> str:
    """Name the hold that a character must break, or return "" if a binding is on or nothing holds them."""
    return "" if has_binding(who) else holds.hold_on(who) or ("held" if "held" in who.states else "")


def _slip(move: Move) -> Plan:
    who = move.who
    named, worn = move.given.text("at") or move.given.text("gear"), chosen_restraints(move)
    if named and not worn:
        raise nothing_there(move)
    grip = "" if named else _hold_to_break(who)
    if not (grip or worn):
        raise Refusal(f"Nothing holds {who.name}.")
    move.require(who, "anything")
    hold = grip or "bound"
    demands = move.rules.tables.advice["escapes"]["restrained" if hold == "held" else hold]
    move.tell(f"{hold}: {lowered(demands[:-1])}")
    question = f"how it goes ({move.notes[-1]})"
    gone = () if grip else _taken_off(move, worn[0])
    move.need("result", question)
    what = nouns(move.encounter, gone)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if not outcome.success:
            words = ("{} struggles, but stays {}.", grip) if grip else ("{} fails to slip the {}.", what)
            draft.say(words[0], who, words[1], outcome=outcome, detail=demands)
            return
        draft.take_off(who.id, gone)
        if grip or (has_binding(who) and not has_binding(draft[who.id])):
            end_custody(draft, who.id)
            draft.say("{} breaks free.", who, outcome=outcome, detail=demands, weight="notable")
        else:
            line = "{} slips the {} on their {}."
            draft.say(line, who, what, worn[0].at, outcome=outcome, detail=demands, weight="notable")

    return Plan(title=f"Break free: {what}" if gone else "Break free", resolve=resolve)


def _taken_off(move: Move, restraint: Restraint) -> tuple[Restraint, ...]:
    """Return the restraints that come off when this one is slipped."""
    bonds = move.who.worn(*HOLDING)
    if restraint.at not in HOLDING or len(bonds) == 1:
        return (restraint,)
    if move.options.text("slip-frees") == "all":
        move.tell("every bond comes off (assumed)")
        return bonds
    move.tell("the other bonds stay on (assumed)")
    return (restraint,)


def _things_to_slip(encounter: Encounter, who: Character) -> Iterator[Args]:
    if _hold_to_break(who):
        yield {}
    worn = chosen_restraints(Move(encounter, SLIP, who.id, {}))
    for at, gear in dict.fromkeys((restraint.at, restraint.gear) for restraint in worn):
        yield {"at": at, "gear": gear}


SLIP = Verb(
    id="slip",
    label="Break free",
    help="The Storyteller's call on an escape",
    plan=_slip,
    more=which_restraint,
    fields=(Field(id="result", kind="choice", choices=options_of("success", "failure"), required=True),),
    group="captive",
    variants=_things_to_slip,
)
