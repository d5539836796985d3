"""Verbs that take restraints off."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.names import listed
from core.model.restraints import PLACES, Restraint
from core.play.concealment import stop_complying
from core.play.verbs.choosing import (
    chosen_restraints,
    nothing_there,
    own_tethers,
    which_restraint,
)
from core.play.verbs.custody import holds_key
from core.rules.ability import can
from core.rules.checks import Outcome
from core.rules.draft import Draft
from core.rules.gear import gear_of, has_lock, noun
from core.rules.moves import BY, Choice, Move, Plan, Verb
from core.rules.tethers import tethered_to


class Releasing:
    """The verbs `release` and `untether`. A game overrides `object_to` or `notes` where it has a rule."""

    def object_to(self, move: Move, restraint: Restraint) -> None:
        """Object to a release that the game's rules refuse."""

    def notes(self, move: Move, restraints: Sequence[Restraint]) -> list[str]:
        """What else taking these off would do for the captive."""
        return []

    def verbs(self) -> tuple[Verb, Verb]:
        untether = Verb(
            id="untether",
            label="Untether",
            help="Take off a tether",
            plan=self._untether,
            fields=(BY,),
            group="captor",
            variants=lambda encounter, who: [{}] if own_tethers(who) or tethered_to(encounter, who) else [],
        )
        release = Verb(
            id="release",
            label="Release",
            help="Take off one restraint, or all",
            plan=self._release,
            more=which_restraint,
            fields=(BY,),
            group="captor",
        )
        return untether, release

    def _untether(self, move: Move) -> Plan:
        who, cast = move.who, move.encounter.characters.values()
        tethers = [(who, tether) for tether in own_tethers(who)] or [
            (wearer, tether) for wearer in cast for tether in own_tethers(wearer) if tether.anchor == who.id
        ]
        if not tethers:
            raise Refusal(f"{who.name} is not tethered.")
        for wearer, tether in tethers:
            self._weigh(move, wearer, tether)

        def resolve(draft: Draft, _: Outcome) -> None:
            for wearer, tether in tethers:
                draft.take_off(wearer.id, [tether])
            draft.say("{} is untethered.", who)

        return Plan(title="Untether", resolve=resolve, hands_on=True)

    def _release(self, move: Move) -> Plan:
        who, place = move.who, move.given.text("at")
        restraints, feigned = chosen_restraints(move), chosen_restraints(move, who.feigned)
        if not (restraints or feigned):
            raise nothing_there(move)
        for restraint in restraints if move.actor is who else restraints + feigned:
            self._weigh(move, who, restraint)
        in_order = sorted(restraints + feigned, key=lambda each: (PLACES.index(each.at), each.gear))
        what = listed(dict.fromkeys(noun(gear_of(move.encounter, each)) for each in in_order))
        move.notes += self.notes(move, restraints)

        def resolve(draft: Draft, _: Outcome) -> None:
            draft.take_off(who.id, in_order)
            if move.actor is who:
                stop_complying(draft, who.id)
            by = f"by {move.actor.name}" if move.actor else ""
            where = f" at the {place}" if place else ""
            detail = " · ".join(filter(None, (by, *move.notes)))
            draft.say("{} is released from the {}{}.", who, what, where, detail=detail)

        title = f"Release {place}" if place else "Release"
        if move.given.has("gear"):
            title += f": {what}"
        elif not place:
            title += " all"
        return Plan(title=title, resolve=resolve, hands_on=True)

    def _weigh(self, move: Move, wearer: Character, restraint: Restraint) -> None:
        """Note every objection to taking off this one restraint."""
        locked = has_lock(move.encounter, restraint)
        _require_reach(move, wearer, restraint, locked=locked)
        if restraint.jammed:
            what = noun(gear_of(move.encounter, restraint))
            move.add_objection("jammed", f"The lock of the {what} is jammed for good. Only damage will do.")
        elif locked:
            _require_key(move, wearer, restraint)
        self.object_to(move, restraint)
        if locked and move.objections:
            _suggest_key_holder(move, restraint)


def _require_reach(move: Move, wearer: Character, restraint: Restraint, *, locked: bool) -> None:
    if move.actor is wearer and locked:  # a key, like a lockpick, needs no free hand on one's own lock
        move.require(wearer, "reach-lock")
    elif move.actor is wearer and restraint.at == "hands":
        move.add_objection("handless", f"{wearer.name} cannot undo their own hands, only slip free.")
    else:
        move.require(move.actor, "handle")


def _require_key(move: Move, wearer: Character, restraint: Restraint) -> None:
    if (actor := move.actor) is None or holds_key(actor, restraint):
        return
    holder, what = move.encounter.find(restraint.key_holder), noun(gear_of(move.encounter, restraint))
    give = Action(verb="give", targets=(actor.id,), args={"item": "key", "for": wearer.id})
    has = f"{holder.name} has it" if holder else "it is elsewhere"
    move.add_objection(
        "keyless", f"{actor.name} has no key to the {what}: {has}.", Choice("Hand it over", give)
    )


def _suggest_key_holder(move: Move, restraint: Restraint) -> None:
    """Offer, as the first remedy, that whoever has the key does it."""
    holder, first = move.encounter.find(restraint.key_holder), move.objections[0]
    if holder is None or holder is move.actor or not can(move.encounter, holder, "handle"):
        return
    by_them = Action(verb=move.verb.id, targets=(move.who.id,), args={**move.args, "by": holder.id})
    if first.code != "jammed" and not any(remedy.action == by_them for remedy in first.remedies):
        move.objections[0] = replace(first, remedies=(Choice(f"By {holder.name}", by_them), *first.remedies))
