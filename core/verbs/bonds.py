"""Verbs that put restraints on, take them off and damage them."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.cast import disability, has_binding, tethered_to
from core.checks import ROLL_FIELDS, Outcome
from core.draft import Draft
from core.encounter import HOLDING, PLACES, TETHER, Action, Character, Encounter, Gear, Restraint, Value
from core.errors import BadInput, Refusal
from core.fields import Field, options_of
from core.gear import catalog, gear_of, has_lock, key_holder, make_restraint, noun
from core.moves import BY, UNSUITED, Choice, Move, Plan, Verb
from core.names import listed, named
from core.ruleset import rules_of
from core.verbs.custody import holds_key

AT = Field(id="at", label="Place", kind="choice", choices=options_of(*PLACES))


def gear_field(encounter: Encounter, *, required: bool = False) -> Field:
    choices = {gear.id: gear.name for gear in catalog(encounter).values()}
    return Field(id="gear", kind="choice", choices=choices, required=required)


def which_restraint(encounter: Encounter) -> Iterable[Field]:
    return AT, gear_field(encounter)


def _details(encounter: Encounter) -> Iterable[Field]:
    return rules_of(encounter).tables.details


def chosen_restraints(move: Move, among: Iterable[Restraint] | None = None) -> list[Restraint]:
    """Those that `at` and `gear` pick out: hands first, and the outermost layer first."""
    worn = reversed(move.who.restraints if among is None else tuple(among))
    found = [r for r in worn if move.get("at") in (None, r.at) and move.get("gear") in (None, r.gear)]
    return sorted(found, key=lambda restraint: PLACES.index(restraint.at))


def nothing_there(move: Move) -> Refusal:
    what = noun(catalog(move.encounter)[move.get("gear")]) if move.get("gear") else "restraint"
    where = f" at the {move.get('at')}" if move.get("at") else ""
    return Refusal(f"{move.who.name} has no {what}{where}.")


def _given_details(move: Move) -> dict[str, Value]:
    return {key: value for key, value in move.args.items() if key in move.rules.details and value != ""}


def new_restraint(move: Move, gear: Gear, at: str, **facts: str) -> Restraint:
    """The restraint that this move would put on, with the bars that every game has."""
    try:
        restraint = make_restraint(
            gear, at, _given_details(move), by=move.actor.id if move.actor else "", **facts
        )
    except BadInput as error:
        raise Refusal(str(error)) from None
    if at not in gear.places:
        move.bar(UNSUITED, f"{gear.name}: only for the {listed(gear.places, 'or')}.")
    if at not in HOLDING and any(worn.gear == gear.id for worn in move.who.worn(at)):
        move.bar("worn", f"{move.who.name} already wears the {noun(gear)}.")
    restraint = move.rules.fit(move, restraint)
    if move.who.worn(restraint.at) and restraint.at != TETHER:
        move.notes.append("over what is there already")
    move.require_hands(move.actor)
    return restraint


def announce_binding(draft: Draft, move: Move, restraint: Restraint, outcome: Outcome) -> None:
    words = (noun(gear_of(draft.now, restraint)), move.who, restraint.at)
    detail = " · ".join(move.notes)
    if move.actor:
        draft.say("{} puts the {} on {}'s {}.", move.actor, *words, outcome=outcome, detail=detail)
    else:
        draft.say("{1}'s {2}: the {0} goes on.", *words, outcome=outcome, detail=detail)


def _bind(move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.need("gear", "what to bind with")]
    places = [move.get("at")] if move.get("at") else [place for place in gear.places if place != TETHER]
    if places in ([], [TETHER]):
        return _tether(move)
    places.sort(key=lambda place: bool(who.worn(place)))
    restraint = move.first_allowed(places, lambda place: new_restraint(move, gear, place))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            draft.wear(who.id, move.rules.tied(restraint, outcome))
            announce_binding(draft, move, restraint, outcome)
        else:
            draft.say("{} keeps out of the {}.", who, noun(gear), outcome=outcome)

    check = move.rules.binding_check(move, restraint)
    return Plan(title=f"Bind {restraint.at}: {noun(gear)}", resolve=resolve, check=check, hands_on=True)


def _tether(move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.get("gear", move.rules.tether_gear)]
    if not (move.rules.tether_stands_alone or has_binding(who)):
        move.bar("unbound", f"{who.name} must be bound before being tethered.")
    to = move.need("to", "what or whom to tether to") if move.verb.id == "tether" else move.get("to", "")
    anchor = named(move.encounter, to)
    if anchor is who:
        raise Refusal(f"{who.name} cannot be tethered to themselves.")
    tether = new_restraint(move, gear, TETHER, anchor=anchor.id if anchor else "", to="" if anchor else to)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.take_off(who.id, _own_tethers(who))
        draft.wear(who.id, tether)
        draft.say("{} is tethered to {}.", who, anchor or to or "a fixed point")

    return Plan(title="Tether", resolve=resolve, hands_on=True)


def _own_tethers(who: Character) -> list[Restraint]:
    return [restraint for restraint in (*who.restraints, *who.feigned) if restraint.at == TETHER]


def _untether(move: Move) -> Plan:
    who, cast = move.who, move.encounter.characters.values()
    tethers = [(who, tether) for tether in _own_tethers(who)] or [
        (wearer, tether) for wearer in cast for tether in _own_tethers(wearer) if tether.anchor == who.id
    ]
    if not tethers:
        raise Refusal(f"{who.name} is not tethered.")
    for wearer, tether in tethers:
        _require_release(move, wearer, tether)

    def resolve(draft: Draft, _: Outcome) -> None:
        for wearer, tether in tethers:
            draft.take_off(wearer.id, [tether])
        draft.say("{} is untethered.", who)

    return Plan(title="Untether", resolve=resolve, hands_on=True)


def _require_release(move: Move, wearer: Character, restraint: Restraint) -> None:
    actor, gear = move.actor, gear_of(move.encounter, restraint)
    locked = has_lock(move.encounter, restraint)
    if actor is wearer and locked:  # a key, like a lockpick, needs no free hand on one's own lock
        move.require_able(actor)
        if "locks" in move.standing(wearer).cannot:
            move.bar("handless", f"{wearer.name} cannot reach the lock.")
    elif actor is wearer and restraint.at == "hands":
        move.bar("handless", f"{wearer.name} cannot undo their own hands, only slip free.")
    else:
        move.require_hands(actor)
    if restraint.jammed:
        move.bar("jammed", f"The lock of the {noun(gear)} is jammed for good. Only damage will do.")
    elif locked and actor and not holds_key(actor, restraint):
        holder = move.encounter.characters.get(key_holder(restraint) or "")
        action = Action(verb="give", targets=(actor.id,), args={"item": "key", "for": wearer.id})
        has = f"{holder.name} has it" if holder else "it is elsewhere"
        move.bar(
            "keyless", f"{actor.name} has no key to the {noun(gear)}: {has}.", Choice("Hand it over", action)
        )
    move.rules.unfit(move, restraint)
    holder = move.encounter.characters.get(key_holder(restraint) or "") if locked else None
    if move.bars and holder and holder is not actor and not disability(move.encounter, holder):
        by_them = Action(verb=move.verb.id, targets=(move.who.id,), args={**move.args, "by": holder.id})
        first = move.bars[0]
        if first.code != "jammed" and not any(lift.action == by_them for lift in first.lifts):
            move.bars[0] = replace(first, lifts=(Choice(f"By {holder.name}", by_them), *first.lifts))


def _release(move: Move) -> Plan:
    who = move.who
    restraints, feigned = chosen_restraints(move), chosen_restraints(move, who.feigned)
    if not (restraints or feigned):
        raise nothing_there(move)
    for restraint in restraints + (feigned if move.actor is not who else []):
        _require_release(move, who, restraint)
    what = listed(
        dict.fromkeys(noun(gear_of(move.encounter, r)) for r in sorted(restraints + feigned, key=_order))
    )
    place = move.get("at")
    move.notes += move.rules.releasing(move, restraints)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.take_off(who.id, restraints + feigned)
        by = f"by {move.actor.name}" if move.actor else ""
        where = f" at the {place}" if place else ""
        detail = " · ".join(filter(None, (by, *move.notes)))
        draft.say("{} is released from the {}{}.", who, what, where, detail=detail)

    title = f"Release {place}" if place else "Release" if move.get("gear") else "Release all"
    return Plan(title=f"{title}: {what}" if move.get("gear") else title, resolve=resolve, hands_on=True)


def _order(restraint: Restraint) -> tuple[int, str]:
    return PLACES.index(restraint.at), restraint.gear


def _one_restraint(move: Move) -> Restraint:
    if found := chosen_restraints(move):
        return found[0]
    raise nothing_there(move)


def _adjust(move: Move) -> Plan:
    restraint = _one_restraint(move)
    gear = gear_of(move.encounter, restraint)
    given = {key: value for key, value in move.args.items() if key in move.rules.details}
    details = {key: value for key, value in {**restraint.details, **given}.items() if value != ""}
    try:
        make_restraint(gear, restraint.at, details)
    except BadInput as error:
        raise Refusal(str(error)) from None
    return Plan(
        title=f"Adjust the {noun(gear)}",
        resolve=lambda draft, _: draft.alter(move.who.id, restraint, details=details),
    )


def _strike(move: Move) -> Plan:
    who, restraint = move.who, _one_restraint(move)
    gear = gear_of(move.encounter, restraint)
    toughness = move.rules.toughness(move.encounter, gear)
    if move.get("by"):
        move.require_able(move.actor)
    move.rules.striking(move, restraint)
    ruled = move.get("result")
    damage = move.get("damage", 0) if ruled else move.need("damage", "how much damage")
    if "hit" in toughness:  # a blow that meets the figure is one Hit, and `hp` counts Hits
        taken, hp = int(damage >= toughness["hit"]), toughness.get("hp", 1)
    else:
        taken, hp = max(damage - toughness.get("hardness", 0), 0), toughness.get("hp", 0)
    enough = 0 < hp <= restraint.damage + taken
    detail = " · ".join((f"{damage} damage", *move.notes))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if ruled == "success" or (enough and not ruled):
            draft.shed(who.id, [restraint])
            draft.say("A blow breaks the {} on {}.", noun(gear), who, outcome=outcome, detail=detail)
            return
        draft.alter(who.id, restraint, damage=restraint.damage + taken)
        harm = "damages" if taken else "does not harm"
        draft.say("A blow {} the {} on {}.", harm, noun(gear), who, outcome=outcome, detail=detail)

    return Plan(title=f"Strike the {noun(gear)}", resolve=resolve)


def _bind_fields(encounter: Encounter) -> Iterable[Field]:
    return gear_field(encounter, required=True), AT, *_details(encounter)


_TO = Field(id="to", required=True, help="An object, or a character's whole name")
_BREAKS = Field(id="result", kind="choice", choices={"success": "It breaks", "failure": "It holds"})

BIND = Verb(
    id="bind",
    label="Bind",
    help="Put on a restraint",
    plan=_bind,
    more=_bind_fields,
    fields=(
        BY,
        replace(_TO, required=False, rare=True),
        *(replace(field, rare=True) for field in ROLL_FIELDS),
    ),
)
STRIKE = Verb(
    id="strike",
    label="Strike",
    help="Damage a restraint",
    plan=_strike,
    more=which_restraint,
    fields=(Field(id="damage", kind="integer", least=0), _BREAKS, replace(BY, rare=True)),
)
VERBS = (
    BIND,
    Verb(
        id="tether",
        label="Tether",
        help="Tie to a character or an object",
        plan=_tether,
        more=lambda encounter: (
            _TO,
            gear_field(encounter),
            *(replace(f, rare=True) for f in _details(encounter)),
        ),
        fields=(replace(BY, rare=True),),
        group="captor",
        variants=lambda encounter, who: [] if who.worn(TETHER) else [{}],
    ),
    Verb(
        id="untether",
        label="Untether",
        help="Take off a tether",
        plan=_untether,
        fields=(BY,),
        group="captor",
        variants=lambda encounter, who: [{}] if _own_tethers(who) or tethered_to(encounter, who) else [],
    ),
    Verb(
        id="release",
        label="Release",
        help="Take off one restraint, or all",
        plan=_release,
        more=which_restraint,
        fields=(BY,),
        group="captor",
    ),
    Verb(
        id="adjust",
        label="Adjust",
        help="Change the details of a restraint that is on",
        plan=_adjust,
        present=lambda move: _one_restraint(move).details,
        more=lambda encounter: (*which_restraint(encounter), *_details(encounter)),
    ),
    STRIKE,
)
