"""Going on with a wait past the stops for each step of an unseen escape."""

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.progress import Progress
from core.play.alarms import RUNNING
from core.play.engine import Result, apply
from core.play.getaway.intentions import Intentions
from core.rules.secrets import has_something_to_hide
from core.views.characters import is_not_yet_missed

GO_ON = Action(verb="wait", args={"rest": True})


def skip_label(encounter: Encounter) -> str:
    """Say what skipping would do. It is empty unless a wait has stopped amid an unseen escape."""
    present = (who for who in encounter.characters.values() if not who.absent)
    at_work = any(who.will_try and has_something_to_hide(encounter, who) for who in present)
    if encounter.secret_since is None or encounter.prompts or not at_work:
        return ""
    return "Let the rest go too" if _has_let_one_go(encounter) else "Skip to the outcome"


def waits_to_skip(encounter: Encounter, progress: Progress) -> list[Action]:
    """Return the waits up to the next thing that needs the GM. Once one captive has run, no run does."""
    waits, intentions, past_runs = [GO_ON], Intentions(), _has_let_one_go(encounter)
    while _is_only_a_step(result := apply(encounter, GO_ON, progress, intentions), past_runs=past_runs):
        encounter = result.encounter
        waits.append(GO_ON)
    return waits


def _has_let_one_go(encounter: Encounter) -> bool:
    return any(map(is_not_yet_missed, encounter.characters.values()))


def _is_only_a_step(result: Result, *, past_runs: bool) -> bool:
    """Whether a wait stopped for nothing but one more step of an unseen escape."""
    now = result.encounter
    unseen = now.wait_until is not None and now.secret_since is not None and result.passed > 0
    asks = any(not (past_runs and prompt.topic == RUNNING) for prompt in now.prompts)
    other_news = any(entry.weight == "notable" and entry.kind != "escape" for entry in result.news)
    return unseen and not (asks or other_news or result.discovered)
