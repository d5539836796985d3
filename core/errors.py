"""The ways in which something is turned down. Each message is written for the GM."""

from collections.abc import Iterable


class GaolerError(Exception):
    pass


class Refusal(GaolerError):
    """The rules do not allow it."""


class Incomplete(Refusal):
    """The action lacks a value that has no default."""


class BadInput(GaolerError):
    """A command, value or file cannot be understood."""


class TooLong(BadInput):
    """A duration is well written, but past the limit."""


def unknown(what: str, word: str, valid: Iterable[str]) -> BadInput:
    """The error for a word that is not among the valid ones, naming the nearest."""
    from difflib import get_close_matches  # slow to import, and only a mistake needs it

    choices = {choice.casefold(): choice for choice in valid}
    word = word if len(word) <= 60 else f"{word[:60]}…"
    if nearest := get_close_matches(word.casefold(), choices, n=1, cutoff=0.5):
        hint = f'Did you mean "{choices[nearest[0]]}"?'
    elif 0 < len(choices) <= 24:
        hint = f"Choose from: {', '.join(choices.values())}."
    else:
        hint = ""
    return BadInput(f'Unknown {what} "{word}". {hint}'.strip())
