"""Ids, labels, numbers and flags, as a GM types and reads them."""

import math
import re
from collections.abc import Collection

from core.model.errors import BadInput, unknown

_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
NOBODY = ("", "nobody", "none")


def as_id(word: str) -> str:
    """Keys and ids match in any letter case, with spaces or underscores for hyphens."""
    return "-".join(word.casefold().replace("_", " ").split())


def label_of(word: str) -> str:
    return word.replace("-", " ").capitalize()


def lowered(text: str) -> str:
    """As it reads inside a sentence."""
    return text[:1].lower() + text[1:]


def options_of(*ids: str) -> dict[str, str]:
    return {word: label_of(word) for word in ids}


def parse_choice(text: str, valid: Collection[str], what: str) -> str:
    word = as_id(text)
    if word not in valid:
        raise unknown(what, text, valid)
    return word


def parse_flag(text: str) -> bool:
    try:
        return _FLAGS[text.strip().lower()]
    except KeyError:
        raise BadInput(f'"{text[:60]}" is neither true nor false.') from None


def parse_integer(text: str) -> int:
    typed = text.strip().replace("−", "-").replace("–", "-")
    if not (found := re.fullmatch(r"([+-]?[0-9]{1,15})(\.0{1,9})?", typed)):
        raise BadInput(f'"{text[:60]}" is not a whole number.')
    return int(found[1])


def parse_number(text: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadInput(f'"{text[:60]}" is not a number. Write it like 1200 or 0.5.')
    return number
