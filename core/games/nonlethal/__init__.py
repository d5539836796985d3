"""Nonlethal combat and capture. It is narrative: the tracker keeps the state and prompts the Storyteller."""

from collections.abc import Iterable

from core.games.nonlethal import answers, bookkeeping, escaping, holds, lengths, morale, needs, prompts
from core.games.nonlethal.checklists import checklists
from core.games.nonlethal.pressing import PRESS, REVISE
from core.games.nonlethal.stakes import stakes
from core.model.encounter import Character, Encounter
from core.model.timers import StateTimer
from core.play.verbs import COMMON_VERBS
from core.play.verbs.checking import DIE, MODIFIER, Checking
from core.rules.changes.draft import Draft
from core.rules.effects import Effects
from core.rules.equipment.gear import shipped_gear
from core.rules.equipment.tethers import has_binding
from core.rules.game import Checklist, Game, Stakes
from core.rules.reading import shipped_tables


class Nonlethal(Game):
    """A hold gives control, control with safety and means is a capture, and each step brings prompts."""

    at_meals = ("need {whom} food met",)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        hold = holds.hold_on(who)
        for other in holds.HOLDS:
            effects.states.pop(other, None)
        if hold:
            effects.grant([hold])
            effects.hold = hold
        if hold in who.states and hold != "checked":  # gear holds only the part that it is on
            effects.forbid(["move", "act"], hold)
        if "tethered" in effects.states:
            effects.forbid(["leave"], "tether")
        if holds.is_controlled(encounter, who):
            effects.grant(["control"])
        elif any(state in who.states for state in holds.MAY_CONTROL):
            effects.note("This may be enough for control: tick it if so", private=True)
        if means := holds.plain_means(encounter, who):
            effects.grant(["means"], means)
        if holds.is_captured(encounter, who):
            effects.grant(["captured"])
            effects.headline, effects.headline_states = "Captured", ["captured"]
            effects.note("Cannot rejoin the fight", "captured", tone="info", private=True)
        needs.note_overdue(who, effects)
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

    def as_time_passes(self, draft: Draft) -> None:
        """Momentum ends with the fight."""
        if "momentum" in draft.now.scene and holds.is_the_fight_over(draft.now):
            draft.set(scene={key: words for key, words in draft.now.scene.items() if key != "momentum"})

    def overdue(self, encounter: Encounter) -> Iterable[str]:
        return needs.lacks(encounter)

    def checklists(self, encounter: Encounter, who: Character) -> Iterable[Checklist]:
        return checklists(encounter, who) if who.role == "captive" else ()

    def stakes(self, encounter: Encounter, who: Character) -> Stakes:
        return stakes(encounter, who)

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        if has_binding(before) and not has_binding(after):
            draft.clear(after.id, "bound")
            if not holds.is_controlled(draft.now, draft[after.id]):
                escaping.end_custody(draft, after.id)
        hold = holds.hold_on(draft[after.id])
        draft.clear(after.id, *(weaker for weaker in holds.HOLDS if holds.is_firmer(hold, weaker)))
        self._settle_control(draft, before, draft[after.id])
        needs.meet_by_guarding(draft, draft[after.id])
        now, who = draft.now, draft[after.id]
        prompts.withdraw_stale(draft, who.id)
        falls = holds.is_out_of_the_fight(now, who) and not holds.is_out_of_the_fight(now, before)
        if falls and "decision" not in who.states and morale.has_a_side_to_shake(now, who):
            prompts.ask_about_cohesion(draft, who)
        if set(before.states) ^ set(who.states) == {"safety"}:
            prompts.review_safety(draft, before)
        if holds.awaits_decision(now, who):
            prompts.ask_for_the_decision(draft, who)

    def _settle_control(self, draft: Draft, before: Character, who: Character) -> None:
        """Control ends with what gave it, but custody outlasts a state that merely wears off."""
        lapsed = any(isinstance(t, StateTimer) and t.due <= draft.now.clock for t in before.timers)
        if lapsed and holds.is_captured(draft.now, before):
            if not holds.is_controlled(draft.now, who):
                draft.mark(who.id, "control")
        elif any(s in before.states for s in holds.MAY_CONTROL) and set(who.states).isdisjoint(
            holds.MAY_CONTROL
        ):
            draft.clear(who.id, "control")


class _Checking(Checking):
    """The game has no stats and no dice for a check, so the Storyteller chooses the die."""

    fields = (MODIFIER, DIE)


_VERBS = (_Checking().verb(), PRESS, REVISE, answers.CHOOSE, escaping.SLIP, lengths.MARK, *bookkeeping.VERBS)
RULESET = Nonlethal(
    "nonlethal", shipped_tables("nonlethal"), shipped_gear("nonlethal"), (*COMMON_VERBS, *_VERBS)
)
