"""A long wait, and what a large cast costs an action before anything is painted."""

from collections.abc import Iterator
from functools import partial

from core.model.encounter import Encounter
from core.model.times import DAY
from core.play.getaway.intentions import Intentions
from tests.benchmarks import scenes
from tests.benchmarks.timing import Figure, best_of_three, milliseconds
from tests.scenes import play, sit_out

_FRAME = 16.0  # ms


def figures() -> Iterator[Figure]:
    yield "Waiting 30 days under an hourly round, six who retry", best_of_three(_month), 2000, 1, "ms"
    few, many = (best_of_three(partial(_first_intentions, scenes.gaol(size))) for size in (12, 120))
    yield "What 120 captives mean to do, at launch, against 12", many, few, 10, "ms"
    yield "The same after an action, with the action", _slowest_action(scenes.gaol(120)), _FRAME, 1, "ms"
    many, few = (best_of_three(partial(play, scenes.crowd(size), "remove captives")) for size in (2000, 200))
    yield "Removing 2,000 captives, against 200", many, few, 12, "ms"


def _month() -> None:
    ended = sit_out(scenes.month_in_play(), "30 days")
    assert ended.clock == 30 * DAY
    assert ended.characters["c0"].draws, "with hopeless odds nobody would try"


def _first_intentions(encounter: Encounter) -> None:
    Intentions().of_everyone(encounter)


def _slowest_action(encounter: Encounter) -> float:
    """The timer list asks what everyone means to do after each action."""
    intentions, scene = Intentions(), [play(encounter, "leave captives")]
    intentions.of_everyone(scene[-1])

    def act(command: str) -> None:
        scene.append(play(scene[-1], command))
        intentions.of_everyone(scene[-1])

    commands = ("guard {} by=Mara", "bind {} gag force", "leave {}", "release {} at=hands force")
    return max(milliseconds(partial(act, each.format(f'"Captive {n}"'))) for n in (4, 5) for each in commands)
