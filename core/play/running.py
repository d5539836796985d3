"""The question that is put to the GM when a captive is about to run."""

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter, Prompt
from core.model.names import sentence
from core.play.alarms import RUNNING
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.guarding import CAUGHT, guards, sentries
from core.rules.keeping import can_run, is_left_alone

GETS_AWAY = "{} gets away."


def ask_about_running(draft: Draft, who: Character, outcome: Outcome) -> None:
    """Stop any wait, and leave the last word to the GM. `outcome` tells of any roll against a sentry."""
    if outcome.detail:
        draft.say("{} keeps quiet enough to run.", who, outcome=outcome, secret=True)
    draft.withdraw(who.id, RUNNING)
    draft.set(prompts=(*draft.now.prompts, _question(draft.now, who)))
    draft.stop("{} is about to run.", who, asked=True)


def review_runs(draft: Draft) -> None:
    """Keep each open run in step with the scene, and take back any that has been foiled."""

    def reviewed(prompt: Prompt) -> Prompt | None:
        who = draft[prompt.who]
        foiled = CAUGHT in who.states or guards(draft.now, who) or not can_run(draft.now, who)
        return None if foiled or who.absent else _question(draft.now, who)

    if any(prompt.topic == RUNNING for prompt in draft.now.prompts):
        prompts = (reviewed(each) if each.topic == RUNNING else each for each in draft.now.prompts)
        draft.set(prompts=tuple(filter(None, prompts)))


def players_who_may_roll(encounter: Encounter, who: Character) -> list[Character]:
    """List the players' sentries whom this captive has got past, and who may still roll to stop a run."""
    return [sentry for sentry, _ in sentries(encounter, who) if sentry.player and sentry.id in who.got_past]


def ready_to_run(encounter: Encounter) -> list[Character]:
    """List the captives whom nothing keeps, and who will run as soon as they can."""
    cast = encounter.characters.values()
    return [who for who in cast if who.runs and is_left_alone(encounter, who) and can_run(encounter, who)]


def _question(encounter: Encounter, who: Character) -> Prompt:
    """Word the question. Only here may a player roll for a sentry whom the captive has got past."""
    posted = [sentry for sentry, _ in sentries(encounter, who)]
    choices = [
        (f"Let {who.name} go", Action(verb="get-away", targets=(who.id,))),
        (f"{who.name} stays", Action(verb="set", targets=(who.id,), args={"runs": False})),
    ]
    for sentry in players_who_may_roll(encounter, who):
        args: Args = {"by": sentry.id, "against": who.stealth_total, "running": True}
        look = Action(verb="notice", targets=(who.id,), args=args)
        choices.append((f"Let {sentry.name} roll to beat {who.stealth_total}", look))
    unseen = sentence("{} has not noticed.", posted[0]) if posted else "Nobody is watching."
    means = "Nothing keeps {}, who means to run." if who.restraints else "{} is free and means to run."
    text = f"{sentence(means, who)} {unseen}"
    return Prompt(who=who.id, text=text, choices=tuple(choices), topic=RUNNING)
