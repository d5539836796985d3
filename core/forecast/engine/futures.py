"""A situation in the middle of a second, while the dice are dividing it."""

from collections.abc import Callable
from typing import NamedTuple

from core.forecast.engine.branching import Split
from core.forecast.engine.calendar import Now
from core.forecast.engine.situations import Situation
from core.forecast.engine.steps import PartyChange, Success
from core.rules.changes.draft import Alarm


class Second(NamedTuple):
    """What one second is played with."""

    now: Now
    split: Split
    pulse: Callable[[], None]  # called before any slow work. It cancels the work by raising


class Future:
    """One way that the present second is going, with its share of the weight."""

    __slots__ = ("alarms", "dues", "people", "rooms", "setting", "succeeded", "weight")

    def __init__(self, situation: Situation, weight: float, succeeded: tuple[Success, ...] = ()) -> None:
        shape, self.dues = situation.shape, list(situation.dues)
        self.setting, self.people, self.rooms = shape.setting, list(shape.people), list(shape.rooms)
        self.weight, self.succeeded = weight, succeeded
        self.alarms: tuple[Alarm, ...] = ()

    def fork(self, weight: float) -> "Future":
        """A copy that has this weight."""
        other = object.__new__(Future)
        other.setting, other.people, other.rooms = self.setting, self.people[:], self.rooms[:]
        other.dues, other.alarms, other.succeeded = self.dues[:], self.alarms, self.succeeded
        other.weight = weight
        return other

    def take(self, change: PartyChange, now: Now) -> None:
        """Take in what a step has done to one party."""
        self.setting = change.setting
        for place, person, deadlines in change.people:
            old = self.dues[place]
            self.people[place] = person
            self.dues[place] = tuple([deadline.falls(old, now) for deadline in deadlines])
        for place, room in change.rooms:
            self.rooms[place] = room
        self.alarms += change.alarms
        self.succeeded += change.succeeded
