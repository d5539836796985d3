"""The GM's own marks. Each is kept among a character's states, as a word that holds its label.

So a mark is timed, listed, cleared and kept from the players by the same code as any state of the game's.
"""

from core.model.record import Record

_SECRET, _PUBLIC = "mark", "public-mark"


class OwnMark(Record, frozen=True, kw_only=True):
    """A state in the GM's words, to which the rules give no effect."""

    label: str
    public: bool = False  # the players see it

    @property
    def word(self) -> str:
        """As it is kept among the states, like `mark:Feverish`."""
        return f"{_PUBLIC if self.public else _SECRET}:{' '.join(self.label.split())}"


def own_mark(word: str) -> OwnMark | None:
    """Return the mark that a word stands for, or None if it is one of the game's states."""
    kind, _, label = word.partition(":")
    return OwnMark(label=label, public=kind == _PUBLIC) if label and kind in (_SECRET, _PUBLIC) else None
