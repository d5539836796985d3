"""The ways in which something is turned down. Each message is written for the GM."""

from collections.abc import Iterable


class GaolerError(Exception):
    """Anything that is turned down with a message for the GM.

    It may ask for arguments by their `keys`. As text it names them for a command, and a form gives `reason`.
    """

    def __init__(self, reason: str, *keys: str) -> None:
        super().__init__(reason, *keys)
        self.reason, self.keys = reason, keys

    def __str__(self) -> str:
        typed = " or ".join(f"{key}=" for key in self.keys)
        return f"{self.reason} Use {typed}." if typed else self.reason


class Refusal(GaolerError):
    """The rules do not allow it."""


class Incomplete(Refusal):
    """The action lacks a value that has no default."""


class BadInput(GaolerError):
    """A command, value or file cannot be understood."""


class TooLong(BadInput):
    """A duration is well written, but past the limit."""


class NotRolled(BadInput):
    """A duration is written as dice that cannot be rolled there."""


def _in_quotes(word: str) -> str:
    return f'"{word}"'


def unknown(what: str, word: str, valid: Iterable[str]) -> BadInput:
    """Return the error for a word that is not among the valid ones, naming the nearest."""
    from difflib import get_close_matches  # slow to import, and only a mistake needs it

    choices = {choice.casefold(): choice for choice in valid if choice}
    word = word if len(word) <= 60 else f"{word[:60]}…"
    holding = [choice for key, choice in choices.items() if word.casefold() in key.split("-")[1:]]
    if nearest := holding[:4] or [
        choices[key] for key in get_close_matches(word.casefold(), choices, 1, 0.5)
    ]:
        hint = f"Did you mean {' or '.join(map(_in_quotes, nearest))}?"
    elif 0 < len(choices) <= 24:
        hint = f"Choose from: {', '.join(choices.values())}."
    else:
        hint = ""
    return BadInput(f'Unknown {what} "{word}". {hint}'.strip())
