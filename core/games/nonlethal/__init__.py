"""Nonlethal combat and capture. It is narrative: the tracker keeps the state and prompts the Storyteller."""

from collections.abc import Iterable, Mapping

from core.games.nonlethal import answering, bookkeeping, escaping, holds, lengths, morale, prompts
from core.games.nonlethal.checklists import checklists
from core.games.nonlethal.pressing import PRESS, REVISE
from core.model.encounter import Character, Encounter
from core.rules.draft import Draft
from core.rules.effects import Effects
from core.rules.gear import shipped_gear
from core.rules.moves import Checklist, Move
from core.rules.ruleset import Ruleset
from core.rules.tables import shipped_tables
from core.rules.tethers import has_binding


class Nonlethal(Ruleset):
    verbs = (PRESS, REVISE, answering.CHOOSE, escaping.SLIP, lengths.MARK, *bookkeeping.VERBS)
    has_odds = False
    tether_gear = "rope"

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        hold = holds.hold_on(who)
        for other in holds.HOLDS:
            effects.states.pop(other, None)
        if hold:
            effects.grant([hold])
        if hold and hold != "checked":
            effects.forbid(["move"], hold)
        if "tethered" in effects.states:
            effects.forbid(["leave"], "tether")
        if holds.is_controlled(encounter, who):
            effects.grant(["control"])
        elif any(state in who.states for state in holds.MAY_CONTROL):
            effects.note("This may be enough for control: tick it if so", private=True)
        if holds.is_captured(encounter, who):
            effects.grant(["captured"])
            effects.note("Cannot rejoin the fight", "captured", tone="good", private=True)
        if who.role == "captive":
            effects.measure("capture-odds", holds.capture_odds(encounter, who))
        if bonus := holds.preparation_bonus(encounter, who):
            effects.measure("preparation", bonus)
        if not holds.is_out_of_the_fight(encounter, who):
            self._advise(encounter, who, effects)

    def _advise(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        advice = self.tables.advice
        if "unyielding" in who.traits:
            effects.note("Will not surrender: restrain them, or remove what drives them", private=True)
        if leader := morale.fallen_leader(encounter, who):
            source = f"{advice['triggers']['leader']}: {leader.name}"
            effects.note(advice["trigger-advice"]["leader"], source, tone="info", private=True)
        for trigger in who.facts.get("triggers", ()):
            if trigger in advice["trigger-advice"]:
                effects.note(advice["trigger-advice"][trigger], tone="info", private=True)
        if holds.dangers(encounter, who):
            effects.note(
                "Name the dangers before the roll. Mercy alone makes no clean takedown", private=True
            )

    def headline(self, effects: Effects) -> str:
        return "Captured" if "captured" in effects.states else ""

    def hold(self, effects: Effects) -> str:
        return next((hold for hold in holds.HOLDS if hold in effects.states), "")

    def checklists(self, encounter: Encounter, who: Character) -> Iterable[Checklist]:
        return checklists(encounter, who) if who.role == "captive" else ()

    def scene(self, encounter: Encounter) -> Mapping[str, str | list[str]]:
        return {
            key: words[0] if key == "momentum" else list(words)
            for key, words in encounter.scene.items()
            if words
        }

    def marking(self, move: Move, state: str) -> None:
        who, hold = move.who, holds.hold_on(move.who)
        if state == "surrendered" and "unyielding" in who.traits:
            move.add_objection("unyielding", f"{who.name} will not surrender.")
        if state in holds.HOLDS and holds.is_firmer(hold, state) and hold not in move.get("instead", ()):
            move.add_objection("firmer", f"{who.name} is already {hold}, which is firmer.")

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        if has_binding(before) and not has_binding(after):
            draft.clear(after.id, "bound")
        hold = holds.hold_on(draft[after.id])
        draft.clear(after.id, *(weaker for weaker in holds.HOLDS if holds.is_firmer(hold, weaker)))
        self._settle_control(draft, before, draft[after.id])
        now, who = draft.now, draft[after.id]
        prompts.withdraw_stale(draft, who.id)
        if holds.is_out_of_the_fight(now, who) and not holds.is_out_of_the_fight(now, before):
            prompts.ask_about_cohesion(draft, who)
        if holds.awaits_decision(now, who):
            prompts.ask_for_the_decision(draft, who)

    def _settle_control(self, draft: Draft, before: Character, who: Character) -> None:
        """Control ends with what gave it, but custody outlasts a state that merely wears off."""
        lapsed = any(t.due <= draft.now.clock and t.kind in before.states for t in before.timers)
        if lapsed and holds.is_captured(draft.now, before):
            if not holds.is_controlled(draft.now, who):
                draft.mark(who.id, "control")
        elif any(s in before.states for s in holds.MAY_CONTROL) and set(who.states).isdisjoint(
            holds.MAY_CONTROL
        ):
            draft.clear(who.id, "control")


RULESET = Nonlethal("nonlethal", shipped_tables("nonlethal"), shipped_gear("nonlethal"))
