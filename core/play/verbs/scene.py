"""Verbs about the whole encounter."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.values import EMPTY
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.fields import Field, value_text
from core.rules.look_ahead import well_worded
from core.rules.moves import Move, Plan, Verb
from core.rules.ruleset import rules_of

_STARTS = Field(id="starts", label="Starts at", kind="time", help="Like 20:00 or day 15 20:00")


def _only_from_the_table(move: Move) -> Plan:
    """`core.play.engine` carries these out itself, because they run other actions in turn."""
    raise Refusal(f'"{move.verb.id}" cannot be part of another action.')


def _options(encounter: Encounter) -> Iterable[Field]:
    return (replace(field, rare=True) for field in rules_of(encounter).tables.options)


def _option(move: Move) -> Plan:
    given = {key: value for key, value in move.args.items() if key in move.rules.options}
    options = {key: value for key, value in {**move.encounter.options, **given}.items() if value != EMPTY}
    return Plan(title="Change the house rules", resolve=lambda draft, _: draft.set(options=options))


def _scene(move: Move) -> Plan:
    title, starts = str(move.args.get("title", move.encounter.title)), move.encounter.starts
    if (typed := move.given.get(_STARTS.id)) is not None:
        starts = times.parse_start(value_text(_STARTS, typed), times.day_number(0, starts))
    ahead = well_worded(move.encounter, str(move.args.get("look-ahead", move.encounter.look_ahead)))
    return Plan(
        title="Change the scene",
        resolve=lambda draft, _: draft.set(title=title, starts=starts, look_ahead=ahead),
    )


def _rounds(move: Move) -> Plan:
    return Plan(
        title="Reset the round counter", resolve=lambda draft, _: draft.set(first_round=draft.now.clock)
    )


def _reroll(move: Move) -> Plan:
    def resolve(draft: Draft, _: Outcome) -> None:
        draft.set(seed=Random(draft.now.seed).randrange(10**9))
        for who in tuple(draft.now.characters.values()):
            if who.streak:  # its length was drawn with the old dice
                draft.change(who.id, streak=None)

    return Plan(title="Take fresh dice", resolve=resolve)


def _note(move: Move) -> Plan:
    text = move.need("text", "what to note")
    parts = ("{}: {}", move.who, text) if move.target else ("{}", text)
    return Plan(title="Write a note", resolve=lambda draft, _: draft.say(*parts, secret=True))


VERBS = (
    Verb(
        id="wait",
        label="Wait",
        help="Pass game time",
        plan=_only_from_the_table,
        takes="nothing",
        fields=(
            Field(id="for", kind="duration", dice=True, help="Like 3 rounds, 15 min, 1d4 h or 2 days"),
            Field(id="until", label="Or until", help="Like 06:00 or day 2 03:00"),
            Field(id="dawn", label="Until dawn", kind="flag", rare=True),
            Field(id="next", label="To the next timer", kind="flag", rare=True),
            Field(id="rest", label="For the rest of the last wait", kind="flag", rare=True),
        ),
    ),
    Verb(
        id="answer",
        label="Answer",
        help="Take one of a prompt's choices, or dismiss it with choice 0",
        plan=_only_from_the_table,
        takes="nothing",
        fields=(
            Field(id="choice", kind="integer", least=0),
            Field(id="prompt", kind="integer", least=1, rare=True),
            Field(id="alike", label="For all who are asked the same", kind="flag", rare=True),
        ),
    ),
    Verb(
        id="option",
        label="House rules",
        help="Change a house rule",
        plan=_option,
        takes="nothing",
        more=_options,
        present=lambda move: move.encounter.options,
    ),
    Verb(
        id="scene",
        label="Title and start",
        help="Change the title, or the day and time at which the clock reads zero",
        plan=_scene,
        present=lambda move: {
            "title": move.encounter.title,
            "starts": times.moment_text(0, move.encounter.starts),
            "look-ahead": move.encounter.look_ahead,
        },
        takes="nothing",
        fields=(
            Field(id="title", prose=True),
            _STARTS,
            Field(
                id="look-ahead", rare=True, prose=True, help="For the forecast, like 3 days or until 06:00"
            ),
        ),
    ),
    Verb(id="rounds", label="Reset rounds", help="Count rounds from now", plan=_rounds, takes="nothing"),
    Verb(
        id="reroll", label="Fresh dice", help="Change all rolls still to come", plan=_reroll, takes="nothing"
    ),
    Verb(
        id="note",
        label="Note",
        help="Write a line in the log, for the GM only",
        plan=_note,
        logs_as="note",
        takes="anyone",
        fields=(Field(id="text", required=True, prose=True),),
    ),
)
