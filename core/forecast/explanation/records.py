"""The parts of an explanation. People are given by id, and times by the encounter's clock."""

from typing import Literal

from core.model.encounter import Event
from core.model.record import Record


class Step(Record, frozen=True, kw_only=True):
    """One thing that is done on the way out."""

    does: str  # like "Untie", or all the words of a step that is at no bond or door
    thing: str = ""  # like "rope"
    source: str = ""  # where it is got from, for what is stolen or fetched
    whose: Literal["", "own", "theirs"] = ""  # of the bond that a fellow works at: "theirs" is the captive's
    odds: float | None = 1.0  # of one try. None is for the GM to say
    needs: int = 1  # the progress that it takes
    place: str = ""  # on the body, where the title leaves that in doubt
    cell: str = ""  # whose door it is, if not the captive's
    retry: int | None = None  # seconds from a failure to the next try. None is not on the same day
    by: str = ""  # whoever does it, if not the captive
    aides: tuple[str, ...] = ()
    takes: int = 0
    loud: bool = False
    commanded: bool = False  # nobody does it unbidden, so the forecast leaves it out


class Sneaking(Record, frozen=True):
    """The roll to get past these sentries."""

    sentries: tuple[str, ...]
    odds: float


# Why a captive never gets away.


class DoesNotTry(Record, frozen=True):
    """The captive does nothing unbidden."""


class Waits(Record, frozen=True):
    """The moment that the captive waits for lies past the look-ahead."""

    until: int


class HeldByState(Record, frozen=True):
    """The captive is asleep, pinned or the like throughout."""

    states: tuple[str, ...]


class Guarded(Record, frozen=True):
    """One of these guards is always within reach."""

    guards: tuple[str, ...]


class NoWay(Record, frozen=True, kw_only=True):
    """The captive has no way at something that keeps them."""

    obstacle: str  # its noun
    items: tuple[str, ...]  # any of which would give them one
    hands: bool  # it would take free hands too
    caught_past: tuple[str, ...] = ()  # the nouns of what they do get past, where that gets them caught


class TooLoud(Record, frozen=True):
    """The captive's only way is one that these sentries would hear."""

    step: Step
    sentries: tuple[str, ...]


class DoesNotDare(Record, frozen=True):
    """The captive's route has too poor a chance of working unseen."""

    chance: float
    sentries: tuple[str, ...]


class AlwaysStopped(Record, frozen=True):
    """The captive tries, and is noticed before the end."""


class OutOfTime(Record, frozen=True):
    """The captive has a way, but is not through by the end of the look-ahead."""


Cause = DoesNotTry | Waits | HeldByState | Guarded | NoWay | TooLoud | DoesNotDare | AlwaysStopped | OutOfTime


class Row(Record, frozen=True, kw_only=True):
    """How a captive fares, or each of several who fare alike."""

    captives: tuple[str, ...]
    free: float
    caught: float
    steps: tuple[Step, ...] = ()  # the usual route
    sneaking: Sneaking | None = None
    rescuers: tuple[str, ...] = ()  # who often free them, beside any that the steps name
    kept: bool = False  # by a bond or a door, which something else undoes if there are no steps
    cause: Cause | None = None  # where they never get away

    @property
    def stays(self) -> float:
        return max(1 - self.free - self.caught, 0.0)

    @property
    def could_be_desperate(self) -> bool:
        """Whether making the captives desperate would give them a chance."""
        return isinstance(self.cause, DoesNotDare) and self.cause.chance > 0


class Opening(Record, frozen=True, kw_only=True):
    """The moment from which most of the chance comes."""

    at: int
    sentries: tuple[str, ...] = ()  # under whom they then work
    event: Event | None = None  # which brings it
    chosen: bool = False  # the GM chose it for them
    watch_turns: bool = False
    share: float = 0.0  # of the chance, which is added before the next turn or event


class Nights(Record, frozen=True):
    """A run of nights, counted from 1, and the chance in each if nobody has got away before it."""

    first: int
    last: int
    chance: float
    whole: bool = True  # or else it is what is left of the look-ahead after its last dawn


class Later(Record, frozen=True):
    """Roughly the chance by a moment that lies past the look-ahead."""

    until: int
    chance: float


class Explanation(Record, frozen=True, kw_only=True):
    """A forecast's figures, with when and how they come about."""

    until: int
    chance: float  # that someone gets away
    everyone: float
    margin: float
    rows: tuple[Row, ...]
    opening: Opening | None  # None where nobody gets away
    turning_point: Opening | None  # an event, beside the opening, that adds much of the chance
    usually_at: int | None  # when the first goes, as often before as after
    nights: tuple[Nights, ...]  # empty unless there are several
    later: Later | None = None  # where there is no chance until after the look-ahead


class Need(Record, frozen=True):
    """Something without which a route fails: a person or, if it is named, an item of theirs."""

    owner: str
    item: str = ""


class WayOut(Record, frozen=True):
    """One whole route past all that keeps a captive, whoever may be watching."""

    steps: tuple[Step, ...]
    needs: frozenset[Need]

    @property
    def commanded(self) -> bool:
        return any(step.commanded for step in self.steps)

    @property
    def loud(self) -> bool:
        return any(step.loud for step in self.steps)


class WaysOut(Record, frozen=True):
    """Every separate route that a captive has, the best first."""

    captive: str
    ways: tuple[WayOut, ...]
    states: tuple[str, ...] = ()  # which keep them, whatever they wear

    @property
    def unbidden(self) -> tuple[WayOut, ...]:
        """The routes that take no command."""
        return tuple(way for way in self.ways if not way.commanded)


def shared_need(ways: tuple[WayOut, ...]) -> Need | None:
    """The one thing on which all these routes hang, if there is one. An item says more than its owner."""
    common = frozenset.intersection(*(way.needs for way in ways)) if ways else frozenset()
    return max(common, key=lambda need: (need.item, need.owner), default=None)
