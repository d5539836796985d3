"""The 3.5 SRD with the restraint variant. Open Game Content: see resources/licences/ogl-1.0a.txt."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import D20Game, ability_modifier, halve_speed
from core.games.srd35.escapes import Srd35Escaping, Srd35Grappling, Srd35Releasing, size_modifier
from core.games.srd35.knots import SIZE_PRICES, Srd35Binding, is_tied, knot_dc
from core.model.encounter import Character, Encounter
from core.model.restraints import Restraint
from core.model.values import Values
from core.play.verbs import COMMON_VERBS
from core.play.verbs.checking import Checking
from core.rules.checks import Check
from core.rules.condition import disablement, effects_on_rolls, source_name
from core.rules.effects import Effects
from core.rules.equipment.gear import details_of, gear_effects, gear_of, noun, shipped_gear
from core.rules.fields import Field
from core.rules.moves import Move
from core.rules.obstacles import Obstacle, Profile
from core.rules.reading import shipped_tables

_LOCKS = {"simple": 20, "average": 25, "good": 30, "amazing": 40}
_SLOWING = ("blinded", "entangled")
_DEX_SKILLS = ("escape-artist", "open-lock", "use-rope", "move-silently", "sleight-of-hand")
_HARDER_BLIND = (*_DEX_SKILLS, "search")


def _soften_penalties(encounter: Encounter, who: Character, effects: Effects) -> None:
    """Apply each `penalty` that the GM gave in place of one that the text gives as "up to"."""
    if not any("penalty" in restraint.details for restraint in who.worn("hands")):
        return
    softened = Effects()
    for restraint in who.worn("hands"):
        penalty = abs(Values(restraint.details).number("penalty", 99))
        most = {"attack": penalty, "arm-skills": penalty, "melee-damage": round(penalty / 3)}
        for effect in gear_effects(encounter, restraint):
            up_to = effect.when.get("position") == ("back",) or effect.when.get("style") == ("tight",)
            if effect.modifier in most:
                amount = max(effect.amount, -most[effect.modifier]) if up_to else effect.amount
                softened.modify(effect.modifier, amount, source_name(encounter, who, restraint), "hands")
    for value, parts in softened.modifiers.items():
        effects.modifiers[value].update(parts)


class Srd35(D20Game):
    """The 3.5 rules add the penalties that the tables cannot give, and the figures of knots and locks."""

    skills: ClassVar[Mapping[str, str]] = {
        "escape-artist": "dex",
        "use-rope": "dex",
        "move-silently": "dex",
        "sleight-of-hand": "dex",
        "listen": "wis",
        "spot": "wis",
        "search": "int",
    }

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int | None:
        if stat.id == "grapple":
            return ability_modifier(encounter, who, "str") + (size_modifier(who) if who else 0)
        return super().default_stat(encounter, who, stat)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        super().derive(encounter, who, effects)
        _soften_penalties(encounter, who, effects)
        for state in _SLOWING:
            if state in effects.states and not disablement(encounter, who):
                halve_speed(effects, effects.states[state] or state)
        styles = {
            details_of(encounter, r).text("style"): noun(gear_of(encounter, r)) for r in who.worn("feet")
        }
        if "bar" in styles and "heavy-load" in who.traits:
            effects.cap("speed", 0, f"{styles['bar']}, heavy load")
        if "tight" in styles and "hands" in effects.cannot:
            effects.cap("speed", 0, f"{styles['tight']}, no hands to pull by")
        if "somatic" in effects.cannot:
            effects.modifiers.pop("concentration", None)
            effects.modifiers.pop("casting-time", None)
        elif "caster" in who.traits and effects.modifier("concentration"):
            effects.note(
                "A somatic spell is lost if the Concentration check fails", private=True, needs="anything"
            )
        unhindered = "monk" in who.traits and not who.worn("feet")
        if unhindered and who.worn("hands"):
            effects.note("Monk with free legs: unarmed attacks take no penalty", tone="good", needs="move")
        for unarmed, armed in (("unarmed-attack", "attack"), ("unarmed-damage", "melee-damage")):
            if effects.modifier(armed):
                effects.measure(unarmed, 0 if unhindered else effects.modifier(armed))

    def hampered(self, encounter: Encounter, who: Character, stat: str, check: Check) -> Check:
        if not (who.states or who.restraints):
            return check
        effects = effects_on_rolls(encounter, who)
        if stat == "spot" and "blinded" in effects.states:
            return replace(check, hopeless=True, manner="failing outright (blinded)")
        if stat in ("dex", *_DEX_SKILLS):
            for amount, source in effects.modifiers.get("dex", {}).values():
                check = check.plus(amount // 2, source)
        return check.plus(effects.modifier("blind-skills"), "blinded") if stat in _HARDER_BLIND else check

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        gear, restraint, details = obstacle.gear, obstacle.restraint, obstacle.details
        profile, figures, remark = super().profile(encounter, obstacle), dict(gear.targets), ""
        if is_tied(gear):
            figures["slip"] = dc = knot_dc(encounter, restraint)
            remark = f"DC {dc}" if "dc" in restraint.details else f"DC {dc} (assumed)"
        if gear.keyed:
            figures.setdefault("pick", _LOCKS[details.text("lock", "average")])
        if "burst" in figures and "hp" in figures and 2 * restraint.damage >= figures["hp"]:
            figures["burst"] -= 2
        factor = SIZE_PRICES.get(obstacle.wearer.size) if gear.kind == "manacles" else 1
        return replace(
            profile,
            figures=figures,
            remark=remark,
            price_factor=factor,
            style=details.text("style") if restraint.at in ("hands", "feet") else "",
            behind=restraint.at == "hands" and details.text("position") == "back",
        )

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        knot = {"dc": knot_dc(encounter, restraint)} if is_tied(gear_of(encounter, restraint)) else {}
        return replace(restraint, details={**restraint.details, **knot})


class _Checking(Checking):
    def rolled(self, move: Move, stat: str, check: Check) -> Check:
        if stat != "dex":  # a penalty to Dex is to the score, and `hampered` takes half of it from the roll
            check = super().rolled(move, stat, check)
        return move.rules.hampered(move.encounter, move.who, stat, check)


_TABLES = shipped_tables("srd35")
_VERBS = (
    *Srd35Binding().verbs(),
    *Srd35Releasing().verbs(),
    *Srd35Escaping().verbs(_TABLES),
    Srd35Grappling().verb(),
    _Checking().verb(),
)
RULESET = Srd35("srd35", _TABLES, shipped_gear("srd35"), (*COMMON_VERBS, *_VERBS))
