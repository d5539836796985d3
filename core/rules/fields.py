"""Descriptions of the values that a GM can give.

One description serves the file reader, the command grammar, completion and the window's forms.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.quoting import items, quoted, unquoted
from core.model.record import Record
from core.model.values import Value
from core.model.words import NOBODY, as_id, label_of, parse_choice, parse_flag, parse_integer, parse_number

Kind = Literal[
    "text",
    "integer",
    "number",
    "flag",
    "duration",
    "time",
    "choice",
    "choices",
    "character",
    "characters",
    "cell",
    "list",  # of free text
]

A_ROLL = "a roll"  # in `Field.only_with`, it stands for a move that has a check


class Field(Record, frozen=True, kw_only=True):
    """One value that can be given: an argument, a stat, a house rule or a detail of a restraint."""

    id: str
    label: str = ""
    kind: Kind = "text"
    choices: Mapping[str, str] = {}  # id and label
    default: str = ""  # as it would be typed
    required: bool = False
    least: int = -999
    most: int = 9999
    help: str = ""
    assumed: bool = False  # stands in for a rule that the game's text does not give
    dice: bool = False  # a duration that may be rolled, like 1d4 h
    rare: bool = False  # takes no bare word, and forms tuck it away
    tucked: bool = False  # forms tuck it away, though it takes a bare word
    open: bool = False  # a choice that takes the GM's own words too
    prose: bool = False  # text that may hold any word, so in a command it runs to the next key
    secret: bool = False  # an argument that gives away a figure of the GM's
    may_name: bool = False  # text that stands for a character if it is their whole name
    only_with: tuple[str, ...] = ()  # an argument that means nothing without one of these keys, or `A_ROLL`
    # Of a restraint's details.
    public: bool = False  # the players can see it, as they can a field of the scene that has this
    poses: tuple[str, ...] = ()  # the places where its choices are offered as other ways to bind
    locks: bool = False  # a flag that adds a lock

    @property
    def key(self) -> str:
        """As typed. Ids may carry a prefix to keep two fields apart, such as `body` and `stat.body`."""
        return self.id.rpartition(".")[2]

    def allows(self, number: float) -> bool:
        return self.least <= number <= self.most

    @property
    def holds_characters(self) -> bool:
        return self.kind in ("character", "characters")

    @property
    def stands_alone(self) -> bool:
        """Whether its key alone, with no value, means yes."""
        return self.kind == "flag" or (self.kind == "time" and "true" in self.choices)

    @property
    def title(self) -> str:
        return self.label or label_of(self.key)


def parse_value(field: Field, text: str, round_length: int) -> Value:
    """Read any kind of value but a character, which needs the cast: see `core.model.names`."""
    match field.kind:
        case "duration" | "time" if as_id(text) in field.choices:
            return as_id(text)  # a word that stands in for one, such as dawn
        case "integer" | "number":
            number = parse_integer(text) if field.kind == "integer" else parse_number(text)
            if not field.allows(number):
                raise BadInput(f"{field.title} must be from {field.least} to {field.most}, not {text}.")
            return number
        case "flag":
            return parse_flag(text)
        case "duration":
            return _duration(field, text, round_length)
        case "time" if field.stands_alone:
            return _flag_or_moment(field, text)
        case "time":
            times.parse_start(text)
            return text  # with no day, it is read on the day that is current when it is used
        case "choice" | "choices" if field.open:
            return _own_words(field, text)
        case "choice":
            return parse_choice(text, field.choices, field.key)
        case "choices":
            words = (word for word in text.split(",") if as_id(word) not in NOBODY)
            return tuple(dict.fromkeys(parse_choice(word, field.choices, field.key) for word in words))
        case "list":
            return tuple(filter(None, (" ".join(unquoted(item).split()) for item in items(text))))
        case _:
            return text


def _own_words(field: Field, text: str) -> Value:
    """Read an open choice, in which a listed id or label stands for that choice and all else for itself."""
    known = {as_id(label): word for word, label in field.choices.items()} | {w: w for w in field.choices}
    typed = [text] if field.kind == "choice" else map(unquoted, items(text))
    words = [known.get(as_id(each), " ".join(each.split())) for each in typed if as_id(each) not in NOBODY]
    return "".join(words) if field.kind == "choice" else tuple(dict.fromkeys(words))


def _duration(field: Field, text: str, round_length: int) -> Value:
    if field.dice and times.parse_rolled_duration(text, round_length):
        return " ".join(text.lower().split())  # to be rolled when it is used
    try:
        return times.within_limit(times.parse_duration(text, round_length), "duration")
    except BadInput:
        if field.choices and text.isalpha():
            raise _neither(field, text, "a duration like 15 min") from None
        raise


def _flag_or_moment(field: Field, text: str) -> str:
    with suppress(BadInput):
        return str(parse_flag(text)).lower()
    with suppress(BadInput):
        times.parse_start(text)
        return text
    raise _neither(field, text, "a moment like day 5 22:00")


def _neither(field: Field, text: str, usual: str) -> BadInput:
    return BadInput(f'"{text[:60]}" will not do for {field.key}. Give {", ".join(field.choices)} or {usual}.')


def value_text(field: Field, value: Value, encounter: Encounter | None = None) -> str:
    """Return the value as it would be typed. A character's name needs the encounter."""
    if field.kind == "list" and isinstance(value, tuple):
        return ", ".join(quoted(item) if "," in item or '"' in item else item for item in value)
    if field.kind == "cell" and encounter and value in encounter.cells:
        return encounter.cells[str(value)].name
    if isinstance(value, tuple):
        return ",".join(value_text(field, item, encounter) for item in value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        cast = encounter.characters if encounter and field.holds_characters else {}
        return cast[value].name if value in cast else value
    if field.kind == "duration":
        return times.duration_text(int(value))
    return f"{value:.15g}"
