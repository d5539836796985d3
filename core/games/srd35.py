"""The 3.5 SRD with the restraint variant. Open Game Content: see resources/licences/ogl-1.0a.txt."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import D20Ruleset, against_dc
from core.model.encounter import TETHER, Action, Character, Effect, Encounter, Gear, Restraint
from core.model.times import MINUTE
from core.play.verbs.escapes import Terms, escape_verb, require_target, unsuited
from core.rules.cast import guards
from core.rules.checks import D20, Check, Dice, Outcome
from core.rules.effects import Effects
from core.rules.fields import Field
from core.rules.gear import detail, gear_of, noun, shipped_gear
from core.rules.moves import HELP, Choice, Move
from core.rules.ruleset import rules_of
from core.rules.tables import shipped_tables

_LOCKS = {"simple": 20, "average": 25, "good": 30, "amazing": 40}
_SUBDUED = ("willing", "pinned", "helpless", "unconscious", "paralyzed")
# The sizes that ordinary manacles are made in. Any other needs a special pair, which has no listed price.
_SIZE_PRICES = {"small": 1, "medium": 1, "large": 10, "huge": 100}
_FIELDS = (
    Field(id="take", kind="choice", choices={"10": "Take 10", "20": "Take 20"}, rare=True),
    HELP,
    Field(id="aided", label="Helpers who make their 10", kind="integer", least=0, most=99, rare=True),
)


def _terms(move: Move, modifier: int, dc: int, takes: int) -> Terms:
    """Any of the three checks, with aid and with taking 10 or 20."""
    helpers = len(move.helpers())
    made = min(move.get("aided", helpers if move.option("aid") == "made" else 0), helpers)
    if made:
        move.notes.append(f"+{2 * made} from aid{' (assumed made)' * (move.get('aided') is None)}")
    take = int(move.get("take", 0))
    if take and (near := guards(move.encounter, move.who) or guards(move.encounter, move.actor or move.who)):
        leave = Choice("Leave them", Action(verb="leave", targets=(move.who.id,)))
        move.add_objection("guarded", f"No taking {take} with {near[0].name} within arm's reach.", leave)
    check = against_dc(modifier + 2 * made, dc, Dice(1, take, "taken") if take else D20)
    return Terms(check=check, takes=takes * (20 if take == 20 else 1))


def _rope_dc(encounter: Encounter, restraint: Restraint) -> int:
    if (dc := detail(encounter, restraint, "dc")) is not None:
        return int(dc)
    binder = encounter.characters.get(restraint.by)
    return 20 + _binding_bonus(encounter, binder, restraint) if binder else 20


def _binding_bonus(encounter: Encounter, binder: Character | None, restraint: Restraint) -> int:
    bonus = gear_of(encounter, restraint).targets.get("apply", 0)
    return rules_of(encounter).stat(encounter, binder, "use-rope") + bonus


def _is_tied(gear: Gear) -> bool:
    """Whether it holds as well as it was knotted, rather than by a figure of its own."""
    return gear.kind == "rope" and "slip" not in gear.targets


def _slip(move: Move, restraint: Restraint) -> Terms:
    tied = _is_tied(gear_of(move.encounter, restraint))
    dc = _rope_dc(move.encounter, restraint) if tied else require_target(move, restraint)
    loose = detail(move.encounter, restraint, "style") == "loose"
    if tied and "dc" not in restraint.details:
        move.notes.append("the knot's DC is assumed")
    if loose:
        move.notes.append("+5 for loose bonds")
    return _terms(move, move.stat(move.who, "escape-artist") + 5 * loose, dc, MINUTE)


def _burst(move: Move, restraint: Restraint) -> Terms:
    hp = gear_of(move.encounter, restraint).targets.get("hp")
    weakened = hp is not None and 2 * (hp - restraint.damage) <= hp
    dc = require_target(move, restraint) - 2 * weakened
    strength = RULESET.ability_modifier(move.encounter, move.actor, "str")
    return replace(_terms(move, strength, dc, move.option("burst-time")), time_assumed=True)


def _require_own_reach(move: Move, restraint: Restraint) -> None:
    who, encounter = move.who, move.encounter
    if any(detail(encounter, worn, "style") == "bar" for worn in who.worn("hands")):
        move.add_objection(
            "own-wrists", f"With a bar between the wrists, {who.name} can pick no lock that they wear."
        )
    elif restraint.at == "hands" and detail(encounter, restraint, "style") == "tight":
        move.add_objection(
            "own-wrists",
            f"{who.name} cannot pick their own tight wrist {noun(gear_of(encounter, restraint))}. "
            "Overrule this for a clever idea, at a penalty.",
        )


def _pick(move: Move, restraint: Restraint) -> Terms:
    who, picker, gear = move.who, move.actor or move.who, gear_of(move.encounter, restraint)
    effects = move.effects(picker)
    if not gear.keyed:
        unsuited(move, restraint)
    if "open-lock" not in picker.stats:
        move.add_objection("untrained", f"{picker.name} is not trained in Open Lock.")
    if {"lockpick", "thieves-tools"}.isdisjoint(picker.hides):
        give = Action(verb="give", targets=(picker.id,), args={"item": "lockpick"})
        move.add_objection(
            "toolless", f"{picker.name} has nothing to pick it with.", Choice("Has a pick", give)
        )
    modifier = move.stat(picker, "open-lock") + effects.modifier("arm-skills")
    modifier -= 0 if "thieves-tools" in picker.hides else 2
    if picker is who:
        move.require(who, "reach-lock")
        _require_own_reach(move, restraint)
    if picker is who and gear.kind == "stocks":
        modifier -= 5
        if detail(move.encounter, restraint, "reach") is False:
            move.add_objection("out-of-reach", f"The lock is out of {who.name}'s reach.")
    lock = _LOCKS.get(detail(move.encounter, restraint, "lock"), _LOCKS["average"])
    rounds = max(effects.modifier("task-time"), 1)
    return _terms(move, modifier, gear.targets.get("pick", lock), move.round * rounds)


class Srd35(D20Ruleset):
    skills: ClassVar[Mapping[str, str]] = {"escape-artist": "dex", "use-rope": "dex"}
    tether_gear = "chain"
    verbs = tuple(
        escape_verb(verb, terms, *_FIELDS, unbidden=({"take": "10"},), ways=({"take": "10"}, {"take": "20"}))
        for verb, terms in (("slip", _slip), ("pick", _pick), ("burst", _burst))
    )

    def soften(self, restraint: Restraint, effect: Effect) -> Effect:
        """Only the penalties given as "up to" can be softened. Damage keeps its third of the penalty."""
        softened = restraint.details.get("penalty")
        up_to = effect.when.get("position") == ("back",) or effect.when.get("style") == ("tight",)
        if not (isinstance(softened, int) and up_to and restraint.at == "hands"):
            return effect
        most = {
            "attack": abs(softened),
            "arm-skills": abs(softened),
            "melee-damage": round(abs(softened) / 3),
        }
        return (
            replace(effect, amount=max(effect.amount, -most[effect.modifier]))
            if effect.modifier in most
            else effect
        )

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        super().derive(encounter, who, effects)
        styles = {detail(encounter, r, "style"): noun(gear_of(encounter, r)) for r in who.worn("feet")}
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
            effects.note(
                "Monk with free legs: unarmed attacks take no penalty",
                tone="good",
                private=True,
                needs="move",
            )
        for unarmed, armed in (("unarmed-attack", "attack"), ("unarmed-damage", "melee-damage")):
            if effects.modifier(armed):
                effects.measure(unarmed, 0 if unhindered else effects.modifier(armed))

    def remark(self, encounter: Encounter, who: Character, restraint: Restraint) -> str:
        if not _is_tied(gear_of(encounter, restraint)):
            return ""
        dc = _rope_dc(encounter, restraint)
        return f"DC {dc}" if "dc" in restraint.details else f"DC {dc} (assumed)"

    def price_factor(self, who: Character, gear: Gear) -> float | None:
        return _SIZE_PRICES.get(who.size) if gear.kind == "manacles" else 1

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        if restraint.at != TETHER and set(_SUBDUED).isdisjoint(move.effects(move.who).states):
            reason = f"{move.who.name} must be willing, pinned or helpless."
            move.add_objection("resisting", reason, *move.marks("pinned", "willing"))
        if gear_of(move.encounter, restraint).kind == "manacles" and move.who.size not in _SIZE_PRICES:
            move.add_objection(
                "misfit",
                f"{move.who.name} is {move.who.size.capitalize()}, and only specially made manacles fit. "
                "Overrule this if these are.",
            )
        return restraint

    def binding_check(self, move: Move, restraint: Restraint) -> Check | None:
        given = any(move.get(key) is not None for key in ("roll", "total"))
        if not _is_tied(gear_of(move.encounter, restraint)) or "dc" in restraint.details:
            return None
        bonus = _binding_bonus(move.encounter, move.actor, restraint)
        bonus += move.effects(move.actor).modifier("arm-skills") if move.actor else 0
        return Check(dice=D20, modifier=bonus, bands=()) if move.actor or given else None

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        knot = {"dc": _rope_dc(encounter, restraint)} if _is_tied(gear_of(encounter, restraint)) else {}
        return replace(restraint, by="", details={**restraint.details, **knot})

    def tied(self, restraint: Restraint, outcome: Outcome) -> Restraint:
        if outcome.total is None:
            return restraint
        return replace(
            restraint, details={**restraint.details, "dc": max(-999, min(outcome.total + 10, 9999))}
        )


RULESET = Srd35("srd35", shipped_tables("srd35"), shipped_gear("srd35"))
