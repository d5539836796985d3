"""Reading what play produces: timers, prompts and the log.

Nobody types these, but a file can be damaged, and what is let through here must not fail in play.
"""

import re
from functools import cache
from typing import Any

from msgspec.structs import replace

from core.model.encounter import Action, Encounter, Entry, Prompt, Run, Timer, Value
from core.model.errors import BadInput, Refusal
from core.model.words import parse_number
from core.play.attempts import effort_move, planned
from core.play.verbs import verbs_of
from core.rules.checks import GIVEN
from core.schema.nodes import Node
from core.schema.problems import problem_at
from core.schema.reader import Converter, choice, entries_of, keys, listed, mapping, record, scalar, text_of
from core.storage.reading.context import MOST_COUNTED, Context, whole, words


def action(context: Context) -> Converter[Action]:
    """`verb` and `targets`, with the verb's own fields beside them."""
    verbs = verbs_of(context.rules)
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
        args = {key: value for key, value in keys_of(verb)(node).items() if value != "" or key not in GIVEN}
        return Action(verb=args.pop("verb"), targets=args.pop("targets", ()), args=args)

    return read


def timer(context: Context) -> Converter[Timer]:
    read_timer: Converter[Timer] = record(
        Timer, began=context.moment, due=context.moment, action=action(context)
    )
    verbs = verbs_of(context.rules)

    def read(node: Node) -> Timer:
        found = read_timer(node)
        task = found.action
        if found.due < found.began:
            raise BadInput("A timer cannot be due before it began.")
        if found.kind != "effort" and found.due < context.frame.clock:
            raise BadInput("This timer was due before the clock's time. Pass time with wait, or remove it.")
        if found.kind == "effort" and not (
            task and verbs[task.verb].group == "escape" and len(task.targets) == 1
        ):
            raise BadInput("An effort needs an action with a verb of escape and one target.")
        if task and task.verb == "mark" and not task.args.get("state"):
            raise BadInput('"state" is missing from the action.')
        return found

    return read


def recorded(context: Context) -> Converter[dict[str, tuple[str, ...]]]:
    """What a ruleset records, by name. Where its advice has a list of that name, the words are from it."""
    lists = context.rules.tables.advice
    return mapping(
        lambda name: (name, words(lists[name], f"word for {name}") if name in lists else listed(text_of))
    )


def without_stale_efforts(encounter: Encounter) -> Encounter:
    """An effort on a restraint that was deleted in an editor ends, as it does when one comes off in play."""

    def stale(effort: Timer) -> bool:
        try:
            planned(effort_move(encounter, effort))
        except Refusal:
            return True
        return False

    cast = dict(encounter.characters)
    for who in encounter.characters.values():
        if gone := [timer for timer in who.timers if timer.kind == "effort" and stale(timer)]:
            cast[who.id] = replace(who, timers=tuple(timer for timer in who.timers if timer not in gone))
    return replace(encounter, characters=cast)


def run(context: Context) -> Converter[Run]:
    def chance(text: str) -> float:
        if not 0 <= (number := parse_number(text)) <= 1:
            raise BadInput(f"A chance must be from 0 to 1, not {text[:60]}.")
        return number

    def failures(text: str) -> int:
        """A slim chance makes this longer than any number that a GM may type."""
        if not re.fullmatch("[0-9]{1,100}", text):
            raise BadInput(f'"{text[:60]}" is not a count.')
        return int(text)

    return record(
        Run,
        chance=scalar(chance),
        left=scalar(failures),
        misses=whole(0, MOST_COUNTED),
        logged=context.moment,
    )


def prompt(context: Context) -> Converter[Prompt]:
    read_choice = keys({"label": text_of, "action": action(context)}, "label", "action")

    def pair(node: Node) -> tuple[str, Action]:
        found = read_choice(node)
        return found["label"], found["action"]

    return record(Prompt, who=context.cast.someone, choices=listed(pair))


def entry(context: Context) -> Converter[Entry]:
    return record(Entry, at=context.moment, count=whole(1, MOST_COUNTED))
