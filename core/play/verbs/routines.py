"""Verbs of a day in custody: bonds taken off for a while, and fresh knots."""

from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.names import listed
from core.model.restraints import PLACES, Restraint
from core.model.timers import Delay
from core.model.values import Values
from core.model.words import options_of
from core.play.revealing import apparent
from core.play.taking_back import to_put_back
from core.rules.ability import can
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.equipment.gear import gear_of
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb

_BIND_AGAIN, _PRONE = "bind-again", "prone"
BOUND_AGAIN = "{} is bound again."


def _leaves(who: Character) -> dict[int, Action]:
    delays = ((n, timer.action) for n, timer in enumerate(who.timers) if isinstance(timer, Delay))
    return {number: action for number, action in delays if action and action.verb == _BIND_AGAIN}


def end_leave(draft: Draft, identifier: str) -> None:
    """Have nobody come to bind this character again."""
    who = draft[identifier]
    for number in _leaves(who):
        draft.remove_timer(who.id, who.timers[number])


def places_on_leave(who: Character) -> set[str]:
    """Return the places that the captors have unbound for a time that is not yet over."""
    return {at for action in _leaves(who).values() for at in Values(action.args).words("at")}


def _comes_off(encounter: Encounter, bond: Restraint) -> bool:
    return not (bond.jammed or bond.key_lost or gear_of(encounter, bond).magic)


def _unbind(move: Move) -> Plan:
    move.need("at", "what to unbind")
    move.need("for", "how long")
    who, places = move.who, move.given.words("at")
    if not (lasts := move.given.duration("for")):
        raise Refusal("That needs at least a second.")
    seen = sorted(apparent(who).worn(*places), key=lambda bond: PLACES.index(bond.at))
    bonds = [bond for bond in seen if _comes_off(move.encounter, bond)]

    def resolve(draft: Draft, _: Outcome) -> None:
        if "feet" in places and _PRONE in who.states and can(draft.now, who, "anything"):
            draft.clear(who.id, _PRONE)
        if not (bonds or places_on_leave(who).intersection(places)):
            return
        clock, again = draft.now.clock, Action(verb=_BIND_AGAIN, targets=(who.id,), args={"at": places})
        due = clock + draft.seconds(who.id, "unbind", lasts)
        draft.add_timer(who.id, Delay(began=clock, due=due, label="bound again", action=again))
        draft.take_off(who.id, bonds, Breach(known_to="all"))
        if bonds:
            line = ("{} is unbound for a while: {}.", who, listed(dict.fromkeys(bond.at for bond in bonds)))
            draft.say(*line, weight="routine", public="{} is unbound for a while.")

    return Plan(title="Unbind for a while", resolve=resolve, hands_on=True)


def _rebind(move: Move) -> Plan:
    def resolve(draft: Draft, _: Outcome) -> None:
        if move.verb.id != _BIND_AGAIN:  # the GM binds them early
            end_leave(draft, move.who.id)
        who = draft[move.who.id]
        waiting = places_on_leave(who)
        back = [bond for bond in to_put_back(draft.now, who) if bond.at not in waiting]
        still_off = tuple(breach for breach in who.breaches if breach.bond not in back)
        draft.take_off(who.id, back)
        for bond in sorted(back, key=lambda bond: PLACES.index(bond.at)):
            draft.wear(who.id, bond)
        draft.change(who.id, breaches=still_off)  # which putting on a bond would forget
        for bond in draft[who.id].restraints:
            if bond.damage and gear_of(draft.now, bond).kind == "rope":
                draft.alter(who.id, replace(bond, damage=0))
        if draft[who.id].seen_restraints:
            line = BOUND_AGAIN if move.verb.id == _BIND_AGAIN else "{} has their bonds made fast."
            draft.say(line, who, weight="routine")

    return Plan(title="Make the bonds fast", resolve=resolve, hands_on=True)


_PLACES = Field(id="at", kind="choices", choices=options_of(*PLACES), required=True)
VERBS = (
    Verb(
        id="unbind",
        label="Unbind for a while",
        help="Take bonds off for a march, a meal or work, and put them back afterwards",
        plan=_unbind,
        fields=(_PLACES, Field(id="for", kind="duration", dice=True, required=True), replace(BY, rare=True)),
        logs_as="bonds",
    ),
    Verb(
        id="rebind",
        label="Fresh knots",
        help="Go over the bonds, renew frayed rope and put back what came off",
        plan=_rebind,
        fields=(replace(BY, rare=True),),
        logs_as="bonds",
    ),
    Verb(
        id=_BIND_AGAIN,
        label="Bind again",
        help="End a time unbound",
        plan=_rebind,
        fields=(_PLACES,),
        group="internal",
        logs_as="bonds",
    ),
)
