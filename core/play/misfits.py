"""Asking the GM about gear that a change of size has left the wrong size."""

from core.model.action import Action
from core.model.encounter import Character
from core.model.names import sentence
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import gear_of, noun
from core.rules.game import verb_named
from core.rules.moves import Move

_TOPIC = "size"

MISFIT = "misfit"  # the code of an objection that the gear cannot be on someone of this size or kind


def ask_about_misfits(draft: Draft, who: Character) -> None:
    """Ask about each restraint that could not be put on this character now."""
    draft.withdraw(who.id, _TOPIC)
    for restraint in who.restraints:
        which = {"gear": restraint.gear, "at": restraint.at}
        move = Move(draft.now, verb_named(draft.now, "wear"), who.id, which)
        move.verb.plan(move)
        if any(objection.code == MISFIT for objection in move.objections):
            words = (who, who.size.capitalize(), noun(gear_of(draft.now, restraint)), restraint.at)
            choices = [
                ("Let it come off", Action(verb="come-off", targets=(who.id,), args=which)),
                ("Keep it on", Action(verb="answer")),
            ]
            draft.ask(
                who, sentence("{} is now {}: the wrong size for the {} on their {}.", *words), choices, _TOPIC
            )
