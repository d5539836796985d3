"""Ids, labels, numbers and flags, as a GM types and reads them."""

import math
import re
from collections.abc import Collection, Container

from core.model.errors import BadInput, unknown

_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
NOBODY = ("", "nobody", "none")
_IRREGULAR = {"is": "are", "was": "were", "has": "have"}

ASSUMED = " (assumed)"  # follows whatever the rules do not give. The window draws it as one small mark


def as_id(word: str) -> str:
    """Return a word as an id, so that it matches in any case, and with spaces or underscores."""
    return "-".join(word.casefold().replace("_", " ").split())


def label_of(word: str) -> str:
    return word.replace("-", " ").capitalize()


def lowered(text: str) -> str:
    """Return the text with a small first letter, as it reads inside a sentence."""
    return text[:1].lower() + text[1:]


def raised(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def said_of_several(text: str, subject: str) -> str:
    """Reword a sentence in which `subject` has come to stand for several.

    Verbs agree, as in "are caught, and keep still", and what is theirs is "the hands of" them.
    """

    def turned(theirs: re.Match[str]) -> str:
        return f"{'the' if theirs.start() else 'The'} {theirs[1]} of {subject}"

    def agree(clause: re.Match[str]) -> str:
        verbs = rf"((?:^{re.escape(subject)}|, and|, but|,(?= is )|and(?= is ))) (\w+s)\b"
        return re.sub(verbs, lambda found: f"{found[1]} {_plural_verb(found[2])}", clause[0])

    begins_a_clause = r"(?:^|(?<=: )|(?<=, and )|(?<= that ))"
    text = re.sub(rf"{begins_a_clause}{re.escape(subject)} [^:.“]*", agree, text)
    return re.sub(rf"{re.escape(subject)}'s (.+?)(?= (?:is|are|and|for|with) |[.,:]|$)", turned, text)


def _plural_verb(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search(r"(ss|sh|ch|x|o)es$", verb):
        return verb[:-2]
    return re.sub(r"(?<=\w[^t])ies$", "ys", verb)[:-1]  # "tries", but not "lies" or "unties"


def options_of(*ids: str) -> dict[str, str]:
    return {word: label_of(word) for word in ids}


def parse_choice(text: str, valid: Collection[str], what: str) -> str:
    """Return the id that the text names. `what` says what it should have been, for the message."""
    word = as_id(text)
    if word not in valid:
        raise unknown(what, text, valid)
    return word


def parse_flag(text: str) -> bool:
    """Read true or false, from any usual word for either."""
    try:
        return _FLAGS[text.strip().lower()]
    except KeyError:
        raise BadInput(f'"{text[:60]}" is neither true nor false.') from None


def parse_integer(text: str) -> int:
    """Return a whole number, with any kind of minus sign."""
    typed = text.strip().replace("−", "-").replace("–", "-")
    if not (found := re.fullmatch(r"([+-]?[0-9]{1,15})(\.0{1,9})?", typed)):
        raise BadInput(f'"{text[:60]}" is not a whole number.')
    return int(found[1])


def parse_number(text: str) -> float:
    """Return a finite number."""
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadInput(f'"{text[:60]}" is not a number. Write it like 1200 or 0.5.')
    return number


def new_id(name: str, taken: Container[str] = ()) -> str:
    """Return an id that reads like the name, so that a saved log stays legible."""
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or "someone"
    found, number = stem, 1
    while found in taken:
        number += 1
        found = f"{stem}-{number}"
    return found
