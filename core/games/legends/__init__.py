"""Legends of Lur-Asko: restraint and capture."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.games.legends import capture, escapes
from core.games.legends.degrees import SHACKLES, degree, is_beast, is_fully_shackled, is_hampered, of_kind
from core.model.encounter import Action, Character, Encounter, Gear, Restraint
from core.model.names import sentence
from core.model.words import as_id
from core.rules.ability import can
from core.rules.cast import CONCEALED, default_captor
from core.rules.draft import Draft
from core.rules.effects import Effects
from core.rules.fields import Field
from core.rules.gear import gear_of, noun, shipped_gear
from core.rules.moves import Move
from core.rules.ruleset import Ruleset
from core.rules.tables import shipped_tables

_BIOCODED = ("keyless", "arcane")
_ORDINALS = ("", "1st", "2nd", "3rd")


class Legends(Ruleset):
    verbs = (*escapes.VERBS, *capture.VERBS)

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int:
        option = f"default-{stat.id}"
        return int(self.option(encounter.options, option if option in self.options else "default-stat"))

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("degree", degree(who))
        if lengths := [length for r in who.restraints if (length := self.length(encounter, who, r))]:
            effects.measure("rope-feet", round(sum(lengths), 6))
        if escapes.can_be_led(who):
            effects.measure("hindrance", escapes.hindrance(encounter, who, default_captor(encounter, who)))
        if fatigue := who.tallies.get("fatigue"):
            effects.measure("fatigue", fatigue)
        if tying := capture.points_tied(who):
            place = next(reversed(tying))
            effects.measure("tying", tying[place], place)
        if is_hampered(who):
            self._hamper(encounter, who, effects)
        elif degree(who):
            effects.note("A beast ignores the 1st degree", tone="good")
        if is_beast(who) and who.worn("mouth"):
            effects.forbid(["bite"], noun(gear_of(encounter, who.worn("mouth")[0])))
        if "tethered" in effects.states:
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
            effects.forbid(["hands", *["hand-arcana"] * ("arcanist" in who.traits)], source["hands"])
        if "feet" in source:
            effects.forbid(["move"], source["feet"])
            effects.grant(["knocked-down"], source["feet"])
        if is_beast(who):
            effects.forbid(["claw", *["fly"] * (who.body == "winged")], "2nd degree")
        if degree(who) == 3:
            effects.forbid(["act", "crawl", "feed", "safe-rest", "locks"], "3rd degree")
            effects.measure("rest-recovery", 0.5, "3rd degree")
            effects.note("As if paralyzed, but for speech and slipping rope", "3rd degree", needs="anything")
        elif "feet" in source:
            effects.note("Hop or crawl", tone="good", needs="move")

    def _arcana(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        manacles = of_kind(encounter, who, "arcane")
        if manacles and as_id(who.species) != "aterr":
            effects.forbid(["arcana"], noun(gear_of(encounter, manacles[0])))
            effects.note("Keeps arcane sense, signature, insight and visions", tone="good", private=True)
        elif manacles:
            effects.note("Aterr: arcane manacles do not stop their Arcana", private=True)
        elif "hands" in effects.cannot:
            effects.note("Can still use handless Arcana", private=True, needs="anything")

    def headline(self, effects: Effects) -> str:
        return f"{_ORDINALS[int(level)]} degree" if (level := effects.value("degree")) else ""

    def length(self, encounter: Encounter, who: Character, restraint: Restraint) -> float | None:
        is_rope = gear_of(encounter, restraint).kind == "rope"
        return 5 + self.stat(encounter, who, "wgt") / 10 if is_rope else None

    def toughness(self, encounter: Encounter, gear: Gear) -> Mapping[str, int]:
        strength = self.option(encounter.options, "shackle-strength")
        return {"hp": strength, **gear.targets} if strength and gear.kind in SHACKLES else gear.targets

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        capture.fit(move, restraint)
        return restraint

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        biocoded = gear_of(encounter, restraint).kind in _BIOCODED
        return replace(restraint, by="", key="" if biocoded else restraint.key)

    def unfit(self, move: Move, restraint: Restraint) -> None:
        gear, applier = gear_of(move.encounter, restraint), move.encounter.characters.get(restraint.by)
        if gear.kind not in _BIOCODED:
            return
        if not applier and restraint.key == "":
            move.add_objection("biocoded", f"Whoever put on the {noun(gear)} is gone. Only damage will do.")
        elif applier and (move.actor is not applier or not can(move.encounter, applier, "anything")):
            move.add_objection(
                "biocoded", f"The {noun(gear)} answer only to {applier.name}, willing and able."
            )
        elif not applier and move.actor and move.actor.role != "captor":
            move.add_objection("biocoded", f"The {noun(gear)} answer only to the captor who put them on.")

    def releasing(self, move: Move, restraints: Iterable[Restraint]) -> list[str]:
        who, gone = move.who, tuple(restraints)
        after = replace(who, restraints=tuple(r for r in who.restraints if r not in gone))
        notes = ["the body comes free with it"] * (
            degree(who) == 3 > degree(after) and bool(after.worn("body"))
        )
        return notes + ["cancels the wait to try again"] * bool(
            who.timer("retry") and 0 < degree(after) < degree(who)
        )

    def striking(self, move: Move, restraint: Restraint) -> None:
        gear = gear_of(move.encounter, restraint)
        if "hp" in self.toughness(move.encounter, gear):
            move.notes += ["its strength is assumed"] * ("hp" not in gear.targets)
        else:
            move.notes.append(
                "rope's armor range is 5 to 8" if gear.kind == "rope" else "armor range unknown"
            )
            move.notes.append("you say when it breaks")

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        secretly, encounter = CONCEALED in after.states, draft.now
        if degree(before) == 3 and degree(after) < 3:
            draft.shed(after.id, after.worn("body"), secretly=secretly)
        elif is_fully_shackled(encounter, before) and not is_fully_shackled(encounter, after):
            draft.shed(after.id, of_kind(encounter, after, "link"), secretly=secretly)
        if degree(draft[after.id]) < degree(before):
            draft.cancel(after.id, "retry")
        for place in capture.points_tied(after):
            if len(before.worn(place)) < len(after.worn(place)):  # it was bound some other way meanwhile
                capture.count_points(draft, after.id, place, 0)
        woken = "groggy" in after.states and "groggy" not in before.states
        if woken and self.option(encounter.options, "groggy-penalty") is None:
            choices = [(f"−{n}", Action(verb="option", args={"groggy-penalty": n})) for n in (1, 2, 3, 4)]
            question = sentence("What DEX and INT penalty does the sedative leave on {}?", after)
            draft.ask(after, question, choices)


RULESET = Legends("legends", shipped_tables("legends"), shipped_gear("legends"))
