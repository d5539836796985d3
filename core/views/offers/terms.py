"""What an offer says under its title."""

from core.model.record import Record
from core.rules.checks import Check


class OfferTerms(Record, frozen=True, kw_only=True):
    """Dice, target, time and whatever else is worth knowing first. As text, they are one line."""

    roller: str = ""  # a name
    roll: str = ""
    time: str = ""
    progress: str = ""  # which would tell a player how hard it is
    notes: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()  # those of the notes that say that a figure is not the book's

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.whose_roll, self.time, self.progress, *self.notes)))

    @property
    def whose_roll(self) -> str:
        return f"{self.roller}: {self.roll}" if self.roller else self.roll


def remark(*notes: str) -> OfferTerms:
    """Return terms that are only words."""
    return OfferTerms(notes=notes)


def roll_text(check: Check) -> str:
    return f"{check} (rule assumed)" if check.assumed else str(check)
