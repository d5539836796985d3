"""Applying an action to its targets, and taking one of a question's choices."""

from collections.abc import Sequence
from contextlib import suppress

from core.model.action import Action
from core.model.encounter import Encounter, Prompt
from core.model.errors import Refusal
from core.model.restraints import DOOR
from core.play.alarms import open_questions, sound_alarms
from core.play.attempts import perform
from core.play.log.repeats import gathered
from core.play.settling import settle
from core.rules.changes.draft import Draft
from core.rules.game import verb_named
from core.rules.moves import Move, Verb


def run_action(draft: Draft, action: Action, *, whole: bool = False) -> tuple[str, list[str]]:
    """Apply an action to each of its targets. Returns its title, and why any were skipped.

    `whole` says that the action is the whole change, and so measures its progress.
    """
    verb, title, skipped = verb_named(draft.now, action.verb), "", list[Refusal]()
    news, first = draft.journal.news, len(draft.journal.news)
    for done, target in enumerate(_turns(draft.now, verb, action) or (None,)):
        draft.report_progress(done / max(len(action.targets), 1) if whole else 0)
        try:
            title = perform(draft, Move(draft.now, verb, target, action.args, action.targets))
        except Refusal as refusal:
            skipped.append(refusal.with_traceback(None))  # or it would keep its callers' frames alive
    if len(action.targets) > 1:
        news[first:] = gathered(news[first:])
    if not title:
        reasons = list(dict.fromkeys(each.reason for each in skipped))
        raise Refusal(" ".join(reasons[:4]), *skipped[0].keys)
    settle(draft, everyone=not action.targets or action.verb in ("remove", "confine"))
    sound_alarms(draft)
    settle(draft)
    return title, list(map(str, skipped))


def _turns(encounter: Encounter, verb: Verb, action: Action) -> Sequence[str]:
    """Return the targets to take in turn. What one person does to a door is done once for its cell."""
    if verb.together:
        return action.targets[:1]
    if action.args.get("at") != DOOR or (verb.group == "escape" and "by" not in action.args):
        return action.targets
    cast = filter(None, map(encounter.find, reversed(action.targets)))
    return [*reversed({who.cell or (who.id,): who.id for who in cast}.values())] or action.targets


def answer(draft: Draft, prompt: Prompt, choice: int) -> str:
    """Close a question with a choice, counted from 1, and return its label. Choice 0 dismisses it."""
    draft.withdraw_each(lambda other: other is prompt)
    if not choice:
        return "Dismiss a prompt"
    label, chosen = prompt.choices[choice - 1]
    if chosen.verb != "answer":  # a choice that only answers confirms what stands
        run_action(draft, chosen)
    return label


def asked_alike(encounter: Encounter, prompt: Prompt) -> list[Prompt]:
    """Return the prompts that put this one's question, with the same answers, each about someone else."""

    def shape(each: Prompt) -> object:
        return each.text.replace(f"{{{each.who}}}", "{}"), [label for label, _ in each.choices]

    if prompt.topic:  # the rule that asked it sees to any grouping
        return [prompt]
    wanted = shape(prompt)
    return [each for each in encounter.prompts if not each.topic and shape(each) == wanted]


def take_first_choices(draft: Draft) -> None:
    """Answer each open alarm and run as the rules suggest, which is what passing time does."""
    while prompt := next(iter(open_questions(draft.now)), None):
        with suppress(Refusal):  # the GM may have changed things since it was asked
            answer(draft, prompt, min(len(prompt.choices), 1))
