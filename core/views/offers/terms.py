"""What an offer says under its title."""

from core.model.record import Record
from core.model.words import ASSUMED
from core.rules.checks import Check

QUIET = "quietly"  # the note of an attempt that is hidden although nobody is watching


class OfferTerms(Record, frozen=True, kw_only=True):
    """Dice, target, time and whatever else is worth knowing first. As text, they are one line."""

    roller: str = ""  # a name
    roll: str = ""
    roll_assumed: bool = False  # `roll` says so itself
    time: str = ""
    progress: str = ""  # which would tell a player how hard it is
    notes: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()  # those of the notes that say that a figure is not the book's
    told: tuple[str, ...] = ()  # those of the notes that a player may read

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.whose_roll, self.time, self.progress, *self.notes)))

    def in_brief(self, *, named: bool) -> str:
        """Return what a card has room for. Unless `named`, the roller goes without saying."""
        roll, unsaid = "", {QUIET}
        if self.roll:  # one mark on it stands for all the assumptions
            needs_mark = bool(self.assumptions) and not self.roll_assumed
            roll = flagged(self.whose_roll if named else self.roll, assumed=needs_mark)
            unsaid.update(self.assumptions)
        notes = (note for note in self.notes if note not in unsaid)
        return " · ".join(filter(None, (roll, self.time, self.progress, *notes)))

    @property
    def whose_roll(self) -> str:
        return f"{self.roller}: {self.roll}" if self.roller else self.roll


def remark(*notes: str) -> OfferTerms:
    """Return terms that are only words."""
    return OfferTerms(notes=notes)


def flagged(text: str, *, assumed: bool) -> str:
    """Mark a figure as assumed, if it is."""
    return f"{text}{ASSUMED}" if assumed else text


def roll_text(check: Check) -> str:
    return flagged(str(check), assumed=check.assumed)
