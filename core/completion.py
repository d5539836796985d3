"""What the command bar suggests, and what it says a command would do."""

from collections.abc import Iterator

from core import times
from core.checks import percent
from core.commands import Word, split
from core.encounter import Action, Encounter, Record
from core.engine import apply, wait_until
from core.errors import GaolerError
from core.fields import Field
from core.gear import catalog
from core.moves import Verb
from core.names import GROUPS, folded
from core.quoting import quoted
from core.ruleset import rules_of
from core.verbs import verb_named, verbs_of
from core.views.log import entry_text
from core.views.offers import offer_of

_MOST_REHEARSED = 200  # targets; a preview applies the action, and must keep up with typing
_DURATIONS = ("1 round", "1 min", "10 min", "1 h", "8 h", "1 day")


class Completion(Record, frozen=True):
    start: int  # where in the text the words go, in place of all that follows
    words: tuple[str, ...]


def complete(encounter: Encounter, text: str) -> Completion:
    """Ways to finish the last word of a command."""
    try:
        words = split(text if text.count('"') % 2 == 0 else f'{text}"')
        finished = not words or (text[-1].isspace() and text.count('"') % 2 == 0)
        last = Word("", "", len(text), len(text), unclosed=False) if finished else words.pop()
        candidates = [*_candidates(encounter, words, last)]
    except GaolerError:
        return Completion(len(text), ())
    start = last.start + (text[last.start :].index("=") + 1 if last.key else 0)
    if "," in last.raw and '"' not in last.raw:
        start = text.rindex(",") + 1
    typed = folded(text[start:].strip('"'))
    return Completion(
        start, tuple(dict.fromkeys(w for w in candidates if folded(w.strip('"')).startswith(typed)))
    )


def _candidates(encounter: Encounter, before: list[Word], last: Word) -> Iterator[str]:
    if not before:
        yield from (verb.id for verb in _by_use(encounter))
        return
    verb = verb_named(encounter, before[0].raw, typed=True)
    fields = verb.fields_in(encounter)
    if last.key:
        for field in fields:
            yield from _values(encounter, field) if field.key == last.key else ()
    elif len(before) == 1 and verb.takes in ("characters", "anyone"):
        yield from (*_names(encounter), *GROUPS)
    elif len(before) > 1 or verb.takes == "nothing":
        said = {word.key for word in before} | {word.raw.casefold() for word in before}
        open_fields = [f for f in fields if f.key not in said and said.isdisjoint(f.choices)]
        for field in open_fields:
            yield from _values(encounter, field) if not (field.rare or field.kind == "flag") else ()
        yield from (field.key if field.kind == "flag" else f"{field.key}=" for field in open_fields)


def _by_use(encounter: Encounter) -> list[Verb]:
    """The likeliest first, since Tab takes the first."""
    verbs = [verb for verb in verbs_of(rules_of(encounter)).values() if verb.group != "internal"]
    return sorted(verbs, key=lambda verb: verb.id not in ("bind", "slip", "mark", "wait", "guard", "release"))


def _names(encounter: Encounter) -> Iterator[str]:
    return (quoted(who.name) for who in encounter.characters.values())


def _values(encounter: Encounter, field: Field) -> Iterator[str]:
    if field.kind in ("character", "characters"):
        yield from _names(encounter)
    elif field.kind == "flag":
        yield from ("true", "false")
    else:
        yield from _DURATIONS if field.kind == "duration" else field.choices


def describe(encounter: Encounter, action: Action) -> str:
    """What it would do, with no dice given away. Raises what applying it would raise."""
    if action.verb == "wait":
        return _describe_wait(encounter, action)
    if len(action.targets) > _MOST_REHEARSED:
        return f"{len(action.targets):,} characters, which is too many to preview. Enter runs it."
    result = apply(encounter, action)
    offer = None if action.verb == "answer" else offer_of(encounter, action)
    if offer and offer.check:
        parts = [result.label, "" if offer.odds is None else percent(offer.odds), offer.terms]
    else:
        told = " ".join(entry_text(result.encounter, entry) for entry in result.news[:3])
        told += f" And {len(result.news) - 3} more." * (len(result.news) > 3)
        parts = [told or result.label, offer.terms if offer else ""]
    return " · ".join(filter(None, (*parts, f"skips {len(result.skipped)}" * bool(result.skipped))))


def _describe_wait(encounter: Encounter, action: Action) -> str:
    until = wait_until(encounter, action)
    if action.args.get("next"):
        return "Go on to the next timer"
    if isinstance(dice := action.args.get("for"), str) and dice:
        return f"Roll {dice}, and pass that long"
    length = times.duration_text(until - encounter.clock)
    return f"Pass {length}, to {times.moment_text(until, encounter.starts)}"


def usual_commands(encounter: Encounter) -> Iterator[tuple[str, str]]:
    """What prepared events most often do, as a title and a command to edit."""
    yield "Free everyone's feet", "release captives at=feet"
    if gear := next((gear for gear in catalog(encounter).values() if "feet" in gear.places), None):
        yield "Bind everyone's feet, resisting or not", f"bind captives {gear.id} feet force"
    yield "The guards are drawn away", "leave captives"
    yield "A guard is posted", "guard captives"
    yield "Everyone is searched", "search captives"
    yield "A rescue frees everyone", "release captives by=nobody force"
