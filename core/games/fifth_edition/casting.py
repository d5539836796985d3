"""Which components a caster has left, and which of their spells those allow."""

import re
from collections.abc import Iterable, Mapping, Sequence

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
from core.rules.spells import BookSpell, spells_named

# The words by which something that they carry is known for a focus or a component pouch.
FOCI = (
    *("focus", "component", "components"),
    *("crystal", "orb", "rod", "staff", "wand"),
    *("mistletoe", "totem"),
    *("holy symbol", "amulet", "emblem", "reliquary"),
)
_COMPONENTS = {"verbal": "voice", "somatic": "gestures", "material": "materials"}
_BY_LETTER = dict(zip("VSM", _COMPONENTS, strict=True))
_TELEPORTS = ("Misty Step", "Dimension Door", "Teleport", "Word of Recall", "Plane Shift", "Etherealness")
_ESCAPES = {  # the handiest first
    **{name: Spell(name) for name in (*_TELEPORTS, "Gaseous Form", "Wind Walk")},
    "Freedom of Movement": Spell("Freedom of Movement", "from bonds"),
    "Knock": Spell("Knock", "from a lock"),
}
_FEARED = ("Misty Step", "Dimension Door", "Freedom of Movement", "Knock")  # of a caster with no list
# What takes away each thing that a spell may need. Materials are handled, so tied hands stop those too.
_STOPPERS = {"verbal": "a gag", "somatic": "tied hands", "material": "tied hands", "see": "a blindfold"}


def is_caster(who: Character) -> bool:
    return "caster" in who.traits or bool(who.spells)


def add_casting(encounter: Encounter, who: Character, effects: Effects, foci: Sequence[str]) -> None:
    """Forbid the components that a caster has lost, and tell the GM what that leaves."""
    effects.unsaid.update(_COMPONENTS)
    if source := effects.cannot.get("actions"):
        effects.forbid(_COMPONENTS, source)
        if not who.spells:
            effects.note("Casts nothing, and loses concentration", source, tone="info", private=True)
        else:
            able = replace(who, states=tuple(s for s in who.states if s not in rules_of(encounter).disabling))
            _list_spells(encounter, able, effects, foci, "Once able, can")
        return
    lost = _lost(encounter, who, foci)
    for word in _COMPONENTS:
        if word in lost:
            effects.forbid([word], lost[word])
    is_kept = effects.hold or "restrained" in effects.states or not encounter.is_loose(who)
    if who.spells:
        _list_spells(encounter, who, effects, foci, "Can")
    else:
        _note_components(effects)
    if is_kept and not who.spells:
        if spells := _ways_out(encounter, who, lost):
            text = f"Could get out by {_any_of(who, spells)}"
            effects.note(text, tone="danger", private=True, brief=f"{spells[0].name}?")
        text = "No bond stops Wild Shape, or a Freedom of Movement cast earlier"
        effects.note(text, tone="info", private=True)
    if is_kept:
        _warn_of_headgear(encounter, who, effects, foci)


def _lost(encounter: Encounter, who: Character, foci: Sequence[str]) -> dict[str, str]:
    """Return what a spell may need and the caster lacks, each with its cause."""
    effects = effects_on_rolls(encounter, who)
    hands = _what_stops_gestures(encounter, who, effects)
    causes = {
        "verbal": effects.cannot.get("speak"),
        "somatic": hands,
        "material": hands or ("" if _has_focus(who, foci) else "no focus"),
        **{word: effects.cannot.get(word) for word in ("see", "teleport", "actions")},
    }
    return {word: cause for word, cause in causes.items() if cause}


def _needs(spell: BookSpell) -> list[str]:
    needs = [_BY_LETTER[letter] for letter in spell.components or ""]
    return needs + ["see"] * spell.sight + ["teleport"] * (spell.name in _TELEPORTS) + ["actions"]


def _spells_of(encounter: Encounter, who: Character) -> list[BookSpell]:
    """Return a caster's spells, or else those to fear of any caster. The escapes come first."""
    spells = spells_named(encounter.ruleset, who.spells or _FEARED)
    order = list(_ESCAPES)
    return sorted(spells, key=lambda spell: order.index(spell.name) if spell.name in order else len(order))


def _castable(encounter: Encounter, who: Character, lost: Mapping[str, str]) -> list[BookSpell]:
    spells = (spell for spell in _spells_of(encounter, who) if spell.components is not None)
    return [spell for spell in spells if lost.keys().isdisjoint(_needs(spell))]


def _ways_out(encounter: Encounter, who: Character, lost: Mapping[str, str]) -> list[BookSpell]:
    """Return the spells that they can cast, and that would do something about what holds them."""
    locked = encounter.shut_cell(who) or any(has_lock(encounter, bond) for bond in who.restraints)
    helps = {"wholly": True, "from bonds": who.bound, "from a lock": locked}
    return [
        s for s in _castable(encounter, who, lost) if s.name in _ESCAPES and helps[_ESCAPES[s.name].frees]
    ]


def _names(spells: Iterable[BookSpell], last: str = "and") -> str:
    names = [spell.name for spell in spells]
    return listed(names, last, most=len(names))


def _any_of(who: Character, spells: Sequence[BookSpell]) -> str:
    return _names(spells, "or") + ("" if who.spells else ", if known")


def _by_stoppers(spells: Iterable[BookSpell]) -> dict[str, list[BookSpell]]:
    """Group spells by the words that say what would stop them."""
    groups: dict[str, list[BookSpell]] = {}
    for spell in spells:
        stoppers = dict.fromkeys(_STOPPERS[need] for need in _needs(spell) if need in _STOPPERS)
        groups.setdefault(f"{listed(stoppers, 'or') or 'no bond'} would stop it", []).append(spell)
    return groups


def _list_spells(
    encounter: Encounter, who: Character, effects: Effects, foci: Sequence[str], can: str
) -> None:
    """Say which of their own spells a caster has left, and what would stop each."""
    lost = _lost(encounter, who, foci)
    spells, castable = _spells_of(encounter, who), _castable(encounter, who, lost)
    escapes = _ways_out(encounter, who, lost)
    for stoppers, group in _by_stoppers(escapes).items():
        text = f"{can} get out by {_names(group, 'or')}"
        effects.note(text, stoppers, tone="danger", private=True, brief=group[0].name)
    for stoppers, group in _by_stoppers(spell for spell in castable if spell not in escapes).items():
        effects.note(f"{can} cast {_names(group)}", stoppers, tone="info", private=True)
    unknown = [spell for spell in spells if spell.components is None]
    if not castable and (stopped := [spell for spell in spells if spell not in unknown]):
        causes = dict.fromkeys(lost[need] for spell in stopped for need in _needs(spell) if need in lost)
        text = f"{can} cast no spell{' of the book' if unknown else ''}"
        effects.note(
            text, ", ".join(causes), tone="info", private=True, brief="" if unknown else "Cannot cast"
        )
    if unknown:
        hint = f"add components, like {unknown[0].name} (VS)"
        effects.note(f"Yours to judge: {_names(unknown)}", hint, tone="info", private=True)
    if who.worn("mouth") and not _loose_headgear(encounter, who, effects_on_rolls(encounter, who)):
        ungagged = replace(who, restraints=tuple(bond for bond in who.restraints if bond.at != "mouth"))
        more = [s for s in _castable(encounter, who, _lost(encounter, ungagged, foci)) if s not in castable]
        if more:
            effects.note(f"Ungagged, could cast {_names(more)}", tone="info", private=True)


def _warn_of_headgear(encounter: Encounter, who: Character, effects: Effects, foci: Sequence[str]) -> None:
    """Warn of what the caster could cast once a loose gag or blindfold is off."""
    if not (headgear := _loose_headgear(encounter, who, effects)):
        return
    bare = replace(who, restraints=tuple(each for each in who.restraints if each not in headgear))
    before, after = _lost(encounter, who, foci), _lost(encounter, bare, foci)
    castable = _castable(encounter, who, before)
    escapes = [spell for spell in _ways_out(encounter, bare, after) if spell not in castable]
    others = [spell for spell in _castable(encounter, bare, after) if who.spells and spell not in castable]
    if escapes or others or ("verbal" in before and "verbal" not in after):
        what = listed(dict.fromkeys(noun(gear_of(encounter, each)) for each in headgear))
        then = f"get out by {_any_of(who, escapes)}" if escapes else f"cast {_names(others)}".strip()
        text = f"Can take off the {what} with no roll, and then {then}"
        effects.note(text, tone="danger", private=True, brief=f"Can take off the {what}")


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
    return any(re.search(words, thing, re.IGNORECASE) for thing in (*who.hides, *who.carries))


def _note_components(effects: Effects) -> None:
    left = [word for word in _COMPONENTS if word not in effects.cannot]
    causes = ", ".join(dict.fromkeys(effects.cannot[word] for word in _COMPONENTS if word not in left))
    if left:
        text = f"Can cast with {listed(_COMPONENTS[word] for word in left)}{' only' if causes else ''}"
        brief = f"Casts {', '.join(word[0].upper() for word in left)}"
    else:
        text, brief = "Cannot cast with voice, gestures or materials", "Cannot cast"
    effects.note(text, causes, tone="info", private=True, brief=brief)


def spells_of_escape(encounter: Encounter, who: Character, foci: Sequence[str]) -> tuple[Spell, ...]:
    """Return the spells of escape that a caster could cast now."""
    castable = _castable(encounter, who, _lost(encounter, who, foci))
    return tuple(replace(_ESCAPES[s.name], known=bool(who.spells)) for s in castable if s.name in _ESCAPES)
