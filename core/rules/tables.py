"""The shape of a game's tables, be they shipped in `resources/rulesets` or a GM's own file."""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from core.model.looks import HoldLook
from core.model.record import Record
from core.model.restraints import Effect, Gear
from core.model.tasks import Task
from core.rules.fields import Field
from core.rules.roll import D20_AND_STAT, Roll


class State(Record, frozen=True, kw_only=True):
    """A condition that a character can be in."""

    label: str = ""
    help: str = ""
    derived: bool = False  # follows from other facts, so the GM cannot mark it
    secret: bool = False
    tucked: bool = False  # seldom bears on custody, so the Mark menu keeps it in a submenu
    combat: bool = False  # matters only in a fight, so the GM's window leaves it out
    disabling: bool = False  # attempts nothing and guards nobody
    held: bool = False  # in a captor's grip: starts nothing by themselves, and `leave` ends it
    may_be_held: bool = False  # like `held` where someone is named as keeping it up, and not otherwise
    escape: str = ""  # the verb by which they can get out of this hold
    compliant: bool = False  # they go along with their captors, so an escape ends it
    drawn: HoldLook | None = None  # how the diagram shows it, if it holds the whole body
    lying: bool = False  # the diagram shows them on the ground
    rounds: int = 0  # how long it lasts when marked with no time given
    begins: str = ""  # what the character does when it is marked, where "is" and its label will not do
    remedy: str = ""  # the GM's step that ends it, such as "Wake them"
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
    least: int | None = None  # no modifier takes it lower
    private: bool = False  # rests on stats or traits, which the players do not see
    trait: str = ""  # the players are shown it only of someone whom they know to have this
    unlisted: bool = msgspec.field(default=False, name="quiet")  # shown elsewhere than among the effects
    needs: Task | None = None  # it is left out for someone who cannot do this


Mishap = Literal["loses-tool", "jams", "ends-turn", "noticed", "leaves-whole"]


class Consequence(Record, frozen=True, kw_only=True):
    """One thing that follows from a result. Exactly one of its fields is set."""

    does: Mishap | None = None
    state: str = ""  # which the worker is put in
    note: str = ""  # for the GM


class Bonus(Record, frozen=True, kw_only=True):
    """What is added to an escape from a restraint with certain details."""

    when: Mapping[str, tuple[str, ...]]  # `at` or a detail of the restraint, and its accepted values
    amount: int
    why: str


class Escape(Record, frozen=True, kw_only=True):
    """One way to get past an obstacle. Its key in the tables is its verb, and names the gear's figure."""

    label: str = ""  # as a card has it, if that is not its verb
    does: str = ""  # as the log has it, like "slips"
    help: str = ""
    stat: tuple[str, ...] = ()  # the best of these is rolled
    stat_by_kind: Mapping[str, str] = {}  # another stat, against gear of this kind
    stat_by_trait: Mapping[str, str] = {}  # another stat, for someone with this trait
    trained: bool = False  # only for someone who has been given that stat
    modifier: str = ""  # the value, among the worker's effects, that is added too
    bonuses: tuple[Bonus, ...] = ()
    wasted_by: str = ""  # the value, among those effects, that is the percentage of tries lost unrolled
    target: bool = True  # it is rolled against the gear's figure, so gear with none is proof against it
    kinds: tuple[str, ...] = ()  # it works only on gear of these kinds
    lock: bool = False  # it works on a lock, which must be there, sound and within reach
    headgear: bool = False  # it also works on a gag or the like, when that is named
    unsuited: str = ""  # what to say of gear that it does not work on, with {} for the gear
    tools: tuple[str, ...] = ()  # it needs one of these hidden items
    improvised: Mapping[str, int] = {}  # what the poorer of those add
    toolless: str = "nothing to do it with"  # to follow "has", of someone with none
    needs: Task = "anything"  # what the wearer must be able to do. Anyone else needs their hands
    wearer_only: bool = False  # so it is of no use on a door either
    doors_only: bool = False
    loud: bool = False  # it cannot be done quietly under a sentry, and needs no hands on a door
    private: bool = False  # it needs no guard within reach
    takes: tuple[str, ...] = ("1 round",)  # or the first try's time, and the later ones'
    time_option: str = ""  # the house rule that gives another time
    time_assumed: bool = False
    waits: bool = True  # a failure starts the `retry-wait`, and that wait bars it
    tries: int | None = None  # the most failures of one person at one bond, until the GM allows more
    in_a_turn: tuple[int, ...] = ()  # the modifiers of several tries in one round
    then: Mapping[str, tuple[Consequence, ...]] = {}  # by result
    jam_penalty: int = 0  # what a jam adds to later tries. With none, it is for good

    def results_that(self, mishap: Mishap) -> list[str]:
        """Return the ids of the results from which this follows."""
        return [result for result, each in self.then.items() if Consequence(does=mishap) in each]

    @property
    def limits_itself(self) -> bool:
        """Whether it cannot be tried for ever, so that a captive's pace need not slow it."""
        return bool(self.tries or self.results_that("loses-tool"))

    def is_for(self, *, door: bool) -> bool:
        """Whether it can be tried on a door, or else on something worn."""
        return not (self.wearer_only if door else self.doors_only)


class Contest(Record, frozen=True, kw_only=True):
    """One side's roll, against a figure that the other side sets without rolling."""

    stat: str
    bonus: int = 0
    bonus_for: str = ""  # what the working calls it
    modifier: str = ""  # the value, among their effects, that is added too
    base: int | None = None  # what stands for their dice. None is the average
    against: tuple[str, ...] = ()  # the best of these stats counts


class Aid(Record, frozen=True, kw_only=True):
    """A helper's roll of the same stat, and what it adds to an escape."""

    target: int
    gives: Mapping[str, int]  # by result


class Knots(Record, frozen=True, kw_only=True):
    """How whoever ties a bond sets the figure to escape it."""

    escape: str
    stat: str


class Pose(Record, frozen=True, kw_only=True):
    """The game's own word for one way of binding, such as Hobble."""

    name: str
    when: Mapping[str, tuple[str, ...]]  # `at` or a detail of the restraint, and its accepted values


class Tables(Record, frozen=True, kw_only=True):
    """All of a game that is data."""

    id: str = ""
    name: str = ""
    summary: str = ""
    credit: str = ""
    licence: str = ""  # a file of `resources/licences` that must go with every printed copy
    round: int = 6
    currency: str = ""
    odds: bool = True  # whether escapes are rolled, so that there can be a forecast
    target_word: str = ""  # what a figure to beat is called, like DC
    roll: Roll = D20_AND_STAT
    pace: str = ""  # the default of the house rule for how long a captive waits after a failure
    aid: Aid | None = None
    knots: Knots | None = None
    hand_and_foot: Mapping[str, str] = {}  # by kind of gear, the state of one who wears it at both
    gear: tuple[Gear, ...] = ()  # a game that has Python keeps its own in `resources/gear`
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
    unrolled: tuple[str, ...] = ()  # the stats that no check is made with
    # Abilities and skills that no sheet has, each with the stat that stands in for it, if one does.
    other_checks: Mapping[str, str] = {}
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
    road: Mapping[str, str] = {}  # what the Scene tab says of each hindrance to a march
    advice: Mapping[str, Mapping[str, str]] = {}  # lists of prompts and their wording

    @property
    def rolled_stats(self) -> set[str]:
        """The stats that an escape or a contest rolls."""
        contests = filter(None, (self.noticing, self.frisking, self.stealing))
        stats = {stat for contest in contests for stat in (contest.stat, *contest.against)}
        for escape in self.escapes.values():
            stats |= {*escape.stat, *escape.stat_by_kind.values(), *escape.stat_by_trait.values()}
        return stats | ({self.knots.stat} if self.knots else set())


def laid_over(tables: Tables, layer: Tables) -> Tables:
    """Return the tables with a layer's lists and mappings added, and its other values in place of theirs."""
    blank = Tables()
    for key in Tables.__struct_fields__:
        old, new = getattr(tables, key), getattr(layer, key)
        if isinstance(new, dict):
            tables = replace(tables, **{key: old | new})
        elif new != getattr(blank, key):
            tables = replace(tables, **{key: old + new if isinstance(new, tuple) else new})
    return tables
