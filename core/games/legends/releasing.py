"""Taking restraints off: by hand, by the biocoded button, and by damage."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.games.legends.degrees import BIOCODED, degree, ends_the_wait, has_lost_hands
from core.model.encounter import Character
from core.model.restraints import HOLDING, Restraint
from core.play.verbs.altering import strike_verb
from core.play.verbs.releasing import Releasing, cuts
from core.rules.ability import can
from core.rules.equipment.gear import noun, profile_of
from core.rules.moves import Move
from core.rules.obstacles import Obstacle, is_knotted


class _Releasing(Releasing):
    def object_to(self, move: Move, obstacle: Obstacle) -> None:
        gear, restraint = obstacle.gear, obstacle.restraint
        applier, own = move.encounter.find(restraint.by), move.actor is obstacle.wearer
        if own and restraint.at in HOLDING and is_knotted(gear) and not cuts(move, obstacle):
            move.add_objection("own-rope", f"Getting out of one's own {obstacle.noun} takes a roll to slip.")
        if gear.kind not in BIOCODED:
            return
        if not applier and restraint.key_lost:
            move.add_objection(
                "biocoded", f"Whoever put on the {noun(gear)} is gone.", advice="Only damage will do."
            )
        elif applier and (move.actor is not applier or not can(move.encounter, applier, "anything")):
            move.add_objection(
                "biocoded", f"Only {applier.name}, willing and able, can open the {noun(gear)}."
            )
        elif not applier and move.actor and move.actor.role != "captor":
            move.add_objection("biocoded", f"Only the captor who put on the {noun(gear)} can undo that.")
        elif not applier and move.actor and len(move.encounter.captors) > 1:
            move.notes.append(f"takes it that {move.actor.name} put on the {noun(gear)}, as nobody is named")

    def has_both_hands(self, who: Character) -> bool:
        return not has_lost_hands(who)

    def notes(self, move: Move, restraints: Sequence[Restraint]) -> list[str]:
        who, notes = move.who, []
        after = replace(who, restraints=tuple(worn for worn in who.restraints if worn not in restraints))
        if degree(who) == 3 > degree(after) and after.worn("body"):
            notes.append("the body comes free with it")
        if who.retry_wait and degree(after) and ends_the_wait(move.encounter, who, after):
            notes.append("cancels the wait to try again")
        return notes


def _notes_on_a_blow(move: Move, obstacle: Obstacle) -> Iterator[str]:
    if "hp" not in profile_of(move.encounter, obstacle).figures:
        yield "rope's armor range is 5 to 8" if obstacle.gear.kind == "rope" else "armor range unknown"
        yield "you say when it breaks"
    elif "hp" not in obstacle.gear.targets:
        yield "its strength is assumed"


VERBS = (*_Releasing().verbs(), strike_verb(_notes_on_a_blow))
