"""Nonlethal combat and capture. It is narrative: the tracker keeps the state and prompts the Storyteller."""

from collections.abc import Iterable, Mapping

from core.cast import has_binding
from core.draft import Draft
from core.encounter import Action, Character, Encounter
from core.gear import shipped_gear
from core.moves import Checklist, Move
from core.names import sentence
from core.ruleset import Ruleset
from core.rulesets.nonlethal import bookkeeping, holds
from core.rulesets.nonlethal.checklists import checklists
from core.rulesets.nonlethal.pressing import PRESS, REVISE, dangers, suggest
from core.standing import Standing
from core.tables import shipped_tables


class Nonlethal(Ruleset):
    verbs = (PRESS, REVISE, *bookkeeping.VERBS)
    has_odds = False
    tether_gear = "rope"

    def derive(self, encounter: Encounter, who: Character, standing: Standing) -> None:
        hold = holds.hold_on(who)
        for other in holds.HOLDS:
            standing.states.pop(other, None)
        if hold:
            standing.grant([hold])
        if hold and hold != "checked":
            standing.forbid(["move"], hold)
        if "tethered" in standing.states:
            standing.forbid(["leave"], "tether")
        if holds.is_controlled(who):
            standing.grant(["control"])
        elif not {"disarmed", "disabled", "cornered"}.isdisjoint(who.states):
            standing.note("This may be enough for control: tick it if so", private=True)
        if holds.is_captured(who):
            standing.grant(["captured"])
            standing.note("Cannot rejoin the fight", "captured", tone="good", private=True)
        if who.role == "captive":
            standing.measure("capture-odds", holds.capture_odds(encounter, who))
        if bonus := holds.preparation_bonus(encounter, who):
            standing.measure("preparation", bonus)
        if not holds.is_out_of_the_fight(who):
            self._advise(encounter, who, standing)

    def _advise(self, encounter: Encounter, who: Character, standing: Standing) -> None:
        advice = self.tables.advice
        if "unyielding" in who.traits:
            standing.note("Will not surrender: restrain them, or remove what drives them", private=True)
        for trigger in who.facts.get("triggers", ()):
            if trigger in advice["trigger-advice"]:
                standing.note(advice["trigger-advice"][trigger], tone="info", private=True)
        if dangers(encounter, who):
            standing.note(
                "Name the dangers before the roll. Mercy alone makes no clean takedown", private=True
            )

    def headline(self, standing: Standing) -> str:
        return "Captured" if "captured" in standing.states else ""

    def hold(self, standing: Standing) -> str:
        return next((hold for hold in holds.HOLDS if hold in standing.states), "")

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
            move.bar("unyielding", f"{who.name} will not surrender.")
        if state in holds.HOLDS and holds.is_firmer(hold, state) and hold not in move.get("instead", ()):
            move.bar("firmer", f"{who.name} is already {hold}, which is firmer.")

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        if has_binding(before) and not has_binding(after):
            draft.clear(after.id, "bound")
        hold = holds.hold_on(draft[after.id])
        draft.clear(after.id, *(weaker for weaker in holds.HOLDS if holds.is_firmer(hold, weaker)))
        who = draft[after.id]
        if holds.is_out_of_the_fight(who) and not holds.is_out_of_the_fight(before):
            whom = "their leader {}" if "leader" in who.traits else "{}"
            question = f"Cohesion: with {whom} out of the fight, how does the enemy take it?"
            suggest(draft, who, question, self.tables.advice["results"]["cohesion"])
        self._ask_for_the_decision(draft, who)

    def _ask_for_the_decision(self, draft: Draft, who: Character) -> None:
        question = sentence("Decision: what is to be done with {}?", who)
        if holds.is_captured(who) and "decision" not in who.states:
            fates = self.tables.advice["fates"].items()
            choices = [
                (label, Action(verb="decide", targets=(who.id,), args={"fate": fate}))
                for fate, label in fates
            ]
            draft.ask(who, question, choices)
        else:
            draft.set(prompts=tuple(prompt for prompt in draft.now.prompts if prompt.text != question))


RULESET = Nonlethal("nonlethal", shipped_tables("nonlethal"), shipped_gear("nonlethal"))
