"""Verbs that take restraints off."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.restraints import DOOR, HOLDING, PLACES, TETHER, Restraint
from core.play.getting_out import announce_escape, get_past, is_escaping, stop_for_escape
from core.play.verbs.choosing import (
    chosen_door,
    chosen_restraints,
    nothing_there,
    own_tethers,
    which_restraint,
)
from core.rules.ability import can
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Outcome
from core.rules.equipment.gear import gear_of, has_lock, noun, nouns, obstacle_of
from core.rules.equipment.items import KEY, KNIFE, has_item
from core.rules.equipment.keys import holds_key, is_keeper
from core.rules.equipment.tethers import tethered_to
from core.rules.moves import BY, QUIETLY, STEALTH, Choice, Move, Plan, Verb
from core.rules.obstacles import Obstacle, can_be_cut, is_knotted


class Releasing:
    """The verbs `release` and `untether`. A game overrides the public methods where it has a rule."""

    def object_to(self, move: Move, obstacle: Obstacle) -> None:
        """Object to a release that the game's rules refuse."""

    def notes(self, move: Move, restraints: Sequence[Restraint]) -> list[str]:
        """Return what else taking these off would do for the captive."""
        return []

    def has_both_hands(self, who: Character) -> bool:
        """Whether this character's hands are free enough to undo a bond."""
        return not who.worn("hands")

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
            fields=(BY, QUIETLY, STEALTH),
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
            self._note_objections(move, wearer, tether)

        def resolve(draft: Draft, _: Outcome) -> None:
            for wearer, tether in tethers:
                draft.take_off(wearer.id, [tether])
            draft.say("{0} untethers {1}." if move.actor else "{1} is untethered.", move.doer, who)

        return Plan(title="Untether", resolve=resolve, hands_on=True)

    def _release(self, move: Move) -> Plan:
        who, place = move.who, move.given.text("at")
        if move.given.flag("quietly") and (move.actor is None or move.actor.role == "captor"):
            raise Refusal("A captor releases in the open. Say who does it quietly.", "by")
        if door := chosen_door(move):
            restraints, feigned = [door], []
        else:
            # In the open, a feigned bond is taken off like any other. Quiet work is only on what still holds.
            restraints = chosen_restraints(move)
            feigned = [] if move.given.flag("quietly") else chosen_restraints(move, who.feigned)
        if not (restraints or feigned):
            raise nothing_there(move)
        if move.actor and move.actor.role != "captor" and move.given.has("gear") and move.given.has("at"):
            restraints, feigned = restraints[:1], [] if restraints else feigned[:1]  # one layer at a time
        for restraint in restraints if move.actor is who else restraints + feigned:
            self._note_objections(move, who, restraint)
        move.notes += self.notes(move, restraints)
        chosen = restraints + feigned
        if _is_by_a_captive(move) and len(chosen) == 1:
            return _undoing(move, chosen[0])
        return _releasing(move, chosen, place)

    def _note_objections(self, move: Move, wearer: Character, restraint: Restraint) -> None:
        """Note every objection to taking off this one restraint."""
        locked = has_lock(move.encounter, restraint)
        obstacle = obstacle_of(move.encounter, wearer, restraint)
        if obstacle.gear.magic:
            _require_word(move, obstacle)
        else:
            both_hands = move.actor is None or self.has_both_hands(move.actor)
            _require_means(move, obstacle, locked=locked, both_hands=both_hands)
        move.require_reach(move.actor, obstacle)
        if restraint.jammed:
            reason = f"The lock of the {obstacle.noun} is jammed for good."
            move.add_objection("jammed", reason, advice="Only damage will do.")
        elif locked and not obstacle.gear.magic:
            _require_key(move, wearer, restraint)
        self.object_to(move, obstacle)
        if (locked or obstacle.gear.magic) and move.objections:
            _suggest_key_holder(move, restraint)


def _is_by_a_captive(move: Move) -> bool:
    return move.actor is not None and (move.actor.role == "captive" or move.actor is move.who)


def cuts(move: Move, obstacle: Obstacle) -> bool:
    """Whether whoever acts would use a knife on it."""
    return move.actor is not None and has_item(move.actor, KNIFE) and can_be_cut(obstacle.gear)


def _require_means(move: Move, obstacle: Obstacle, *, locked: bool, both_hands: bool) -> None:
    """Object unless whoever acts has the hands for it, or a knife or a key that needs none."""
    worker, own = move.actor, move.actor is obstacle.wearer and not obstacle.is_door
    if worker is None:
        return
    if locked:  # a key, like a lockpick, needs no free hand on one's own lock
        move.require(worker, "reach-lock" if own else "handle")
    elif cuts(move, obstacle):
        move.require(worker, "cut")
    elif own and obstacle.restraint.at == "hands":
        move.add_objection("handless", f"{worker.name} cannot undo their own hands, only slip free.")
    else:
        move.require(worker, "handle")
        if _is_by_a_captive(move) and obstacle.restraint.at in HOLDING and not both_hands:
            move.add_objection("handless", f"{worker.name} needs both hands free for that.")
        elif own and obstacle.restraint.at in HOLDING and not is_knotted(obstacle.gear):
            move.add_objection(
                "not-theirs", f"Only someone else can take the {obstacle.noun} off {worker.name}."
            )


def _releasing(move: Move, chosen: Sequence[Restraint], place: str) -> Plan:
    """Return the plan for a captor or a rescuer, who may take off several things at once."""
    who = move.who
    in_order = sorted(chosen, key=lambda each: ((*PLACES, DOOR).index(each.at), each.gear))
    what = nouns(move.encounter, in_order)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        secret = get_past(draft, move, in_order)
        if chosen[0].at == DOOR:
            line, passive = "{0} unlocks the door of {1}.", "The door of {1} is unlocked."
            parts: tuple[Part, ...] = (draft.now.cells[chosen[0].id].name,)
        else:
            line, passive = "{0} releases {1} from the {2}{3}.", "{1} is released from the {2}{3}."
            parts = (who, what, f" on their {place}" if place not in ("", TETHER) else "")
        # To name a captive would tell the players who has a key, or a free hand.
        public, detail = passive if _is_by_a_captive(move) else "", " · ".join(move.notes)
        line = line if move.actor else passive
        draft.say(line, move.doer, *parts, outcome=outcome, detail=detail, secret=secret, public=public)

    if chosen[0].at == DOOR:
        title = "Unlock the door"
    elif move.given.has("gear"):
        title = f"Release {place}: {what}" if place else f"Release: {what}"
    else:
        title = f"Release {place or 'all'}"
    args = {"at": chosen[0].at, "gear": chosen[0].gear}
    return Plan(title=title, resolve=resolve, hands_on=True, escaping=is_escaping(move), args=args)


def _undoing(move: Move, restraint: Restraint) -> Plan:
    """Return the plan for a captive who needs no roll: to unlock, cut, untie or take off one thing."""
    obstacle = obstacle_of(move.encounter, move.who, restraint)
    locked, cut = has_lock(move.encounter, restraint), cuts(move, obstacle)
    if locked or cut:
        to_do, does = ("Unlock", "unlocks") if locked else ("Cut", "cuts")
    else:
        to_do, does = ("Untie", "unties") if is_knotted(obstacle.gear) else ("Take off", "takes off")

    notes = tuple(move.notes)  # before the odds against a sentry join them, which are no news afterwards

    def resolve(draft: Draft, outcome: Outcome) -> None:
        secret = get_past(draft, move, [restraint])
        stop_for_escape(draft, move, obstacle, does)
        told = replace(outcome, detail=" · ".join(filter(None, (outcome.detail, *notes))))
        announce_escape(draft, move, obstacle, does, told, secret=secret)

    return Plan(
        title=f"{to_do} the {obstacle.noun}",
        does=to_do,
        thing=obstacle.noun,
        resolve=resolve,
        takes_alone=move.round if locked else move.options.number("untie-time"),
        args={"at": restraint.at, "gear": restraint.gear},
        place="" if obstacle.is_door else restraint.at,
        discreet=locked or cut,
        uses=(KEY,) if locked else (KNIFE,) if cut else (),
        hands_on=True,
        escaping=True,
    )


def _require_key(move: Move, wearer: Character, restraint: Restraint) -> None:
    if (actor := move.actor) is None or holds_key(actor, restraint):
        return
    holder, what = move.encounter.find(restraint.key_holder), noun(gear_of(move.encounter, restraint))
    give = Action(verb="give", targets=(actor.id,), args={"item": "key", "for": wearer.id})
    has = f"{holder.name} has it" if holder else "it is elsewhere"
    move.add_objection(
        "keyless", f"{actor.name} has no key to the {what}: {has}.", Choice("Hand it over", give)
    )


def _require_word(move: Move, obstacle: Obstacle) -> None:
    move.require(move.actor, "anything")
    if move.actor and not is_keeper(move.actor, obstacle.restraint):
        keeper = move.encounter.find(obstacle.restraint.key_holder)
        only = keeper.name if keeper else "whoever used the magic"
        move.add_objection("magic", f"Only {only} can release the {obstacle.noun}.")


def _suggest_key_holder(move: Move, restraint: Restraint) -> None:
    """Offer, as the first remedy, that whoever has the key does it."""
    holder, first = move.encounter.find(restraint.key_holder), move.objections[0]
    if holder is None or holder is move.actor or not can(move.encounter, holder, "handle"):
        return
    args = {key: value for key, value in move.args.items() if key != "quietly" or holder.role != "captor"}
    by_them = Action(verb=move.verb.id, targets=(move.who.id,), args={**args, "by": holder.id})
    if first.code != "jammed" and not any(remedy.action == by_them for remedy in first.remedies):
        move.objections[0] = replace(first, remedies=(Choice(f"By {holder.name}", by_them), *first.remedies))
