"""The command grammar, `VERB NAME key=value ...`, derived from the verbs' own fields."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import BadInput, NotRolled, TooLong, unknown
from core.model.names import cell_named, departed_named, find_all, find_cell, find_one, listed, named
from core.model.quoting import QUOTED, items, unquoted
from core.model.record import Record
from core.model.restraints import TETHER
from core.model.values import EMPTY, Value
from core.model.words import NOBODY, as_id
from core.rules.checks import GIVEN
from core.rules.fields import Field, parse_value
from core.rules.game import verb_named
from core.rules.moves import Verb
from core.rules.ruleset import round_length

LONGEST_COMMAND = 10_000
_LONGEST_PHRASE = 8  # words in one unquoted name or value, free text aside
_WORD = re.compile(rf"""(?=\S)(?:([^\W\d][\w-]*)=)?((?:{QUOTED}|,\s+(?![\w-]+=)|[^\s"])*)("?)""")


class Word(Record, frozen=True):
    """One word of a command, with its `key=` if it has one."""

    key: str
    raw: str  # with its quotes, which keep a comma from splitting a list
    start: int
    end: int
    unclosed: bool = False  # it opens a quotation that never ends


def split(text: str) -> list[Word]:
    """Split a command into words. Raises `BadInput` if it is too long."""
    if len(text) > LONGEST_COMMAND:
        raise BadInput(f"A command can be at most {LONGEST_COMMAND:,} characters.")
    return [Word(as_id(w[1] or ""), w[2], w.start(), w.end(2), bool(w[3])) for w in _WORD.finditer(text)]


class Argument(Record, frozen=True):
    """One value of a command, and where it is typed."""

    field: Field
    value: Value
    raw: str
    start: int
    end: int


TARGETS = Field(id="targets", kind="characters")
NEW_NAME = Field(id="name")


def parse_command(encounter: Encounter, text: str) -> Action:
    """Return the action that a typed command asks for. Raises `BadInput`."""
    verb, words = _verb_and_words(encounter, text)
    args = {part.field.id: part.value for part in _arguments(encounter, verb, words)}
    targets = args.pop(TARGETS.id, ())
    assert isinstance(targets, tuple)
    given = {key: value for key, value in args.items() if value != EMPTY or key not in GIVEN}
    return Action(verb=verb.id, targets=targets, args=given)


def arguments_of(encounter: Encounter, text: str) -> Iterator[Argument]:
    """Yield each value in the order typed. Raises on reaching one that cannot be read."""
    return _arguments(encounter, *_verb_and_words(encounter, text))


def _arguments(encounter: Encounter, verb: Verb, words: list[Word]) -> Iterator[Argument]:
    typed, args = tuple(words), dict[str, Value]()

    def part(field: Field, value: Value, left_before: int) -> Argument:
        taken = typed[len(typed) - left_before : len(typed) - len(words)]
        if len(taken) > 1 and not taken[0].key and as_id(taken[0].raw) == field.key:  # as in `by Mara`
            taken = taken[1:]
        args[field.id] = value
        start, end = (taken[0].end - len(taken[0].raw), taken[-1].end) if taken else (0, 0)
        return Argument(field, value, _joined(taken), start, end)

    if verb.takes == "name":
        yield part(NEW_NAME, _new_name(encounter, verb, words), len(typed))
    elif verb.takes != "nothing":
        yield part(TARGETS, targets_in(encounter, verb, words), len(typed))
    fields = verb.fields_in(encounter)
    while left := len(words):
        field, value = _next_argument(encounter, fields, words, args)
        if field.id in args:
            raise BadInput(f'"{field.key}" is given twice.')
        yield part(field, value, left)


def check_wording(encounter: Encounter, text: str) -> None:
    """Check all of a prepared command that does not rest on who is in the cast when it runs."""
    verb, words = _verb_and_words(encounter, text)
    if verb.id in ("wait", "answer"):
        raise BadInput(f'An event cannot "{verb.id}".')
    fields = verb.fields_in(encounter)
    while words:
        key = words[0].key
        if not key or any(field.holds_characters or field.kind == "cell" for field in _keyed(fields, key)):
            del words[0]
            continue
        try:
            _next_argument(encounter, fields, words, {})
        except NotRolled:  # a file that was saved with it must open, so it is told when it runs
            return


def _verb_and_words(encounter: Encounter, text: str) -> tuple[Verb, list[Word]]:
    words = split(text)
    if any(word.unclosed for word in words):
        raise BadInput("A quotation mark is not closed.")
    if not words or words[0].key:
        raise BadInput("A command begins with a verb, like: bind Vex rope hands.")
    return verb_named(encounter, words.pop(0).raw, typed=True), words


def _phrases(words: Sequence[Word]) -> list[tuple[int, str]]:
    """List the ways to join the first word to the bare words after it, longest first, with their counts."""
    return [(n, _joined(words[:n])) for n in range(_value_length(words[:_LONGEST_PHRASE]), 0, -1)]


def _value_length(words: Sequence[Word]) -> int:
    """Count the words that could make one value. A closing quote ends it, so "Bandit" 2 is not Bandit 2."""
    if words[0].raw.endswith(('"', "”", "'")) and unquoted(words[0].raw) != words[0].raw:
        return 1
    return next((count for count, word in enumerate(words) if count and word.key), len(words))


def _joined(words: Sequence[Word]) -> str:
    return " ".join(word.raw for word in words)


def _new_name(encounter: Encounter, verb: Verb, words: list[Word]) -> str:
    """Take a name off the words, up to the first that the verb knows."""
    if words and words[0].key and any(word.key == "like" for word in words):
        return EMPTY  # the creature's own name will do
    if not words or words[0].key:
        raise BadInput(f"Give a name, like: {verb.id} Bandit.")
    name = [words.pop(0).raw]
    fields = verb.fields_in(encounter)
    known = {choice for field in fields if not field.rare for choice in field.choices}
    known |= {field.key for field in fields if field.stands_alone}
    while words and not words[0].key and as_id(words[0].raw) not in known:
        name.append(words.pop(0).raw)
    return " ".join(name)  # with its quotes, since it may be a list


def targets_in(encounter: Encounter, verb: Verb, words: list[Word]) -> tuple[str, ...]:
    """Take those whom a command is about off the words that follow its verb."""
    if not words or words[0].key:
        if verb.takes == "anyone":
            return ()
        raise BadInput(f"Say whom, like: {verb.id} NAME.")
    phrases = _phrases(words)
    count, raw = next(((n, p) for n, p in phrases if _ends_in_a_name(encounter, p)), phrases[-1])
    if verb.takes == "anyone" and not _ends_in_a_name(encounter, raw) and _is_argument(encounter, verb, raw):
        return ()
    del words[:count]
    return _characters(encounter, raw)


def _is_argument(encounter: Encounter, verb: Verb, raw: str) -> bool:
    return bool(_readings(encounter, [field for field in verb.fields_in(encounter) if not field.rare], raw))


def _ends_in_a_name(encounter: Encounter, raw: str) -> bool:
    names = map(unquoted, (raw, *items(raw)[-1:]))
    return any(
        named(encounter, name) or cell_named(encounter, name) or departed_named(encounter, name)
        for name in names
    )


def _characters(encounter: Encounter, raw: str) -> tuple[str, ...]:
    names = names_in(encounter, raw)
    present = [name for name in names if not departed_named(encounter, unquoted(name))] or names
    return tuple(dict.fromkeys(who.id for name in present for who in find_all(encounter, unquoted(name))))


def names_in(encounter: Encounter, raw: str) -> list[str]:
    """Return the names of a list, with their quotes. One name that holds a comma needs none."""
    return [raw] if named(encounter, unquoted(raw)) else items(raw) or [""]


def read_value(encounter: Encounter, field: Field, raw: str) -> Value:
    """Read one value as it is typed in a command. An empty one stands for the default."""
    text = unquoted(raw)
    says_none = as_id(text) in NOBODY
    if field.kind == "character":
        return EMPTY if says_none and not named(encounter, text) else find_one(encounter, text).id
    if field.kind == "cell":
        return EMPTY if says_none and not cell_named(encounter, text) else find_cell(encounter, text).id
    if field.kind == "list":
        return parse_value(field, raw, round_length(encounter))
    if field.kind == "characters":
        return _characters(encounter, raw) if text else ()
    return parse_value(field, text, round_length(encounter)) if text or field.kind == "choices" else ""


def _keyed(fields: Sequence[Field], key: str) -> list[Field]:
    found = [field for field in fields if field.key == key]
    if not found:
        raise unknown("key", key, (field.key for field in fields))
    return found


def _readings(encounter: Encounter, fields: Sequence[Field], raw: str) -> list[tuple[Field, Value]]:
    """List each of the fields that can read these words, with the value that it reads."""
    found = []
    for field in fields:
        try:
            found.append((field, read_value(encounter, field, raw)))
        except (TooLong, NotRolled):
            raise
        except BadInput:
            continue
    return found


def _next_argument(
    encounter: Encounter, fields: Sequence[Field], words: list[Word], given: dict[str, Value]
) -> tuple[Field, Value]:
    """Take the next field and its value off the words."""
    first = words[0]
    if not first.key and (spoken := [field for field in fields if field.key == as_id(first.raw)]):
        if spoken[0].stands_alone and not _begins_a_value(encounter, spoken[0], words[1:]):
            del words[0]
            return spoken[0], read_value(encounter, spoken[0], "true")
        if len(words) > 1 and not words[1].key:  # as in `wait until 06:00` and `guard Vex by Mara`
            words[:2] = [Word(spoken[0].key, words[1].raw, first.start, words[1].end)]
    unsaid = [field for field in fields if field.id not in given]
    if not words[0].key:
        return _bare_argument(encounter, unsaid, words)
    candidates = _keyed(fields, words[0].key)
    if candidates[0].kind == "text":
        return candidates[0], _free_text(encounter, candidates[0], unsaid, words)
    if candidates[0].kind == "list":  # like free text, it runs to the next key
        taken = [words.pop(0) for _ in range(_value_length(words))]
        return candidates[0], read_value(encounter, candidates[0], _joined(taken))
    return _keyed_argument(encounter, candidates, words)


def _begins_a_value(encounter: Encounter, field: Field, words: Sequence[Word]) -> bool:
    """Tell whether these words go with the key before them, as in `tries always`. A flag takes none."""
    phrases = _phrases(words) if words and not words[0].key and field.kind != "flag" else ()
    return any(_readings(encounter, [field], raw) for _, raw in phrases)


def _closed(fields: Sequence[Field]) -> list[Field]:
    """Return the fields with only their listed choices, which unlike free words show where they end."""
    return [replace(field, open=False) if field.open else field for field in fields]


def _keyed_argument(
    encounter: Encounter, candidates: Sequence[Field], words: list[Word]
) -> tuple[Field, Value]:
    for fields in (_closed(candidates), candidates):
        for count, raw in _phrases(words):
            if readings := _readings(encounter, fields, raw):
                del words[:count]
                return readings[0]
    return candidates[0], read_value(encounter, candidates[0], words[0].raw)  # raises, saying why


def _free_text(encounter: Encounter, field: Field, unsaid: Sequence[Field], words: list[Word]) -> str:
    """Take free text off the words, up to where another field's value must begin."""
    run = _value_length(words)
    known = {word for f in unsaid for word in (*f.choices, *([f.key] if f.stands_alone else []))}
    needed = [other for other in unsaid if other.required and other.kind == "duration"]

    def begins_another(index: int) -> bool:
        if as_id(words[index].raw) in known and not field.prose:
            return True
        near_the_end = words[index].raw[:1].isdigit() and run - index <= _LONGEST_PHRASE
        return near_the_end and bool(_readings(encounter, needed, _joined(words[index:run])))

    count = next(filter(begins_another, range(1, run)), run)
    text = unquoted(_joined(words[:count]))
    del words[:count]
    return text


def _bare_argument(encounter: Encounter, unsaid: Sequence[Field], words: list[Word]) -> tuple[Field, Value]:
    """Take a value that has no key: a listed word or a number, or else a name, or else free text."""
    fields, first = [field for field in unsaid if not field.rare], words[0].raw
    exact = [field for field in fields if field.kind not in ("text", "flag", "character", "characters")]
    people = [field for field in fields if field.holds_characters]
    for candidates in (_closed(exact), people):
        for count, raw in _phrases(words):
            if readings := _readings(encounter, candidates, raw):
                if as_id(raw) != TETHER:  # a place, and the gear that goes there: either picks out the same
                    _require_one(raw, [field for field, _ in readings])
                del words[:count]
                return readings[0]
    texts = [field for field in fields if field.kind == "text"]
    durations = [field for field in exact if field.kind == "duration"]
    if texts and not (durations and re.fullmatch(r"[0-9.]+", first)):  # that would lack only its unit
        _require_one(first, texts)
        return texts[0], _free_text(encounter, texts[0], unsaid, words)
    if durations and first[:1].isdigit():
        read_value(encounter, durations[0], first)  # raises, asking for the unit
    names = [who.name for who in encounter.characters.values()] if people else []
    raise unknown("word", unquoted(first), (*(choice for field in exact for choice in field.choices), *names))


def _require_one(raw: str, fields: Sequence[Field]) -> None:
    if len(fields) > 1:
        raise BadInput(f'"{raw}" could be {listed((f"{field.key}=" for field in fields), "or")}. Say which.')
