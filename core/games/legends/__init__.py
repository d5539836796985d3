"""Legends of Lur-Asko: restraint and capture."""

from msgspec.structs import replace

from core.games.legends import elixirs, escapes, persuasion, releasing, tying
from core.games.legends.binding import LegendsBinding
from core.games.legends.checking import LegendsChecking
from core.games.legends.degrees import (
    BIOCODED,
    SHACKLES,
    degree,
    ends_the_wait,
    is_beast,
    is_fully_shackled,
    is_hampered,
    is_subdued,
    worn_of_kind,
)
from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.names import sentence
from core.model.restraints import Gear, Restraint
from core.model.words import as_id
from core.play.verbs import COMMON_VERBS
from core.rules.changes.draft import Draft
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, noun, shipped_gear
from core.rules.fields import Field
from core.rules.game import Game
from core.rules.guarding import default_captor
from core.rules.obstacles import Obstacle, Profile
from core.rules.reading import shipped_tables
from core.rules.ruleset import house_rules, rules_of


def _rope_length(encounter: Encounter, who: Character, gear: Gear) -> float | None:
    return 5 + rules_of(encounter).stat(encounter, who, "wgt") / 10 if gear.kind == "rope" else None


def _headline(who: Character) -> str:
    """Name a captive's degree of restraint and, at the first, what is bound."""
    if degree(who) == 1:
        return f"1st degree · {'hands' if who.worn('hands') else 'feet'}"
    return {2: "2nd degree", 3: "3rd degree"}.get(degree(who), "")


class Legends(Game):
    """Each degree of restraint forbids more, and some bonds fall off when a degree is lost."""

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int:
        option = f"default-{stat.id}"
        return house_rules(encounter).number(option if option in self.options else "default-stat")

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("degree", degree(who))
        effects.headline = _headline(who)
        each = (_rope_length(encounter, who, gear_of(encounter, restraint)) for restraint in who.restraints)
        if lengths := list(filter(None, each)):
            effects.measure("rope-feet", round(sum(lengths), 6))
        if escapes.can_be_led(who):
            effects.measure("hindrance", escapes.hindrance(encounter, who, default_captor(encounter, who)))
        if fatigue := who.tallies.get("fatigue"):
            effects.measure("fatigue", fatigue)
        if points := tying.points_tied(who):
            place = next(reversed(points))
            effects.measure("tying", points[place], place)
        if is_hampered(who):
            self._hamper(encounter, who, effects)
        elif degree(who):
            effects.note("A beast ignores the 1st degree", tone="good")
        if is_beast(who) and who.worn("mouth"):
            effects.forbid(["bite"], noun(gear_of(encounter, who.worn("mouth")[0])))
        if "tethered" in effects.states and (who.bound or encounter.is_far_end(who)):
            effects.forbid(["leave"], "tether")
            effects.note("They can leave only by dragging what they are tied to", "tether", needs="move")
        if "arcanist" in who.traits:
            self._arcana(encounter, who, effects)
        if not (who.bound or {"incapacitated", "stabilized"}.isdisjoint(who.states)):
            effects.note(
                "Injury alone is a poor bond: they stabilize in time, risk complications, "
                "and keeping them hurt may be unlawful cruelty",
                private=True,
            )

    def _hamper(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        source = {r.at: noun(gear_of(encounter, r)) for r in who.restraints}
        if "hands" in source:
            effects.forbid(
                ["hands", "hand-arcana"] if "arcanist" in who.traits else ["hands"], source["hands"]
            )
        if "feet" in source:
            effects.forbid(["move"], source["feet"])
            effects.grant(["knocked-down"], source["feet"])
        if is_beast(who):
            effects.forbid(["claw", "fly"] if who.body == "winged" else ["claw"], "2nd degree")
        if degree(who) == 3:
            effects.forbid(["act", "crawl", "feed", "safe-rest", "locks"], "3rd degree")
            effects.measure("rest-recovery", 0.5, "3rd degree")
            effects.note("As if paralyzed, but for speech and slipping rope", "3rd degree", needs="anything")
        elif "feet" in source:
            effects.note(
                "Can hop or crawl nearby, but not in a fight or to travel", tone="good", needs="move"
            )

    def _arcana(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        manacles = worn_of_kind(encounter, who, "arcane")
        if manacles and as_id(who.species) != "aterr":
            effects.forbid(["arcana"], noun(gear_of(encounter, manacles[0])))
            effects.note("Keeps arcane sense, signature, insight and visions", tone="good", private=True)
        elif manacles:
            effects.note("Aterr: arcane manacles do not stop their Arcana", private=True)
        elif "hands" in effects.cannot:
            effects.note("Can still use handless Arcana", private=True, needs="anything")

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        gear, strength = obstacle.gear, house_rules(encounter).number("shackle-strength")
        return Profile(
            figures={"hp": strength, **gear.targets} if strength and gear.kind in SHACKLES else gear.targets,
            length=_rope_length(encounter, obstacle.wearer, gear),
            look=gear.look,
            material=obstacle.details.text("material", gear.material),
            named_for_material=obstacle.details.has("material"),
        )

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        is_biocoded = gear_of(encounter, restraint).kind in BIOCODED
        return replace(restraint, key=None, key_lost=True) if is_biocoded else restraint

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        escape, encounter = after.breach_since(before), draft.now
        if degree(before) == 3 and degree(after) < 3:
            draft.take_off(after.id, after.worn("body"), escape)
        elif is_fully_shackled(encounter, before) and not is_fully_shackled(encounter, after):
            draft.take_off(after.id, worn_of_kind(encounter, after, "link"), escape)
        if ends_the_wait(encounter, before, draft[after.id]):
            draft.end_retry_wait(after.id)
        for place in tying.places_begun(after):
            bound_otherwise = len(before.worn(place)) < len(after.worn(place))
            if bound_otherwise or (is_subdued(before) and not is_subdued(after)):  # half a knot is shaken off
                tying.count_points(draft, after.id, place, 0, 0)
        woken = "groggy" in after.states and "groggy" not in before.states
        if woken and not house_rules(encounter).has("groggy-penalty"):
            choices = [(f"−{n}", Action(verb="option", args={"groggy-penalty": n})) for n in (1, 2, 3, 4)]
            question = sentence("What DEX and INT penalty does the sedative leave on {}?", after)
            draft.ask(after, question, choices)


_TABLES = shipped_tables("legends")
_VERBS = (
    *escapes.LegendsEscaping().verbs(_TABLES),
    escapes.RESIST,
    LegendsChecking().verb(),
    *LegendsBinding().verbs(),
    tying.TIE,
    elixirs.DOSE,
    elixirs.TAKE_HOLD,
    persuasion.PERSUADE,
    *releasing.VERBS,
)
RULESET = Legends("legends", _TABLES, shipped_gear("legends"), (*COMMON_VERBS, *_VERBS))
