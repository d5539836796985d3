"""Which components a caster has left, and which of their spells those allow."""

import re
from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import Restraint
from core.rules.condition import effects_on_rolls, inability_in
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, has_lock, noun, nouns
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


class _Caster:
    """A character as they are held, with what they have lost and the spells that are left to them."""

    def __init__(self, encounter: Encounter, who: Character, foci: Sequence[str]) -> None:
        self._encounter, self.who, self._foci = encounter, who, foci
        self._effects = effects_on_rolls(encounter, who)
        self.lost = self._losses()
        # With no list of their own, they are feared to have the usual spells of escape.
        self.spells = sorted(spells_named(encounter.ruleset, who.spells or _FEARED), key=_handiness)
        known = (spell for spell in self.spells if spell.components is not None)
        self.castable = [spell for spell in known if self.lost.keys().isdisjoint(_needs(spell))]

    def without(self, bonds: Container[Restraint]) -> "_Caster":
        """Return the same caster with these bonds off."""
        left = tuple(bond for bond in self.who.restraints if bond not in bonds)
        return _Caster(self._encounter, replace(self.who, restraints=left), self._foci)

    @property
    def escapes(self) -> list[BookSpell]:
        """The castable spells that would do something about what holds them."""
        encounter, who = self._encounter, self.who
        locked = encounter.shut_cell(who) or any(has_lock(encounter, bond) for bond in who.restraints)
        helps = {"wholly": True, "from bonds": who.bound, "from a lock": locked}
        return [s for s in self.castable if s.name in _ESCAPES and helps[_ESCAPES[s.name].frees]]

    @property
    def loose_headgear(self) -> list[Restraint]:
        """The gags and blindfolds that they could pull off with no roll."""
        encounter, who = self._encounter, self.who
        if inability_in(encounter, who, self._effects, "handle"):
            return []
        plain = (each for each in who.worn("mouth", "eyes") if not gear_of(encounter, each).magic)
        return [each for each in plain if not has_lock(encounter, each) or holds_key(who, each)]

    def _losses(self) -> dict[str, str]:
        """Return what a spell may need and the caster lacks, each with its cause."""
        cannot, hands = self._effects.cannot, self._what_stops_gestures()
        causes = {
            "verbal": cannot.get("speak"),
            "somatic": hands,
            "material": hands or ("" if self._has_focus() else "no focus"),
            **{word: cannot.get(word) for word in ("see", "teleport", "actions")},
        }
        return {word: cause for word, cause in causes.items() if cause}

    def _what_stops_gestures(self) -> str:
        """Name what keeps their hands from gesturing, or return "" if nothing does."""
        encounter, effects = self._encounter, self._effects
        if source := effects.cannot.get("act") or effects.cannot.get("hands"):
            return source
        irons_too = house_rules(encounter).flag("manacles-stop-gestures")
        trussed = inability_in(encounter, self.who, effects, "move") is not None
        for gear in (gear_of(encounter, restraint) for restraint in self.who.worn("hands")):
            if irons_too or trussed or gear.kind in rules_of(encounter).tables.ties_hands:
                return noun(gear)
        return ""

    def _has_focus(self) -> bool:
        words = rf"\b({'|'.join(self._foci)})\b"
        return any(re.search(words, thing, re.IGNORECASE) for thing in (*self.who.hides, *self.who.carries))


def _handiness(spell: BookSpell) -> int:
    return list(_ESCAPES).index(spell.name) if spell.name in _ESCAPES else len(_ESCAPES)


def _needs(spell: BookSpell) -> list[str]:
    needs = [_BY_LETTER[letter] for letter in spell.components or ""]
    return needs + ["see"] * spell.sight + ["teleport"] * (spell.name in _TELEPORTS) + ["actions"]


def add_casting(encounter: Encounter, who: Character, effects: Effects, foci: Sequence[str]) -> None:
    """Forbid the components that a caster has lost, and tell the GM what that leaves."""
    effects.unsaid.update(_COMPONENTS)
    if source := effects.cannot.get("actions"):
        effects.forbid(_COMPONENTS, source)
        if not who.spells:
            effects.note("Casts nothing, and loses concentration", source, tone="info", private=True)
        else:
            able = replace(who, states=tuple(s for s in who.states if s not in rules_of(encounter).disabling))
            _list_spells(_Caster(encounter, able, foci), effects, "Once able, can")
        return
    caster = _Caster(encounter, who, foci)
    for word in _COMPONENTS:
        if word in caster.lost:
            effects.forbid([word], caster.lost[word])
    is_kept = effects.hold or "restrained" in effects.states or not encounter.is_loose(who)
    if who.spells:
        _list_spells(caster, effects, "Can")
    else:
        _note_components(effects)
    if is_kept and not who.spells:
        if spells := caster.escapes:
            text = f"Could get out by {_any_of(who, spells)}"
            effects.note(text, tone="danger", private=True, brief=f"{spells[0].name}?")
        text = "No bond stops Wild Shape, or a Freedom of Movement cast earlier"
        effects.note(text, tone="info", private=True)
    if is_kept and (headgear := caster.loose_headgear):
        _warn_of_headgear(caster, caster.without(headgear), nouns(encounter, headgear), effects)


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


def _list_spells(caster: _Caster, effects: Effects, can: str) -> None:
    """Say which of their own spells a caster has left, and what would stop each."""
    lost, castable, escapes = caster.lost, caster.castable, caster.escapes
    for stoppers, group in _by_stoppers(escapes).items():
        text = f"{can} get out by {_names(group, 'or')}"
        effects.note(text, stoppers, tone="danger", private=True, brief=group[0].name)
    for stoppers, group in _by_stoppers(spell for spell in castable if spell not in escapes).items():
        effects.note(f"{can} cast {_names(group)}", stoppers, tone="info", private=True)
    unknown = [spell for spell in caster.spells if spell.components is None]
    if not castable and (stopped := [spell for spell in caster.spells if spell not in unknown]):
        causes = dict.fromkeys(lost[need] for spell in stopped for need in _needs(spell) if need in lost)
        text, brief = ("no spell of the book", "") if unknown else ("no spell", "Cannot cast")
        effects.note(f"{can} cast {text}", ", ".join(causes), tone="info", private=True, brief=brief)
    if unknown:
        hint = f"add components, like {unknown[0].name} (VS)"
        effects.note(f"Yours to judge: {_names(unknown)}", hint, tone="info", private=True)
    gags = () if caster.loose_headgear else caster.who.worn("mouth")
    if gags and (more := [spell for spell in caster.without(gags).castable if spell not in castable]):
        effects.note(f"Ungagged, could cast {_names(more)}", tone="info", private=True)


def _warn_of_headgear(caster: _Caster, bare: _Caster, what: str, effects: Effects) -> None:
    """Warn of what a caster could cast once they are `bare` of a loose gag or blindfold."""
    escapes = [spell for spell in bare.escapes if spell not in caster.castable]
    others = [spell for spell in bare.castable if caster.who.spells and spell not in caster.castable]
    if escapes or others or ("verbal" in caster.lost and "verbal" not in bare.lost):
        then = f"get out by {_any_of(caster.who, escapes)}" if escapes else f"cast {_names(others)}".strip()
        text = f"Can take off the {what} with no roll, and then {then}"
        effects.note(text, tone="danger", private=True, brief=f"Can take off the {what}")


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
    castable = _Caster(encounter, who, foci).castable
    return tuple(replace(_ESCAPES[s.name], known=bool(who.spells)) for s in castable if s.name in _ESCAPES)
