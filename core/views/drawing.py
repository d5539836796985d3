"""A character's restraints as the body diagram takes them."""

from collections.abc import Iterator, Sequence

from core.model.encounter import PLACES, TETHER, Character, Encounter, Restraint
from core.rules.effects import Effects
from core.rules.gear import catalog, detail, gear_of, has_lock, key_holder, noun
from core.rules.ruleset import rules_of
from core.rules.tethers import anchor_name, has_binding, tethered_to
from core.views.figure import Figure, Mark, Opening
from core.views.places import binding_offer


def restraint_name(encounter: Encounter, restraint: Restraint) -> str:
    gear, material = gear_of(encounter, restraint), detail(encounter, restraint, "material")
    return f"{material.capitalize()} {noun(gear)}" if material else gear.name


def _gm_facts(encounter: Encounter, who: Character, restraint: Restraint) -> Iterator[str]:
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    if length := rules.length(encounter, who, restraint):
        yield f"{length:g} ft"
    yield rules.remark(encounter, who, restraint)
    if restraint.damage:
        hp = rules.toughness(encounter, gear).get("hp")
        yield f"{hp - restraint.damage} of {hp} hp" if hp else f"{restraint.damage} damage"
    if (
        has_lock(encounter, restraint)
        and not restraint.jammed
        and (holder := encounter.characters.get(key_holder(restraint) or ""))
    ):
        yield f"{holder.name} has key"


def _mark(encounter: Encounter, who: Character, restraint: Restraint, *, public: bool, feigned: bool) -> Mark:
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    style = detail(encounter, restraint, "style") if restraint.at in ("hands", "feet") else ""
    behind = restraint.at == "hands" and detail(encounter, restraint, "position") == "back"
    where = f"to {anchor_name(encounter, restraint)}" if restraint.at == TETHER else restraint.at
    hp = rules.toughness(encounter, gear).get("hp")
    facts = ["slipped"] if feigned else [] if public else [*_gm_facts(encounter, who, restraint)]
    words = " · ".join(filter(None, (where, style, "behind" * behind, *facts)))
    name, binder = restraint_name(encounter, restraint), encounter.characters.get(restraint.by)
    return Mark(
        at=restraint.at,
        look=rules.look(gear, restraint),
        label=name,
        detail=words,
        tip=f"{name}: {words}" + (f"\nPut on by {binder.name}" if binder and not public else ""),
        style=style or "",
        material=detail(encounter, restraint, "material") or gear.material,
        behind=behind,
        wear=min(restraint.damage / hp, 1.0) if hp else 0.5 * bool(restraint.damage),
        jammed=restraint.jammed,
        feigned=feigned,
    )


def _openings(encounter: Encounter, who: Character, targets: Sequence[str]) -> Iterator[Opening]:
    """Each bare place that some gear fits. The first that the rules allow is suggested."""
    suggest = who.role == "captive"
    for place in PLACES:
        gear = next((gear for gear in catalog(encounter).values() if place in gear.places), None)
        if gear is None or who.worn(place):
            continue
        suggested = suggest and place in ("hands", "feet", "body")
        if suggested and has_binding(who):
            offer = binding_offer(encounter, targets, "", {"gear": gear.id, "at": place})
            suggested = offer.allowed or bool(offer.remedies)
        suggest = suggest and not suggested
        label = "Tether" if place == TETHER else f"Bind {place}" if place in PLACES[:4] else f"Cover {place}"
        yield Opening(at=place, label=label, suggested=suggested)


def figure_of(
    encounter: Encounter,
    who: Character,
    effects: Effects,
    *,
    public: bool = False,
    targets: Sequence[str] = (),
) -> Figure:
    """With `targets`, it also shows where they could be bound next."""
    rules = rules_of(encounter)
    marks = [_mark(encounter, who, r, public=public, feigned=False) for r in who.restraints]
    marks += [_mark(encounter, who, r, public=public, feigned=True) for r in who.feigned]
    if not who.worn(TETHER):
        marks += [
            Mark(at=TETHER, look=gear_of(encounter, tether).look, label="Tether", detail=f"to {wearer.name}")
            for wearer, tether in tethered_to(encounter, who)[:1]
        ]
    hold, marked = rules.hold(effects), {mark.at for mark in marks}
    hold = "" if hold == "bound" and has_binding(who) else hold  # the bonds themselves show it
    openings = _openings(encounter, who, targets) if targets else ()
    held = (
        next((state for state in effects.states if rules.state(state).held), hold)
        if hold == "pinned"
        else hold
    )
    return Figure(
        body=who.body,
        marks=tuple(marks),
        openings=tuple(opening for opening in openings if opening.at not in marked),
        hold=hold,
        hold_label=rules.state(held).label if hold else "",
    )
