"""The one record of an escape: what was got past, and who knows of it."""

from typing import Literal

from core.model.record import Record
from core.model.restraints import Restraint

# The captors never know more than the players, since whatever they find is told at the table.
KnownTo = Literal["nobody", "players", "all"]


class Breach(Record, frozen=True, kw_only=True):
    """A bond that came off in an escape, a door that was got open, or a captive's running off.

    A cell has the breach of its door. A character has those of their bonds, and of their own flight.
    """

    bond: Restraint | None = None  # None for a door or a flight
    known_to: KnownTo = "nobody"
    concealed: bool = False  # hidden well enough to fool a sentry who sees everything else
    by_another: bool = False  # a tether that only fell slack, in the escape of whoever was at its other end

    @property
    def secret(self) -> bool:
        """Whether the players still see things as they were."""
        return self.known_to == "nobody"

    @property
    def unnoticed(self) -> bool:
        """Whether the captors have yet to find it."""
        return self.known_to != "all"
