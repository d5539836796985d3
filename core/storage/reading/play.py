"""Reading what play produces: timers, prompts and the log.

Nobody types these, but a file can be damaged, and what is let through here must not fail in play.
"""

import re
from functools import cache
from typing import Any

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Encounter, Entry, Prompt, Streak
from core.model.errors import BadInput, Refusal
from core.model.record import Record
from core.model.timers import (
    Delay,
    Effort,
    Expiry,
    GearWait,
    Pause,
    Reminder,
    RetryWait,
    StateTimer,
    Timer,
    Turn,
)
from core.model.values import EMPTY, Value
from core.model.words import parse_number
from core.play.attempts import effort_move, planned
from core.rules.checks import GIVEN
from core.rules.game import game_of, verb_named
from core.schema.nodes import Node
from core.schema.problems import problem_at
from core.schema.reader import Converter, choice, entries_of, keys, listed, mapping, record, scalar, text_of
from core.storage.reading.context import MOST_COUNTED, Context, whole, words


def action(context: Context) -> Converter[Action]:
    """Return the converter for an action: `verb` and `targets`, with the verb's own fields beside them."""
    verbs = game_of(context.frame).verbs
    read_verb = choice(verbs, "verb")

    def or_default(convert: Converter[Value]) -> Converter[Value]:
        return lambda node: "" if node.value == "" else convert(node)

    @cache
    def keys_of(verb: str) -> Converter[dict[str, Any]]:
        args = {field.id: or_default(context.value(field)) for field in verbs[verb].fields_in(context.frame)}
        return keys({**args, "verb": read_verb, "targets": listed(context.cast.anyone_ever)})

    def read(node: Node) -> Action:
        if not (entries_of(node) and (named := node.get("verb"))):
            raise BadInput('"verb" is missing.')
        try:
            verb = read_verb(named)
        except BadInput as error:
            raise problem_at(named.line, str(error)) from None
        args = {
            key: value for key, value in keys_of(verb)(node).items() if value != EMPTY or key not in GIVEN
        }
        return Action(verb=args.pop("verb"), targets=args.pop("targets", ()), args=args)

    return read


class _SavedTimer(Record, frozen=True, kw_only=True):
    """The keys of every kind of timer. The `kind` of one that ends a state is that state."""

    kind: str
    began: int
    due: int
    label: str = ""
    action: Action | None = None
    unbidden: bool = False
    overruled: tuple[str, ...] = ()
    secret: bool = False
    tries: int = 0
    restraint: str = ""
    wearer: str | None = None


def timer(context: Context) -> Converter[Timer]:
    """Return the converter for a timer of any kind."""
    read_saved: Converter[_SavedTimer] = record(
        _SavedTimer,
        began=context.moment,
        due=context.moment,
        action=action(context),
        wearer=context.cast.someone,
    )

    def read(node: Node) -> Timer:
        saved = read_saved(node)
        if saved.due < saved.began:
            raise BadInput("A timer cannot be due before it began.")
        if saved.kind == "effort":
            return _effort(context, saved)
        if saved.due < context.frame.clock:
            raise BadInput("This timer was due before the clock's time. Pass time with wait, or remove it.")
        if saved.action and saved.action.verb == "mark" and not saved.action.args.get("state"):
            raise BadInput('"state" is missing from the action.')
        return _other_timer(saved)

    return read


def _effort(context: Context, saved: _SavedTimer) -> Effort:
    task = saved.action
    undoing = task is not None and task.verb == "release" and task.args.keys() >= {"at", "gear", "by"}
    if not (
        task
        and (undoing or verb_named(context.frame, task.verb).group == "escape")
        and len(task.targets) == 1
    ):
        raise BadInput("An effort needs an action with a verb of escape and one target.")
    return Effort(
        began=saved.began,
        due=saved.due,
        label=saved.label,
        action=task,
        automatic=saved.unbidden,
        overruled=saved.overruled,
    )


def _other_timer(saved: _SavedTimer) -> Timer:
    began, due, label = saved.began, saved.due, saved.label
    match saved.kind:
        case "retry":
            return RetryWait(began=began, due=due)
        case "gear-wait":
            return GearWait(began=began, due=due, label=label, restraint=saved.restraint, wearer=saved.wearer)
        case "expiry":
            return Expiry(began=began, due=due, label=label, restraint=saved.restraint)
        case "pace":
            return Pause(began=began, due=due)
        case "turn":
            return Turn(began=began, due=due, tries=max(saved.tries, 0))
        case "custom":
            return Reminder(began=began, due=due, label=label, action=saved.action)
        case "onset":
            return Delay(began=began, due=due, label=label, action=saved.action)
        case state:
            return StateTimer(
                began=began, due=due, state=state, label=label, action=saved.action, secret=saved.secret
            )


def recorded(context: Context) -> Converter[dict[str, tuple[str, ...]]]:
    """Return the converter for what a ruleset records. A name that its advice lists takes those words."""
    lists = context.rules.tables.advice
    return mapping(
        lambda name: (name, words(lists[name], f"word for {name}") if name in lists else listed(text_of))
    )


def without_stale_efforts(encounter: Encounter) -> Encounter:
    """End each effort on a restraint that was deleted in an editor, as when one comes off in play."""

    def stale(effort: Effort) -> bool:
        try:
            planned(effort_move(encounter, effort))
        except Refusal:
            return True
        return False

    cast = dict(encounter.characters)
    for who in encounter.characters.values():
        if gone := [timer for timer in who.timers if isinstance(timer, Effort) and stale(timer)]:
            cast[who.id] = replace(who, timers=tuple(timer for timer in who.timers if timer not in gone))
    return replace(encounter, characters=cast)


def streak(context: Context) -> Converter[Streak]:
    """Return the converter for a streak of failures."""

    def chance(text: str) -> float:
        if not 0 <= (number := parse_number(text)) <= 1:
            raise BadInput(f"A chance must be from 0 to 1, not {text[:60]}.")
        return number

    def failures(text: str) -> int:
        """Read a count of failures, which a slim chance makes longer than any number that a GM may type."""
        if not re.fullmatch("[0-9]{1,100}", text):
            raise BadInput(f'"{text[:60]}" is not a count.')
        return int(text)

    return record(
        Streak,
        chance=scalar(chance),
        left=scalar(failures),
        misses=whole(0, MOST_COUNTED),
        logged=context.moment,
    )


def prompt(context: Context) -> Converter[Prompt]:
    """Return the converter for a prompt that is waiting."""
    read_choice = keys({"label": text_of, "action": action(context)}, "label", "action")

    def pair(node: Node) -> tuple[str, Action]:
        found = read_choice(node)
        return found["label"], found["action"]

    return record(Prompt, who=context.cast.someone, choices=listed(pair))


def entry(context: Context) -> Converter[Entry]:
    """Return the converter for one line of the log."""
    return record(Entry, at=context.moment, count=whole(1, MOST_COUNTED))
