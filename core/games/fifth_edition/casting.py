"""Which components a caster has left, and which of the SRD's ways out those allow."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import Restraint
from core.rules.condition import effects_on_rolls, inability_in
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, has_lock, noun
from core.rules.equipment.keys import holds_key
from core.rules.game import Spell
from core.rules.ruleset import house_rules, rules_of

# The words by which something that they carry is known for a focus or a component pouch.
FOCI = (
    *("focus", "component", "components"),
    *("crystal", "orb", "rod", "staff", "wand"),
    *("mistletoe", "totem"),
    *("holy symbol", "amulet", "emblem", "reliquary"),
)
_KNOCK = "Knock"
_COMPONENTS = {"verbal": "voice", "somatic": "gestures", "material": "materials"}


def add_casting(encounter: Encounter, who: Character, effects: Effects, foci: Sequence[str]) -> None:
    """Forbid the components that a caster has lost, and tell the GM what that leaves."""
    effects.unsaid.update(_COMPONENTS)
    if source := effects.cannot.get("actions"):
        effects.forbid(_COMPONENTS, source)
        effects.note("Casts nothing, and loses concentration", source, tone="info", private=True)
        return
    if source := effects.cannot.get("speak"):
        effects.forbid(["verbal"], source)
    if source := _what_stops_gestures(encounter, who, effects):
        effects.forbid(["somatic", "material"], source)
    if not _has_focus(who, foci):
        effects.forbid(["material"], "no focus")
    _note_components(effects)
    if effects.hold or "restrained" in effects.states or not encounter.is_loose(who):
        _warn_of_spells(encounter, who, effects)


def _warn_of_spells(encounter: Encounter, who: Character, effects: Effects) -> None:
    """Warn of the spells that would free the caster now, or once a loose gag or blindfold is off."""
    if spells := list(_spells_of_escape(encounter, who, effects)):
        effects.note(
            f"Could get out by {_any_of(spells)}", tone="danger", private=True, brief=f"{spells[0]}?"
        )
    if headgear := _loose_headgear(encounter, who, effects):
        bare = replace(who, restraints=tuple(each for each in who.restraints if each not in headgear))
        after = effects_on_rolls(encounter, bare)
        more = [spell for spell in _spells_of_escape(encounter, bare, after) if spell not in spells]
        if more or ("speak" in effects.cannot and "speak" not in after.cannot):
            what = listed(dict.fromkeys(noun(gear_of(encounter, each)) for each in headgear))
            then = f"get out by {_any_of(more)}" if more else "cast"
            text = f"Can take off the {what} with no roll, and then {then}"
            effects.note(text, tone="danger", private=True, brief=f"Can take off the {what}")
    effects.note("Wild Shape, if known, works however they are bound", tone="info", private=True)


def _any_of(spells: Sequence[str]) -> str:
    return f"{listed(spells, 'or', most=len(spells))}, if known"


def _loose_headgear(encounter: Encounter, who: Character, effects: Effects) -> list[Restraint]:
    """Return the gags and blindfolds that the caster could pull off with no roll."""
    if inability_in(encounter, who, effects, "handle"):
        return []
    plain = (each for each in who.worn("mouth", "eyes") if not gear_of(encounter, each).magic)
    return [each for each in plain if not has_lock(encounter, each) or holds_key(who, each)]


def _what_stops_gestures(encounter: Encounter, who: Character, effects: Effects) -> str:
    """Name what keeps the caster's hands from gesturing, or return "" if nothing does."""
    if source := effects.cannot.get("act") or effects.cannot.get("hands"):
        return source
    irons_too = house_rules(encounter).flag("manacles-stop-gestures")
    trussed = inability_in(encounter, who, effects, "move") is not None
    for restraint in who.worn("hands"):
        gear = gear_of(encounter, restraint)
        if irons_too or trussed or gear.kind in rules_of(encounter).tables.ties_hands:
            return noun(gear)
    return ""


def _has_focus(who: Character, foci: Sequence[str]) -> bool:
    words = rf"\b({'|'.join(foci)})\b"
    return "focus" in who.hides or any(re.search(words, thing, re.IGNORECASE) for thing in who.carries)


def _note_components(effects: Effects) -> None:
    left = [word for word in _COMPONENTS if word not in effects.cannot]
    causes = ", ".join(dict.fromkeys(effects.cannot[word] for word in _COMPONENTS if word not in left))
    if left:
        text = f"Can cast with {listed(_COMPONENTS[word] for word in left)}{' only' if causes else ''}"
        brief = f"Casts {', '.join(word[0].upper() for word in left)}"
    else:
        text, brief = "Cannot cast with voice, gestures or materials", "Cannot cast"
    effects.note(text, causes, tone="info", private=True, brief=brief)


def spells_of_escape(encounter: Encounter, who: Character) -> tuple[Spell, ...]:
    """The spells of escape that a caster could cast now. Which of them they know is for the GM to say."""
    effects = effects_on_rolls(encounter, who)
    names = () if "actions" in effects.cannot else _spells_of_escape(encounter, who, effects)
    return tuple(Spell(name, opens_a_lock=name == _KNOCK) for name in names)


def _spells_of_escape(encounter: Encounter, who: Character, effects: Effects) -> Iterator[str]:
    """Yield the spells of escape that the caster has the components for, the handiest first."""
    speaks, sees, teleports = (word not in effects.cannot for word in ("speak", "see", "teleport"))
    if speaks and teleports:
        yield from ("Misty Step", "Dimension Door") if sees else ("Dimension Door",)
    cell = encounter.shut_cell(who)
    if speaks and sees and (cell or any(has_lock(encounter, restraint) for restraint in who.restraints)):
        yield _KNOCK
