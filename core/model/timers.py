"""The timers that run on a character. Each is a deadline on the game clock."""

from collections.abc import Iterable

from msgspec import field
from msgspec.structs import replace

from core.model.action import Action
from core.model.record import CharacterId, Record


class _Deadline(Record, frozen=True, kw_only=True, tag_field="kind"):
    began: int
    due: int

    @property
    def kind(self) -> str:
        """Its word in a file, in the JSON view and in `stop timer=`."""
        return str(self.__struct_config__.tag)


class Effort(_Deadline, frozen=True, kw_only=True, tag="effort"):
    """An attempt that takes time. Its action is resolved when it falls due."""

    label: str = ""  # in place of the action's title, for those who may not see the action
    action: Action
    automatic: bool = field(default=False, name="unbidden")  # the captive began it by themselves
    overruled: tuple[str, ...] = ()  # the codes of the objections that the GM set aside to start it


class RetryWait(_Deadline, frozen=True, kw_only=True, tag="retry"):
    """The wait after a failed attempt."""


class GearWait(_Deadline, frozen=True, kw_only=True, tag="gear-wait"):
    """The wait that one piece of gear sets for someone who has failed at it. It bars nothing else."""

    label: str  # the gear
    restraint: str  # the id of the piece
    wearer: CharacterId | None = None  # None for their own, or for a door


class Expiry(_Deadline, frozen=True, kw_only=True, tag="expiry"):
    """The time until something that a character wears ends by itself."""

    label: str  # the gear
    restraint: str  # the id of the piece


class Pause(_Deadline, frozen=True, kw_only=True, tag="pace"):
    """The time that a captive who is left alone lets pass between two rolls. It bars no commanded one."""


class Turn(_Deadline, frozen=True, kw_only=True, tag="turn"):
    """The rest of a round in which someone has made tries, where each further one is harder."""

    tries: int


class Reminder(_Deadline, frozen=True, kw_only=True, tag="custom"):
    """A timer of the GM's own."""

    label: str = ""
    action: Action | None = None  # what is done in place of saying that time is up


class Delay(_Deadline, frozen=True, kw_only=True, tag="onset"):
    """The time until an action takes effect."""

    label: str = ""
    action: Action | None = None


class StateTimer(_Deadline, frozen=True, kw_only=True, tag="state"):
    """The time until a state ends."""

    state: str
    label: str = ""
    action: Action | None = None  # what follows its end
    secret: bool = False  # its length was rolled, and the players are not told

    @property
    def kind(self) -> str:
        return self.state


Timer = Effort | RetryWait | GearWait | Expiry | Pause | Turn | Reminder | Delay | StateTimer


def action_of(timer: Timer) -> Action | None:
    return timer.action if isinstance(timer, Effort | Reminder | Delay | StateTimer) else None


def label_on(timer: Timer) -> str:
    return "" if isinstance(timer, RetryWait | Pause | Turn) else timer.label


def gear_waits(timers: Iterable[Timer]) -> list[GearWait]:
    return [timer for timer in timers if isinstance(timer, GearWait)]


def moved(timer: Timer, seconds: int) -> Timer:
    """Return the same timer, so much later."""
    return replace(timer, began=timer.began + seconds, due=timer.due + seconds)
