"""What the command bar suggests."""

from collections.abc import Iterator

from core.commands.grammar import Word, split, targets_in
from core.model.encounter import Encounter
from core.model.errors import GaolerError
from core.model.names import GROUPS, folded
from core.model.quoting import quoted
from core.model.record import Record
from core.rules.creatures import creatures
from core.rules.fields import Field
from core.rules.game import game_of, verb_named
from core.rules.moves import Verb
from core.rules.spells import spell_book

_DURATIONS = ("1 round", "1 min", "10 min", "1 h", "8 h", "1 day")


class Completion(Record, frozen=True):
    """Words that could finish what is being typed."""

    start: int  # where in the text the words go, in place of all that follows
    words: tuple[str, ...]


def complete(encounter: Encounter, text: str) -> Completion:
    """Return the ways to finish the last word of a command."""
    in_quotes = text.count('"') % 2 == 1
    try:
        words = split(f'{text}"' if in_quotes else text)
        finished = not words or (text[-1].isspace() and not in_quotes)
        last = Word("", "", len(text), len(text)) if finished else words.pop()
        candidates = [*_candidates(encounter, words, last)]
    except GaolerError:
        return Completion(len(text), ())
    start = last.start + (text[last.start :].index("=") + 1 if last.key else 0)
    if "," in last.raw and '"' not in last.raw:
        start = text.rindex(",") + 1
    typed = folded(text[start:].strip('"'))
    starts = (typed, typed.replace(" ", "-"))  # an id may be typed with spaces
    fitting = (word for word in candidates if folded(word.strip('"')).startswith(starts))
    return Completion(start, tuple(dict.fromkeys(fitting)))


def _candidates(encounter: Encounter, before: list[Word], last: Word) -> Iterator[str]:
    if not before:
        yield from (verb.id for verb in _by_use(encounter))
        return
    verb = verb_named(encounter, before[0].raw, typed=True)
    fields = verb.fields_in(encounter)
    if last.key:
        for field in (field for field in fields if field.key == last.key):
            yield from _values(encounter, verb, before, field)
    elif len(before) == 1 and verb.takes in ("characters", "anyone"):
        yield from (*_names(encounter), *GROUPS)
    elif len(before) == 1 and verb.id in ("cell", "shut"):
        yield from _cells(encounter)
    elif len(before) == 1 and verb.id == "add" and last.raw:
        yield from (f"{creature.name} like={key}" for key, creature in creatures(encounter.ruleset).items())
    elif len(before) > 1 or verb.takes == "nothing":
        said = {word.key for word in before} | {word.raw.casefold() for word in before}
        open_fields = [f for f in fields if f.key not in said and (f.rare or said.isdisjoint(f.choices))]
        for field in open_fields:
            if not (field.rare or field.kind == "flag"):
                yield from _values(encounter, verb, before, field)
        yield from (field.key if field.kind == "flag" else f"{field.key}=" for field in open_fields)


def _by_use(encounter: Encounter) -> list[Verb]:
    """List the verbs with the likeliest first, since Tab takes the first."""
    verbs = [verb for verb in game_of(encounter).verbs.values() if verb.group != "internal"]
    likely = ("bind", *list(game_of(encounter).tables.escapes)[:1], "mark", "wait", "guard", "release")
    return sorted(verbs, key=lambda verb: verb.id not in likely)


def _cells(encounter: Encounter) -> list[str]:
    return [quoted(cell.name) for cell in encounter.cells.values()]


def _names(encounter: Encounter) -> list[str]:
    """List the cast, and the cells, each of which stands for whoever is in it."""
    return [*(quoted(who.name) for who in encounter.characters.values()), *_cells(encounter)]


def _values(encounter: Encounter, verb: Verb, before: list[Word], field: Field) -> Iterator[str]:
    if field.holds_characters:
        yield from _names(encounter)
    elif field.kind == "cell":
        yield from _cells(encounter)
    elif field.id == "spells":
        yield from (spell.name for spell in spell_book(encounter.ruleset).values())
    elif field.kind == "flag":
        yield from ("true", "false")
    else:
        yield from (*field.choices, *(_DURATIONS if field.kind == "duration" else ()))
    if field.prose and verb.variants:  # such as what the one who is named could tell
        for identifier in targets_in(encounter, verb, before[1:])[:1]:
            offered = verb.variants(encounter, encounter.characters[identifier])
            yield from (quoted(str(args[field.id])) for args in offered if field.id in args)
