"""The question that is put to the GM next, with its answers."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.action import Action, amended
from core.model.encounter import Encounter, Prompt
from core.model.names import listed, spelled
from core.model.record import Record
from core.model.words import said_of_several
from core.play.actions import asked_alike
from core.play.alarms import RUNNING, open_questions
from core.play.running import ready_to_run
from core.rules.guarding import sentries

_DISMISS = "Dismiss a prompt"


class Answer(NamedTuple):
    """One choice of a question."""

    label: str
    actions: tuple[Action, ...]
    roll: Action | None = None  # a sentry's roll that it stands for, which the table may make


class Question(Record, frozen=True, kw_only=True):
    """A prompt, or those that ask the same about several. Its first answer is the suggested one."""

    text: str
    answers: tuple[Answer, ...]
    dismissal: Answer
    prompts: tuple[Prompt, ...]  # those that it stands for
    pressing: bool = False  # passing time takes its first answer


def next_question(encounter: Encounter, *, singly: bool = False) -> Question | None:
    """Return an alarm or a run before any other prompt. Unless `singly`, it covers all that are like it."""
    pressing = open_questions(encounter)
    if (prompt := next(iter(pressing or encounter.prompts), None)) is None:
        return None
    runs = [each for each in pressing if each.topic == RUNNING]
    if prompt.topic == RUNNING and len(runs) > 1 and not singly:
        return _about_runners(encounter, runs)
    if len(alike := asked_alike(encounter, prompt)) > 1 and not singly:
        return _about_a_group(encounter, alike)
    answers = (
        Answer(label, _answering(encounter, [prompt], choice), action if action.verb == "notice" else None)
        for choice, (label, action) in enumerate(prompt.choices, 1)
    )
    followers = _followers(encounter, runs) if prompt.topic == RUNNING else ""
    return Question(
        text=spelled(encounter, prompt.text) + followers,
        answers=tuple(answers),
        dismissal=Answer(_DISMISS, _answering(encounter, [prompt], 0)),
        prompts=(prompt,),
        pressing=bool(pressing),
    )


def _followers(encounter: Encounter, runs: Sequence[Prompt]) -> str:
    """Name the others who are ready to run, since a night does not stop again for them."""
    asked = {prompt.who for prompt in runs}
    names = [who.name for who in ready_to_run(encounter) if who.id not in asked]
    return f" {listed(names, most=4)} will follow." if names else ""


def _about_a_group(encounter: Encounter, alike: Sequence[Prompt]) -> Question:
    first, gap = alike[0], f"{{{alike[0].who}}}"
    names = listed((f"{{{each.who}}}" for each in alike), most=4)

    def answer(label: str, choice: int) -> Answer:
        (action,) = _answering(encounter, [first], choice)
        return Answer(label, (amended(action, alike=True),))

    return Question(
        text=spelled(encounter, said_of_several(first.text, gap).replace(gap, names)),
        answers=tuple(answer(label, choice) for choice, (label, _) in enumerate(first.choices, 1)),
        dismissal=answer(_DISMISS, 0),
        prompts=tuple(alike),
    )


def _about_runners(encounter: Encounter, runs: Sequence[Prompt]) -> Question:
    runners = [encounter.characters[prompt.who] for prompt in runs]
    watching = list(dict.fromkeys(sentry.name for who in runners for sentry, _ in sentries(encounter, who)))
    unseen = f"{listed(watching, most=3)} {'have' if watching[1:] else 'has'} not noticed."
    going = Action(verb="get-away", targets=tuple(who.id for who in runners))
    names, bound = listed((who.name for who in runners), most=3), any(who.restraints for who in runners)
    mean = f"Nothing keeps {names}, who mean to run." if bound else f"{names} are free and mean to run."
    return Question(
        text=f"{mean} {unseen if watching else 'Nobody is watching.'}{_followers(encounter, runs)}",
        answers=(Answer("Let them go", (going,)), Answer("They stay", _answering(encounter, runs, 2))),
        dismissal=Answer(_DISMISS, _answering(encounter, runs, 0)),
        prompts=tuple(runs),
        pressing=True,
    )


def _answering(encounter: Encounter, prompts: Sequence[Prompt], choice: int) -> tuple[Action, ...]:
    """Give each prompt this choice, from the last, so that no answer changes the number of the next."""
    numbers = {id(prompt): number for number, prompt in enumerate(encounter.prompts, 1)}
    return tuple(
        Action(verb="answer", args={"prompt": numbers[id(prompt)], "choice": choice})
        for prompt in reversed(prompts)
    )
