"""Gear, and the restraints that are made of it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from core.model.record import CharacterId, Record
from core.model.tasks import Task
from core.model.values import Value
from core.model.words import new_id

TETHER = "tether"
BINDING = ("hands", "feet", "body", "neck")
HOLDING = (*BINDING, TETHER)  # loose means nothing at any of these
PLACES = (*HOLDING, "mouth", "eyes", "ears")  # on the body
DOOR = "door"  # the place of a cell's door, which is a restraint on all who are inside

# What can be done with gear: untie it, cut it, or lock it to a rail. What is `fixed` stands in one spot.
Trait = Literal["knotted", "cuttable", "cuffs", "fixed"]


class Effect(Record, frozen=True, kw_only=True):
    """What a piece of gear or a state does. Exactly one of the first five fields is set."""

    modifier: str = ""  # adds `amount` to this value
    cap: str = ""  # holds this value to at most `amount`
    forbid: tuple[str, ...] = ()
    grant: tuple[str, ...] = ()  # states
    note: str = ""
    amount: int = 0
    when: Mapping[str, tuple[str, ...]] = {}  # `at` or a detail of the restraint, and its accepted values
    needs: Task | None = None  # a note is left unsaid of someone who cannot do this


class Grade(Record, frozen=True, kw_only=True):
    """The figures that gear has in place of its usual ones, with one detail such as a better lock."""

    when: Mapping[str, tuple[str, ...]]  # `at` or a detail of the restraint, and its accepted values
    targets: Mapping[str, int] = {}
    needs: Mapping[str, int] = {}
    price: float | None = None


class Gear(Record, frozen=True, kw_only=True):
    """A kind of restraint, as a game or the GM describes it."""

    id: str
    name: str
    kind: str = ""  # which of the ruleset's procedures apply, such as rope or shackles
    look: str = "rope"
    material: str = ""
    places: tuple[str, ...] = ()
    traits: tuple[Trait, ...] | None = None  # None is as its look suggests, outside a game's own file
    keyed: bool = False
    magic: bool = False  # no hand, knife or key undoes it, only the word of whoever would have its key
    wearer_only: bool = False  # nobody else may roll to get it off
    holds_fast: bool = False  # it holds the whole body, so its wearer reaches no fellow and no door
    retry_wait: str = ""  # as typed: how long one who fails at it must wait to try it again
    lasts: str = ""  # as typed: how long until it ends by itself
    price: float | None = None
    weight: float | None = None
    slots: float | None = None
    targets: Mapping[str, int] = {}  # its figures: one for each escape, hardness, hp and the like
    divides: Mapping[str, int] = {}  # by escape, what the stat is divided by, as a target of /2 says
    needs: Mapping[str, int] = {}  # by escape, the progress that frees, if that is more than one
    grades: tuple[Grade, ...] = ()
    details: tuple[str, ...] = ()  # which of the ruleset's details it takes, such as style or lock
    defaults: Mapping[str, str] = {}  # its usual `at`, and any detail whose default is not the ruleset's
    effects: tuple[Effect, ...] = ()


class Work(Record, frozen=True, kw_only=True):
    """What has been done so far to one restraint, by one escape."""

    progress: int = 0
    tries: int = 0  # the wearer's failures, counted only as far as any rule asks
    others: tuple[CharacterId, ...] = ()  # anyone else who has failed, once for each failure
    jammed: bool = False  # so later tries are harder


class Restraint(Record, frozen=True, kw_only=True):
    """One piece of gear in use."""

    id: str = ""  # tells it from its wearer's others. It gets one as it goes on
    gear: str
    at: str
    by: CharacterId | None = None
    details: Mapping[str, Value] = {}  # only those given; the rest take the gear's defaults
    key: CharacterId | None = None  # who has the key, if it has changed hands
    key_lost: bool = False  # nobody in the cast has it
    damage: int = 0
    jammed: bool = False
    work: Mapping[str, Work] = {}  # by escape
    anchor: CharacterId | None = None  # a tether's other end, where that is a character
    to: str = ""  # a tether's other end, where that is an object

    @property
    def key_holder(self) -> str | None:
        """The one character who has its key. With none, and the key not lost, the captors share it."""
        return None if self.key_lost else self.key or self.by


def usual_id(restraint: Restraint, others: Iterable[Restraint]) -> str:
    """Return an id that none of the others has, like `rope-hands` or, for a second layer, `rope-hands-2`."""
    return new_id(f"{restraint.gear} {restraint.at}", {other.id for other in others})
