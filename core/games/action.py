"""Restraints in Action: handicaps that can be overcome."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.model.encounter import TETHER, Character, Encounter, Gear, Restraint
from core.play.verbs.altering import STRIKE
from core.play.verbs.escapes import Terms, escape_verb
from core.rules.checks import Check, Dice
from core.rules.draft import Draft
from core.rules.effects import Effects
from core.rules.fields import Field
from core.rules.gear import detail, gear_effects, gear_of, noun, shipped_gear
from core.rules.moves import Move
from core.rules.ruleset import Ruleset, rules_of
from core.rules.tables import shipped_tables
from core.rules.tethers import tethered_to

_WEAPON = (
    Field(id="weapon-add", label="Weapon's damage add", kind="integer", least=0, most=99, rare=True),
    Field(id="large", label="Bigger than a dagger", kind="flag", rare=True),
)


def _difficulty(encounter: Encounter, restraint: Restraint) -> int:
    """Never under the binder's Melee. Gear with no figure, such as rope, is as good as its binder."""
    binder = encounter.characters.get(restraint.by)
    melee = rules_of(encounter).stat(encounter, binder, "melee")
    given = detail(encounter, restraint, "dc")
    figure: int = gear_of(encounter, restraint).targets.get("slip", melee) if given is None else given
    return max(figure, melee) if binder else figure


def _slip(move: Move, restraint: Restraint) -> Terms:
    trait = "maneuver" if "escape-artist" in move.who.traits else "reflexes"
    difficulty = _difficulty(move.encounter, restraint)
    move.notes.append("Contortions, a Limit Break")
    gear = gear_of(move.encounter, restraint)
    if "slip" not in gear.targets and gear.kind != "rope" and "dc" not in restraint.details:
        move.notes.append("as hard as rope (assumed)")
    check = Check(
        dice=Dice(1, 6, "opposed"),
        modifier=move.stat(move.who, trait),
        target=difficulty,
        against=f"difficulty {difficulty}",
    )
    return Terms(check=check, takes=move.option("escape-time") or move.round, time_assumed=True)


def _is_locked(encounter: Encounter, who: Character, place: str) -> bool:
    return any(detail(encounter, restraint, "style") == "tight" for restraint in who.worn(place))


def _is_trussed(encounter: Encounter, who: Character) -> bool:
    return _is_locked(encounter, who, "hands") and _is_locked(encounter, who, "feet")


def _is_hogtie(gear: Gear, restraint: Restraint) -> bool:
    return restraint.at == "body" and gear.kind != "contortion"


def _hogties(encounter: Encounter, who: Character) -> list[Restraint]:
    return [restraint for restraint in who.restraints if _is_hogtie(gear_of(encounter, restraint), restraint)]


def _fallback(encounter: Encounter, who: Character, hogtie: Restraint) -> Restraint:
    """What a hogtie amounts to without arms and legs both locked: the arms, or else the legs."""
    tight = {"style": "tight"} if "style" in gear_of(encounter, hogtie).details else {}
    place = "feet" if _is_locked(encounter, who, "hands") else "hands"
    return replace(hogtie, at=place, details={**hogtie.details, **tight})


class ActionRules(Ruleset):
    tether_gear = "rope"
    tether_stands_alone = True
    headgear_can_be_slipped = True
    verbs = (escape_verb("slip", _slip), replace(STRIKE, fields=(*STRIKE.fields, *_WEAPON)))

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("move", self.stat(encounter, who, "move"))
        if (hogties := _hogties(encounter, who)) and _is_trussed(encounter, who):
            source = noun(gear_of(encounter, hogties[0]))
            effects.grant(["hogtied"], source)
            effects.forbid(["act", "defend", "locks"], source)
            effects.note("Moving that one metre takes a standard action", source, needs="anything")
        elif hogties:  # as a file or a ruling can have it
            instead = _fallback(encounter, who, hogties[0])
            for effect in gear_effects(encounter, instead):
                effects.take(effect, noun(gear_of(encounter, instead)), instead.at)
        for lesser, greater in (("handcuffed", "bound-arms"), ("hobbled", "bound-legs")):
            if greater in effects.states:
                effects.states.pop(lesser, None)
        if "bound-arms" in effects.states:
            effects.measure("unarmed-damage", self.stat(encounter, who, "body"), effects.states["bound-arms"])
        if "blindfolded" in effects.states:
            effects.measure("awareness", self.stat(encounter, who, "mind"), effects.states["blindfolded"])
        self._stuck(encounter, who, effects)

    def _stuck(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        pairs = [(who, encounter.characters.get(tether.anchor)) for tether in who.worn(TETHER)]
        pairs += [(wearer, who) for wearer, _ in tethered_to(encounter, who)]
        for wearer, anchor in pairs:
            if anchor and self.stat(encounter, anchor, "body") > self.stat(encounter, wearer, "body"):
                state = "dragged" if wearer is who else ""
            elif anchor and all("cooperating" in end.states for end in (wearer, anchor)):
                state = ""
                effects.note("They move together while they cooperate", TETHER, tone="good", needs="move")
            else:
                state = "immobilized"
            if state:
                effects.grant([state], TETHER)
                effects.forbid(["leave"], TETHER)

    def look(self, gear: Gear, restraint: Restraint) -> str:
        return "hogtie" if _is_hogtie(gear, restraint) else gear.look

    def remark(self, encounter: Encounter, who: Character, restraint: Restraint) -> str:
        return "hogtie" if _is_hogtie(gear_of(encounter, restraint), restraint) else ""

    def toughness(self, encounter: Encounter, gear: Gear) -> Mapping[str, int]:
        figure = self.option(encounter.options, f"{gear.id}-toughness")
        if figure is None and "hit" not in gear.targets:
            return gear.targets
        hit = gear.targets["hit"] if figure is None else figure
        return {"hit": hit, "hp": self.option(encounter.options, "hits")}

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        encounter, who = move.encounter, move.who
        if not _is_hogtie(gear_of(encounter, restraint), restraint) or _is_trussed(encounter, who):
            return restraint
        move.notes.append("a hogtie needs both arms and legs bound tight first")
        return _fallback(encounter, who, restraint)

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        takes_dc = "dc" in gear_of(encounter, restraint).details
        knot = {"dc": _difficulty(encounter, restraint)} if takes_dc else {}
        return replace(restraint, by="", details={**restraint.details, **knot})

    def striking(self, move: Move, restraint: Restraint) -> None:
        gear = gear_of(move.encounter, restraint)
        if "hit" in (toughness := self.toughness(move.encounter, gear)):
            hits = f"{toughness['hp']} Hit{'s' * (toughness['hp'] > 1)}"
            move.notes.append(f"{toughness['hit']} damage is a Hit, and it takes {hits} (assumed)")
        add = move.get("weapon-add")
        penalty = "a penalty equal to its damage add" if add is None else f"a penalty of −{add}"
        if move.get("large"):
            move.notes.append(f"to spare {move.who.name}, the attack takes {penalty}")
        elif move.get("large") is None:
            move.notes.append("a weapon bigger than a dagger takes a penalty to spare the captive")

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        if _is_trussed(draft.now, before) and not _is_trussed(draft.now, after):
            draft.shed(after.id, _hogties(draft.now, after))


RULESET = ActionRules("action", shipped_tables("action"), shipped_gear("action"))
