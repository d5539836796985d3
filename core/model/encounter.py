"""The frozen state of an encounter. It holds facts; all that can be derived is derived elsewhere.

Times are game seconds since the clock read zero. Characters refer to each other by id. No mapping
here is changed in place, so past states share their unchanged parts.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import SystemRandom
from typing import Any, Final, Literal, get_args

from msgspec import field
from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.cells import Cell
from core.model.record import CharacterId, Record
from core.model.restraints import HOLDING, Gear, Restraint
from core.model.timers import Effort, Pause, RetryWait, StateTimer, Timer, Turn
from core.model.values import Value

Role = Literal["captive", "captor", "other"]
Body = Literal["humanoid", "winged", "quadruped", "serpentine"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Reach = Literal["arm", "sight"]
LineKind = Literal["escape", "bonds", "watch", "custody", "state", "event", "note", "other"]
Weight = Literal["routine", "usual", "notable"]
ROLES: tuple[Role, ...] = get_args(Role)
BODIES: tuple[Body, ...] = get_args(Body)
SIZES: tuple[Size, ...] = get_args(Size)
LARGEST_CAST = 5000
DEAD, GONE = "dead", "gone"  # the states that take someone out of the scene
SURRENDERED = "surrendered"  # one who has is not at large, though nothing holds them
ALWAYS: Final = "always"
DAWN: Final = "dawn"
# Whether a captive tries to escape unbidden: yes, no, desperately, or desperately once the clock reads this.
Tries = bool | Literal["always"] | int
Pace = (
    int | Literal["dawn"]
)  # the seconds that a captive lets pass after a failed roll, or the rest of the day


class Streak(Record, frozen=True, kw_only=True):
    """A captive's streak of failed automatic attempts. Its length is drawn once, so a wait can skip it."""

    chance: float
    left: int  # failures still to come
    misses: int = 0
    logged: int = 0  # when its one log line was last written


class Belonging(Record, frozen=True, kw_only=True):
    """Something that was taken from a captive."""

    what: str
    kept: str = ""  # where


class Knowledge(Record, frozen=True, kw_only=True):
    """Something that a character knows. It is the GM's secret until it is told."""

    what: str
    told: bool = False


class Character(Record, frozen=True, kw_only=True):
    """Anyone in the cast: first what is on their sheet, then what play has made of them."""

    id: str
    name: str
    role: Role = "captive"
    alias: str = ""
    hidden: bool = False
    player: bool = False
    body: Body = "humanoid"
    species: str = ""
    size: Size = "medium"
    stats: Mapping[str, int] = {}  # only those given
    traits: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # only those marked
    secret_states: tuple[str, ...] = ()  # those of their states and levels that the GM keeps from the players
    spells: tuple[str, ...] = ()  # as typed
    hides: tuple[str, ...] = ()  # the ids of the game's items, or else the GM's own words
    carries: tuple[str, ...] = ()  # openly, in the GM's own words
    knows: tuple[Knowledge, ...] = ()
    cell: str | None = None
    guard: CharacterId | None = None  # posted within arm's reach
    held_by: CharacterId | None = None  # who keeps up their pin or grapple
    rolls: Literal["app", "table"] | None = None  # None follows `player`
    tries: Tries | None = None  # None follows who rolls
    helps: bool = True  # left alone, they work on their fellows' bonds too
    runs: bool = True  # once nothing keeps them
    pace: Pace | None = None  # None follows the house rule
    restraints: tuple[Restraint, ...] = ()  # innermost first
    notes: str = ""
    # What play produces.
    timers: tuple[Timer, ...] = ()
    tallies: Mapping[str, int] = {}  # counts that a ruleset keeps, such as fatigue
    facts: Mapping[str, tuple[str, ...]] = {}  # choices that a ruleset records, such as preparations
    breaches: tuple[Breach, ...] = ()  # what they have got off, until it is put back
    used: tuple[str, ...] = ()  # the hidden items that they have got something open with
    got_past: tuple[CharacterId, ...] = ()  # sentries whom they have fooled for the present shift
    stealth_total: int = 0  # with which they did so
    excused: tuple[CharacterId, ...] = ()  # watchers whom the GM sent away for the present shift
    confiscated: tuple[Belonging, ...] = ()
    draws: Mapping[str, int] = {}  # dice thrown so far, by verb
    streak: Streak | None = field(default=None, name="run")

    @property
    def table_rolls(self) -> bool:
        """Whether this character's dice are thrown at the table, and not by the app."""
        return self.rolls == "table" if self.rolls else self.player

    @property
    def will_try(self) -> bool:
        """Whether they start attempts by themselves when left alone."""
        return not self.table_rolls if self.tries is None else self.tries is True or self.tries == ALWAYS

    @property
    def chosen_moment(self) -> int | None:
        """The clock for which this captive is biding their time, if there is one."""
        return self.tries if type(self.tries) is int else None

    @property
    def came_off(self) -> tuple[Restraint, ...]:
        """The bonds that they have got off."""
        return tuple([breach.bond for breach in self.breaches if breach.bond])

    @property
    def feigned(self) -> tuple[Restraint, ...]:
        """The bonds that they have got off, and that the players still see on them."""
        return tuple([breach.bond for breach in self.breaches if breach.bond and breach.secret])

    @property
    def seen_restraints(self) -> tuple[Restraint, ...]:
        """The restraints that the players see on them: those that are worn, then those that are feigned."""
        return self.restraints + self.feigned if self.breaches else self.restraints

    @property
    def flight(self) -> Breach | None:
        """The record of their running off, for one who has."""
        return next((breach for breach in self.breaches if breach.bond is None), None)

    @property
    def unnoticed(self) -> bool:
        """Whether they have got a bond off or run, and the captors do not know."""
        return any(breach.unnoticed for breach in self.breaches)

    def breach_since(self, before: "Character") -> Breach | None:
        """Return the escape that they have made since they were as `before`, if they have made one."""
        earlier = {bond.id for bond in before.came_off}
        return next((each for each in self.breaches if each.bond and each.bond.id not in earlier), None)

    @property
    def bound(self) -> bool:
        """Whether any restraint holds them."""
        return any(restraint.at in HOLDING for restraint in self.restraints)

    @property
    def absent(self) -> bool:
        """Whether this character is dead or gone, and so takes no further part."""
        return DEAD in self.states or GONE in self.states

    def worn(self, *places: str) -> tuple[Restraint, ...]:
        """Return their restraints at these places, innermost first."""
        return tuple([restraint for restraint in self.restraints if restraint.at in places])

    @property
    def effort(self) -> Effort | None:
        for timer in self.timers:
            if isinstance(timer, Effort):
                return timer
        return None

    @property
    def retry_wait(self) -> RetryWait | None:
        return next((timer for timer in self.timers if isinstance(timer, RetryWait)), None)

    @property
    def pause(self) -> Pause | None:
        for timer in self.timers:
            if isinstance(timer, Pause):
                return timer
        return None

    def turn_at(self, clock: int) -> Turn | None:
        """Return the turn in which this character has made tries, if it is not over by this clock."""
        return next((timer for timer in self.timers if isinstance(timer, Turn) and timer.due > clock), None)

    def timer_of(self, state: str) -> StateTimer | None:
        """Return the timer with which this state ends, if it has one."""
        return next((t for t in self.timers if isinstance(t, StateTimer) and t.state == state), None)


def with_each_restraint(who: Character, changed: Callable[[Restraint], Restraint | None]) -> Character:
    """Return the character with each of their restraints changed, be it worn or off. None takes it away."""
    off = ((breach, breach.bond and changed(breach.bond)) for breach in who.breaches)
    return replace(
        who,
        restraints=tuple(filter(None, map(changed, who.restraints))),
        breaches=tuple(replace(breach, bond=bond) for breach, bond in off if bond or not breach.bond),
    )


class Watch(Record, frozen=True, kw_only=True):
    """A stretch of guard duty, which may repeat."""

    who: CharacterId
    start: int
    length: int | None = None  # None never ends
    every: int = 0
    over: tuple[CharacterId, ...] = ()
    cells: tuple[str, ...] = ()  # it is over those in these too; with neither, over every captive
    reach: Reach = "arm"
    bonus: int = 0  # to a sentry's figure for noticing


class Event(Record, frozen=True, kw_only=True):
    """Something that the GM has prepared to happen at a set time."""

    when: int
    every: int = 0
    note: str = ""  # for the GM alone
    players: str = ""  # what the players read
    do: tuple[str, ...] = ()
    quiet: bool = False  # it is logged, and does not stop a wait

    @property
    def caption(self) -> str:
        """What the GM knows it by: its note, or else what it says or does."""
        return self.note or self.players or ", ".join(self.do)


class Entry(Record, frozen=True, kw_only=True):
    """A log line. `{id}` in its text stands for a character, and a literal brace is doubled."""

    at: int
    text: str
    detail: str = ""  # dice and advice, which only the GM sees
    secret: bool = False
    ruling: bool = False
    count: int = 1
    kind: LineKind = "other"  # what it is about, for filtering
    weight: Weight = "usual"  # routine is folded away, and what is notable is told first
    public: str = ""  # what the players read in place of `text`, where that tells too much
    together: bool = False  # the same action wrote the line before it, about someone else
    known_through: tuple[str, ...] = ()  # for each cell that it names, who made that known by being in it


class Prompt(Record, frozen=True, kw_only=True):
    """A question that the rules leave to the GM. It stays until answered or dismissed."""

    who: CharacterId
    text: str  # written like a log line
    choices: tuple[tuple[str, Action], ...] = ()  # label and action; the first is the suggestion
    topic: str = ""  # lets the rule that asked it take it back


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


class Encounter(Record, frozen=True, kw_only=True, dict=True):
    """A whole scene. What it looks up is kept on the instance, which never changes, so none goes stale."""

    ruleset: str
    game: str = ""  # the whole of a GM's own game, as JSON, so that it opens anywhere and keys any cache
    title: str = ""
    starts: int = 0  # when the clock reads zero, in seconds since day 1 began
    options: Mapping[str, Value] = {}  # only those given
    gear: Mapping[str, Gear] = {}  # its own copy of any homebrew gear
    cells: Mapping[str, Cell] = {}
    characters: Mapping[str, Character] = {}
    watches: tuple[Watch, ...] = ()
    events: tuple[Event, ...] = ()
    look_ahead: str = ""  # how far the forecast looks, as typed
    # What play produces.
    seed: int = field(default_factory=fresh_seed)
    clock: int = 0
    begun: bool = False  # time has been passed, so events set for the very start have fired
    first_round: int = 0  # when the round counter was reset
    on_watch: tuple[Watch, ...] = ()  # `core.rules.rota.under_way` at the clock; it lags within one second
    wait_until: int | None = None  # where the last wait was going when it stopped early
    secret_since: int | None = None  # when a wait began that then stopped for a secret
    scene: Mapping[str, tuple[str, ...]] = {}  # what the ruleset tracks for the whole encounter
    prompts: tuple[Prompt, ...] = ()
    departed: Mapping[str, Character] = {}  # id, name, alias and hidden of the removed, for the log
    log: tuple[Entry, ...] = ()

    def find(self, identifier: str | None) -> Character | None:
        """Return whoever in the cast has this id."""
        return None if identifier is None else self.characters.get(identifier)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Room for what the rules work out about this very encounter, and ask for many times."""
        return {}

    @cached_property
    def tethers_by_anchor(self) -> Mapping[str, list[tuple[Character, Restraint]]]:
        """Each tether that ends at a character, with its wearer, by that character's id."""
        found: dict[str, list[tuple[Character, Restraint]]] = {}
        for wearer in self.characters.values():
            for restraint in wearer.restraints:
                if restraint.anchor:
                    found.setdefault(restraint.anchor, []).append((wearer, restraint))
        return found

    def cell_of(self, who: Character) -> Cell | None:
        """Return the cell that a character is in, whether it is shut or open."""
        return self.cells.get(who.cell) if who.cell else None

    def shut_cell(self, who: Character) -> Cell | None:
        """Return the cell that a character is in, unless its door is open."""
        cell = self.cell_of(who)
        return None if cell is None or cell.open else cell

    def is_far_end(self, who: Character) -> bool:
        """Whether they are a captive at whom another's tether ends. Anyone else there only leads by it."""
        return who.role == "captive" and who.id in self.tethers_by_anchor

    def is_loose(self, who: Character) -> bool:
        """Whether no restraint holds them, no tether of another's, and no door."""
        return not (who.bound or self.shut_cell(who) or self.is_far_end(who))

    def occupants(self, cell: Cell) -> list[Character]:
        """Return those who are in it. One who is gone is not, though their place is kept for their return."""
        return [who for who in self.characters.values() if who.cell == cell.id and GONE not in who.states]

    def known_through(self, cell: Cell) -> list[Character]:
        """Return those by whom the players know of this cell. With nobody, the cell is a secret."""
        return [who for who in self.characters.values() if who.cell == cell.id and not who.hidden]

    @cached_property
    def bound_by_cell(self) -> Mapping[str | None, list[Character]]:
        """The captives who wear a bond, by the id of their cell."""
        found: dict[str | None, list[Character]] = {}
        for who in self.characters.values():
            if who.restraints and who.role == "captive" and who.bound and not who.absent:
                found.setdefault(who.cell, []).append(who)
        return found

    @cached_property
    def captors(self) -> Sequence[Character]:
        """Those who are here. The unbound come first, so that they are chosen where nobody is named."""
        present = (who for who in self.characters.values() if who.role == "captor" and not who.absent)
        return sorted(present, key=lambda who: who.bound)

    @cached_property
    def efforts_by_target(self) -> Mapping[str, list[tuple[Character, Effort]]]:
        """Each effort under way, with its worker, by the id of whom it is for."""
        found: dict[str, list[tuple[Character, Effort]]] = {}
        for who in self.characters.values():
            if who.timers and (effort := who.effort) and effort.action.targets:
                found.setdefault(effort.action.targets[0], []).append((who, effort))
        return found

    @cached_property
    def cast_by_trait(self) -> Mapping[str, list[Character]]:
        found: dict[str, list[Character]] = {}
        for who in self.characters.values():
            for trait in who.traits:
                found.setdefault(trait, []).append(who)
        return found
