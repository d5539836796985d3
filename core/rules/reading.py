"""A game's tables and gear from YAML, with the short forms that a GM may type."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar, get_args

from msgspec.structs import replace

import resources
from core.model import times
from core.model.errors import BadInput
from core.model.restraints import Effect, Gear, Grade
from core.model.words import as_id, label_of, parse_integer
from core.rules.fields import Field
from core.rules.notation import MOST_SIDES, parse_dice
from core.rules.results import Result
from core.rules.roll import Roll
from core.rules.tables import Bonus, Consequence, Contest, Escape, Knots, Mishap, State, Tables, laid_over
from core.schema.nodes import Node, parse
from core.schema.problems import problem_at
from core.schema.reader import (
    Converter,
    entries_of,
    keyed,
    listed,
    mapping,
    read_document,
    record,
    scalar,
    text_of,
)

T = TypeVar("T")

_id = scalar(as_id)
_ids = listed(_id)
_when = keyed(_ids)
_effects = listed(record(Effect, modifier=_id, cap=_id, forbid=_ids, grant=_ids, when=_when))


def _line(text: str) -> str:
    return " ".join(text.split())


def _target(text: str) -> tuple[int, int]:
    """Read a figure, and what it divides the stat by."""
    if not text.startswith("/"):
        return parse_integer(text), 1
    return 0, parse_integer(text[1:])


_read_gear = record(
    Gear,
    **dict.fromkeys(("id", "kind", "look"), _id),
    name=scalar(_line),
    places=_ids,
    details=_ids,
    targets=keyed(scalar(_target)),
    grades=listed(record(Grade, when=_when)),
    effects=_effects,
)


def read_gear(node: Node) -> Gear:
    """Read one piece of gear. Its words become ids, so that they match in any letter case."""
    gear = _read_gear(node)
    divides = {key: divisor for key, (_, divisor) in gear.targets.items() if divisor != 1}
    targets = {key: figure for key, (figure, _) in gear.targets.items()}
    found: Gear = replace(gear, targets=targets, divides={**gear.divides, **divides})
    return found


def _each_entry(convert: Callable[[str, Node], T]) -> Converter[dict[str, T]]:
    """Return the converter for a mapping in which a key may stand alone, or for a list of such keys."""

    def read(node: Node) -> dict[str, T]:
        if not isinstance(node.value, dict):
            node = Node({text_of(item): Node("", item.line) for item in node.items}, node.line)
        filled = {key: Node("", each.line) if each.empty else each for key, each in entries_of(node).items()}
        return mapping(lambda typed: (as_id(typed), lambda each: convert(typed, each)))(
            Node(filled, node.line)
        )

    return read


def _label(typed: str) -> str:
    """Return the label of a typed key. One that is typed with capitals keeps them."""
    return label_of(as_id(typed)) if typed == typed.lower() else _line(typed)


def _stat(typed: str, node: Node) -> Field:
    entries = node.value if isinstance(node.value, dict) else {"default": node}
    implied = {"id": as_id(typed), "label": _label(typed), "kind": "integer"}
    given = {key: Node(text, node.line) for key, text in implied.items() if not node.get(key)}
    stat: Field = record(Field)(Node(given | entries, node.line))
    return stat


def _stats(node: Node) -> tuple[Field, ...]:
    """Read stats by name with their defaults, or as a list of whole fields."""
    if isinstance(node.value, list) and any(isinstance(item.value, dict) for item in node.items):
        return listed(record(Field))(node)
    return tuple(_each_entry(_stat)(node).values())


def _round(text: str) -> int:
    seconds = int(text) if text.isdecimal() and len(text) < 9 else times.parse_duration(text, 0)
    if not 1 <= seconds <= times.HOUR:
        raise BadInput("A round lasts from a second to an hour.")
    return seconds


def _consequence(node: Node) -> Consequence:
    if isinstance(node.value, str):
        word = as_id(node.value)
        return next(
            (Consequence(does=each) for each in get_args(Mishap) if each == word), Consequence(state=word)
        )
    found: Consequence = record(Consequence, state=_id)(node)
    if sum(map(bool, (found.does, found.state, found.note))) != 1:
        raise BadInput("Give one thing that follows: a word, a state or a note.")
    return found


_read_escape = record(
    Escape,
    **dict.fromkeys(("stat", "tools", "kinds"), _ids),
    **dict.fromkeys(("modifier", "wasted_by", "time_option"), _id),
    **dict.fromkeys(("stat_by_kind", "stat_by_trait"), keyed(_id)),
    bonuses=listed(record(Bonus, when=_when)),
    then=keyed(listed(_consequence)),
)


def _escape(typed: str, node: Node) -> Escape:
    escape: Escape = _read_escape(node)
    verb, *rest = as_id(typed).split("-")
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        verb = f"{verb[:-1]}ie"
    does = " ".join((verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s"), *rest))
    return replace(
        escape, does=escape.does or does, help=escape.help or f"Try to {as_id(typed)} a bond or a door"
    )


def _faces(typed: str) -> range:
    """Read what the dice show: one number, or a range like 96-100. Percentile dice show 100 as 00."""
    found = re.fullmatch(r"(.*\d)\s*[-–]\s*(.+)", typed[:60])
    ends = found.groups() if found else (typed, typed)
    first, last = (100 if end.strip() == "00" else parse_integer(end) for end in ends)
    if not 0 <= last - first < MOST_SIDES:
        raise BadInput(f"A range goes upwards, like 96-100, and has at most {MOST_SIDES} numbers.")
    return range(first, last + 1)


def _all_faces(node: Node) -> tuple[int, ...]:
    return tuple(dict.fromkeys(face for faces in listed(scalar(_faces))(node) for face in faces))


def _naturals(node: Node) -> Mapping[int, str]:
    found: dict[int, str] = {}
    for typed, word in keyed(_id, str)(node).items():
        for face in _faces(typed):
            if found.setdefault(face, word) != word:
                raise BadInput(f"{face} is given two results.")
    return found


def _result(node: Node) -> Result:
    """Read a result. A margin of /2 is met by a roll of at most half the figure to roll under."""
    margin = node.get("margin")
    if not (margin and isinstance(margin.value, str) and margin.value.startswith("/")):
        plain: Result = record(Result)(node)
        return plain
    result: Result = record(Result, margin=scalar(lambda typed: parse_integer(typed[1:])))(node)
    if not 1 <= (divisor := result.margin or 0) <= 10:
        raise problem_at(margin.line, "A margin divides by 1 to 10, like /2.")
    return replace(result, divides=divisor).under(100)


def _dice(node: Node) -> object:
    if isinstance(node.value, dict):
        raise problem_at(node.line, "Put dice that have braces in quotes.")
    return parse_dice(text_of(node))


_read_roll = record(
    Roll,
    dice=_dice,
    none=_dice,
    naturals=_naturals,
    always=_all_faces,
    never=_all_faces,
    results=listed(_result),
)
_labels = _each_entry(lambda typed, node: _line(text_of(node)) or _label(typed))
_read_state = record(State, effects=_effects)

tables_of: Converter[Tables] = record(
    Tables,
    id=_id,
    name=scalar(_line),
    **dict.fromkeys(
        ("noticing", "frisking", "stealing"), record(Contest, stat=_id, modifier=_id, against=_ids)
    ),
    **dict.fromkeys(("ties_hands", "marks", "keys", "buttons", "unrolled"), _ids),
    knots=record(Knots, escape=_id, stat=_id),
    hand_and_foot=keyed(_id),
    tether_gear=_id,
    round=scalar(_round),
    roll=lambda node: _read_roll(Node({"dice": node}, node.line) if isinstance(node.value, str) else node),
    stats=_stats,
    items=_labels,
    traits=_labels,
    states=_each_entry(lambda _, node: _read_state(node)),
    escapes=_each_entry(_escape),
    effects=_effects,
    gear=listed(read_gear),
)


def read_tables(text: str) -> Tables:
    """Read one file of tables. Raises `FileProblems` with every mistake of form."""
    return read_document(parse(text), tables_of)


def shipped_tables(*names: str) -> Tables:
    """Return the tables that all games share, with each named file laid over them."""
    tables = Tables()
    for name in ("common", *names):
        tables = laid_over(tables, read_tables(resources.text(f"rulesets/{name}.yaml")))
    return tables


def read_roll(dice: str, *, under: bool = False, none: str = "") -> Roll:
    """Return the roll of dice as they are typed. Raises `BadInput`."""
    return Roll(dice=parse_dice(dice), under=under, none=parse_dice(none) if none else None)
