"""A character's restraints as the body diagram takes them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.restraints import BINDING, PLACES, TETHER, Restraint
from core.rules.effects import Effects
from core.rules.equipment.gear import catalog, gear_of, has_lock, obstacle_of, profile_of
from core.rules.equipment.tethers import anchor_name, ends_text, has_binding, tethered_to
from core.rules.obstacles import Profile
from core.rules.ruleset import rules_of
from core.views.diagram.figure import Figure, Mark, Opening
from core.views.offers.places import binding_offer

_SHACKLES = ("irons", "keyless", "arcane", "cuffs", "chain", "collar")  # looks
_TETHERED_AT = ("neck", "hands", "feet", "body")  # by preference


def _gm_facts(encounter: Encounter, restraint: Restraint, profile: Profile) -> Iterator[str]:
    if profile.length:
        yield f"{profile.length:g} ft"
    yield profile.remark
    if restraint.damage:
        hp = profile.figures.get("hp")
        yield f"{hp - restraint.damage} of {hp} hp" if hp else f"{restraint.damage} damage"
    holder = encounter.find(restraint.key_holder)
    if holder and not restraint.jammed and has_lock(encounter, restraint):
        yield f"{holder.name} has key"


def wear_of(restraint: Restraint, profile: Profile) -> float:
    """Return how near a restraint is to breaking. Damage to gear with no hit points counts as half way."""
    if hp := profile.figures.get("hp"):
        return min(restraint.damage / hp, 1.0)
    return 0.5 if restraint.damage else 0.0


def _mark(encounter: Encounter, who: Character, restraint: Restraint, *, public: bool, feigned: bool) -> Mark:
    obstacle = obstacle_of(encounter, who, restraint)
    profile, binder = profile_of(encounter, obstacle), encounter.find(restraint.by)
    where = restraint.at
    if restraint.at == TETHER:
        where = f"to {anchor_name(encounter, restraint)}" if feigned else ends_text(encounter, who)
    facts = [profile.style, "behind" if profile.behind else ""]
    if feigned:
        facts.append("secretly off")
    elif not public:
        facts += (*obstacle.progress, *_gm_facts(encounter, restraint, profile))
    name = (
        f"{profile.material.capitalize()} {obstacle.noun}"
        if profile.named_for_material
        else obstacle.gear.name
    )
    mark = Mark(
        at=restraint.at,
        look=profile.look,
        label=name,
        where=where,
        facts=tuple(filter(None, facts)),
        style=profile.style,
        material=profile.material,
        behind=profile.behind,
        wear=wear_of(restraint, profile),
        jammed=restraint.jammed,
        feigned=feigned,
        to_someone=restraint.anchor is not None,
    )
    by = f"\nPut on by {binder.name}" if binder and not public else ""
    return replace(mark, tip=f"{name}: {mark.detail}{by}")


def _with_tethers_fixed(marks: list[Mark]) -> list[Mark]:
    """Fix each tether to a bond that can take it: to one like itself, or else to metal before rope."""
    if not any(mark.at == TETHER for mark in marks):
        return marks
    bonds = (mark for mark in marks if mark.at in _TETHERED_AT and mark.look in (*_SHACKLES, "rope"))
    locked = {mark.look for mark in marks if mark.at == TETHER}.difference(["rope"])
    bond = min(
        bonds,
        key=lambda mark: (mark.look not in locked, mark.look == "rope", _TETHERED_AT.index(mark.at)),
        default=None,
    )
    return [replace(mark, hangs_from=bond.at) if bond and mark.at == TETHER else mark for mark in marks]


def _openings(encounter: Encounter, who: Character, targets: Sequence[str]) -> Iterator[Opening]:
    """Yield each bare place that some gear fits. The first that the rules allow is suggested."""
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
        label = "Tether" if place == TETHER else f"Bind {place}" if place in BINDING else f"Cover {place}"
        yield Opening(at=place, label=label, suggested=suggested)


def figure_of(
    encounter: Encounter,
    who: Character,
    effects: Effects,
    *,
    public: bool = False,
    targets: Sequence[str] = (),
) -> Figure:
    """Return a character's figure. With `targets`, it also shows where the next bond could go."""
    rules = rules_of(encounter)
    marks = [_mark(encounter, who, r, public=public, feigned=False) for r in who.restraints]
    marks += [_mark(encounter, who, r, public=public, feigned=True) for r in who.feigned]
    leads = who.role == "captor" and not who.bound  # so the line that they hold is no bond on them
    if not (who.worn(TETHER) or leads):
        marks += [
            Mark(
                at=TETHER,
                look=gear_of(encounter, tether).look,
                label="Tether",
                where=ends_text(encounter, who),
                to_someone=True,
            )
            for _, tether in tethered_to(encounter, who)[:1]
        ]
    hold, marked = rules.state(effects.hold), {mark.at for mark in marks}
    look = None if hold.drawn == "bonds" and has_binding(who) else hold.drawn
    openings = _openings(encounter, who, targets) if targets else ()
    return Figure(
        body=who.body,
        marks=tuple(_with_tethers_fixed(marks)),
        openings=tuple(opening for opening in openings if opening.at not in marked),
        hold=look,
        hold_label=hold.label if look else "",
        lying=any(rules.state(state).lying for state in effects.states),
    )
