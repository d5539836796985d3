"""The shape of a ruleset's tables, which ship as YAML in `resources/rulesets`."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

import resources
from core import schema
from core.model.looks import HoldLook
from core.model.record import Record
from core.model.restraints import Effect
from core.model.tasks import Task
from core.rules.checks import D20, Dice
from core.rules.fields import Field


class State(Record, frozen=True, kw_only=True):
    """A condition that a character can be in."""

    label: str = ""
    help: str = ""
    derived: bool = False  # follows from other facts, so the GM cannot mark it
    secret: bool = False
    tucked: bool = False  # seldom bears on custody, so the Mark menu keeps it in a submenu
    disabling: bool = False  # attempts nothing and guards nobody
    held: bool = False  # in a captor's grip: starts nothing by themselves, and `leave` ends it
    may_be_held: bool = False  # like `held` where someone is named as keeping it up, and not otherwise
    escape: str = ""  # the verb by which they can get out of this hold
    compliant: bool = False  # they go along with their captors, so an escape ends it
    drawn: HoldLook | None = None  # how the diagram shows it, if it holds the whole body
    lying: bool = False  # the diagram shows them on the ground
    rounds: int = 0  # how long it lasts when marked with no time given
    begins: str = ""  # what the character does when it is marked, where "is" and its label will not do
    ends: str = ""  # what the character does when it ends, such as "wakes"
    effects: tuple[Effect, ...] = ()

    @property
    def ending(self) -> str:
        return self.ends or f"is no longer {self.label.lower()}"


class Quantity(Record, frozen=True, kw_only=True):
    """How to show one of a character's `values`."""

    label: str
    column: str = ""  # its short name on the Scene tab; with none it is left out there
    form: Literal["signed", "times", "plain", "chance"] = "signed"
    unit: str = ""
    private: bool = False  # rests on stats or traits, which the players do not see
    trait: str = ""  # the players are shown it only of someone whom they know to have this
    quiet: bool = False  # shown elsewhere, so left off the list of effects
    needs: Task | None = None  # it is left out for someone who cannot do this


class Escape(Record, frozen=True, kw_only=True):
    """One way to get past an obstacle. Its key in the tables is its verb, and names the gear's figure."""

    does: str  # as the log has it, like "slips"
    help: str
    stat: str = ""  # what is added to the dice
    stat_by_kind: Mapping[str, str] = {}  # another stat, against gear of this kind
    stat_by_trait: Mapping[str, str] = {}  # another stat, for someone with this trait
    trained: bool = False  # only for someone who has been given that stat
    dice: Dice = D20
    target: bool = True  # it is rolled against the gear's figure, so gear with none is proof against it
    kinds: tuple[str, ...] = ()  # it works only on gear of these kinds
    lock: bool = False  # it works on a lock, which must be there, sound and within reach
    headgear: bool = False  # it also works on a gag or the like, when that is named
    unsuited: str = ""  # what to say of gear that it does not work on, with {} for the gear
    tools: tuple[str, ...] = ()  # it needs one of these hidden items
    toolless: str = "nothing to do it with"  # to follow "has", of someone with none
    needs: Task = "anything"  # what the wearer must be able to do. Anyone else needs their hands
    wearer_only: bool = False  # so it is of no use on a door either
    doors_only: bool = False
    loud: bool = False  # it cannot be done quietly under a sentry, and needs no hands on a door
    private: bool = False  # it needs no guard within reach
    takes: str = "1 round"
    time_option: str = ""  # the house rule that gives another time
    time_assumed: bool = False
    waits: bool = True  # a failure starts the `retry-wait`, and that wait bars it

    def is_for(self, *, door: bool) -> bool:
        """Whether it can be tried on a door, or else on something worn."""
        return not (self.wearer_only if door else self.doors_only)


class Contest(Record, frozen=True, kw_only=True):
    """A d20 and one side's stat, against a figure that the other side sets without rolling."""

    stat: str
    bonus: int = 0
    bonus_for: str = ""  # what the working calls it
    modifier: str = ""  # the value, among their effects, that is added too
    base: int = 10
    against: tuple[str, ...] = ()  # the best of these stats is added to the base


class Pose(Record, frozen=True, kw_only=True):
    """The game's own word for one way of binding, such as Hobble."""

    name: str
    when: Mapping[str, tuple[str, ...]]  # `at` or a detail of the restraint, and its accepted values


class Tables(Record, frozen=True, kw_only=True):
    """All of a game that is data."""

    name: str = ""
    summary: str = ""
    credit: str = ""
    licence: str = ""  # a file of `resources/licences` that must go with every printed copy
    round: int = 6
    currency: str = ""
    odds: bool = True  # whether escapes are rolled, so that there can be a forecast
    target_word: str = ""  # what a figure to beat is called, like DC
    escapes: Mapping[str, Escape] = {}  # in order of preference
    lacks: tuple[str, ...] = ()  # escapes of other games, which this one refuses by name
    noticing: Contest | None = None  # a captive at work, against a sentry
    frisking: Contest | None = None
    stealing: Contest | None = None
    figures: Mapping[str, str] = {}  # the labels of what gear's `targets` may hold, beside the escapes
    figure_hints: Mapping[str, str] = {}  # by kind of gear, what the homebrew form says of its targets
    buttons: tuple[str, ...] = ()  # the captors' verbs that are used enough for a button, beside release
    newer_gear: tuple[str, ...] = ()  # ids that homebrew could take in an earlier release, and so still can
    tether_gear: str = "tether"
    tether_stands_alone: bool = False  # a tether needs no other binding
    scene: tuple[Field, ...] = ()  # what is tracked for the whole encounter
    keys: tuple[str, ...] = ()  # which of `species` and `size` matter
    stats: tuple[Field, ...] = ()
    traits: Mapping[str, str] = {}
    marks: tuple[str, ...] = ()  # the traits, and stats with a few levels, that the Mark menu sets too
    unforeseen: Mapping[str, str] = {}  # by trait, what the forecast must say that it leaves out
    items: Mapping[str, str] = {}
    states: Mapping[str, State] = {}
    abilities: Mapping[str, str] = {}  # the words of `cannot`
    values: Mapping[str, Quantity] = {}
    # For an ability that is lost, a state or a value: the others that go without saying beside it.
    covers: Mapping[str, tuple[str, ...]] = {}
    options: tuple[Field, ...] = ()
    details: tuple[Field, ...] = ()
    poses: tuple[Pose, ...] = ()
    surcharges: Mapping[str, Mapping[str, float]] = {}  # by detail and its value
    effects: tuple[Effect, ...] = ()  # of any gear, by place and details
    ties_hands: tuple[str, ...] = ()  # kinds of gear that keep the hands from work, though no effect says so
    help_needs_proficiency: bool = False  # in the skill or the tool that is rolled
    advice: Mapping[str, Mapping[str, str]] = {}  # lists of prompts and their wording


def laid_over(tables: Tables, layer: Tables) -> Tables:
    """The layer's lists and mappings add to those of the tables, and its other values replace theirs."""
    blank = Tables()
    for key in Tables.__struct_fields__:
        old, new = getattr(tables, key), getattr(layer, key)
        if isinstance(new, dict):
            tables = replace(tables, **{key: old | new})
        elif new != getattr(blank, key):
            tables = replace(tables, **{key: old + new if isinstance(new, tuple) else new})
    return tables


def shipped_tables(*names: str) -> Tables:
    """Return the tables that all games share, with each named file laid over them."""
    tables = Tables()
    for name in ("common", *names):
        tables = laid_over(tables, schema.read(resources.text(f"rulesets/{name}.yaml"), Tables))
    return tables
